import assert from "node:assert/strict";
import { test } from "node:test";
import { h, load } from "./load.js";

// Buttons 50 px apart, in a column. A name in capitals enters something.
function column(...first) {
  const { window, root, get } = load(["dom", "taps"]);
  let now = 0;
  const timers = new Map();
  window.performance.now = () => now;
  window.setTimeout = (run, ms) => (timers.set(run, now + ms), run);
  window.clearTimeout = (run) => timers.delete(run);
  window.HTMLElement.prototype.getBoundingClientRect = function () {
    const top = 50 * [...root.children].indexOf(this);
    return { top, bottom: top + 44, left: 0, right: 100 };
  };
  const draw = (names) => window.patchChildren(root, names.map((n) => h("button", { [n < "a" ? "data-id" : "data-change"]: n })));
  draw(first);
  const taps = new (get("Taps"))(root);
  return {
    tap: (row) => taps.accept(root.children[row]),
    answer: (...names) => taps.guard(() => draw(names), { answersTap: true }),
    otherDesk: (...names) => taps.guard(() => draw(names), { unasked: true }),
    wait(ms) {
      now += ms;
      for (const [run, due] of timers) if (due <= now) run(timers.delete(run));
    },
  };
}

for (const gap of [50, 400, 550, 700]) {
  test(`a second tap ${gap} ms later does not reach the button that moved under the finger`, () => {
    const page = column("A", "B", "C");
    assert.ok(page.tap(0));
    page.answer("B", "C");
    page.wait(gap);
    assert.deepEqual([page.tap(0), page.tap(1)], [false, true]);
    page.wait(800 - gap);
    assert.ok(page.tap(0));
  });
}

test("a slow answer is guarded from when it arrives", () => {
  const page = column("A", "B");
  page.tap(0);
  page.wait(3000);
  page.answer("B");
  assert.equal(page.tap(0), false);
});

test("a button that stays can be tapped again, but not by a bounce", () => {
  const page = column("A", "B");
  page.tap(0);
  page.answer("A", "B");
  page.wait(100);
  assert.equal(page.tap(0), false);
  page.wait(350);
  assert.ok(page.tap(0));
});

test("a choice can be tapped at any speed, but an entry that takes its place rests", () => {
  const page = column("plus", "A");
  assert.ok(page.tap(0) && page.tap(0));
  page.answer("minus", "A");
  assert.ok(page.tap(0));
  page.answer("A");
  assert.equal(page.tap(0), false);
});

test("when another desk moves a list, only the buttons that took another's place rest", () => {
  const page = column("A", "B", "C");
  page.otherDesk("A", "N", "B", "C");
  assert.deepEqual([0, 1, 2, 3].map(page.tap), [true, false, false, true]);
});
