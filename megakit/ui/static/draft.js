// What has been tapped and typed but not yet entered. It lives in the browser, not in the
// kernel, so it outlasts a reload, a dead kernel and a server restart.

class Draft {
  constructor(storageKey) {
    this.storageKey = storageKey;
    const saved = storageKey && (stored("sessionStorage", storageKey) ?? stored("localStorage", storageKey));
    Object.assign(this, { game: null, values: {}, presses: [], aside: {} }, saved);
  }

  // Taps wait in line on a slow network. Only the first is sent, until it has been answered.
  get press() {
    return this.presses[0] ?? null;
  }

  save() {
    const { game, values, presses, aside } = this;
    if (!this.storageKey) return;
    stored("sessionStorage", this.storageKey, { game, values, presses, aside });
    stored("localStorage", this.storageKey, { game, values: Object.fromEntries(Object.entries(values).filter(([key]) => this.outlastsTheTab(key))) });
  }

  // On Control's pages typed text does not, since a second tab would offer to enter it again.
  outlastsTheTab(key) {
    const isLink = this.storageKey.startsWith("megakit.draft.link.");
    return key.startsWith("view/kept ") || (isLink && (!key.startsWith("view/") || key.startsWith("view/open ")));
  }

  // Keys are "scope/field". A scope remembers the turn in which it was first touched. Null empties.
  set(key, value, turn) {
    const scope = key.slice(0, key.lastIndexOf("/"));
    if (value === null) delete this.values[key];
    else this.values[key] = value;
    if (scope !== "view" && value !== null) this.values[`${scope}/_turn`] ??= turn;
    this.save();
  }

  // An input of a correction that is set back, to what it showed or to what now stands, counts as untouched,
  // so that it undoes no other desk's work. Any other is noted in words, in case its row goes (see ui/form.py).
  note(input, key, from) {
    const row = input.closest("[data-row]")?.dataset.row;
    const value = this.values[key];
    if (!row || value === undefined || key.startsWith("view/")) return;
    const field = input.closest(".field, .stepper");
    const box = field?.querySelector("[data-key]");
    const chosen = box ? (box.selectedOptions?.[0]?.textContent ?? value) : field ? input.textContent : value ? "✓" : "✗";
    const label = (field?.firstChild ?? input).textContent.replace(/ \(.*\)$/, ""); // without its hint
    const stands = String(from ?? field?.dataset.usual ?? box?.dataset.initial);
    const was = key.replace("/", "/_was ");
    const notes = {
      [key]: value,
      [key.replace("/", "/_said ")]: `${row} · ${label}: ${chosen === "" ? "–" : chosen}`,
      [was]: this.values[was] ?? stands,
    };
    Object.assign(this.values, notes);
    if ([stands, notes[was]].includes(String(value))) {
      for (const name of Object.keys(notes)) delete this.values[name];
    }
    this.save();
  }

  // Only what was sent is cleared: anything typed since then stays, and so does its turn.
  settle(scope) {
    const own = Object.keys(this.values).filter((key) => scope && key.startsWith(`${scope}/`));
    const sent = own.filter((key) => JSON.stringify(this.values[key]) === JSON.stringify(this.press.values[key]));
    for (const key of sent) {
      if (key !== `${scope}/_turn` || sent.length === own.length) delete this.values[key];
    }
    this.presses.shift();
    this.save();
  }

  // Input waits aside while another game is on. Returns whether any came back.
  moveTo(game) {
    const waiting = this.aside[game] ?? {};
    if (this.game !== null) {
      this.aside[this.game] = Object.fromEntries(Object.entries(this.values).filter(([key]) => !key.startsWith("view/")));
      delete this.aside[game];
      Object.assign(this, { values: waiting, presses: [] });
    }
    this.game = game;
    this.save();
    return Object.keys(waiting).length > 0;
  }

  // Applies a tapped button's instruction (see ui/inputs.py).
  change({ set, step, toggle, push }, turn) {
    for (const [key, value] of Object.entries(set ?? {})) this.set(key, value, turn);
    if (toggle) this.set(toggle.key, !(this.values[toggle.key] ?? toggle.from), turn);
    if (push) this.set(push.key, [...(this.values[push.key] ?? []), push.value], turn);
    if (step) {
      const value = (Number(String(this.values[step.key] ?? step.from).replace("−", "-")) || 0) + step.by;
      this.set(step.key, Math.max(step.low, Math.min(step.high, value)), turn);
    }
  }

  fillInputs(root) {
    for (const input of root.querySelectorAll("[data-key]")) {
      const value = String(this.values[input.dataset.key] ?? input.dataset.initial ?? "");
      if (input.value !== value) input.value = value;
    }
  }
}
