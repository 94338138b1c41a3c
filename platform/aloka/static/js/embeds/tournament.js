// A live bracket or table in a frame on another site.

import { lightPaths } from "../tournaments/paths.js";
import { pickRounds } from "../tournaments/rounds.js";
import { follow } from "../tournaments/updates.js";

const options = [...new URLSearchParams(location.search)].filter(([name]) => ["view", "lang", "theme"].includes(name));

// A pager's link replaces the whole query, which also holds the options of the frame.
function keepOptions({ target }) {
  const link = target.closest("a[data-selects]");
  if (link) link.search = new URLSearchParams(Object.fromEntries([...new URLSearchParams(link.search), ...options]));
}

document.addEventListener("click", keepOptions, { capture: true });
follow(document.querySelector("[data-updates]"));
lightPaths();
pickRounds();
