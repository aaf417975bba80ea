(() => {
  // The token is in a cookie by now. Off the address bar, it cannot be read from a projector.
  const query = new URLSearchParams(location.search);
  const lang = query.get("lang");
  const notebook = document.documentElement.className === "notebook";
  history.replaceState(history.state, "", `${location.pathname}${notebook ? `?lang=${document.documentElement.lang}` : ""}`);
  try {
    if (lang) sessionStorage.setItem("megakit.lang", JSON.stringify(lang));
  } catch {}

  const kernel = () => document.body.dataset.kernelId;
  let leaving = -Infinity;

  const served = (window.megakitServed = {
    form: query.get("form"),
    notebook,
    ready: false,
    loaded() {
      document.documentElement.classList.add("loaded");
    },

    showTicket(ticket) {
      if (ticket) history.replaceState(history.state, "", `?join=${ticket}`);
    },

    giveUp() {
      leaving = Infinity;
      document.documentElement.classList.add("stopped");
    },
    async health() {
      try {
        const reply = await fetch(`/health?kernel=${kernel()}`, { cache: "no-store", signal: AbortSignal.timeout(2500) });
        return await reply.json();
      } catch {
        return null;
      }
    },
    reload(health) {
      if (performance.now() - leaving < 15000) return;
      leaving = performance.now();
      // After the token is replaced, the room still gets its board: the audience page draws the same one.
      if (!health.login && location.pathname.includes("projector")) location.replace("/");
      else location.reload();
    },
  });

  // If the connection drops while the page is loading, there is no widget yet to notice.
  let began = performance.now();
  const watchdog = setInterval(async () => {
    if (served.ready || leaving === Infinity) return clearInterval(watchdog);
    const loading = document.readyState === "loading";
    if (loading && notebook) return void (began = performance.now()); // its cells have their own limit
    if (loading && performance.now() - began < 60000) return;
    const health = await served.health();
    if (health && !served.ready && (!health.kernel || performance.now() - began > 30000)) served.reload(health);
  }, 3000);

  addEventListener("pagehide", () => navigator.sendBeacon(`/leave?kernel=${kernel()}`));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
