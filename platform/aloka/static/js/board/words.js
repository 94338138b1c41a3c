// The sentences of `board/words.html`, in the page's language.

const words = document.getElementById("board-words").dataset;

export function say(name, values = {}) {
  return words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

export function describeMove({ seat, move, setUp, captured, scores: [south, north] }) {
  const sentence = setUp ? "setsUp" : captured ? "captures" : "plays";
  const values = { seat: say(seat === "S" ? "south" : "north"), move, captured, south, north };
  return `${say(sentence, values)} ${say("score", values)}`;
}
