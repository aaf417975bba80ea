// Keeps a panel's answer at the foot of what can be seen of that panel. CSS cannot: a notebook's
// boxes each scroll on their own, which holds a sticky or fixed element inside them.

function visibleBottom(element) {
  let bottom = window.innerHeight;
  for (let box = element.parentElement; box && box !== document.body; box = box.parentElement) {
    if (getComputedStyle(box).overflowY !== "visible") bottom = Math.min(bottom, box.getBoundingClientRect().bottom);
  }
  return bottom;
}

function placeFooter(root) {
  const footer = root.querySelector(".desk > footer");
  if (!footer?.firstChild) return;
  const panel = root.getBoundingClientRect();
  const lift = Math.min(panel.bottom - visibleBottom(root), panel.height - footer.offsetHeight);
  footer.style.transform = `translateY(${-Math.max(0, lift)}px)`;
}
