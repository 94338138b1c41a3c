// Scales the board to fill the screen, since nobody scrolls a projector.

const stage = document.getElementById("stage");
const SMALLEST = 0.5;
const LARGEST = 2.5;

function fits(scale) {
  stage.style.zoom = scale;
  const page = document.documentElement;
  return page.scrollHeight <= page.clientHeight && page.scrollWidth <= page.clientWidth;
}

function fit() {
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
