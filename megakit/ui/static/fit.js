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

// Text in a [data-parts] box is shown a boxful of whole lines at a time, from the top when it changes.
const PART_MS = 8000;

function showParts(root, now = performance.now()) {
  for (const box of root.querySelectorAll(".screen [data-parts]")) {
    const signature = `${box.offsetWidth}x${box.offsetHeight} ${box.textContent}`;
    if (box.parts?.signature !== signature) box.parts = { signature, since: now, all: partsOf(box) };
    const { all, since } = box.parts;
    const beat = Math.floor((now - since) / PART_MS) % (all.length + 1);
    const number = Math.max(0, beat - 1); // the first, which is the newest, stays twice as long
    if (box.parts.shown === number) continue;
    box.parts.shown = number;
    const [top, bottom] = all[number];
    box.style.setProperty("--up", `${-top}px`);
    box.style.clipPath = all[1] ? `inset(0 0 calc(100% - ${bottom - top}px) 0)` : "";
    box.parentElement.dataset.part = all[1] ? `${number + 1} / ${all.length}` : "";
  }
}

function partsOf(box) {
  box.style.setProperty("--up", "0px");
  const [height, origin] = [box.clientHeight, box.getBoundingClientRect().top];
  if (box.scrollHeight <= height + 2) return [[0, height]];
  const parts = [];
  for (const block of box.children) {
    const { top, bottom } = block.getBoundingClientRect();
    const lines = Math.max(1, Math.round((bottom - top) / parseFloat(getComputedStyle(block).lineHeight)));
    const pieces = bottom - top <= height ? 1 : lines; // what would fit alone is not split
    for (let n = 0; n < pieces; n++) {
      const [from, to] = [n, n + 1].map((edge) => top - origin + ((bottom - top) * edge) / pieces);
      const last = parts[parts.length - 1];
      if (last && to - last[0] <= height + 1) last[1] = to;
      else parts.push([from, to]);
    }
  }
  return parts.length ? parts : [[0, height]];
}

function fitScreen(root) {
  fitBoxes(root);
  showParts(root);
}

window.addEventListener("resize", () => fitScreen(document));
