// The page of a draft.

import { Code } from "./code.js";
import { Draft } from "./draft.js";
import { connectFileBar } from "./file_bar.js";
import { Logs } from "./logs.js";
import { Runner } from "./running.js";
import { connectSaving } from "./save_state.js";
import { connectSubmit } from "./submitting.js";

const state = JSON.parse(document.getElementById("draft-state").textContent);
const draft = new Draft(state);
const code = new Code(draft, state.entry);
const logs = new Logs(code);
const runner = new Runner(draft, code, logs);

connectSaving(draft, logs);
connectFileBar(draft, code, logs);
connectSubmit(draft, code, logs);

function shortcutFor({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!(ctrlKey || metaKey) || altKey || document.querySelector("dialog[open]")) return null;
  if (key === "Enter") return () => (shiftKey ? runner.runAgain() : runner.run());
  // People press it from habit, and the browser would offer to save the page.
  return key === "s" ? () => draft.catchUp() : null;
}

document.addEventListener("keydown", (event) => {
  const shortcut = shortcutFor(event);
  if (!shortcut) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) shortcut();
}, { capture: true });
