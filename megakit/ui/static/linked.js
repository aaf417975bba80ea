// A Screen that the server itself draws, for a team's or a helper's link. See server/linked.py.

(() => {
  const REPLACED = 4403;
  const key = new URLSearchParams(location.search).get("key");
  const traits = { look: "", lang: document.documentElement.lang, memory: `link.${key.slice(0, 8)}` };
  let socket, heardAt, receive, screen;

  function connect() {
    if (socket) {
      socket.onmessage = socket.onclose = socket.onopen = null;
      socket.close();
    }
    heardAt = Date.now();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/link?key=${encodeURIComponent(key)}`);
    socket.onopen = () => screen.sync({ whole: true });
    socket.onclose = ({ code }) => (code === REPLACED ? location.reload() : screen.setOffline(true));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      heardAt = Date.now();
      receive({ ...message, view: screen.id }, [message.file]);
    };
  }

  window.megakitServed = {
    loaded: () => document.getElementById("starting")?.remove(),
    // Asked whenever the server has not answered. The page itself says why a link no longer opens.
    async health() {
      if (socket.readyState !== WebSocket.CLOSED && Date.now() - heardAt < SILENCE_MS) return null;
      connect();
      const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
      if (reply?.status === 403) location.reload();
      return null;
    },
  };
  const model = {
    get: (name) => traits[name],
    on: (event, handler) => event === "msg:custom" && (receive = handler),
    send: (message) => socket.send(JSON.stringify(message)),
  };
  screen = new Screen(model, document.getElementById("screen"));
  connect();
})();
