// Makes a person's own pits buttons, for mouse, touch and keyboard.

import { seedsIn } from "./board.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class PitPicker {
  #label;

  /** `choose` is called with a pit that `offer` has named. */
  constructor(board, seat, label, choose) {
    const half = board.pits.length / 2;
    this.pits = seat === "S" ? board.pits.slice(0, half) : board.pits.slice(half);
    this.#label = label;
    this.choose = (pit) => pit?.getAttribute("aria-disabled") === "false" && choose(pit);
    board.drawing.setAttribute("role", "group");
    for (const pit of this.pits) {
      pit.setAttribute("role", "button");
      pit.addEventListener("click", () => this.choose(pit));
      pit.addEventListener("focus", () => this.#makeTabStop(pit));
      pit.addEventListener("keydown", (event) => this.#onKey(event, pit));
    }
    this.#makeTabStop(this.pits[0]);
  }

  offer(names) {
    for (const pit of this.pits) {
      const { name } = pit.dataset;
      pit.setAttribute("aria-disabled", !names.includes(name));
      pit.setAttribute("aria-label", this.#label.replace("{name}", name).replace("{seeds}", seedsIn(pit)));
    }
  }

  named(letter) {
    return this.pits.find((pit) => pit.dataset.name.toLowerCase() === letter.toLowerCase());
  }

  /** The board is one stop for the Tab key, at the pit that was last used. */
  #makeTabStop(stop) {
    for (const pit of this.pits) pit.tabIndex = pit === stop ? 0 : -1;
  }

  #onKey(event, pit) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const chosen = event.key === "Enter" || event.key === " " ? pit : this.named(event.key);
    if (chosen) {
      chosen.focus();
      this.choose(chosen);
    } else if (event.key in DIRECTIONS) {
      this.#neighbour(pit, DIRECTIONS[event.key])?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** By where the pits are on the screen, so that it holds on a flipped board. */
  #neighbour(pit, [dx, dy]) {
    const square = (other) => other.querySelector(".reach").getBoundingClientRect();
    const { x, y, width } = square(pit);
    return this.pits.find((other) => {
      const there = square(other);
      return Math.hypot(there.x - x - dx * width, there.y - y - dy * width) < width / 2;
    });
  }
}
