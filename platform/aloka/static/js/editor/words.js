// The sentences of `editor/words.html`, in the page's language.

const words = document.getElementById("editor-words").dataset;

export function say(name, values = {}) {
  return words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}
