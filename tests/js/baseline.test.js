// Our scripts and styles must work on iOS 15 and Chrome 100, by MDN's compatibility data.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const BASELINE = { safari_ios: 15, chrome_android: 100, chrome: 100 };
const PACKAGE = new URL("../../megakit/", import.meta.url);

// Without these, a page only looks a little plainer.
const COSMETIC = ["accent-color", "scrollbar-width", "focus-visible", "contain", "mask-image", "overflow-wrap: anywhere", "cursor"];
COSMETIC.push("mask-size", "@page", "print-color-adjust", "break-after: avoid");
const POLYFILLED = [...readFileSync(new URL("server/static/baseline.js", PACKAGE), "utf8").matchAll(/add\([\w.]+, "(\w+)"/g)].map((m) => m[1]);

function tooNew(feature) {
  const works = (version) => (way) =>
    way.version_added && !way.prefix && !way.alternative_name && !way.flags && parseFloat(way.version_added.replace("≤", "")) <= version;
  const support = feature?.__compat?.support;
  return Boolean(support) && Object.entries(BASELINE).some(([name, version]) => ![support[name]].flat().some(works(version)));
}

function inStyles(text) {
  const found = [];
  const note = (name, feature) => tooNew(feature) && found.push(name);
  css.walk(css.parse(text), (node) => {
    if (node.type === "Atrule" && node.name === "supports") return css.walk.skip;
    if (node.type === "Atrule") note(`@${node.name}`, data.css["at-rules"][node.name]);
    if (node.type.startsWith("Pseudo")) note(node.name, data.css.selectors[node.name]);
    if (node.type === "NestingSelector" || node.type === "FeatureRange") found.push(node.type);
    if (node.type === "Function") note(node.name, data.css.types[node.name] ?? data.css.types.color[node.name]);
    if (node.type === "Dimension" && /^(cq|[sld]v|r?lh)/.test(node.unit)) found.push(node.unit);
    if (node.type === "Declaration" && !COSMETIC.includes(node.property)) {
      const [property, value] = [data.css.properties[node.property], css.generate(node.value)];
      note(node.property, property);
      if (!tooNew(property)) note(`${node.property}: ${value}`, property?.[value]);
    }
  });
  return found.filter((name) => !COSMETIC.includes(name));
}

// A script does not say what owns a method, so its name is too new if no old owner has it.
const owners = { ...data.api, ...data.javascript.builtins };
const members = new Map();
for (const owner of Object.values(owners)) {
  for (const [name, feature] of Object.entries(owner)) members.set(name, [...(members.get(name) ?? []), feature]);
}

function inScript(text, ownNames = new Set()) {
  const found = [];
  full(parse(text, { ecmaVersion: 2022, sourceType: "module" }), (node) => {
    if (node.type === "StaticBlock" || /\(\?<[=!]/.test(node.regex?.pattern ?? "")) found.push(node.type);
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return;
    const { name, object, property } = node.callee;
    const owner = owners[object?.name];
    const called = name ?? property?.name;
    const features = name ? [owners[name] ?? data.api.Window[name]] : owner ? [owner[`${called}_static`] ?? owner[called]] : members.get(called);
    if (features?.every(tooNew) && !ownNames.has(called)) found.push(called);
  });
  return found;
}

const files = (suffix) =>
  readdirSync(PACKAGE, { recursive: true })
    .filter((name) => name.endsWith(suffix))
    .map((name) => [name, readFileSync(new URL(name, PACKAGE), "utf8")]);

test("the check knows what is too new", () => {
  const styles = "a:has(b) { container-type: size; height: 1dvh; color: color-mix(in srgb, red, blue); overflow: clip; gap: 0 }";
  assert.deepEqual(inStyles(styles), ["has", "container-type", "dvh", "color-mix", "overflow: clip"]);
  const script = "a.at(1); Object.hasOwn(a, 1); AbortSignal.any([]); structuredClone(a); a.toSorted(); a.flat(); /(?<=a)b/";
  assert.deepEqual(inScript(script), ["at", "hasOwn", "any", "structuredClone", "toSorted", "Literal"]);
});

test("no style is newer than the baseline", () => {
  assert.ok(files(".css").length > 5);
  assert.deepEqual(files(".css").flatMap(([name, text]) => inStyles(text).map((what) => `${name}: ${what}`)), []);
});

test("no script is newer than the baseline", () => {
  const scripts = files(".js");
  const own = scripts.flatMap(([, text]) => [...text.matchAll(/^ +(?:async )?(\w+)\(.*\) \{$/gm)].map((m) => m[1]));
  const allowed = (name) => new Set([...own, ...(name.startsWith("server") ? POLYFILLED : [])]);
  assert.ok(scripts.length > 5);
  assert.deepEqual(scripts.flatMap(([name, text]) => inScript(text, allowed(name)).map((what) => `${name}: ${what}`)), []);
});

test("the message for an older browser can be shown by any", () => {
  assert.ok(parse(readFileSync(new URL("ui/static/too-old.js", PACKAGE), "utf8"), { ecmaVersion: 5 }));
});
