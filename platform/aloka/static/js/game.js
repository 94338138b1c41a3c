// The page of a finished game.

import { connectControls } from "./board/controls.js";
import { openReplay } from "./board/replay.js";

const viewer = document.querySelector(".viewer");
const replay = openReplay(viewer);
const link = document.getElementById("move-link");
let addressTimer;

function addressOfMove() {
  const address = new URL(location);
  address.searchParams.set("move", replay.index);
  return address.href;
}

connectControls(viewer, replay);
link.dataset.copyText = addressOfMove();
replay.addEventListener("change", () => {
  link.dataset.copyText = addressOfMove();
  // Browsers refuse to change the address many times a second.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", addressOfMove()), 400);
});
