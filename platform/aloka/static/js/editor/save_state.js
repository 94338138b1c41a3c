// Saves at the moments that matter, and says whether the draft is saved.

import { element } from "../board/words.js";
import { say } from "./words.js";

export function connectSaving(draft, logs) {
  const badge = document.getElementById("saving");
  const notice = document.getElementById("trouble");
  const conflicts = document.getElementById("conflicts");

  function update() {
    const { isSaved, isAtRisk, trouble } = draft;
    const state = isSaved ? "saved" : trouble ? "unsaved" : "saving";
    badge.textContent = say(state);
    badge.dataset.state = state;
    badge.classList.toggle("warn", state === "unsaved");
    notice.hidden = !trouble;
    if (!trouble) return;
    const comfort = isSaved ? [] : [" ", say(isAtRisk ? "notKept" : "keptHere")];
    logs.show(notice.querySelector("span"), [...trouble.parts, ...comfort]);
    notice.lastElementChild.hidden = trouble.kind !== "loggedOut";
  }

  /** Every tab tells of a copy, until it is deleted or renamed. */
  function listConflicts() {
    const copies = [...draft.files.values()].filter(({ copyOf }) => copyOf);
    const sentence = ({ path, copyOf }) => element("p", "", say("conflict", { path: copyOf }), " ", logs.link({ path, text: path }));
    conflicts.replaceChildren(...copies.map(sentence));
    conflicts.hidden = !copies.length;
  }

  draft.addEventListener("state", update);
  draft.addEventListener("files", listConflicts);
  for (const moment of ["focus", "online"]) addEventListener(moment, () => draft.catchUp());
  addEventListener("blur", () => draft.isSaved || draft.catchUp());
  document.addEventListener("visibilitychange", () => draft.isSaved || draft.catchUp());
  addEventListener("beforeunload", (event) => draft.isAtRisk && event.preventDefault());
  update();
  listConflicts();
}
