// The browser half of pages/page.py: sends taps, shows frames, and heals a lost connection.

const PING_MS = 2000;
const SILENCE_MS = 4000;

const randomId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(16)).join("");

class Screen {
  constructor(model, el) {
    this.model = model;
    this.id = randomId();
    this.served = window.megakitServed; // set by server/static/page.js or desk.js; absent in JupyterLab
    this.look = model.get("look");
    this.whole = this.served?.whole; // it is all that the page has
    this.draft = new Draft(model.get("memory") && `megakit.draft.${model.get("memory")}`);
    this.lang = this.look ? model.get("lang") : pageLanguage(model.get("lang"));
    if (this.whole && this.served.form) this.draft.set("view/form", this.served.form);
    this.assets = {};
    this.sent = 0;
    patchChildren(el, [["div", { class: `mk ${this.look}`.trim() }, [["div", { class: "offline-banner", role: "alert" }, []], ["div", { class: "page" }, []]]]]);
    this.root = el.firstChild;
    this.clocks = new Clocks(this.root);
    this.moments = new Moments(this.root);
    this.taps = new Taps(this.root);
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    this.root.addEventListener("click", (event) => this.onClick(event), options);
    this.root.addEventListener("input", (event) => this.onInput(event), options);
    (this.whole ? document : this.root).addEventListener("keydown", (event) => this.onKey(event), options);
    document.addEventListener("visibilitychange", () => this.heartbeat(), options);
    if (this.whole) window.addEventListener("popstate", ({ state }) => this.onBack(state), options);
    else {
      window.addEventListener("scroll", () => placeFooter(this.root), { ...options, capture: true, passive: true });
      window.addEventListener("resize", () => placeFooter(this.root), options);
    }
    model.on("change:lang", (this.translate = () => ((this.lang = model.get("lang")), this.sync())));
    model.on("msg:custom", (this.receiver = (message, buffers) => this.onMessage(message, buffers)));
    this.timer = setInterval(() => this.heartbeat(), PING_MS);
    this.sync();
  }

  close() {
    clearInterval(this.timer);
    clearInterval(this.clocks.timer);
    this.listening.abort();
    this.model.off("msg:custom", this.receiver);
    this.model.off("change:lang", this.translate);
    this.send({ type: "leave" });
    discard(this.root);
  }

  send(message) {
    this.waitingSince ??= Date.now();
    try {
      this.model.send({ view: this.id, ...message });
    } catch {
      // A dead kernel refuses messages; the heartbeat notices the silence.
    }
  }

  sync(more = {}) {
    const { game, values, press } = this.draft;
    const desk = stored("localStorage", "megakit.desk") ?? "";
    this.root.dataset.unanswered = "";
    this.send({ type: "sync", number: ++this.sent, lang: this.lang, styled: this.styled, desk, game, values, press, ...more });
  }

  onClick(event) {
    const button = event.target.closest("button");
    if (!button || !this.frame) return;
    const { id, change, lang } = button.dataset;
    if (!this.taps.accept(button)) return;
    if (id) {
      if (this.offline || this.draft.presses.some((press) => press.id === id)) return;
      const values = { ...this.shownChoices(), ...this.draft.values };
      this.draft.presses.push({ id, submission: randomId(), turn: this.frame.turn, values });
      this.draft.save();
      this.root.classList.add("saving");
    } else if (change) {
      if (!change.includes('"view/')) this.holdTabs();
      this.draft.change(JSON.parse(change), this.frame.turn);
      this.draft.fillInputs(this.root);
      this.draft.note(button);
    } else if (lang) {
      rememberLanguage((this.lang = lang));
    } else return;
    this.sync();
    this.tapNumber = this.sent;
  }

