// The row of the draft's files, and the buttons that add, rename and delete one.

import { element } from "../board/words.js";
import { connectDialog } from "./dialogs.js";
import { say } from "./words.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export function connectFileBar(draft, code, logs) {
  listFiles(document.getElementById("files"), draft, code);
  const dialog = document.getElementById("file-dialog");
  const name = dialog.querySelector("input");
  let action;
  let path;

  const open = connectDialog(dialog, logs, () => draft.change(action, path, name.value), (newPath) => {
    if (newPath) code.open(newPath);
    code.focus();
  });
  for (const button of document.querySelectorAll("[data-file]")) {
    button.addEventListener("click", () => {
      action = button.dataset.file;
      path = code.path;
      dialog.querySelector("h2").textContent = say(`${action}Title`, { path });
      dialog.querySelector(".primary").textContent = say(action);
      name.value = action === "rename" ? path : "";
      name.disabled = name.parentElement.hidden = action === "delete";
      const menu = button.closest(".menu");
      menu?.removeAttribute("open");
      menu?.querySelector("summary").focus(); // Where the focus returns if the dialog is cancelled.
      open();
    });
  }
}

/** The row is one stop for Tab, and the arrow keys move along it. */
function listFiles(row, draft, code) {
  function update() {
    const hadFocus = row.contains(document.activeElement);
    const paths = [...draft.files.keys()].sort((one, other) => one.localeCompare(other));
    if (paths.join("\n") !== Array.from(row.children, (button) => button.value).join("\n")) {
      row.replaceChildren(...paths.map((path) => Object.assign(element("button", "", path), { type: "button", value: path })));
    }
    for (const button of row.children) {
      button.tabIndex = button.value === code.path ? 0 : -1;
      button.setAttribute("aria-pressed", button.value === code.path);
    }
    const current = row.children[paths.indexOf(code.path)];
    if (hadFocus) current.focus();
    // Not scrollIntoView, which would move the page too.
    const least = current.offsetLeft + current.offsetWidth - row.clientWidth;
    row.scrollLeft = Math.min(Math.max(row.scrollLeft, least), current.offsetLeft);
  }

  row.addEventListener("click", ({ target }) => target.value && code.open(target.value));
  row.addEventListener("keydown", ({ key, target }) => {
    const next = row.children[[...row.children].indexOf(target) + STEPS[key]];
    if (next) code.open(next.value);
  });
  code.addEventListener("open", update);
  update();
}
