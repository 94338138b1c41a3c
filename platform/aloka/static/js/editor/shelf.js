// Keeps in the browser the edits that the site does not have yet. Each tab has its own entry.

const { user, address } = document.getElementById("workbench").dataset;
const PREFIX = `aloka-unsaved:${user}:${address}:`;

export class Shelf {
  /** False while the browser refuses to store the edits, as when it has no room. */
  works = true;
  #key;

  constructor(tab) {
    this.#key = PREFIX + tab;
  }

  keep(edits) {
    try {
      if (edits.length) localStorage.setItem(this.#key, JSON.stringify(edits));
      else localStorage.removeItem(this.#key);
      this.works = true;
    } catch {
      this.works = false;
    }
  }

  /** Gives `hold` each edit that other tabs left. Their entries go once this tab's has them. */
  takeOver(hold) {
    for (const [key, edits] of this.#others()) {
      edits.forEach(hold);
      if (this.works) localStorage.removeItem(key);
    }
  }

  /** Calls back when another tab has saved this draft. */
  onSavedElsewhere(callback) {
    addEventListener("storage", ({ key, newValue }) => key?.startsWith(PREFIX) && newValue === null && callback());
  }

  #others() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      return keys.map((key) => [key, JSON.parse(localStorage.getItem(key)) ?? []]);
    } catch {
      return [];
    }
  }
}
