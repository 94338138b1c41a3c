// Scales the results to fill their part of the screen, since nobody scrolls a projector.

const stage = document.getElementById("stage");
const SMALLEST = 0.4;
const LARGEST = 2.5;

function fits(scale) {
  stage.style.setProperty("--fit", scale);
  const pane = document.getElementById("pane");
  return pane.scrollHeight <= pane.clientHeight && pane.scrollWidth <= pane.clientWidth;
}

function fit() {
  if (!document.getElementById("pane")) return;
  let [low, high] = [SMALLEST, LARGEST];
  while (high - low > 0.03) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  fits(low);
}

document.getElementById("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});

addEventListener("resize", fit);
document.addEventListener("updates:shown", fit);
fit();
