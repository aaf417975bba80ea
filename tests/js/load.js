import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runInContext } from "node:vm";
import { JSDOM } from "jsdom";

const STATIC = new URL("../../megakit/ui/static/", import.meta.url);

// Runs the named scripts in a fresh window. `get` reaches classes, which are not properties of it.
export function load(names, { search = "" } = {}) {
  const dom = new JSDOM("<!doctype html><main></main>", {
    url: `http://megakit.test/${search}`,
    runScripts: "outside-only",
  });
  const { window } = dom;
  const context = dom.getInternalVMContext();
  // jsdom lays nothing out, so it has no ResizeObserver.
  const observed = new Set();
  window.ResizeObserver = class {
    observe = (element) => observed.add(element);
    unobserve = (element) => observed.delete(element);
  };
  for (const name of names) {
    const filename = fileURLToPath(new URL(`${name}.js`, STATIC));
    // Strict, because a widget runs them as a module.
    runInContext(`"use strict";${readFileSync(filename, "utf8")}`, context, { filename });
  }
  const get = (name) => runInContext(name, context);
  return { window, root: window.document.querySelector("main"), get, observed };
}

export const h = (tag, attributes = {}, ...children) => [tag, attributes, children];

// A window has its own Object and Array, which a strict deepEqual tells apart from ours.
export const plain = (value) => JSON.parse(JSON.stringify(value));

export function blockStorage(window) {
  for (const area of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, area, {
      get() {
        throw new window.DOMException("Blocked", "SecurityError");
      },
    });
  }
}
