// Follows the game that a match is playing, and then the next.

import { connectControls } from "./board/controls.js";
import { Feed, showPhase } from "./board/feed.js";
import { openReplay } from "./board/replay.js";
import { pause } from "./board/sowing.js";

const POLL_MS = 700;
const LINGER_MS = 4000;
const MOST_HASTE = 8;

const viewer = document.querySelector(".viewer");
const replay = openReplay(viewer);
const feed = new Feed(viewer, replay);
let isOver = false;

function update() {
  replay.haste = Math.min(1 + (replay.last - replay.index) / 2, MOST_HASTE);
  showPhase(viewer, isOver && !replay.playing ? "over" : replay.last ? "playing" : "waiting");
}

connectControls(viewer, replay);
replay.addEventListener("change", update);
update();

for (;;) {
  await pause(POLL_MS);
  if (document.hidden) continue;
  const news = await feed.poll();
  if (!news) continue;
  isOver = Boolean(news.over);
  if (news.replay) Object.assign(document.getElementById("stored-replay"), { href: news.replay, hidden: false });
  update();
  if (isOver && replay.isAtRest) {
    await pause(replay.last ? LINGER_MS : 0);
    if (!replay.isAtRest) continue;
    location.reload();
    break;
  }
}
