import assert from "node:assert/strict";
import test from "node:test";
import { blockStorage, h, load, plain } from "./load.js";

function page() {
  const loaded = load(["dom", "charts"]);
  const { window, root } = loaded;
  return { ...loaded, document: window.document, patch: (...trees) => window.patchChildren(root, trees) };
}

// deepEqual would accept a rebuilt look-alike.
function assertSame(actual, expected) {
  assert.equal(actual.length, expected.length);
  expected.forEach((node, n) => assert.ok(actual[n] === node, `node ${n} is not the same node`));
}

function changesDuring(window, action) {
  const observer = new window.MutationObserver(() => {});
  observer.observe(window.document, { subtree: true, childList: true, attributes: true, characterData: true });
  action();
  return Array.from(observer.takeRecords(), (record) => record.type);
}

const field = (key) => h("input", { "data-key": key });

test("an update keeps the same elements and text nodes", () => {
  const { root, patch } = page();
  const nodes = () => [root.firstChild, root.querySelector("b"), root.querySelector("b").firstChild];
  patch(h("p", { class: "money low" }, h("b", {}, "3")));
  const before = nodes();
  patch(h("p", { class: "money high" }, h("b", {}, "40")));
  assert.equal(root.innerHTML, '<p class="money high"><b>40</b></p>');
  assertSame(nodes(), before);
});

test("an unchanged tree touches nothing", () => {
  const { window, patch } = page();
  const draw = () => patch(h("p", { class: "hint", title: "t" }, "text", field("a")));
  draw();
  assert.deepEqual(changesDuring(window, draw), []);
});

test("focus, caret and half-typed text survive notices coming and going", () => {
  const { document, root, patch } = page();
  const card = (...notices) => h("section", {}, ...notices, h("div", { class: "field" }, field("note")));
  patch(card());
  const input = root.querySelector("input");
  input.focus();
  input.value = "half a sent";
  input.setSelectionRange(2, 6);
  for (const notices of [[h("div", { class: "notice" }, "Late"), "text"], []]) {
    patch(card(...notices));
    assertSame([root.querySelector("input"), document.activeElement], [input, input]);
    assert.deepEqual([input.value, input.selectionStart, input.selectionEnd], ["half a sent", 2, 6]);
  }
});

for (const attribute of ["data-id", "data-key", "data-card"]) {
  const rows = (keys) => [...keys].map((key) => h("button", { [attribute]: key }, key));

  test(`inserting by ${attribute} keeps the neighbours`, () => {
    const { root, patch } = page();
    patch(...rows("bd"));
    const before = [...root.children];
    patch(...rows("abcde"));
    assert.equal(root.textContent, "abcde");
    assertSame([root.children[1], root.children[3]], before);
  });

  test(`removing by ${attribute} keeps the neighbours`, () => {
    const { root, patch } = page();
    patch(...rows("abcde"));
    const [, b, , d] = root.children;
    patch(...rows("bd"));
    assertSame(root.children, [b, d]);
  });

  test(`reordering by ${attribute} keeps the focus wherever it is`, () => {
    const { document, root, patch } = page();
    for (const order of ["acb", "bac", "bca", "cab", "cba"]) {
      for (const [n, key] of [..."abc"].entries()) {
        patch();
        patch(...rows("abc"));
        const focused = root.children[n];
        focused.focus();
        patch(...rows(order));
        assert.equal(root.textContent, order);
        assertSame([document.activeElement, root.children[order.indexOf(key)]], [focused, focused]);
      }
    }
  });
}

test("a card keeps the focus inside it when another card overtakes it", () => {
  const { document, root, patch } = page();
  const cards = (...names) => names.map((name) => h("section", { "data-card": name }, field(name)));
  patch(...cards("a", "b"));
  const input = root.querySelector("input");
  input.focus();
  patch(...cards("b", "a"));
  assertSame([document.activeElement, root.lastChild.firstChild], [input, input]);
});

test("a keyed element is kept when its class changes", () => {
  const { root, patch } = page();
  patch(h("div", { "data-card": "7", class: "item" }));
  const before = [...root.children];
  patch(h("div", { "data-card": "7", class: "undone" }));
  assertSame(root.children, before);
});

