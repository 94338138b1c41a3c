// Follows a run or a build until it is over, and takes it up again after a reload.

import { pause } from "../board/sowing.js";
import { draftAddress, get, Trouble } from "./requests.js";

const RETRY_MS = 3000;
const PER_PLACE_MS = 250;

export class Follower {
  #key;
  #stopping = new AbortController();

  constructor(name) {
    this.#key = `aloka-${name}:${draftAddress}`;
  }

  /** What this tab followed before it was reloaded. */
  recall() {
    try {
      return JSON.parse(sessionStorage.getItem(this.#key));
    } catch {
      return null;
    }
  }

  remember(job) {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(job));
    } catch {
      // A reload will then show an empty board, and nothing worse.
    }
  }

  stop() {
    this.#stopping.abort();
  }

  /**
   * Asks `address()` for news, and gives it to `show`, until it says `isOver`.
   * It asks often at first. It slows down as time passes, and far back in a queue.
   */
  async follow({ address, show, showTrouble, firstPauseMs }) {
    this.stop();
    this.#stopping = new AbortController();
    const { signal } = this.#stopping;
    const start = performance.now();
    while (!signal.aborted) {
      const news = await get(address()).catch((error) => error);
      if (signal.aborted) return;
      if (news instanceof Trouble) showTrouble(news);
      else show(news);
      if (news.isOver || news.kind === "gone") return;
      const usual = Math.max(firstPauseMs, (performance.now() - start) / 20);
      const wait = Math.max(Math.min(usual, 1000), (news.place ?? 0) * PER_PLACE_MS);
      await pause(news instanceof Trouble ? RETRY_MS : Math.min(wait, RETRY_MS), signal);
    }
  }
}
