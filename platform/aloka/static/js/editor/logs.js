// Shows a log whose parts are text, or places in the draft.

import { element } from "../board/words.js";

export class Logs {
  #code;

  constructor(code) {
    this.#code = code;
  }

  /** Leaves the same log alone, so that a link in it keeps the focus. */
  show(container, parts) {
    if (container.textContent === parts.map((part) => part.text ?? part).join("")) return;
    container.replaceChildren(...parts.map((part) => (part.path ? this.link(part) : part)));
  }

  link(place) {
    const link = Object.assign(element("a", "place", place.text), { href: "#code" });
    link.addEventListener("click", (event) => {
      event.preventDefault();
      link.closest("dialog")?.close();
      this.#code.goTo(place);
    });
    return link;
  }
}
