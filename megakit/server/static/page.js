(() => {
  // The token is in a cookie by now. Off the address bar, it cannot be read from a projector.
  const query = new URLSearchParams(location.search);
  const lang = query.get("lang");
  history.replaceState(history.state, "", `${location.pathname}?lang=${document.documentElement.lang}`);
  try {
    if (lang) sessionStorage.setItem("megakit.lang", JSON.stringify(lang));
  } catch {}

  const kernel = () => document.body.dataset.kernelId;
  let leaving = -Infinity;

  // A dashboard shows a still of itself from before it reloaded, until its charts are drawn again.
  const PICTURE = `megakit.picture.${location.pathname}`;
  function keepPicture() {
    if (!document.documentElement.matches(".room.loaded") || document.querySelector("#failed, #last-picture")) return;
    const copy = document.documentElement.cloneNode(true);
    for (const part of copy.querySelectorAll("script, .offline-banner")) part.remove();
    for (const part of copy.querySelectorAll(".offline")) part.classList.remove("offline");
    try {
      sessionStorage.setItem(PICTURE, `<!doctype html>${copy.outerHTML}`);
    } catch {}
  }
  function showPicture() {
    let srcdoc;
    try {
      srcdoc = sessionStorage.getItem(PICTURE);
    } catch {}
    if (!srcdoc) return;
    const picture = Object.assign(document.createElement("iframe"), { id: "last-picture", sandbox: "allow-same-origin", srcdoc });
    document.body.prepend(picture);
    const waiting = setInterval(() => {
      const undrawn = [...document.querySelectorAll(".mk .page:empty, [data-figure]")].some((part) => !part.drawn && !part.closest(".topping"));
      if (!document.querySelector("#failed") && (!served.ready || undrawn)) return;
      clearInterval(waiting);
      picture.remove();
    }, 300);
  }

  const served = (window.megakitServed = {
    ready: false,
    showPicture,
    loaded() {
      document.documentElement.classList.add("loaded");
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
    reload() {
      if (performance.now() - leaving < 15000) return;
      leaving = performance.now();
      location.reload();
    },
  });

  // If the connection drops while the page is loading, there is no widget yet to notice.
  let began = performance.now();
  const watchdog = setInterval(async () => {
    if (served.ready || leaving === Infinity) return clearInterval(watchdog);
    if (document.readyState === "loading") return void (began = performance.now()); // its cells have their own limit
    const health = await served.health();
    if (health && !served.ready && (!health.kernel || performance.now() - began > 30000)) served.reload();
  }, 3000);

  addEventListener("pagehide", keepPicture);
  addEventListener("pagehide", () => navigator.sendBeacon(`/leave?kernel=${kernel()}`));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
