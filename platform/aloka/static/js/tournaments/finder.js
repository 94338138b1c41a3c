// Finds a bot among the matches on the page. One that is not there is left to the server.

import { pin } from "./paths.js";
import { showRound } from "./rounds.js";

const NAMES = ":is(#bracket, #cross-table, #round) [data-entrant] .name";

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function offerNames() {
  const names = new Set([...document.querySelectorAll(NAMES)].map((name) => name.textContent));
  const options = [...names].sort().map((name) => new Option(name));
  document.getElementById("entrant-names").replaceChildren(...options);
}

// The places of the one entrant that the text names, if there is just one.
function placesOf(text) {
  const sought = plain(text);
  const near = [...document.querySelectorAll(NAMES)].filter((name) => plain(name.textContent).includes(sought));
  const exact = near.filter((name) => plain(name.textContent) === sought);
  const places = (exact.length ? exact : near).map((name) => name.closest("[data-entrant]"));
  return new Set(places.map((place) => place.dataset.entrant)).size === 1 ? places : [];
}

function reveal(text) {
  const places = placesOf(text);
  if (!places.length) return false;
  // The finals are played last, though they are drawn before the lower bracket.
  const latest = places.findLast((place) => place.closest("[id^='round-final']")) ?? places.at(-1);
  pin(latest.dataset.entrant);
  const column = latest.closest(".column");
  if (column) showRound(column.id);
  latest.scrollIntoView({ block: "center", inline: "center" });
  return true;
}

export function find() {
  document.addEventListener("focusin", ({ target }) => {
    if (target.id === "sought") offerNames();
  });
  document.addEventListener("input", ({ target }) => {
    if (target.id === "sought" && !target.value) pin(null);
  });
  document.addEventListener("submit", (event) => {
    if (event.target.id === "finder" && reveal(event.target.elements.sought.value)) event.preventDefault();
  });
}
