// The draft's files as this tab has them, and their saving. `editor/saving.py` explains histories.
// Fires "files" when the site has changed them, and "state" as saving goes on.

import { draftAddress, post, Trouble } from "./requests.js";
import { Shelf } from "./shelf.js";

const SAVE_AFTER_MS = 1000;
const RETRY_AFTER_MS = 4000;

/** Whether `history` has the newest edit of `other`. */
function includes(history, other) {
  const [tab, number] = other.at(-1);
  return history.some(([each, reached]) => each === tab && reached >= number);
}

export class Draft extends EventTarget {
  /** By path. `text` is null for a file that is not text. */
  files = new Map();
  /** Of the bot that Submit proposes. Another tab may change it. */
  name;
  /** Why the last save failed. */
  trouble = null;
  #tab = Array.from(crypto.getRandomValues(new Uint32Array(2)), (number) => number.toString(16)).join("");
  #shelf = new Shelf(this.#tab);
  #count = 0;
  #unsaved = [];
  #revision;
  #historyLength;
  #timer = null;
  #lastRequest = Promise.resolve();

  constructor(state) {
    super();
    this.#historyLength = state.historyLength;
    this.#receive(state);
    this.#shelf.takeOver((edit) => this.#hold(edit));
    this.#shelf.onSavedElsewhere(() => this.catchUp());
  }

  get isSaved() {
    return !this.#unsaved.length;
  }

  /** Whether closing the tab would lose text. */
  get isAtRisk() {
    return !this.isSaved && !this.#shelf.works;
  }

  edit(path, text) {
    this.#count += 1;
    const others = this.files.get(path).history.filter(([tab]) => tab !== this.#tab);
    const history = [...others, [this.#tab, this.#count]].slice(-this.#historyLength);
    // Half of an emoji is not valid in UTF-8.
    this.#hold({ path, text: text.toWellFormed?.() ?? text, history });
  }

  /** Saves, and fetches what other tabs have saved. Throws a `Trouble` if it cannot. */
  save() {
    return this.#inTurn(() => this.#send());
  }

  /** As `save`, for when nobody waits for it. A failure shows in `trouble`. */
  catchUp() {
    this.save().catch((error) => {
      if (!(error instanceof Trouble)) throw error;
    });
  }

  /** Adds, renames or deletes a file. Returns its new path. */
  change(action, path, name) {
    const { history } = this.files.get(path) ?? {};
    return this.#inTurn(async () => {
      // To delete a file may be the way to make room for the rest.
      await this.#send().catch((error) => {
        const isOtherFile = !this.#unsaved.some((edit) => edit.path === path);
        if (!(error.kind === "refused" && action === "delete" && isOtherFile)) throw error;
      });
      const answer = await post(`${draftAddress}files/`, { action, path, name, history });
      this.#receive(answer);
      if (!this.isSaved) this.#saveIn(0);
      return answer.path;
    });
  }

  #hold(edit) {
    const file = this.files.get(edit.path);
    if (file && includes(file.history, edit.history)) return;
    this.files.set(edit.path, edit);
    // An edit from a closed tab, which this one does not follow from, is sent too.
    const kept = this.#unsaved.filter(({ path, history }) => path !== edit.path || !includes(edit.history, history));
    this.#setUnsaved([...kept, edit]);
    this.#saveIn(SAVE_AFTER_MS);
  }

  #setUnsaved(edits) {
    this.#unsaved = edits;
    this.#shelf.keep(edits);
    this.dispatchEvent(new Event("state"));
  }

  #saveIn(ms) {
    this.#timer ??= setTimeout(() => this.catchUp(), ms);
  }

  #inTurn(request) {
    this.#lastRequest = this.#lastRequest.then(request, request);
    return this.#lastRequest;
  }

  async #send() {
    clearTimeout(this.#timer);
    this.#timer = null;
    const edits = this.#unsaved;
    let answer;
    try {
      answer = await post(`${draftAddress}save/`, { revision: this.#revision, edits });
    } catch (error) {
      this.trouble = error;
      this.dispatchEvent(new Event("state"));
      if (error.kind !== "refused") this.#saveIn(RETRY_AFTER_MS);
      throw error;
    }
    this.trouble = null;
    this.#setUnsaved(this.#unsaved.filter((edit) => !edits.includes(edit)));
    this.#receive(answer);
  }

  #receive({ revision, name, files }) {
    this.name = name;
    this.#revision = revision;
    if (!files) return;
    // What was typed meanwhile stays. If it conflicts, the next save keeps both texts.
    this.files = new Map([...files, ...this.#unsaved].map((file) => [file.path, file]));
    this.dispatchEvent(new Event("files"));
  }
}
