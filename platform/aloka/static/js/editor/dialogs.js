// A dialog whose form is sent by a script. It stays open, with the cause, if that fails.

import { Trouble } from "./requests.js";

/** Returns a function that opens it. `then` is called once it has closed after a success. */
export function connectDialog(dialog, logs, send, then) {
  const form = dialog.querySelector("form");
  const notice = dialog.querySelector(".notice");
  let isSending = false;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    notice.hidden = true;
    try {
      const answer = await send(new FormData(form));
      dialog.close();
      then(answer);
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      logs.show(notice, error.parts);
      notice.hidden = false;
    } finally {
      isSending = false;
    }
  });
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  return () => {
    notice.hidden = true;
    dialog.showModal();
  };
}