test("text typed in one field never turns up in the field that replaces it", () => {
  const { root, patch } = page();
  patch(field("france/note"));
  root.firstChild.focus();
  root.firstChild.value = "secret";
  patch(field("japan/note"));
  assert.equal(root.innerHTML, '<input data-key="japan/note">');
  assert.equal(root.firstChild.value, "");
});

test("an attribute that leaves the tree is removed, and can come back", () => {
  const { root, patch } = page();
  patch(h("button", { disabled: "", title: "Wait" }));
  patch(h("button", { title: "Go" }));
  assert.equal(root.innerHTML, '<button title="Go"></button>');
  patch(h("button", { disabled: "", title: "Go" }));
  assert.equal(root.firstChild.disabled, true);
});

test("attributes that the browser or a script added are left alone", () => {
  const { root, patch } = page();
  patch(h("details", { title: "old" }));
  root.firstChild.open = true;
  patch(h("details", { title: "new" }));
  assert.equal(root.firstChild.open, true);
});

test("text that looks like markup stays text", () => {
  const { root, patch } = page();
  for (const text of ["<b>bold</b> &amp;", '"><i>changed</i>']) {
    patch(h("p", { title: text }, text));
    assert.equal(root.querySelectorAll("*").length, 1);
    assert.deepEqual([root.textContent, root.firstChild.title], [text, text]);
  }
});

for (const attribute of ["data-figure", "data-clock"]) {
  test(`an element with ${attribute} keeps the children it drew`, () => {
    const { root, patch } = page();
    patch(h("div", { [attribute]: "1" }));
    root.firstChild.innerHTML = "<b>drawn</b>";
    patch(h("div", { [attribute]: "2" }));
    assert.equal(root.innerHTML, `<div ${attribute}="2"><b>drawn</b></div>`);
  });

  test(`an element with ${attribute} does not inherit a plain element's children`, () => {
    const { root, patch } = page();
    patch(h("div", {}, "Nothing yet"));
    patch(h("div", { [attribute]: "1" }));
    assert.equal(root.innerHTML, `<div ${attribute}="1"></div>`);
  });
}

const chart = (id) => h("div", { id, "data-card": id, "data-figure": '{"data":[],"layout":{}}' });

async function pageWithCharts(...trees) {
  const { window, root, patch, observed } = page();
  const purged = [];
  window.Plotly = { react() {}, purge: (element) => purged.push(element.id) };
  Object.defineProperty(window.HTMLElement.prototype, "clientWidth", { value: 300 });
  patch(...trees);
  await window.drawCharts(root);
  return { patch, purged, watched: () => [...observed].map((element) => element.id) };
}

test("discarded charts are forgotten, however deep they lie, and the others are not", async () => {
  const nested = h("section", {}, h("div", {}, chart("deep")));
  const { patch, purged, watched } = await pageWithCharts(chart("first"), chart("kept"), "text", nested);
  patch(chart("kept"));
  assert.deepEqual(purged, ["first", "deep"]);
  assert.deepEqual(watched(), ["kept"]);
});

test("a chart can be discarded before plotly has loaded", () => {
  const { root, patch } = page();
  patch(chart("early"));
  patch();
  assert.equal(root.innerHTML, "");
});

function seeded(state) {
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}

// Few choices, so that trees overlap and keys collide.
const ATTRIBUTES = { class: ["a", "a b", "b", ""], title: ["", "t"], tabindex: ["0"] };
const KEYS = [null, null, null, "data-id", "data-key", "data-card"];

function randomTrees(pick, depth) {
  return Array.from({ length: depth ? pick([0, 1, 2, 3, 4]) : 0 }, () => {
    const kind = pick(["text", "text", "div", "div", "div", "button", "button", "clock"]);
    if (kind === "text") return pick(["", "x", "<y>"]);
    const attributes = {};
    for (const [name, values] of Object.entries(ATTRIBUTES)) {
      if (pick([true, false])) attributes[name] = pick(values);
    }
    const key = pick(KEYS);
    if (key) attributes[key] = pick(["1", "2"]);
    if (kind === "clock") return h("div", { ...attributes, "data-clock": pick(["1", "2"]) });
    return h(kind, attributes, ...randomTrees(pick, depth - 1));
  });
}

