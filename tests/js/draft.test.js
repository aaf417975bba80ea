import assert from "node:assert/strict";
import test from "node:test";
import { blockStorage, h, load, plain } from "./load.js";

function page(storageKey = "desk") {
  const { window, root, get } = load(["dom", "draft"]);
  const Draft = get("Draft");
  return { window, root, Draft, draft: new Draft(storageKey) };
}

// A reload keeps the tab's storage and nothing else.
function reload(window, storageKey = "desk") {
  const next = load(["dom", "draft"]);
  Object.assign(next.window.sessionStorage, window.sessionStorage);
  return new (next.get("Draft"))(storageKey);
}

// What Screen.onClick does.
function press(draft, id = "enter") {
  draft.presses.push({ id, values: { ...draft.values } });
  draft.save();
}

function step(draft, options) {
  draft.change({ step: { key: "pay/amount", from: 3, by: 1, low: -2, high: 5, ...options } }, 1);
  return draft.values["pay/amount"];
}

function correction() {
  const { draft, root } = page();
  const seen = (value, text) => `<button id="${value}" data-change='{"set":{"c/seen":"${value}"}}'>${text}</button>`;
  root.innerHTML = `<section data-row="Dog" data-clash="Now ….">
    <label class="field"><span>Highest (or empty)</span><input data-key="c/high" data-initial="12"></label>
    <div class="field" data-usual=""><span>Cost</span><select data-key="c/cost"><option value="grain">Grain</option></select></div>
    <div class="field" data-usual="room"><span>Seen by</span><div>${seen("room", "The room")}${seen("control", "Control")}</div></div>
    <button class="toggle" data-change='{"toggle":{"key":"c/always","from":false}}'>Always</button>
    </section><label class="field"><span>Other</span><input id="other" data-key="other/name"></label>`;
  const fill = (selector, key, value) => {
    draft.set(key, value, 1);
    draft.note(root.querySelector(selector));
    return draft.values[key.replace("/", "/_said ")];
  };
  return { draft, root, fill };
}

test("a correction notes each kind of input in words, and forgets one that is set back", () => {
  const { draft, fill } = correction();
  for (const [selector, key, changed, said, back] of [
    ["input", "c/high", "", "Dog · Highest: –", "12"],
    ["select", "c/cost", "grain", "Dog · Cost: Grain", ""],
    ["#control", "c/seen", "control", "Dog · Seen by: Control", "room"],
    [".toggle", "c/always", true, "Dog · Always: ✓", false],
  ]) {
    assert.equal(fill(selector, key, changed), said);
    fill(selector, key, back);
    assert.deepEqual(plain(draft.values), { "c/_turn": 1 });
  }
  assert.equal(fill("#other", "other/name", "x"), undefined);
});

test("a box that another desk has changed meanwhile says so, until it agrees", () => {
  const { draft, root, fill } = correction();
  const said = () => (draft.markClashes(root), [...root.querySelectorAll("[data-changed]")].map((field) => field.dataset.changed));
  fill("input", "c/high", "13");
  assert.deepEqual(said(), []);
  root.querySelector("input").dataset.initial = "$&20";
  for (const typed of ["12", "120", "12"]) fill("input", "c/high", typed);
  assert.deepEqual(said(), ["Now $&20."]);
  fill("input", "c/high", "$&20");
  assert.deepEqual(said(), []);
});

test("set replaces every value it names and no other", () => {
  const { draft } = page();
  draft.change({ set: { "pay/to": "FR", "pay/note": "aid" } }, 1);
  draft.change({ set: { "pay/to": "JP", "pay/amount": 0 } }, 1);
  assert.deepEqual(plain(draft.values), { "pay/to": "JP", "pay/note": "aid", "pay/amount": 0, "pay/_turn": 1 });
});

test("a step starts from the default and then from where it got to, even zero", () => {
  const { draft } = page();
  assert.deepEqual([1, -4, 1].map((by) => step(draft, { by })), [4, 0, 1]);
});

test("a step stops at both bounds", () => {
  const { draft } = page();
  assert.deepEqual([2, 1, -7, -1, 1].map((by) => step(draft, { by })), [5, 5, -2, -2, -1]);
});

for (const [sentence, typed, expected] of [
  ["a step adds to a typed number instead of joining to it", "2", 3],
  ["a step counts an emptied box as zero", "", 1],
  ["a step counts nonsense as zero", "lots", 1],
  ["a step brings a typed number back within bounds", "-99", -2],
]) {
  test(sentence, () => {
    const { draft } = page();
    draft.set("pay/amount", typed, 1);
    assert.equal(step(draft), expected);
  });
}

