// Shows one of the draft's files in Ace. Fires "open" when it shows another.

import { say } from "./words.js";

const { ace } = window;
// They load more of Ace than the page has styles for, or take a key that the browser needs.
const UNWANTED_COMMANDS = ["showSettingsMenu", "openCommandPalette", "modeSelect", "gotoline"];

function configure() {
  ace.config.set("useStrictCSP", true);
  ace.config.set("basePath", document.getElementById("workbench").dataset.ace);
  const messages = { ...ace.require("ace/lib/default_english_messages").defaultEnglishMessages };
  for (const { dataset, textContent } of document.getElementById("ace-words").children) {
    for (const key of dataset.key.split(" ")) messages[key] = textContent;
  }
  ace.config.setMessages(messages);
}

function newSession(path, text) {
  const session = ace.createEditSession(text);
  session.setUseWorker(false);
  session.setMode(ace.require("ace/ext/modelist").getModeForPath(path).mode);
  session.setUseSoftTabs(!/^\t/m.test(text) && !/(^|\/)makefile$/i.test(path));
  session.setUseWrapMode(/\.(md|txt)$/i.test(path));
  return session;
}

export class Code extends EventTarget {
  /** Of the file on show. */
  path;
  #draft;
  #editor;
  #sessions = new Map();
  #isFilling = false;
  #notText = document.getElementById("not-text");
  #unlight = () => {};

  constructor(draft, path) {
    super();
    configure();
    this.#draft = draft;
    this.#editor = ace.edit("code", {
      theme: { cssClass: "ace-aloka" }, // In `css/editor.css`.
      useWorker: false,
      showPrintMargin: false,
      enableKeyboardAccessibility: true,
      enableBasicAutocompletion: true,
    });
    // Tab would stop in the margin first, where Enter folds the code. The log links to each marked line.
    this.#editor.container.querySelector(".ace_gutter").tabIndex = -1;
    this.#editor.renderer.setScrollMargin(8, 8);
    this.#editor.commands.removeCommands(Object.fromEntries(UNWANTED_COMMANDS.map((name) => [name, name])));
    draft.addEventListener("files", () => this.#follow());
    this.open(path);
  }

  open(path) {
    const { text, size } = this.#draft.files.get(path);
    this.path = path;
    this.#editor.container.hidden = text === null;
    this.#notText.hidden = text !== null;
    if (text === null) this.#notText.textContent = say("notText", { size: size.toLocaleString(document.documentElement.lang) });
    else this.#editor.setSession(this.#session(path));
    this.#editor.resize(true);
    this.dispatchEvent(new Event("open"));
  }

  focus() {
    this.#editor.focus();
  }

  /** Puts the cursor at a place that a log names, and lights its line until the next edit. */
  goTo({ path, line = 1, column }) {
    if (!this.#draft.files.has(path)) return;
    this.open(path);
    if (!this.#sessions.has(path)) return;
    const { session } = this.#editor;
    const row = Math.min(line, session.getLength()) - 1;
    this.#unlight();
    const marker = session.addMarker(new ace.Range(row, 0, row, 1), "named-line", "fullLine");
    this.#unlight = () => session.removeMarker(marker);
    this.#editor.gotoLine(row + 1, column ? column - 1 : Math.max(session.getLine(row).search(/\S/), 0), false);
    this.#editor.container.scrollIntoView({ block: "nearest" });
    this.focus();
  }

  /** Marks in the margin the lines that a log names. An empty log takes the marks off. */
  mark(parts) {
    this.#unlight();
    const notes = parts.flatMap(({ path, line, text }, index) => {
      const following = typeof parts[index + 1] === "string" ? parts[index + 1] : "";
      return path ? [{ path, row: line - 1, type: "error", text: (text + following).slice(0, 400).trim() }] : [];
    });
    for (const [path, { text }] of this.#draft.files) {
      const own = notes.filter((note) => note.path === path);
      if (text !== null && (own.length || this.#sessions.has(path))) this.#session(path).setAnnotations(own);
    }
  }

  #session(path) {
    if (!this.#sessions.has(path)) {
      const session = newSession(path, this.#draft.files.get(path).text);
      session.on("change", () => {
        this.#unlight();
        if (!this.#isFilling) this.#draft.edit(path, session.getValue());
      });
      this.#sessions.set(path, session);
    }
    return this.#sessions.get(path);
  }

  /** Takes in what the site has changed. */
  #follow() {
    const { files } = this.#draft;
    for (const [path, session] of this.#sessions) {
      const text = files.get(path)?.text ?? null;
      if (text === null) this.#sessions.delete(path);
      else if (text !== session.getValue()) this.#fill(session, text);
    }
    this.open(files.has(this.path) ? this.path : files.keys().next().value);
  }

  #fill(session, text) {
    const cursor = session.selection.getCursor();
    this.#isFilling = true;
    session.setValue(text);
    this.#isFilling = false;
    session.selection.moveToPosition(cursor);
  }
}
