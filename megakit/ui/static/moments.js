// A big moment takes the screen. The page lists those that have happened, and only one that
// joins the list while someone is watching is shown, so a reload replays none.

const MOMENT_MS = 5000;

class Moments {
  constructor(root) {
    this.root = root;
    this.known = null;
    this.waiting = [];
  }

  // `afresh`: the page has just been loaded, has healed, or shows another game.
  notice(afresh) {
    const list = this.root.querySelector("[data-moments]");
    const now = list && JSON.parse(list.dataset.moments);
    const fresh = now && this.known && !afresh ? Object.keys(now).filter((name) => !(name in this.known)) : [];
    this.known = now;
    this.waiting = [...this.waiting, ...fresh].filter((name) => name in (now ?? {}));
    if (!this.shown || !now?.[this.name]) this.next(); // one that is undone goes at once
  }

  next() {
    clearTimeout(this.timer);
    this.shown?.remove();
    this.shown = null;
    if (!this.waiting.length) return;
    this.shown = Object.assign(document.createElement("div"), { className: "moment", onclick: () => this.next() });
    patchChildren(this.shown, [["p", { role: "alert", dir: "auto" }, [this.known[(this.name = this.waiting.shift())]]]]);
    this.root.insertBefore(this.shown, this.root.lastChild);
    this.timer = setTimeout(() => this.next(), MOMENT_MS);
  }
}
