// A button that slides into the place of another rests for a moment, dimmed. A double tap, or a tap
// aimed just before another desk's entry moved the page, then does nothing.

const REST_MS = 750;
const REPEAT_MS = 400;
const SLACK_PX = 4;

const buttonName = (button) => button.dataset.id ?? button.dataset.change;

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;

const samePlace = (a, b) => Math.abs(a.left - b.left) <= SLACK_PX && Math.abs(a.top - b.top) <= SLACK_PX;

const placeOf = (button) => ({ button, name: buttonName(button), enters: "id" in button.dataset, box: button.getBoundingClientRect() });

class Taps {
  constructor(root) {
    this.root = root;
    this.last = null;
  }

  // Whether a tap on this button counts.
  accept(button) {
    const place = { ...placeOf(button), at: performance.now() };
    const repeated = place.enters && place.name === this.last?.name && place.at - this.last.at < REPEAT_MS;
    if (repeated || button.hasAttribute("aria-disabled")) return false;
    this.last = place;
    return true;
  }

  // `redraw` changes the page. The finger is where it last tapped, if this answers that tap;
  // if nobody here asked for the change, it may be on its way to any button that enters something.
  guard(redraw, { answersTap, unasked }) {
    const before = this.places();
    redraw();
    const aims = unasked ? before.filter(({ enters }) => enters) : answersTap && this.last ? [this.last] : [];
    for (const now of aims.length ? this.places() : []) {
      const stayed = before.some((old) => old.name === now.name && samePlace(old.box, now.box));
      const takesThePlace = (aim) => aim.name !== now.name && (aim.enters || now.enters) && overlap(aim.box, now.box);
      if (!stayed && aims.some(takesThePlace)) this.rest(now.button);
    }
  }

  places() {
    const all = [...this.root.querySelectorAll("button[data-id], button[data-change]")].map(placeOf);
    return all.filter(({ box }) => box.bottom > 0 && box.top < innerHeight);
  }

  rest(button) {
    button.setAttribute("aria-disabled", "true");
    clearTimeout(button.resting);
    button.resting = setTimeout(() => button.removeAttribute("aria-disabled"), REST_MS);
  }
}
