// Brings each step of a ceremony to life, as the overview's polls bring it.

import { playGame } from "./ceremony_game.js";

let shown;
let playing;
let clock;

/** A viewer's own clock may be minutes off, and would then give the end away. */
async function readSiteClock() {
  const board = document.getElementById("board");
  const poll = `${board.parentElement.dataset.updates}?seen=${board.dataset.revision}`;
  const response = await fetch(poll).catch(() => null);
  // The header drops the fraction of a second.
  const lead = Date.parse(response?.headers.get("Date")) + 500 - Date.now();
  return () => Date.now() + (Math.abs(lead) > 1000 ? lead : 0);
}

function follow() {
  const step = document.querySelector("#scene > .show");
  document.getElementById(step?.dataset.place)?.classList.add("is-next");
  if (step === shown) return;
  shown = step;
  playing?.abort();
  if (!step?.matches(".game")) return;
  playing = new AbortController();
  clock ??= readSiteClock();
  playGame(step, clock, playing.signal);
}

document.addEventListener("updates:shown", follow);
follow();
