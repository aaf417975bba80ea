// A public page: it comes with its first tree, and is sent what changes. No login and no kernel.

(() => {
  const SILENCE_MS = 7000;
  const AWAKE_MS = 10_000;
  const root = document.querySelector(".mk");
  const first = JSON.parse(document.getElementById("first").textContent);
  const [clocks, moments] = [new Clocks(root), new Moments(root)];
  const wide = matchMedia("(min-width: 900px) and (min-aspect-ratio: 5/4)");
  const look = () => (["phone", "projector"].includes(first.look) ? (wide.matches ? "projector" : "phone") : first.look);
  let lang = first.look === "reading" ? first.lang : pageLanguage(first.lang);
  let trees, digest, offlineWords, newest;
  const query = new URLSearchParams(location.search);
  if (query.has("token")) {
    query.delete("token"); // it is in a cookie now
    history.replaceState(null, "", `?${query}`);
  }

  function show(message) {
    if ("styles" in message) useGameStyles(root, message.styles);
    if (message.tree) {
      offlineWords = message.offline;
      root.lang = document.documentElement.lang = message.lang;
    }
    if (message.tree || message.changes) {
      trees = message.tree ? [message.tree] : applied(trees, message.changes);
      digest = message.digest;
      keepingPlace(() => patchChildren(root.lastChild, trees));
      moments.notice(Boolean(message.tree));
      // What a moment covers is fitted once the moment has been painted.
      if (moments.shown) requestAnimationFrame(() => setTimeout(fitScreen, 0, root));
      else fitScreen(root);
      const stories = root.querySelector("[data-newest]");
      if (stories) stories.hidden = (newest ??= stories.dataset.newest) === stories.dataset.newest;
    }
    markOffline(root, message.stale ?? null);
    if (message.now) clocks.sync(message.now);
    drawCharts(root, assetFromServer).catch(() => {}); // tried again with the next heartbeat
  }

  function check() {
    showParts(root);
    if (!line.closed && !line.silentFor(SILENCE_MS)) return;
    markOffline(root, line.refusal ?? offlineWords);
    line.connect();
  }

  root.addEventListener("click", ({ target }) => {
    const chosen = target.closest("[data-lang]")?.dataset.lang;
    if (!chosen) return;
    rememberLanguage((lang = chosen));
    line.connect();
  });
  wide.addEventListener("change", () => line.connect());
  setInterval(() => line.send({ type: "ping" }), AWAKE_MS);
  document.addEventListener("visibilitychange", check);
  setInterval(check, 1000 + Math.random() * 500);
  // A phone on the projector's link must not start to fetch Plotly.
  if (look() === first.look || first.look === "phone") show(first);
  const line = new Line({
    path: () => `/live?${new URLSearchParams({ lang, look: look(), has: digest ?? "", page: location.pathname })}`,
    heard: show,
    lost: (why) => markOffline(root, why ?? offlineWords),
  });
})();
