import assert from "node:assert/strict";
import test from "node:test";
import { blockStorage, h, load } from "./load.js";

const START = 1_700_000_000;
const CLOCK = {
  lengths: [120, 60, 30],
  names: ["Talk", "Act", "News"],
  elapsed: 0,
  since: START,
  paused: "Paused",
  overtime: "Overtime",
  ending: "",
};

// Like a browser's, this audio is suspended until resumed, unless the page may play unasked.
function fakeAudio(window, autoplay) {
  const tones = [];
  window.AudioContext = class {
    state = autoplay ? "running" : "suspended";
    currentTime = 0;
    resume = () => (this.state = "running");
  };
  window.GainNode = class {
    gain = { setValueAtTime() {}, exponentialRampToValueAtTime() {} };
    connect = (next) => next;
  };
  window.OscillatorNode = class {
    connect = (next) => next;
    start = (at) => tones.push(at);
    stop() {}
  };
  // However many notes a chime has, one of them starts at once.
  return () => tones.filter((at) => at === 0).length;
}

function board({ clock = {}, button = true, remembered, autoplay = false, synced = true } = {}) {
  const { window, root, get } = load(["dom", "clock"]);
  const timers = [];
  let now = 5000; // not zero, or forgetting to subtract it would go unnoticed
  window.performance.now = () => now;
  window.setInterval = (callback, every) => timers.push({ callback, every });
  const chimes = fakeAudio(window, autoplay);
  if (remembered !== undefined) window.stored("localStorage", "megakit.sound", remembered);

  const show = (changes) =>
    window.patchChildren(root, [
      h("div", { "data-clock": JSON.stringify({ ...CLOCK, ...changes }) }),
      ...(button ? [h("button", { "data-sound": "" }, h("b", {}, "Sound"))] : []),
    ]);
  const wait = (seconds) => {
    now += seconds * 1000;
    for (const { callback } of timers) callback();
  };
  const part = (name) => root.querySelector(`.clock-${name}`);
  const face = () => ["time", "phase", "status"].map((name) => part(name).textContent).join(" ").trim();
  const tapSound = () => root.querySelector("[data-sound] b").click();
  const pressed = () => {
    wait(0);
    return root.querySelector("[data-sound]").getAttribute("aria-pressed");
  };

  show(clock);
  const clocks = new (get("Clocks"))(root);
  if (synced) clocks.sync(START);
  return { window, root, clocks, timers, show, wait, part, face, chimes, tapSound, pressed };
}

function facesAt(...moments) {
  const { wait, face } = board();
  return moments.map((moment, n) => {
    wait(moment - (moments[n - 1] ?? 0));
    return face();
  });
}

test("the clock is blank until the server has told the time, and drawn at once after", () => {
  const { root, clocks, wait, face } = board({ synced: false });
  wait(1);
  assert.equal(root.firstChild.innerHTML, "");
  clocks.sync(START + 55);
  assert.equal(face(), "1:05 Talk");
});

test("the clock redraws often enough never to skip a second", () => {
  assert.ok(board().timers.some(({ every }) => every <= 500));
});

test("each phase begins at its full length the moment the one before ends", () => {
  assert.deepEqual(facesAt(0, 119, 120, 179, 180), ["2:00 Talk", "0:01 Talk", "1:00 Act", "0:01 Act", "0:30 News"]);
});

test("the last phase ends on zero and then counts overtime upwards", () => {
  assert.deepEqual(facesAt(210, 211, 275), ["0:00 News", "+0:01 News Overtime", "+1:05 News Overtime"]);
});

test("time left is rounded up and overtime is rounded down", () => {
  assert.deepEqual(facesAt(0.9, 60.5, 119.9, 211.9), ["2:00 Talk", "1:00 Talk", "0:01 Talk", "+0:01 News Overtime"]);
});

test("a floating-point crumb does not add a second", () => {
  assert.equal(board({ clock: { elapsed: 10 - 1e-6 } }).face(), "1:50 Talk");
});

test("the steps show which phases are done and which is on", () => {
  const { wait, part } = board();
  const steps = () => Array.from(part("steps").children, (step) => step.className);
  assert.deepEqual(steps(), ["now", "", ""]);
  wait(120);
  assert.deepEqual(steps(), ["done", "now", ""]);
  wait(999);
  assert.deepEqual(steps(), ["done", "done", "now"]);
});

test("a paused clock stands still, and resumes from where it stood", () => {
  const { show, wait, face } = board({ clock: { elapsed: 130, since: null } });
  wait(600);
  assert.equal(face(), "0:50 Act Paused");
  show({ elapsed: 130, since: START + 600 });
  wait(5);
  assert.equal(face(), "0:45 Act");
});

test("overtime is marked late, unless it is paused", () => {
  const { show, wait, part, face } = board();
  const marks = () => [...part("time").classList].slice(1);
  assert.deepEqual(marks(), []);
  wait(215);
  assert.deepEqual(marks(), ["late"]);
  show({ elapsed: 215, since: null });
  wait(60);
  assert.deepEqual([face(), marks()], ["+0:05 News Paused", ["paused"]]);
});

test("the last quarter of a phase, up to a minute, is a warning that sounds once", () => {
  const { wait, face, chimes, tapSound } = board({ clock: { ending: "Soon" } });
  tapSound();
  const seen = [89, 1, 5].map((seconds) => (wait(seconds), [face(), chimes()]));
  assert.deepEqual(seen, [["0:31 Talk", 0], ["0:30 Talk Soon", 1], ["0:25 Talk Soon", 1]]);
});

