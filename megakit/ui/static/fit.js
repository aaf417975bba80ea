// A projector cannot scroll, so each [data-fit] box shrinks its type until all of it shows.

const LEAST_FIT = 0.3;

function fitBoxes(root) {
  const signature = (box) => `${box.offsetWidth}x${box.offsetHeight} ${box.patched?.style} ${box.textContent}`;
  const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  const changed = [...root.querySelectorAll(".screen [data-fit]")].filter((box) => box.fitted !== signature(box));
  // All are set before any is measured, so that each step costs one layout however many there are.
  let boxes = changed;
  for (let fit = 1; boxes.length && fit >= LEAST_FIT; fit *= 0.92) {
    for (const box of boxes) box.style.setProperty("--fit", fit.toFixed(2));
    boxes = boxes.filter(overflows);
  }
  for (const box of changed) box.fitted = signature(box);
}

window.addEventListener("resize", () => fitBoxes(document));
