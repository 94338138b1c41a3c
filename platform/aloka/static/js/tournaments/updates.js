// Keeps a region of the page up to date by polling.
//
// The region's one child says what it shows (data-revision) and when to ask again (data-every, in
// milliseconds; absent once nothing more can change). The server answers 204 until it has news.
// Listeners of "updates:arriving" may dress the new content before it takes the old one's place.
// Whoever has newer content at hand gives it to the region in an "updates:given" event.

import { morph } from "./morph.js";

const LONGEST_PAUSE_MS = 15_000;
const RETRY_MS = 1000;
const PATIENCE_MS = 10_000;

export function follow(region) {
  const shown = () => region.firstElementChild;
  let timer;
  let request;
  let failures = 0;
  // False from a click on a pager until its answer is shown.
  let showsSelection = true;

  async function poll() {
    clearTimeout(timer);
    request?.abort();
    const own = (request = new AbortController());
    const began = performance.now();
    const wasOffline = failures > 1;
    const query = new URLSearchParams(location.search);
    if (showsSelection) query.set("seen", shown().dataset.revision);
    const patience = setTimeout(() => own.abort(), PATIENCE_MS);
    try {
      const response = await fetch(`${region.dataset.updates}?${query}`, { signal: own.signal });
      // A private site has asked for the login again.
      if (response.redirected) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      if (response.status === 200) show(await response.text());
      failures = 0;
    } catch {
      if (own !== request) return;
      failures += 1;
    } finally {
      clearTimeout(patience);
    }
    if (failures > 1 || wasOffline) document.getElementById("offline").hidden = !failures;
    schedule(performance.now() - began);
  }

  function show(html) {
    const arrived = Object.assign(document.createElement("template"), { innerHTML: html });
    const content = document.adoptNode(arrived.content.firstElementChild);
    region.dispatchEvent(new CustomEvent("updates:arriving", { bubbles: true, detail: content }));
    morph(shown(), content);
    showsSelection = true;
    // The rest of the site prepares new content, such as its local times, on this event.
    region.dispatchEvent(new CustomEvent("htmx:load", { bubbles: true }));
    region.dispatchEvent(new CustomEvent("updates:shown", { bubbles: true }));
  }

  function schedule(spent = 0) {
    const every = Number(shown().dataset.every ?? (showsSelection ? 0 : RETRY_MS));
    if (!every || document.hidden) return;
    timer = setTimeout(poll, Math.min(every * 2 ** failures, LONGEST_PAUSE_MS) - spent);
  }

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && shown().dataset.every) poll();
  });

  region.addEventListener("updates:given", ({ detail }) => {
    // The answer to a poll on its way may be older.
    request?.abort();
    request = null;
    clearTimeout(timer);
    show(detail);
    schedule();
  });

  region.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-selects]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(null, "", location.pathname + link.search);
    showsSelection = false;
    poll();
  });

  schedule();
}