  // Arrow keys, or a presenter's clicker, tap the button that lists them.
  onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest?.("input, textarea, select")) return;
    const buttons = [...this.root.querySelectorAll("[aria-keyshortcuts]")];
    const button = buttons.find((b) => b.getAttribute("aria-keyshortcuts").split(" ").includes(event.key));
    if (!button) return;
    event.preventDefault();
    button.click();
  }

  onBack(state) {
    if (!state?.form) return;
    this.draft.set("view/form", state.form);
    this.sync();
  }

  // Each form is a step in the browser's history, so Back stays inside megakit.
  keepHistory(form) {
    if (!form || form === history.state?.form) return;
    history[this.served.ready ? "pushState" : "replaceState"]({ form }, "");
  }

  shownChoices() {
    const pins = [...this.root.querySelectorAll("[data-pin]")];
    return Object.assign({}, ...pins.map((field) => JSON.parse(field.dataset.pin)));
  }

  // A tab that opened by default must not move to another while its card is being filled in.
  holdTabs() {
    for (const [key, value] of Object.entries(this.shownChoices())) {
      if (key.startsWith("view/")) this.draft.values[key] ??= value;
    }
  }

  async onInput({ target }) {
    if (target.dataset.upload) {
      const [file] = target.files;
      if (!file) return;
      const reader = new FileReader();
      reader.readAsDataURL(file.slice(0, Number(target.dataset.limit) + 1));
      await new Promise((done) => (reader.onloadend = done));
      this.sync({ upload: { key: target.dataset.upload, name: file.name, data: reader.result?.split(",")[1] ?? "" } });
      target.value = "";
    } else if (target.dataset.key) {
      if (target.dataset.key === "view/desk") stored("localStorage", "megakit.desk", target.value);
      this.holdTabs();
      this.draft.set(target.dataset.key, target.value, this.frame.turn);
      this.draft.note(target);
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.sync(), target.localName === "select" ? 0 : 250);
    }
  }

  onMessage(message, buffers) {
    if (message.view !== this.id) return;
    this.heardAt = Date.now();
    this.waitingSince = this.serverBackAt = null;
    if (message.type === "frame") this.show(message);
    else if (message.type === "asset") this.assets[message.name](new TextDecoder().decode(buffers[0]));
    else if (message.type === "download") this.download(message, buffers?.[0]);
    else if (this.offline || !message.known) this.sync();
    this.clocks.sync(message.now);
  }

  show(frame) {
    if (frame.base !== null && frame.base !== this.frame?.serial) return this.sync({ whole: true }); // one went missing
    this.trees = applied(this.trees, frame.changes);
    const otherGame = frame.game !== this.frame?.game;
    const moved = this.frame && this.frame.form !== frame.form;
    const unasked = frame.number === this.frame?.number;
    const answersTap = !unasked && this.frame?.number < this.tapNumber;
    this.frame = frame;
    this.offlineWords = frame.offline ?? this.offlineWords;
    this.refusal = null;
    this.setOffline(false);
    if (frame.styled) useGameStyles(this.root, frame.styles);
    this.styled = frame.styled ?? this.styled;
    const settled = frame.settled && frame.settled === this.draft.press?.submission;
    if (settled) this.draft.settle(frame.clear);
    if (settled && frame.unfinished) this.draft.presses = []; // or the next answer would hide this one
    const restored = frame.game !== this.draft.game && this.draft.moveTo(frame.game);
    if (settled) for (const [key, value] of Object.entries(frame.set)) this.draft.set(key, value, frame.turn);
    if (settled && frame.goto) return location.replace(frame.goto);
    this.root.classList.toggle("saving", Boolean(this.draft.press));
    this.root.lang = frame.lang;
    const draw = () => this.draw(settled, moved);
    this.taps.guard(unasked && this.whole ? () => keepingPlace(draw) : draw, { answersTap: answersTap || settled, unasked });
    if (frame.number === undefined || frame.number === this.sent) delete this.root.dataset.unanswered;
    this.moments.notice(frame.base === null || otherGame);
    if (this.whole) this.keepHistory(frame.form);
    if (this.served) this.served.ready = true;
    this.served?.loaded();
    if (frame.reload) this.served?.reload();
    if (this.whole) document.documentElement.lang = frame.lang;
    if (restored || (settled && (this.draft.press || frame.number !== this.sent))) this.sync();
    const fetchAsset = this.served ? assetFromServer : (name) => this.assetFromKernel(name);
    drawCharts(this.root, fetchAsset).catch(() => setTimeout(() => this.sync(), PING_MS));
  }

  draw(settled, moved) {
    // For a notebook's styles, since iOS 15 has no `:has`.
    for (let box = this.root.parentElement; this.served && box; box = box.parentElement) {
      box.dataset.holdsMk ??= "";
      if (this.look.includes("filling")) box.dataset.filled = "";
    }
    const wasUrgent = this.root.querySelector(".urgent");
    keepingFocus(this.root, () => {
      patchChildren(this.root.lastChild, this.trees);
      this.draft.fillInputs(this.root);
      this.draft.markClashes(this.root);
    });
    if (settled && !wasUrgent) this.root.querySelector(".urgent")?.scrollIntoView({ block: "nearest" });
    fitScreen(this.root);
    if (!this.whole) placeFooter(this.root);
    if (!this.whole && settled) this.root.querySelector(".answer")?.scrollIntoView({ block: "nearest" });
    if (this.whole && (moved || !this.served.ready)) {
      this.root.lastChild.style.minHeight = "";
      window.scrollTo(0, 0);
    }
  }

  assetFromKernel(name) {
    this.send({ type: "asset", name });
    return new Promise((resolve) => (this.assets[name] = resolve));
  }

  // The server gives an address, and a kernel the bytes.
  download({ name, url }, bytes) {
    const href = url ?? URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  setOffline(offline) {
    this.offline = offline;
    markOffline(this.root, offline ? (this.refusal ?? this.offlineWords?.[!this.served ? 1 : this.busy ? 2 : 0] ?? "…") : null);
  }

  async heartbeat() {
    showParts(this.root);
    const unanswered = this.waitingSince && Date.now() - this.waitingSince > SILENCE_MS;
    // A phone that has just woken shows old numbers until the server confirms them.
    const slept = Date.now() - this.heardAt > SILENCE_MS + PING_MS;
    if (unanswered || slept) this.setOffline(true);
    this.send({ type: "ping" });
    if (!this.served || !this.waitingSince || Date.now() - this.waitingSince < PING_MS - 100) return;
    const health = await this.served.health();
    if (!health || !this.waitingSince) return void (this.serverBackAt = null);
    this.serverBackAt ??= Date.now();
    // A notebook's own handler may take its time; reloading would cut it short.
    this.busy = health.busy;
    if (this.busy) this.serverBackAt = Date.now();
    const stuck = unanswered && Date.now() - this.serverBackAt > SILENCE_MS;
    if (!health.kernel || stuck) {
      this.setOffline(true);
      this.served.reload();
    }
  }
}
