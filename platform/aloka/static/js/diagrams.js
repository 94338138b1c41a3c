// The Watch button of each diagram acts its move out on the second board.

import { Board } from "./board/board.js";
import { actOut, pause } from "./board/sowing.js";

const LOOK_MS = 700;
const TEACHING_SPEED = 0.6;

for (const diagram of document.querySelectorAll(".diagram")) {
  const [before, after] = JSON.parse(diagram.querySelector("script").textContent);
  const board = new Board(diagram.querySelectorAll(".board")[1]);
  let showing;

  diagram.querySelector("button").addEventListener("click", async () => {
    showing?.abort();
    showing = new AbortController();
    const { signal } = showing;
    board.show(before);
    await pause(LOOK_MS, signal);
    if (!signal.aborted) await actOut(board, after, { signal, speed: () => TEACHING_SPEED });
    if (!signal.aborted) board.show(after);
  });
}
