// Lights every place where an entrant stands, while the reader points at it or has found it.

let pointed = [];
let pinned = null;

export function pin(entrant) {
  pinned = entrant;
  pointed = [];
  light(document);
}

function light(root) {
  for (const place of root.querySelectorAll(".is-lit")) place.classList.remove("is-lit");
  for (const entrant of pointed.length ? pointed : [pinned]) {
    for (const place of root.querySelectorAll(`[data-entrant="${entrant}"]`)) {
      place.classList.add("is-lit");
    }
  }
}

function pointAt(places) {
  const entrants = places.filter(Boolean).map((place) => place.dataset.entrant);
  if (String(entrants) === String(pointed)) return;
  pointed = entrants;
  light(document);
}

export function lightPaths() {
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "touch") pointAt([target.closest("[data-entrant]")]);
  });
  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches(":focus-visible")) return;
    // The keyboard stops on a match, not on one side of it.
    const sides = target.matches(".box") ? [...target.querySelectorAll("[data-entrant]")] : [];
    pointAt([target.closest("[data-entrant]"), ...sides]);
  });
  document.addEventListener("updates:arriving", ({ detail }) => light(detail));
}
