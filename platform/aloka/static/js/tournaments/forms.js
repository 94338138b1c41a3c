// The organiser's forms: the deadline in the organiser's own zone, the openings, and the list of entrants.

import "../own_zone.js";

/** The proposed openings follow the ruleset, until the organiser chooses. */
function proposeOpenings(row) {
  const { ruleset, openings } = row.closest("form").elements;
  const proposal = () => (row.dataset.bookRulesets.split(" ").includes(ruleset.value) ? "book" : "random");
  let follows = openings.value === proposal();
  row.addEventListener("change", ({ target }) => {
    if (target.name === "openings") follows = false;
  });
  ruleset.addEventListener("change", () => {
    if (follows) openings.value = proposal();
  });
}

const candidates = () => [...document.querySelectorAll(".candidates label")];

function countTicked() {
  const output = document.querySelector(".picker output");
  const ticked = candidates().filter((label) => label.control.checked);
  if (output) output.value = `${output.dataset.label} ${ticked.length}`;
}

document.addEventListener("input", ({ target }) => {
  if (target.name === "entrants") countTicked();
  if (target.id !== "sift") return;
  const sought = target.value.trim().toLowerCase();
  for (const label of candidates()) label.hidden = !label.textContent.toLowerCase().includes(sought);
});

document.addEventListener("keydown", (event) => {
  if (event.target.id === "sift" && event.key === "Enter") event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  const ticks = target.dataset.tick === "all";
  // Nine more house bots would crowd a class's event, so they are ticked only when filtered for.
  const skipsLevels = ticks && !document.getElementById("sift").value.trim();
  for (const label of candidates()) {
    if (!label.hidden && !(skipsLevels && "level" in label.dataset)) label.control.checked = ticks;
  }
  countTicked();
});

document.addEventListener("htmx:load", countTicked);
document.querySelectorAll("[data-book-rulesets]").forEach(proposeOpenings);
countTicked();
