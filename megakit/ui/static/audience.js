// The audience page: frames of the public board over a websocket. No login and no kernel.

(() => {
  const SILENCE_MS = 5000;
  const root = document.querySelector(".mk");
  const clocks = new Clocks(root);
  let lang = pageLanguage(root.lang);
  let offlineWords = root.dataset.offline;
  let socket, heardAt;
  if (location.search.includes("token=")) history.replaceState(null, "", `?lang=${encodeURIComponent(lang)}`); // it is in a cookie now

  function connect() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    heardAt = Date.now();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/live?lang=${encodeURIComponent(lang)}`);
    socket.onclose = () => markOffline(root, offlineWords);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      heardAt = Date.now();
      if ("styles" in message) return useGameStyles(root, message.styles);
      if (message.tree) {
        offlineWords = message.offline;
        root.lang = document.documentElement.lang = message.lang;
        patchChildren(root.lastChild, [message.tree]);
        fitBoxes(root);
      }
      markOffline(root, message.stale ?? null);
      if (message.now) clocks.sync(message.now);
      drawCharts(root, assetFromServer).catch(() => {}); // tried again with the next heartbeat
    };
  }

  function check() {
    if (socket.readyState !== WebSocket.CLOSED && Date.now() - heardAt < SILENCE_MS) return;
    markOffline(root, offlineWords);
    connect();
  }

  root.addEventListener("click", ({ target }) => {
    const chosen = target.closest("[data-lang]")?.dataset.lang;
    if (!chosen) return;
    rememberLanguage((lang = chosen));
    connect();
  });
  document.addEventListener("visibilitychange", check);
  setInterval(check, 1000 + Math.random() * 500);
  connect();
})();
