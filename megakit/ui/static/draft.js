// What has been tapped and typed but not yet entered. It lives in the browser, not in the
// kernel, so it outlasts a reload, a dead kernel and a server restart.

const FIELDS = ".field, .stepper, .toggle";

// What a field of a correction holds: its key, its label, and the value that the game has.
function correctedBy(field) {
  const row = field?.closest("[data-row]")?.dataset.row;
  if (!row) return null;
  const box = field.querySelector("[data-key]");
  const { toggle } = JSON.parse(field.dataset.change ?? "{}");
  const buttons = [...field.querySelectorAll("button")].flatMap((button) =>
    Object.entries(JSON.parse(button.dataset.change ?? "{}").set ?? {}).map(([key, value]) => ({ key, value, text: button.textContent })),
  );
  const named = toggle ? [{ value: true, text: "✓" }, { value: false, text: "✗" }] : [...buttons, ...(box?.options ?? [])];
  return {
    key: toggle?.key ?? box?.dataset.key ?? buttons[0]?.key,
    label: `${row} · ${field.firstChild.textContent.replace(/ \(.*\)$/, "")}`, // without its hint
    stands: String(toggle?.from ?? field.dataset.usual ?? box?.dataset.initial),
    inWords: (value) => named.find((one) => String(one.value) === String(value))?.text ?? (String(value) || "–"),
  };
}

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

  // An input of a correction that is set back counts as untouched, so that it undoes no other desk's
  // work. Any other is noted with what stood, and in words in case its row goes (see ui/form.py).
  note(input) {
    const box = correctedBy(input.closest(FIELDS));
    if (!box || !(box.key in this.values)) return;
    const [said, was] = ["said", "was"].map((note) => box.key.replace("/", `/_${note} `));
    this.values[said] = `${box.label}: ${box.inWords(this.values[box.key])}`;
    this.values[was] ??= box.stands;
    if (String(this.values[box.key]) === box.stands) for (const key of [box.key, said, was]) delete this.values[key];
    this.save();
  }

  // Says so under each box that another desk has changed since this one began to.
  markClashes(root) {
    for (const field of root.querySelectorAll(`[data-row] :is(${FIELDS})`)) {
      const { key, stands, inWords } = correctedBy(field);
      const was = this.values[key?.replace("/", "/_was ")] ?? stands;
      if (was === stands || String(this.values[key]) === stands) delete field.dataset.changed;
      else field.dataset.changed = field.closest("[data-clash]").dataset.clash.replace("…", () => inWords(stands));
    }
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
