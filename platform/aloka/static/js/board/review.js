// Joins a game's analysis, from `replay/review_card.html`, to its replay.

import { showBalance } from "./balance.js";
import { BetterLine } from "./better_line.js";
import { chartChances } from "./chance_chart.js";
import { markMove } from "./move_list.js";
import { element, nameOf, say, sayOf } from "./words.js";

const FAVOURED_FROM = 0.6;
const WINNING_FROM = 0.8;

export function describeChance(south) {
  const [seat, chance] = south > 0.5 ? ["S", south] : ["N", 1 - south];
  if (chance < FAVOURED_FROM) return [say("balanced")];
  return [element("span", `seat ${seat}`), sayOf(seat, chance < WINNING_FROM ? "favoured" : "winning")];
}

/** `steer` gives the page's controls to a replay. */
export function showReview(viewer, replay, steer) {
  const figure = viewer.querySelector(".chance-chart");
  const judgements = JSON.parse(figure.dataset.judgements);
  const marked = judgements.flatMap(({ mark }, index) => (mark ? [index] : []));
  const outlook = viewer.querySelector(".outlook");
  const balance = viewer.querySelector(".balance");
  const judgement = viewer.querySelector(".judgement");
  const advice = judgement.querySelector(".advice");
  const markSteps = judgement.querySelector(".mark-steps");
  // On a phone it may have scrolled out of sight.
  const showBoard = () => replay.tableTop.scrollIntoView({ block: "nearest" });

  function showChance(south, isOver = false) {
    showBalance(balance, south);
    // The side that leads in seeds is often not the one that is winning. At the end, the result says who did.
    outlook.hidden = isOver;
    outlook.replaceChildren(...describeChance(south));
  }

  function update() {
    const { index, isSowing, board } = replay;
    // As the scores do, the chances change when the seeds have fallen.
    const settled = isSowing ? index - 1 : index;
    showChance(judgements[settled].chance, settled === replay.last);
    const { mark, label, text, line, advice: better } = judgements[index];
    judgement.dataset.mark = mark ?? "";
    judgement.querySelector(".opinion").replaceChildren(mark ? element("strong", `badge ${mark}`, label) : "", " ", text);
    advice.hidden = !mark;
    advice.querySelector("strong").textContent = better ?? "";
    if (!isSowing) board.suggest(line?.[0]);
  }

  function goToMark(step) {
    const inOrder = step > 0 ? marked : marked.toReversed();
    replay.seek(inOrder.find((index) => (index - replay.index) * step > 0) ?? inOrder[0]);
  }

  for (const seat of "SN") balance.querySelector(`[data-side=${seat}]`).textContent = nameOf(seat);
  balance.hidden = judgement.hidden = false;
  markSteps.hidden = !marked.length;
  for (const index of marked) markMove(viewer.querySelector(".moves"), index, judgements[index]);
  chartChances(figure, replay, judgements);
  replay.addEventListener("change", update);
  update();

  const betterLine = new BetterLine(viewer, replay, steer);
  advice.querySelector("button").addEventListener("click", async () => {
    const { line, bestChance } = judgements[replay.index];
    if (!(await betterLine.enter(line))) return;
    showChance(bestChance);
    showBoard();
  });
  markSteps.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) goToMark(Number(button.value));
  });
  figure.querySelector(".story button")?.addEventListener("click", ({ currentTarget }) => {
    replay.seek(Number(currentTarget.value));
    showBoard();
  });
}
