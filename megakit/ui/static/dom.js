// Brings a page in line with a tree from ui/nodes.py, touching only what differs,
// so that focus, scroll position and half-typed text survive every update.

const drawsItself = (element) => element.matches("[data-figure], [data-clock]");

function patchChildren(parent, children) {
  const identity = (node) => node.dataset?.id ?? node.dataset?.key ?? node.dataset?.card;
  let current = parent.firstChild;
  for (const child of children) {
    const isText = typeof child === "string";
    const wanted = isText ? undefined : (child[1]["data-id"] ?? child[1]["data-key"] ?? child[1]["data-card"]);
    const fits = (node) =>
      isText
        ? node.nodeType === Node.TEXT_NODE
        : node.localName === child[0] &&
          identity(node) === wanted &&
          (wanted !== undefined || (node.classList[0] ?? "") === (child[1].class ?? "").split(" ")[0]) &&
          drawsItself(node) === ("data-figure" in child[1] || "data-clock" in child[1]);
    let match = current;
    while (match && !fits(match)) match = match.nextSibling;
    // Moving an element would take its focus away, so what stands before it is dropped instead.
    const skipped = [];
    for (let node = current; match && node !== match; node = node.nextSibling) skipped.push(node);
    if (!match || skipped.some((node) => node.contains(document.activeElement))) {
      match = isText ? document.createTextNode("") : document.createElement(child[0]);
      parent.insertBefore(match, current);
    } else {
      skipped.forEach(discard);
    }
    if (!isText) patchElement(match, child);
    else if (match.data !== child) match.data = child;
    current = match.nextSibling;
  }
  while (current) {
    const next = current.nextSibling;
    discard(current);
    current = next;
  }
}

// A box is made anew when its row moves up, and typing must go on in it.
function keepingFocus(root, redraw) {
  const { dataset, selectionStart, selectionEnd } = document.activeElement ?? {};
  redraw();
  const box = dataset?.key && [...root.querySelectorAll("[data-key]")].find((one) => one.dataset.key === dataset.key);
  if (!box || document.activeElement !== document.body) return;
  box.focus({ preventScroll: true });
  if (typeof selectionStart === "number") box.setSelectionRange(selectionStart, selectionEnd);
}

// The children that `changes` (see ui/changes.py) makes of the old ones. What is kept is shared.
function applied(old, changes) {
  return changes.flatMap((change) => {
    if (change.keep) return old.slice(...change.keep);
    if (!change.in) return [change];
    const [tag, attributes, children] = old[change.at];
    return [[tag, change.with ?? attributes, applied(children, change.in)]];
  });
}

function patchElement(element, node) {
  if (element.node === node) return;
  element.node = node;
  const [, attributes, children] = node;
  for (const name of Object.keys(element.patched ?? {})) {
    if (!(name in attributes)) element.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (element.patched?.[name] !== value) element.setAttribute(name, value);
  }
  element.patched = attributes;
  if (!drawsItself(element)) patchChildren(element, children);
}

function discard(node) {
  if (node.nodeType === Node.ELEMENT_NODE) {
    for (const chart of [node, ...node.querySelectorAll("[data-figure]")]) {
      if (chart.drawn) forgetChart(chart);
    }
  }
  node.remove();
}

// Storage throws where a browser blocks it; the page then simply remembers nothing.
function stored(area, key, value) {
  try {
    if (value !== undefined) window[area].setItem(key, JSON.stringify(value));
    return JSON.parse(window[area].getItem(key));
  } catch {
    return value ?? null;
  }
}

function pageLanguage(fallback) {
  const asked = new URLSearchParams(location.search).get("lang");
  return stored("sessionStorage", "megakit.lang") ?? asked ?? stored("localStorage", "megakit.lang") ?? fallback;
}

function rememberLanguage(lang) {
  stored("sessionStorage", "megakit.lang", lang);
  stored("localStorage", "megakit.lang", lang);
}

// The styles of the game that is on. They come after the shared ones, and so win a tie.
function useGameStyles(root, css) {
  root.gameStyles ??= root.insertBefore(document.createElement("style"), root.firstChild);
  root.gameStyles.textContent = css;
}

// A banner over a page whose numbers may be out of date.
function markOffline(root, words) {
  root.classList.toggle("offline", Boolean(words));
  root.querySelector(".offline-banner").textContent = words ?? "";
}

// Whatever is being read stays where it is on a scrolled page. Safari does not do this by itself.
function keepingPlace(redraw) {
  const inView = (story) => story.getBoundingClientRect().top > 0 && story.getBoundingClientRect().top < innerHeight;
  const stories = [...document.querySelectorAll(".story")].filter(inView);
  const read = scrollY > 0 ? (stories[stories.length >> 1] ?? document.elementFromPoint(innerWidth / 2, innerHeight / 2)) : null;
  const top = read?.getBoundingClientRect().top;
  redraw();
  const moved = read?.isConnected ? read.getBoundingClientRect().top - top : 0;
  if (!moved) return;
  document.querySelector(".mk .page").style.minHeight = `${scrollY + moved + innerHeight}px`; // its foot may have shrunk
  scrollBy(0, moved);
}