// Not through the patcher, whose faults would otherwise show on both sides and cancel out.
function drawFresh(document, tree) {
  if (typeof tree === "string") return document.createTextNode(tree);
  const [tag, attributes, children] = tree;
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.map((child) => drawFresh(document, child)));
  return element;
}

test("patching any tree into any other gives the same DOM as drawing it fresh", () => {
  const { document, root, patch } = page();
  const pick = seeded(1);
  for (let round = 0; round < 500; round += 1) {
    const before = root.innerHTML;
    pick([null, ...root.querySelectorAll("button, [tabindex]")])?.focus();
    const trees = randomTrees(pick, 3);
    patch(...trees);
    const fresh = drawFresh(document, h("main", {}, ...trees));
    assert.ok(root.isEqualNode(fresh), `round ${round}\nfrom ${before}\nwant ${fresh.innerHTML}\ngot  ${root.innerHTML}`);
  }
});

test("stored values come back with their types, from their own area only", () => {
  const { stored } = page().window;
  for (const value of [{ list: [1, "2"] }, false, 0, ""]) {
    stored("localStorage", "key", value);
    assert.deepEqual(plain(stored("localStorage", "key")), value);
  }
  assert.equal(stored("sessionStorage", "key"), null);
});

test("a damaged stored value reads as nothing", () => {
  const { window } = page();
  window.localStorage.setItem("key", "{broken");
  assert.equal(window.stored("localStorage", "key"), null);
});

test("blocked storage hands a value back but remembers nothing", () => {
  const { window } = page();
  blockStorage(window);
  assert.equal(window.stored("localStorage", "key", false), false);
  assert.equal(window.stored("localStorage", "key"), null);
});

test("the language is the tab's choice, else the address's, else the device's, else the game's", () => {
  const language = ({ tab, search, device }) => {
    const { window } = load(["dom"], { search });
    if (tab) window.stored("sessionStorage", "megakit.lang", tab);
    if (device) window.stored("localStorage", "megakit.lang", device);
    return window.pageLanguage("game");
  };
  assert.equal(language({ tab: "tab", search: "?lang=address", device: "device" }), "tab");
  assert.equal(language({ search: "?lang=address", device: "device" }), "address");
  assert.equal(language({ device: "device" }), "device");
  assert.equal(language({}), "game");
});

test("a chosen language outranks the address in this tab and is the default in the next", () => {
  const { window } = load(["dom"], { search: "?lang=en" });
  window.rememberLanguage("fr");
  assert.equal(window.pageLanguage("en"), "fr");
  window.sessionStorage.clear();
  window.history.replaceState(null, "", "/");
  assert.equal(window.pageLanguage("en"), "fr");
});

test("with storage blocked the address still sets the language", () => {
  const { window } = load(["dom"], { search: "?lang=fr" });
  blockStorage(window);
  assert.equal(window.pageLanguage("en"), "fr");
});

test("the offline banner comes and goes", () => {
  const { window, root, patch } = page();
  patch(h("div", { class: "offline-banner" }));
  window.markOffline(root, "No signal");
  assert.deepEqual([root.className, root.textContent], ["offline", "No signal"]);
  window.markOffline(root, null);
  assert.deepEqual([root.className, root.textContent], ["", ""]);
});

test("an element with an empty class is kept", () => {
  const { root, patch } = page();
  patch(h("i", { class: "" }));
  const before = [...root.childNodes];
  patch(h("i", { class: "" }));
  assertSame([...root.childNodes], before);
});

test("another game's styles replace the last one's, and leave the page last", () => {
  const { window, root, patch } = page();
  patch(h("p"));
  for (const css of [".a > b {}", ".c {}"]) window.useGameStyles(root, css);
  assert.equal(root.innerHTML, "<style>.c {}</style><p></p>");
});

test("changes keep, alter and add children, and share what is kept", () => {
  const { window } = load(["dom"]);
  const old = [h("p", {}, "a"), h("p", { class: "x" }, "b", "c")];
  const changes = ["new", { keep: [0, 1] }, { at: 1, with: {}, in: [{ keep: [1, 2] }, h("b", {}, "d")] }];
  const made = window.applied(old, changes);
  assert.deepEqual(JSON.parse(JSON.stringify(made)), ["new", old[0], h("p", {}, "c", h("b", {}, "d"))]);
  assert.equal(made[1], old[0]);
});
