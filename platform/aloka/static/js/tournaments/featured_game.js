// Plays the games that a tournament's overview names, each to its end, and those not yet seen first.
//
// The site is asked only when the board has no move left to play.

import { commentOn } from "../board/commentary.js";
import { showPlaying } from "../board/controls.js";
import { openReplay } from "../board/replay.js";
import { prefersStillness } from "../board/sowing.js";

const POLL_MS = 2500;
const LINGER_MS = 5000;

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const next = (target, event) => new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));
const movesOf = (frames) => frames.map((frame) => `${frame.move} `).join("");

let showcase;
let replay;
// Nobody stands at a projector to start it. Its moves are then shown as still boards.
let isPaused = prefersStillness() && !document.body.matches(".projector");
/** For each stored game that has had its turn, when that was. */
const turns = new Map();

function choose(slot) {
  const games = slot.dataset.games.split(" ");
  for (const game of turns.keys()) if (!games.includes(game)) turns.delete(game);
  return games.toSorted((one, other) => (turns.get(one) ?? 0) - (turns.get(other) ?? 0))[0];
}

/** A game that was chosen while in play may turn out to be a forfeit. */
function isSkipped(slot, arrived) {
  const { game, dull } = arrived.dataset;
  return dull !== undefined && slot.dataset.games.split(" ").some((other) => other !== game);
}

/** Nothing if there is no news, or no answer: the overview's own polls report a lost connection. */
async function fetchShowcase(slot, game, seen) {
  const response = await fetch(`${slot.dataset.address}?${game}&seen=${seen}`).catch(() => null);
  if (response?.status !== 200 || response.redirected) return null;
  const innerHTML = await response.text().catch(() => "");
  return Object.assign(document.createElement("template"), { innerHTML }).content.firstElementChild;
}

/** False if what arrived is not the game on show with more moves. */
function extend(arrived) {
  if (!showcase?.isConnected || showcase.dataset.phase !== "live" || arrived.dataset.game !== showcase.dataset.game) return false;
  const frames = JSON.parse(arrived.querySelector("#frames").textContent);
  // After a fault a game starts again, and may go another way.
  if (!movesOf(frames).startsWith(movesOf(replay.frames))) return false;
  if (arrived.dataset.phase === "over") {
    showcase.querySelector(".source").replaceWith(arrived.querySelector(".source"));
    Object.assign(showcase.querySelector(".commentary").dataset, arrived.querySelector(".commentary").dataset);
  }
  Object.assign(showcase.dataset, arrived.dataset);
  replay.extend(frames.slice(replay.frames.length));
  return true;
}

function open(slot, arrived) {
  const hadFocus = slot.contains(document.activeElement);
  showcase = arrived;
  slot.replaceChildren(showcase);
  replay = openReplay(showcase);
  commentOn(showcase.querySelector(".commentary"), replay);
  const toggle = showcase.querySelector("[data-do=toggle]");
  toggle.addEventListener("click", () => {
    isPaused = !isPaused;
    showPlaying(toggle, !isPaused);
    if (isPaused) replay.stop();
    else slot.dispatchEvent(new Event("resume"));
  });
  showPlaying(toggle, !isPaused);
  if (hadFocus) toggle.focus({ preventScroll: true });
}

async function playToTheEnd(slot) {
  do {
    if (isPaused) await next(slot, "resume");
    if (slot.isConnected) await replay.play();
  } while (slot.isConnected && (isPaused || !replay.isAtRest));
}

async function follow() {
  let isFollowing = false;
  for (;;) {
    while (!document.getElementById("featured")) await next(document, "updates:shown");
    if (document.hidden && showcase) await next(document, "visibilitychange");
    const slot = document.getElementById("featured");
    if (!slot) continue;
    const { game, seen } = isFollowing ? showcase.dataset : { game: choose(slot), seen: 0 };
    const arrived = await fetchShowcase(slot, game, seen);
    if (!slot.isConnected) continue;
    if (arrived?.dataset.phase === "over") turns.set(arrived.dataset.game, performance.now());
    if (arrived && !extend(arrived)) {
      if (isSkipped(slot, arrived)) {
        isFollowing = false;
        if (choose(slot) === game) await wait(POLL_MS);
        continue;
      }
      open(slot, arrived);
    }
    if (arrived) await playToTheEnd(slot);
    const phase = showcase?.isConnected && showcase.dataset.phase;
    // A game that does not begin gives way to the overview's next choice.
    isFollowing = phase === "live" || (phase === "waiting" && (arrived || game === choose(slot)));
    await wait(phase === "over" ? LINGER_MS : POLL_MS);
    if (isPaused && showcase?.isConnected) await next(slot, "resume");
  }
}

// A ceremony takes the board away.
document.addEventListener("updates:shown", () => {
  if (!showcase || showcase.isConnected) return;
  replay.abandon();
  showcase.parentElement.dispatchEvent(new Event("resume"));
});

follow();
