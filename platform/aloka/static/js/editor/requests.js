// Asks the site something, and says in words why there is no answer.

import { say } from "./words.js";

const PATIENCE_MS = 60_000;

export const draftAddress = document.getElementById("workbench").dataset.address;

/** `kind` is offline, loggedOut, gone or refused. `parts` are the words, as a log's are. */
export class Trouble extends Error {
  constructor(kind, parts = [say(kind)]) {
    super(parts.map((part) => part.text ?? part).join(""));
    this.kind = kind;
    this.parts = parts;
  }
}

export function get(address) {
  return ask(address, {});
}

/** `fields` is a form's data, or an object to send as JSON. */
export function post(address, fields = new FormData()) {
  // From the cookie, since a new login changes the token that this page came with.
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "" };
  if (fields instanceof FormData) return ask(address, { method: "POST", headers, body: fields });
  return ask(address, { method: "POST", headers: { ...headers, "Content-Type": "application/json" }, body: JSON.stringify(fields) });
}

async function ask(address, options) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(address, { ...options, redirect: "manual", signal }).catch(() => null);
  if (response?.type === "opaqueredirect" || response?.status === 403) throw new Trouble("loggedOut");
  if (response?.status === 404) throw new Trouble("gone");
  const answer = await response?.json().catch(() => null);
  if (answer?.refusal) throw new Trouble("refused", answer.refusal);
  if (!answer || !response.ok) throw new Trouble("offline");
  return answer;
}