test("a toggle flips its default and then flips back", () => {
  for (const from of [false, true]) {
    const { draft } = page();
    for (const expected of [!from, from]) {
      draft.change({ toggle: { key: "pay/secret", from } }, 1);
      assert.equal(draft.values["pay/secret"], expected);
    }
  }
});

test("a push appends, repeats included, without altering a press that is waiting", () => {
  const { draft } = page();
  const push = (value) => draft.change({ push: { key: "check/cards", value } }, 1);
  push(["piloting", 2]);
  press(draft);
  push(["piloting", 2]);
  push(["tactics", 1]);
  assert.deepEqual(plain(draft.values["check/cards"]), [["piloting", 2], ["piloting", 2], ["tactics", 1]]);
  assert.deepEqual(plain(draft.press.values["check/cards"]), [["piloting", 2]]);
});

test("each scope remembers the turn in which it was first touched", () => {
  const { draft } = page();
  draft.set("pay/to", "FR", 0);
  draft.set("pay/amount", 2, 1);
  draft.set("spy/on", "JP", 1);
  assert.deepEqual([draft.values["pay/_turn"], draft.values["spy/_turn"]], [0, 1]);
});

test("every kind of tap marks its scope's turn", () => {
  const { draft } = page();
  draft.change({ toggle: { key: "a/x", from: false } }, 2);
  draft.change({ push: { key: "b/x", value: 1 } }, 3);
  draft.change({ step: { key: "c/x", from: 0, by: 1, low: 0, high: 9 } }, 4);
  assert.deepEqual([..."abc"].map((scope) => draft.values[`${scope}/_turn`]), [2, 3, 4]);
});

test("what is merely being viewed belongs to no turn", () => {
  const { draft } = page();
  draft.set("view/form", "bank", 1);
  assert.deepEqual(plain(draft.values), { "view/form": "bank" });
});

test("settling clears the entered scope, turn included, and not one with a longer name", () => {
  const { draft } = page();
  draft.change({ set: { "pay/amount": 2, "pay FR/amount": 3, "view/form": "bank" } }, 1);
  press(draft);
  draft.settle("pay");
  assert.deepEqual(plain(draft.values), { "pay FR/amount": 3, "pay FR/_turn": 1, "view/form": "bank" });
});

test("settling keeps what was typed after the press", () => {
  const { draft } = page();
  draft.change({ set: { "pay/to": "FR", "pay/amount": 2 } }, 1);
  press(draft);
  draft.change({ set: { "pay/amount": 7, "pay/note": "next" } }, 1);
  draft.settle("pay");
  assert.deepEqual(["to", "amount", "note"].map((name) => draft.values[`pay/${name}`]), [undefined, 7, "next"]);
});

test("an answer with no scope to clear ends the press and keeps the input", () => {
  const { draft } = page();
  draft.set("pay/amount", 2, 1);
  press(draft);
  draft.settle(null);
  assert.equal(draft.press, null);
  assert.deepEqual(plain(draft.values), { "pay/amount": 2, "pay/_turn": 1 });
});

test("presses are answered in order, each clearing only what it sent", () => {
  const { draft } = page();
  draft.set("pay/amount", 1, 1);
  press(draft, "first");
  draft.set("pay/amount", 2, 1);
  press(draft, "second");
  assert.equal(draft.press.id, "first");
  draft.settle("pay");
  assert.deepEqual([draft.press.id, draft.values["pay/amount"]], ["second", 2]);
  draft.settle("pay");
  assert.deepEqual([draft.press, draft.values["pay/amount"]], [null, undefined]);
});

test("the game, the input and the waiting presses survive a reload", () => {
  const { window, draft } = page();
  draft.moveTo("monday");
  press(draft);
  draft.set("pay/amount", 2, 1);
  const { game, values, presses } = reload(window);
  assert.deepEqual(plain({ game, values, presses }), {
    game: "monday",
    values: { "pay/amount": 2, "pay/_turn": 1 },
    presses: [{ id: "enter", values: {} }],
  });
});

test("a list sent before a reload is cleared after it, and stays cleared", () => {
  const { window, Draft, draft } = page();
  draft.set("check/cards", [["piloting", 2]], 1);
  press(draft);
  new Draft("desk").settle("check");
  const reloaded = reload(window);
  assert.deepEqual([plain(reloaded.values), reloaded.press], [{}, null]);
});

