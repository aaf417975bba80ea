// What anywidget calls, and iOS 15 or Chrome 100 lacks.
(() => {
  const add = (owner, name, value) => name in owner || Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  add(AbortSignal, "timeout", (ms) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new DOMException("Timed out", "TimeoutError")), ms);
    return controller.signal;
  });
  add(AbortSignal, "any", (signals) => {
    const controller = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) controller.abort();
      else signal.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
    }
    return controller.signal;
  });
  add(AbortSignal.prototype, "throwIfAborted", function () {
    if (this.aborted) throw new DOMException("Aborted", "AbortError");
  });
  // Only ever given a widget's state: plain data, and buffers that nothing changes.
  const copy = (value) => {
    if (Array.isArray(value)) return value.map(copy);
    const plain = value && Object.getPrototypeOf(value) === Object.prototype;
    return plain ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)])) : value;
  };
  add(window, "structuredClone", copy);
})();
