// A replay in a frame on another site.

import { connectControls } from "../board/controls.js";
import { openReplay } from "../board/replay.js";

const viewer = document.querySelector(".viewer");
connectControls(viewer, openReplay(viewer));
