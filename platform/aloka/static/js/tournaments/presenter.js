// The presenter's key. Clickers send Page Down or an arrow for "next", and their opposites for "back".

const NEXT_KEYS = [" ", "PageDown", "ArrowRight", "ArrowDown"];
const BACK_KEYS = ["PageUp", "ArrowLeft", "ArrowUp"];
/** A press so soon after a new step is a finger's bounce, or was meant for the step before. */
const SETTLING_MS = 700;
const PATIENCE_MS = 15_000;

const form = document.getElementById("presenter");
const stage = document.getElementById("stage");
const notice = document.getElementById("presenter-notice");
const [back, next] = form.querySelectorAll("button");
const pressesSeen = () => document.getElementById("scene")?.dataset.press ?? "0";

let seen = pressesSeen();
let isSending = false;
let settling;

function showReadiness() {
  for (const button of [back, next]) button.ariaDisabled = String(isSending || Boolean(settling));
}

async function send(way) {
  const body = new FormData(form);
  body.set("way", way);
  body.set("seen", seen);
  const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
  // The login has run out.
  if (response.redirected || response.status === 403) return location.reload();
  if (response.status === 409) notice.textContent = await response.text();
  else if (response.ok) stage.dispatchEvent(new CustomEvent("updates:given", { detail: await response.text() }));
  else throw new Error(response.statusText);
}

async function press(button) {
  if (isSending || settling) return;
  isSending = true;
  notice.textContent = "";
  showReadiness();
  await send(button.value).catch(() => {
    notice.textContent = notice.dataset.failure;
  });
  isSending = false;
  showReadiness();
}

stage.addEventListener("updates:shown", () => {
  if (seen === pressesSeen()) return;
  seen = pressesSeen();
  notice.textContent = "";
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    showReadiness();
  }, SETTLING_MS);
  showReadiness();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  press(event.submitter);
});

// After a click on "Full screen" or "Back", the space bar must still mean "next".
document.addEventListener("click", ({ target, detail }) => {
  if (detail) target.closest("button")?.blur();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const button = (NEXT_KEYS.includes(key) && next) || (BACK_KEYS.includes(key) && back);
  const isForControl = target.matches("select") || (key === " " && target !== next && target.matches("button"));
  if (!button || isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!event.repeat) press(button);
});
