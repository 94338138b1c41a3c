// What every page does: the theme switch, local times, menus, copying and confirming.

const root = document.documentElement;
const YEAR_SECONDS = 365 * 24 * 3600;

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  // Choosing the system's theme forgets the choice, so that the site follows the system again.
  const age = theme === system ? 0 : YEAR_SECONDS;
  document.cookie = `theme=${theme}; path=/; max-age=${age}; samesite=lax`;
}

const localTime = new Intl.DateTimeFormat(
  navigator.languages.find((language) => language.split("-")[0] === root.lang && !language.includes("@")) ?? root.lang,
  { dateStyle: "medium", timeStyle: "short" },
);

function showLocalTimes(within) {
  for (const time of within.querySelectorAll("time[data-local]")) {
    time[time.dataset.local] = localTime.format(new Date(time.dateTime));
  }
}

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard object.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    return copied;
  }
}

async function copyFor(button) {
  const source = button.dataset.copy && document.querySelector(button.dataset.copy);
  const copied = await copy(source ? source.value ?? source.textContent : button.dataset.copyText, button);
  button.focus();
  if (!copied || button.dataset.copied) return;
  const label = [...button.childNodes];
  button.dataset.copied = "yes";
  button.replaceChildren(document.body.dataset.copiedLabel);
  setTimeout(() => {
    button.replaceChildren(...label);
    delete button.dataset.copied;
  }, 1500);
}

const openMenus = () => document.querySelectorAll(".menu[open]");

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-switch-theme]")) switchTheme();
  const copier = target.closest("[data-copy], [data-copy-text]");
  if (copier) copyFor(copier);
  for (const menu of openMenus()) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

document.addEventListener("htmx:load", ({ target }) => showLocalTimes(target));
document.addEventListener("htmx:sendError", () => { document.getElementById("offline").hidden = false; });
document.addEventListener("htmx:afterOnLoad", () => { document.getElementById("offline").hidden = true; });

showLocalTimes(document);

// On a phone the current tab may lie past the edge.
for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  const row = tab.closest(".tabs");
  row.scrollLeft += tab.getBoundingClientRect().right - row.getBoundingClientRect().right;
}
