// The upload form: takes a file dropped anywhere, refuses a large one before it is sent, and keeps
// the file when the site refuses something else.

const form = document.getElementById("upload");
const zone = form.querySelector(".drop");
const button = form.querySelector("button");
const progress = form.querySelector("progress");
const errors = document.getElementById("upload-errors");
const input = form.elements.file;
let suggestedName = "";

function complain(text) {
  errors.replaceChildren(Object.assign(document.createElement("p"), { className: "notice error", textContent: text }));
}

function checkFile() {
  const [file] = input.files;
  errors.replaceChildren();
  if (file?.size > Number(form.dataset.mostBytes)) {
    input.value = "";
    complain(`${file.name}: ${form.dataset.tooLarge}`);
  } else if (file && form.elements.name.value === suggestedName) {
    const name = form.elements.name;
    suggestedName = file.name.replace(/(\.tar)?\.[^.]*$/i, "").slice(0, name.maxLength);
    name.value = suggestedName;
  }
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  zone.classList.add("over");
});

document.addEventListener("dragleave", ({ relatedTarget }) => {
  if (!relatedTarget) zone.classList.remove("over");
});

document.addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  zone.classList.remove("over");
  const { files, items } = event.dataTransfer;
  if (files.length !== 1 || [...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    complain(form.dataset.notOneFile);
    return;
  }
  input.files = files;
  checkFile();
});

function setSending(isSending) {
  button.disabled = isSending;
  progress.hidden = !isSending;
  progress.removeAttribute("value");
}

function showAnswer({ response: page, responseURL, status }) {
  const fields = page?.getElementById("upload-fields");
  const outage = page?.getElementById("outage");
  if (fields) {
    setSending(false);
    errors.replaceChildren(...page.getElementById("upload-errors").children);
    document.getElementById("upload-fields").replaceWith(fields);
    (fields.querySelector("[aria-invalid]") ?? button).focus();
  } else if (status === 200) {
    location.assign(responseURL);
  } else if (status && !outage) {
    form.submit(); // The error's own page says best what is wrong.
  } else {
    setSending(false);
    complain(outage?.textContent ?? form.dataset.notSent);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const request = new XMLHttpRequest(); // `fetch` tells nothing of an upload's progress.
  request.open("POST", form.action);
  request.responseType = "document";
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    if (total) progress.value = loaded / total;
  });
  request.addEventListener("loadend", () => showAnswer(request));
  errors.replaceChildren();
  request.send(new FormData(form));
  setSending(true);
});

input.addEventListener("change", checkFile);
window.addEventListener("pageshow", () => setSending(false)); // After the Back button.
