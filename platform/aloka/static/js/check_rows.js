// Adds and removes the checks in an assignment's form.

import "./own_zone.js";

const rows = document.getElementById("check-rows");
const adder = document.getElementById("add-check");

function showLimits() {
  adder.disabled = rows.children.length >= Number(rows.dataset.most);
  for (const button of rows.querySelectorAll("[data-remove]")) button.disabled = rows.children.length === 1;
}

adder.addEventListener("click", () => {
  rows.append(document.getElementById("new-check").content.cloneNode(true));
  window.htmx.process(rows.lastElementChild);
  rows.lastElementChild.querySelector("select").focus();
  showLimits();
});

rows.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-remove]")) return;
  target.closest("li").remove();
  showLimits();
  adder.focus();
});

showLimits();
