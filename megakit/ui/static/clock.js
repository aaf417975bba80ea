// Ticks every [data-clock] by the server's time, whatever this device's own clock says.

const WARNING_SECONDS = 60;

class Clocks {
  constructor(root) {
    this.root = root;
    this.offset = null;
    this.timer = setInterval(() => this.tick(), 200);
    if (stored("localStorage", "megakit.sound") === true) this.audio = new AudioContext();
    root.addEventListener("click", (event) => this.onClick(event));
  }

  // A message arrives late, never early: keep the best reading unless it is plainly out of date.
  sync(serverSeconds) {
    const offset = serverSeconds - performance.now() / 1000;
    if (this.offset === null || offset > this.offset || offset < this.offset - 1) this.offset = offset;
    this.tick();
  }

  tick() {
    if (this.offset === null) return;
    const now = this.offset + performance.now() / 1000;
    for (const element of this.root.querySelectorAll("[data-clock]")) this.draw(element, now);
    for (const button of this.root.querySelectorAll("[data-sound]")) {
      button.setAttribute("aria-pressed", this.audible());
    }
  }

  draw(element, now) {
    const clock = JSON.parse(element.dataset.clock);
    const paused = clock.since === null;
    let left = -(clock.elapsed + (paused ? 0 : Math.max(0, now - clock.since)));
    const resting = left > 0; // in the break before the turn
    let phase = resting ? -1 : 0;
    while (!resting && (left += clock.lengths[phase]) <= 0 && phase < clock.lengths.length - 1) phase += 1;
    const seconds = Math.abs(Math.ceil(left - 0.001));
    const time = `${left < 0 ? "+" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const length = resting ? Infinity : clock.lengths[phase];
    const ending = !paused && left > 0 && left <= Math.min(WARNING_SECONDS, length / 4);
    const status = paused ? clock.paused : left < 0 ? clock.overtime : ending ? (clock.ending ?? "") : "";
    const steps = clock.lengths.map((_, n) => ["i", { class: n === phase ? "now" : n < phase ? "done" : "" }, []]);
    patchChildren(element, [
      ["span", { class: `clock-time ${paused ? "paused" : left < 0 ? "late" : ending ? "ending" : ""}` }, [time]],
      ["span", { class: "clock-phase" }, [resting ? this.rest(clock, now + left) : clock.names[phase]]],
      ["span", { class: "clock-status" }, [status]],
      ["span", { class: "clock-steps" }, steps],
    ]);
    const moment = `${phase} ${left < 0}`;
    if (element.moment && this.root.querySelector("[data-sound]")) {
      if (element.moment !== moment) this.chime([660, 880, 660, 880]);
      else if (ending && element.warned !== moment) this.chime([520, 520]);
    }
    element.moment = moment;
    if (!paused) element.warned = ending ? moment : null;
  }

  rest(clock, until) {
    const end = new Date((until + 30) * 1000);
    const time = `${end.getHours()}:${String(end.getMinutes()).padStart(2, "0")}`;
    return clock.since === null ? clock.rest : `${clock.rest} · ${clock.back_at} ${time}`;
  }

  audible() {
    return this.audio?.state === "running" && (stored("localStorage", "megakit.sound") ?? this.sound) !== false;
  }

  // Browsers keep a page silent until someone has tapped it.
  onClick(event) {
    if (!this.root.querySelector("[data-sound]")) return;
    if (event.target.closest("[data-sound]")) stored("localStorage", "megakit.sound", (this.sound = !this.audible()));
    (this.audio ??= new AudioContext()).resume();
  }

  chime(notes) {
    if (!this.audible()) return;
    notes.forEach((frequency, n) => {
      const start = this.audio.currentTime + n * 0.28;
      const tone = new OscillatorNode(this.audio, { frequency, type: "triangle" });
      const volume = new GainNode(this.audio);
      volume.gain.setValueAtTime(0.6, start);
      volume.gain.exponentialRampToValueAtTime(0.01, start + 0.27);
      tone.connect(volume).connect(this.audio.destination);
      tone.start(start);
      tone.stop(start + 0.28);
    });
  }
}
