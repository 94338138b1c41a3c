// The board beside the code, with the bot's log for the move on show.

import { connectControls } from "../board/controls.js";
import { openReplay } from "../board/replay.js";
import { say } from "./words.js";

const USUAL_SPEED = "4";

export class GameView {
  #viewer = document.querySelector(".watching");
  #replay = openReplay(this.#viewer);
  #logs;
  #seat;
  /** By the number of the move. */
  #moveLogs = {};

  constructor(logs) {
    this.#logs = logs;
    this.#viewer.querySelector(".speed").value = USUAL_SPEED;
    connectControls(this.#viewer, this.#replay, this.#viewer);
    this.#replay.addEventListener("change", () => this.#showLog());
    this.#showLog();
  }

  /** Clears the board for a game in which the draft has this seat, at the bottom. */
  begin(names, seat) {
    this.#seat = seat;
    this.#moveLogs = {};
    for (const player of this.#viewer.querySelectorAll(".player")) {
      player.querySelector(".name").textContent = names[player.dataset.seat];
    }
    this.#replay.board.element.classList.toggle("flipped", seat === "N");
    this.#replay.truncate(0);
  }

  add({ kept, frames, logs }) {
    const replay = this.#replay;
    // After a fault of the site, the game starts again.
    if (kept < replay.last) replay.truncate(kept);
    if (!kept) this.#moveLogs = {};
    Object.assign(this.#moveLogs, logs);
    // Somebody who has stepped back is left there.
    const isFollowing = replay.isAtRest;
    replay.extend(frames);
    if (isFollowing && frames.length) replay.play();
  }

  showEnd() {
    this.#replay.seek(this.#replay.last);
  }

  /** During the opponent's move the last log stays, so that it can be read while the game plays. */
  #showLog() {
    const { frames, index } = this.#replay;
    const number = frames.findLastIndex((frame, at) => at <= index && frame.move && frame.seat === this.#seat && !frame.opening);
    const panel = document.getElementById("move-log");
    const log = this.#moveLogs[number];
    panel.querySelector("h2").textContent = number < 0 ? say("log") : say("logOfMove", { number });
    panel.classList.toggle("is-blank", !log);
    this.#logs.show(panel.querySelector("pre"), log ?? [say(Object.keys(this.#moveLogs).length && number > 0 ? "logEmpty" : "logHelp")]);
  }
}
