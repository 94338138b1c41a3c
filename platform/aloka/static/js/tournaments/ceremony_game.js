// Plays a ceremony's game by the site's clock, so that the hall and every viewer see the same move.
//
// Nothing on the screen tells what is to come: not the result, the later chances, nor the game's length.

import { showBalance } from "../board/balance.js";
import { commentOn } from "../board/commentary.js";
import { openReplay } from "../board/replay.js";
import { describeChance } from "../board/review.js";
import { pause } from "../board/sowing.js";
import { element, nameOf, say, sayOf, seeds } from "../board/words.js";

/** Longer than a poll takes, so that everybody sees the first move. */
const OPENING_MS = 3500;
const GAME_MS = 60_000;
const [QUICKEST_MS, SLOWEST_MS] = [650, 1800];
/** Once one side is all but sure to win, the game hurries to its end. */
const [DECIDED, DECIDED_MS] = [0.98, 450];
const CAPTURE_MS = 800;
const SWING_MS = 3000;
const SWINGS = 5;
const LEAST_CHART_MOVES = 30;

const sown = ({ steps }) => steps.reduce((sum, [kind, pits]) => sum + (kind === "sow" ? pits.length : 0), 0);

/** For each frame, when its move begins and how long it has. The largest swings leave time to read. */
function timetable(frames, start, judgements) {
  const usual = Math.min(Math.max(GAME_MS / frames.length, QUICKEST_MS), SLOWEST_MS);
  const swing = (index) => Math.abs(judgements[index].chance - judgements[index - 1].chance);
  const marked = judgements.flatMap(({ mark }, index) => (mark ? [index] : []));
  const swings = marked.toSorted((one, other) => swing(other) - swing(one)).slice(0, SWINGS);
  let clock = OPENING_MS;
  return frames.map((frame, index) => {
    if (index <= start) return { at: -Infinity };
    const chance = judgements[index - 1]?.chance ?? 0.5;
    const pace = Math.max(chance, 1 - chance) > DECIDED ? DECIDED_MS : usual;
    const lasts = pace + 20 * Math.min(sown(frame), 100) + (frame.captured ? CAPTURE_MS : 0);
    const at = clock;
    clock += lasts + (swings.includes(index) ? SWING_MS : 0);
    return { at, lasts };
  });
}

function drawChances(chart, chances) {
  const points = chances.map((chance, index) => `${index},${50 - 100 * chance}`).join(" ");
  chart.setAttribute("viewBox", `0 -52 ${Math.max(chances.length * 1.1, LEAST_CHART_MOVES)} 104`);
  chart.querySelector("polyline").setAttribute("points", points);
  chart.querySelector("polygon").setAttribute("points", `0,0 ${points} ${chances.length - 1},0`);
}

/** The latest mistake or capture stays up until the next, since a move's own caption is soon gone. */
function describeMoment(frames, judgements) {
  const isMistake = (index) => ["mistake", "blunder"].includes(judgements[index]?.mark);
  const index = frames.findLastIndex(({ captured }, each) => captured || isMistake(each));
  if (index < 0) return [];
  const move = say("move", { number: index });
  const { mark, label, text, advice } = judgements[index] ?? {};
  if (isMistake(index)) return [element("b", mark, `${move} · ${label}`), text, " ", element("span", "better", advice)];
  const { seat, captured } = frames[index];
  return [element("b", "", move), sayOf(seat, "takes", { seeds: seeds(captured) })];
}

function comment(show, replay, judgements) {
  const moment = show.querySelector(".moment");
  const balance = show.querySelector(".balance");
  for (const side of show.querySelectorAll("[data-side]")) side.textContent = nameOf(side.dataset.side);

  function update() {
    // As the scores do, the chances change when the seeds have fallen.
    if (replay.isSowing) return;
    const count = replay.index + 1;
    const isOver = replay.index === replay.last;
    show.classList.toggle("is-over", isOver);
    const words = isOver ? [moment.dataset.story] : describeMoment(replay.frames.slice(0, count), judgements);
    moment.replaceChildren(...words);
    if (!balance) return;
    const chances = judgements.slice(0, count).map(({ chance }) => chance);
    showBalance(balance, chances.at(-1));
    show.querySelector(".outlook").replaceChildren(...describeChance(chances.at(-1)));
    drawChances(show.querySelector(".chances-so-far"), chances);
  }

  commentOn(show.querySelector(".commentary"), replay);
  replay.addEventListener("change", update);
  update();
}

/** `siteClock` resolves to a function that gives the site's time. */
export async function playGame(show, siteClock, signal) {
  const judgements = JSON.parse(show.querySelector("#judgements").textContent);
  const replay = openReplay(show);
  const times = timetable(replay.frames, replay.index, judgements);
  signal.addEventListener("abort", () => replay.abandon());
  comment(show, replay, judgements);
  const now = await siteClock;

  while (!signal.aborted && replay.index < replay.last) {
    const elapsed = now() - Number(show.dataset.began);
    const due = times.findLastIndex(({ at }) => at <= elapsed);
    if (due <= replay.index) await pause(times[replay.index + 1].at - elapsed, signal);
    else if (due > replay.index + 1) replay.seek(due);
    else {
      const unhurried = 600 + 200 * sown(replay.frames[due]);
      replay.speed = Math.max(1, unhurried / (0.8 * times[due].lasts));
      replay.stepForward();
    }
  }
}
