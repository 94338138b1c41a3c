// Brings the pages of tournaments and matches to life.

import { find } from "./finder.js";
import { lightPaths } from "./paths.js";
import { pickRounds } from "./rounds.js";
import { follow } from "./updates.js";

document.querySelectorAll("[data-updates]").forEach(follow);
lightPaths();
pickRounds();
find();