test("drafts under different keys do not mix", () => {
  const { window, Draft, draft } = page("bank");
  draft.set("view/form", "pay");
  new Draft("science").set("view/tab", "cards");
  assert.deepEqual(plain(reload(window, "bank").values), { "view/form": "pay" });
  assert.deepEqual(plain(reload(window, "science").values), { "view/tab": "cards" });
});

test("a draft without a key stores nothing", () => {
  const { window, draft } = page("");
  draft.set("pay/amount", 2, 1);
  assert.equal(window.sessionStorage.length + window.localStorage.length, 0);
});

test("a draft works while storage is blocked", () => {
  const { window, Draft } = page();
  blockStorage(window);
  const draft = new Draft("desk");
  assert.deepEqual([step(draft), step(draft)], [4, 5]);
});

test("learning which game this is keeps what was set beforehand", () => {
  const { draft } = page();
  draft.set("view/form", "bank");
  draft.moveTo("monday");
  assert.deepEqual([draft.game, plain(draft.values)], ["monday", { "view/form": "bank" }]);
});

test("another game gets no input and no press, and the input comes back with its own game", () => {
  const { window, draft } = page();
  draft.moveTo("monday");
  draft.set("pay/amount", 2, 1);
  draft.set("view/form", "start");
  press(draft);
  assert.equal(draft.moveTo("tuesday"), false);
  for (const moved of [draft, reload(window)]) {
    assert.deepEqual([moved.game, plain(moved.values), moved.press], ["tuesday", {}, null]);
  }
  const later = reload(window);
  assert.equal(later.moveTo("monday"), true);
  assert.deepEqual([plain(later.values), later.press], [{ "pay/amount": 2, "pay/_turn": 1 }, null]);
});

function form(...trees) {
  const { window, root, draft } = page();
  window.patchChildren(root, trees);
  const filled = () => {
    draft.fillInputs(root);
    return Array.from(root.children, (input) => input.value);
  };
  return { root, draft, filled };
}

const box = (tag, name, ...children) => h(tag, { "data-key": `pay/${name}`, "data-initial": "5" }, ...children);

test("inputs show the draft, even zero or nothing, else their initial value, else nothing", () => {
  const { draft, filled } = form(
    box("input", "zero"),
    box("textarea", "emptied"),
    box("select", "to", ...["5", "6"].map((value) => h("option", { value }))),
    box("input", "untouched"),
    h("input", { "data-key": "pay/bare" }),
  );
  draft.change({ set: { "pay/zero": 0, "pay/emptied": "", "pay/to": 6 } }, 1);
  assert.deepEqual(filled(), ["0", "", "6", "5", ""]);
});

test("an input returns to its initial value once it has been entered", () => {
  const { draft, filled } = form(box("input", "amount"));
  draft.set("pay/amount", 9, 1);
  assert.deepEqual(filled(), ["9"]);
  press(draft);
  draft.settle("pay");
  assert.deepEqual(filled(), ["5"]);
});

// Some browsers move the caret on any write. jsdom does not, so the write itself is watched.
test("an input that is already right is not written to", () => {
  const { root, draft, filled } = form(box("input", "amount"));
  const writes = [];
  Object.defineProperty(root.firstChild, "value", { get: () => "12", set: (value) => writes.push(value) });
  draft.set("pay/amount", 12, 1);
  filled();
  assert.deepEqual(writes, []);
});

test("a stepper reads the minus sign that phones type", () => {
  const { draft } = page();
  draft.set("pay/amount", "−3", 1);
  draft.change({ step: { key: "pay/amount", from: 0, by: 1, low: -9, high: 9 } }, 1);
  assert.equal(draft.values["pay/amount"], -2);
});

test("input that outlives a press keeps the turn in which it was begun", () => {
  const { draft } = page();
  draft.set("pay/amount", 2, 1);
  press(draft);
  draft.set("pay/amount", 7, 1);
  draft.settle("pay");
  assert.deepEqual(plain(draft.values), { "pay/amount": 7, "pay/_turn": 1 });
});

test("null empties a key, and leaves no turn behind", () => {
  const { draft } = page();
  draft.set("news/text", "Half", 1);
  draft.change({ set: { "news/text": null, "news/_turn": null } }, 2);
  assert.deepEqual(plain(draft.values), {});
});
