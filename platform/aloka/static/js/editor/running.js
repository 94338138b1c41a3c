// Run: starts a game of the draft, and says how it goes.

import { Follower } from "./following.js";
import { GameView } from "./game_view.js";
import { draftAddress, post, Trouble } from "./requests.js";
import { say } from "./words.js";

const FIRST_PAUSE_MS = 100;

const byId = (id) => document.getElementById(id);

export class Runner {
  #draft;
  #code;
  #logs;
  #view;
  #follower = new Follower("run");
  #form = byId("run-form");
  #state = byId("run-state");
  #last = null;
  #isStarting = false;

  constructor(draft, code, logs) {
    this.#draft = draft;
    this.#code = code;
    this.#logs = logs;
    this.#view = new GameView(logs);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run();
    });
    byId("run-again").addEventListener("click", () => this.runAgain());
    byId("stop").addEventListener("click", () => this.#stop());

    const earlier = this.#follower.recall();
    if (!earlier) return;
    for (const name of ["opponent", "seat"]) {
      const select = this.#form.elements[name];
      if ([...select.options].some(({ value }) => value === String(earlier.terms[name]))) select.value = earlier.terms[name];
    }
    this.#follow(earlier, { isEarlier: true });
  }

  run() {
    return this.#start(new FormData(this.#form));
  }

  runAgain() {
    if (!this.#last) return this.run();
    const fields = new FormData();
    for (const [name, value] of Object.entries(this.#last.terms)) fields.set(name, value);
    return this.#start(fields);
  }

  async #start(fields) {
    if (this.#isStarting) return;
    this.#isStarting = true;
    this.#follower.stop();
    this.#tell({ status: "starting", headline: say("starting") });
    this.#showMessages({});
    try {
      await this.#draft.save();
      const run = await post(`${draftAddress}runs/`, fields);
      this.#follower.remember(run);
      this.#follow(run, { isEarlier: false });
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      this.#tell({ status: "refused", headline: say("notStarted"), parts: error.parts });
      this.#code.mark(error.parts);
    } finally {
      this.#isStarting = false;
    }
  }

  async #stop() {
    this.#state.focus(); // The button is about to go.
    try {
      await post(`${this.#last.address}stop/`);
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      this.#tellTrouble(error);
    }
  }

  #follow(run, { isEarlier }) {
    let cursor = "";
    this.#last = run;
    byId("run-again").disabled = false;
    this.#view.begin(run.names, run.terms.seat);
    this.#follower.follow({
      address: () => `${run.address}?${new URLSearchParams({ cursor })}`,
      firstPauseMs: FIRST_PAUSE_MS,
      showTrouble: (trouble) => this.#tellTrouble(trouble),
      show: (news) => {
        cursor = news.cursor;
        this.#view.add(news);
        this.#tell({ ...news, parts: [news.detail], canStop: !news.isOver });
        if (!news.isOver) return;
        this.#showMessages(news);
        // After a forfeit, the position in which it happened is the one to see.
        if (isEarlier || news.advice.length) this.#view.showEnd();
      },
    });
  }

  #tellTrouble({ kind, parts }) {
    if (kind === "gone") this.#tell({ status: "gone", parts: [say("runGone")] });
    else this.#tell({ status: "unknown", parts, canStop: true });
  }

  #tell({ status, outcome = "", headline = "", parts = [], canStop = false }) {
    Object.assign(this.#state.dataset, { status, outcome });
    this.#logs.show(this.#state.querySelector("strong"), [headline]);
    this.#logs.show(this.#state.querySelector("span"), parts);
    byId("stop").hidden = !canStop;
  }

  #showMessages({ status, advice = [], buildLog = [] }) {
    const details = byId("build-log");
    this.#logs.show(byId("advice"), advice);
    this.#logs.show(details.querySelector("pre"), buildLog);
    byId("advice").hidden = !advice.length;
    // A build that passed is worth reading only for its warnings.
    details.hidden = status !== "failed" && !buildLog.some(({ path }) => path);
    details.open = status === "failed";
    byId("output").hidden = !advice.length && details.hidden;
    this.#code.mark(status === "failed" ? buildLog : advice);
  }
}