test("a break counts down, says when it ends, and runs into the first phase", () => {
  const { wait, face } = board({ clock: { elapsed: -600, rest: "Lunch", back_at: "back at" } });
  const end = new Date((START + 630) * 1000);
  assert.equal(face(), `10:00 Lunch · back at ${end.getHours()}:${String(end.getMinutes()).padStart(2, "0")}`);
  wait(600);
  assert.equal(face(), "2:00 Talk");
});

test("a paused break promises no time", () => {
  assert.equal(board({ clock: { elapsed: -90, since: null, rest: "Lunch" } }).face(), "1:30 Lunch Paused");
});

test("a start that seems to lie in the future adds no time", () => {
  assert.equal(board({ clock: { since: START + 3 } }).face(), "2:00 Talk");
});

test("every clock on the page ticks", () => {
  const { root, wait } = board();
  root.append(root.firstChild.cloneNode());
  wait(10);
  assert.deepEqual(Array.from(root.querySelectorAll(".clock-time"), (time) => time.textContent), ["1:50", "1:50"]);
});

test("a message that was slow to arrive does not set the clock back", () => {
  const { clocks, wait, face } = board();
  wait(10);
  clocks.sync(START + 9.1);
  assert.equal(face(), "1:50 Talk");
});

test("a message that arrived faster corrects the clock", () => {
  const { clocks, wait, face } = board();
  wait(9.75);
  clocks.sync(START + 10);
  assert.equal(face(), "1:50 Talk");
});

test("a reading more than a second ahead of the server is dropped as stale", () => {
  const { clocks, wait, face } = board();
  wait(10);
  clocks.sync(START + 8.9);
  assert.equal(face(), "1:52 Talk");
});

test("the device's own date does not matter, even when it jumps", () => {
  const { window, clocks, wait, face } = board({ synced: false });
  const RealDate = window.Date;
  const setDate = (ms) => {
    window.Date = class extends RealDate {
      static now = () => ms;
      constructor() {
        super(ms);
      }
    };
  };
  setDate(0);
  clocks.sync(START + 10);
  assert.equal(face(), "1:50 Talk");
  setDate(4e12);
  wait(5);
  assert.equal(face(), "1:45 Talk");
});

test("the chime sounds once at each change of phase and once at overtime", () => {
  const { wait, chimes, tapSound } = board();
  tapSound();
  const heard = [80, 40, 1, 59, 1, 30, 600].map((seconds) => {
    wait(seconds);
    return chimes();
  });
  assert.deepEqual(heard, [0, 1, 1, 2, 2, 3, 3]);
});

test("opening the page mid-turn, pausing and resuming do not chime", () => {
  const { show, wait, chimes } = board({ clock: { elapsed: 130 }, remembered: true, autoplay: true });
  for (const since of [null, START]) {
    show({ elapsed: 130, since });
    wait(1);
  }
  assert.equal(chimes(), 0);
});

test("a page that nobody has tapped is silent, and does not catch up once tapped", () => {
  const { wait, chimes, tapSound, pressed } = board({ autoplay: true });
  wait(120);
  assert.equal(pressed(), "false");
  tapSound();
  wait(1);
  assert.equal(chimes(), 0);
});

test("the sound button turns the chime on and off, and the device remembers", () => {
  const { window, wait, chimes, tapSound, pressed } = board();
  const state = () => [pressed(), window.stored("localStorage", "megakit.sound"), chimes()];
  tapSound();
  wait(120);
  assert.deepEqual(state(), ["true", true, 1]);
  tapSound();
  wait(60);
  assert.deepEqual(state(), ["false", false, 1]);
});

test("remembered sound needs no tap where the browser allows it", () => {
  const { wait, chimes } = board({ remembered: true, autoplay: true });
  wait(120);
  assert.equal(chimes(), 1);
});

test("remembered sound that the browser holds back is woken by a tap anywhere", () => {
  const { root, wait, chimes, pressed } = board({ remembered: true });
  wait(120);
  assert.deepEqual([pressed(), chimes()], ["false", 0]);
  root.click();
  wait(60);
  assert.deepEqual([pressed(), chimes()], ["true", 1]);
});

test("a tap elsewhere does not undo muting", () => {
  const { root, wait, chimes } = board({ remembered: false });
  root.click();
  wait(120);
  assert.equal(chimes(), 0);
});

test("a page without a sound button never chimes", () => {
  const { wait, chimes } = board({ button: false, remembered: true, autoplay: true });
  wait(120);
  assert.equal(chimes(), 0);
});

test("tapping a page without a sound button does not start its audio", () => {
  const { window, root } = board({ button: false });
  let started = 0;
  window.AudioContext = class {
    resume = () => (started += 1);
  };
  root.click();
  assert.equal(started, 0);
});

test("the sound can be switched off where storage is blocked", () => {
  const { window, root, get } = load(["dom", "clock"]);
  window.setInterval = () => {};
  fakeAudio(window, false);
  blockStorage(window);
  window.patchChildren(root, [h("button", { "data-sound": "" })]);
  const clocks = new (get("Clocks"))(root);
  const tap = () => (root.firstChild.click(), clocks.audible());
  assert.deepEqual([tap(), tap(), tap()], [true, false, true]);
});
