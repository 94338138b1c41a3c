// On a phone a bracket shows one round. It follows the play until the reader picks another.

let picked = null;

export function showRound(key) {
  picked = key;
  mark(document);
  syncPicker();
}

function mark(root) {
  const column = picked && root.querySelector(`#${picked}`);
  if (!column) return;
  root.querySelector(".column.is-shown").classList.remove("is-shown");
  column.classList.add("is-shown");
}

function syncPicker() {
  const picker = document.getElementById("shown-round");
  if (picker) picker.value = document.querySelector(".column.is-shown").id;
}

export function pickRounds() {
  document.addEventListener("change", ({ target }) => {
    if (target.id === "shown-round") showRound(target.value);
  });
  document.addEventListener("click", ({ target }) => {
    const step = target.closest(".round-picker [data-step]")?.dataset.step;
    if (!step) return;
    const { options, selectedIndex } = document.getElementById("shown-round");
    const next = options[selectedIndex + Number(step)];
    if (next) showRound(next.value);
  });
  document.addEventListener("updates:arriving", ({ detail }) => mark(detail));
  document.addEventListener("updates:shown", syncPicker);
  syncPicker();
}
