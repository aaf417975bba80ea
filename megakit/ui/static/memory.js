// The browser half of forms/memory.py.

export default {
  render({ model }) {
    if (!window.megakitServed) return;
    const key = `megakit.values.${location.pathname}.${(window.megakitMemories = (window.megakitMemories ?? 0) + 1)}`;
    try {
      model.set("found", JSON.parse(sessionStorage.getItem(key)) ?? []);
      model.save_changes();
      model.on("change:now", () => sessionStorage.setItem(key, JSON.stringify(model.get("now"))));
    } catch {
      // Private browsing may refuse storage; the widgets work without it.
    }
  },
};
