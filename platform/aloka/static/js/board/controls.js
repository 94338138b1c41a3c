// Joins a replay to the buttons, slider, keys, move list and chart of `replay/viewer.html`.

import { commentOn } from "./commentary.js";
import { chartLead } from "./lead_chart.js";
import { listMoves } from "./move_list.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", " ": "toggle", f: "flip" };

export function showPlaying(toggle, playing) {
  toggle.classList.toggle("playing", playing);
  toggle.title = playing ? toggle.dataset.pause : toggle.dataset.play;
  toggle.setAttribute("aria-label", toggle.title);
}

/**
 * Returns a function that gives the buttons and keys to another replay, such as a branch.
 * The keys work while the focus is in `keyArea`.
 */
export function connectControls(viewer, replay, keyArea = document) {
  const slider = viewer.querySelector(".slider");
  const toggle = viewer.querySelector("[data-do=toggle]");
  const speed = viewer.querySelector(".speed");
  const commentary = viewer.querySelector(".commentary");
  const chart = viewer.querySelector(".lead-chart");
  const seek = (index) => replay.seek(index);
  let steered = replay;
  const actions = {
    first: () => steered.seek(0),
    back: () => steered.seek(steered.index - 1),
    forward: () => steered.stepForward(),
    last: () => steered.seek(steered.last),
    flip: () => replay.board.flip(),
    toggle() {
      if (steered.playing) return steered.stop();
      if (steered.index === steered.last) steered.seek(0);
      return steered.play();
    },
  };

  function update() {
    const { index, last } = replay;
    const { playing, isSowing } = steered;
    slider.max = last;
    slider.value = index;
    viewer.querySelector(".counter").textContent = `${index} / ${last}`;
    showPlaying(toggle, playing);
    // A screen reader could not keep up with a game that plays itself.
    commentary?.setAttribute("aria-live", playing || isSowing ? "off" : "polite");
  }

  viewer.addEventListener("click", ({ target }) => actions[target.closest("[data-do]")?.dataset.do]?.());
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  speed.addEventListener("change", () => { replay.speed = steered.speed = Number(speed.value); });
  keyArea.addEventListener("keydown", (event) => {
    const action = KEYS[event.key];
    if (!action || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest("select, textarea, pre, input:not(.slider)")) return;
    if (action === "toggle" && event.target.closest("button, summary")) return;
    event.preventDefault();
    actions[action]();
  });

  replay.speed = Number(speed.value);
  replay.addEventListener("change", update);
  update();
  listMoves(viewer.querySelector(".moves"), replay, seek);
  if (chart) chartLead(chart, replay);
  if (commentary) commentOn(commentary, replay);
  return (other) => {
    steered = other;
    other.addEventListener("change", update);
    update();
  };
}
