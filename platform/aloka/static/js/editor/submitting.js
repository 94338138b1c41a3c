// Submit: makes the draft a version, and shows how its build goes.

import { connectDialog } from "./dialogs.js";
import { Follower } from "./following.js";
import { draftAddress, post } from "./requests.js";

const FIRST_PAUSE_MS = 500;

export function connectSubmit(draft, code, logs) {
  const dialog = document.getElementById("submit-dialog");
  const panel = document.getElementById("submission");
  const verdict = panel.querySelector("[aria-live]");
  const log = panel.querySelector("pre");
  const follower = new Follower("submission");
  const fields = dialog.querySelector("form").elements;
  let proposed = draft.name;
  let shown;

  function show(news) {
    // The site made this HTML, and escaped what people typed.
    if (news.html !== shown) verdict.innerHTML = news.html;
    shown = news.html;
    panel.dataset.status = news.status;
    log.hidden = news.status !== "failed";
    logs.show(log, news.log);
    if (!log.hidden) code.mark(news.log);
    if (news.opponents) {
      const select = document.getElementById("opponent");
      const { value } = select;
      select.innerHTML = news.opponents;
      if ([...select.options].some((option) => option.value === value)) select.value = value;
    }
    if (news.isOver) follower.remember(null);
  }

  function showTrouble({ message }) {
    shown = null;
    verdict.textContent = message;
  }

  function follow({ address }) {
    shown = null;
    verdict.replaceChildren();
    delete panel.dataset.status;
    log.hidden = true;
    panel.hidden = false;
    follower.follow({ address: () => address, show, showTrouble, firstPauseMs: FIRST_PAUSE_MS });
  }

  async function send(typed) {
    await draft.save();
    return post(`${draftAddress}submit/`, typed);
  }

  const open = connectDialog(dialog, logs, send, (submitted) => {
    draft.name = submitted.name;
    document.getElementById("draft-name").textContent = submitted.name;
    fields.note.value = "";
    follower.remember(submitted);
    follow(submitted);
    panel.focus();
  });
  document.getElementById("submit").addEventListener("click", () => {
    if (proposed !== draft.name) fields.name.value = draft.name;
    proposed = draft.name;
    open();
  });
  panel.querySelector(".close").addEventListener("click", () => {
    follower.stop();
    follower.remember(null);
    panel.hidden = true;
    code.focus();
  });

  const earlier = follower.recall();
  if (earlier) follow(earlier);
}
