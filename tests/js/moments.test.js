import assert from "node:assert/strict";
import test from "node:test";
import { h, load } from "./load.js";

function room() {
  const { window, root, get } = load(["dom", "moments"]);
  root.innerHTML = "<div></div>";
  window.setTimeout = () => {};
  const moments = new (get("Moments"))(root);
  const show = (list, afresh = false) => {
    window.patchChildren(root.lastChild, [h("div", { "data-moments": JSON.stringify(list) })]);
    moments.notice(afresh);
    return root.querySelector(".moment")?.textContent;
  };
  return { moments, show };
}

test("only what happens while the page is watching is shown, one at a time", () => {
  const { moments, show } = room();
  assert.equal(show({ a: "Old" }), undefined);
  const all = { a: "Old", b: "<b>Veto</b>", c: "Panic" };
  assert.equal(show(all), "<b>Veto</b>");
  moments.next();
  assert.equal(show(all), "Panic");
  moments.next();
  assert.equal(show(all), undefined);
});

test("a page that has healed replays nothing", () => {
  const { show } = room();
  show({});
  assert.equal(show({ a: "Missed" }, true), undefined);
});

test("one that is undone leaves the screen, and the queue", () => {
  const { show } = room();
  show({});
  assert.equal(show({ a: "Veto", b: "Panic", c: "End" }), "Veto");
  assert.equal(show({ c: "End" }), "End");
  assert.equal(show({}), undefined);
});
