// A Screen that the server itself draws: Control's, a team's or a helper's. See server/desk_pages.py.

(() => {
  const { socket, memory, address } = JSON.parse(document.getElementById("first").textContent);
  const query = new URLSearchParams(location.search);
  const starting = document.getElementById("starting");
  if (query.has("lang")) stored("sessionStorage", "megakit.lang", query.get("lang"));
  if (address) history.replaceState(history.state, "", address);

  window.megakitServed = {
    whole: true,
    form: query.get("form"),
    loaded: () => starting.remove(),
    // Asked whenever the server has not answered. The page itself says why it no longer opens.
    async health() {
      const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
      if ([403, 503].includes(reply?.status)) location.reload();
      return null;
    },
  };

  let screen, receive;
  const lang = pageLanguage(document.documentElement.lang);
  const line = new Line({
    path: () => `${socket}${socket.includes("?") ? "&" : "?"}lang=${screen?.lang ?? lang}`,
    opened: () => screen.sync({ whole: true }),
    heard: (message) => receive({ view: screen.id, ...message }),
    lost(why) {
      screen.refusal = why;
      if (screen.frame) screen.setOffline(true);
      else if (why) starting.textContent = why;
    },
  });

  function send(message) {
    const waited = screen?.waitingSince && Date.now() - screen.waitingSince > SILENCE_MS;
    if (message.type === "ping" && (line.closed || (line.silentFor(SILENCE_MS) && waited))) line.connect();
    else line.send(message);
  }

  const on = (event, handler) => event === "msg:custom" && (receive = handler);
  screen = new Screen({ get: (name) => ({ look: "", lang, memory })[name], on, send }, document.getElementById("screen"));
})();
