// What a Screen needs of a widget's model, over a websocket of the page's own.

const REPLACED = 4403;

// `pack` makes what is sent of a message and its buffers. `unpack` gives those back, or nothing.
function wiredScreen({ path, protocols = [], traits, pack, unpack }) {
  let socket, heardAt, receive, screen;

  function connect() {
    if (socket) {
      socket.onmessage = socket.onclose = socket.onopen = null;
      socket.close();
    }
    heardAt = Date.now();
    socket = new WebSocket(location.origin.replace("http", "ws") + path, protocols);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => screen.sync({ whole: true });
    socket.onclose = ({ code }) => (code === REPLACED ? location.reload() : screen.frame && screen.setOffline(true));
    socket.onmessage = ({ data }) => {
      heardAt = Date.now();
      const found = unpack(data);
      if (found) receive({ view: screen.id, ...found[0] }, found[1]);
    };
  }

  function send(message, _, buffers = []) {
    const silent = screen?.waitingSince && Date.now() - Math.max(heardAt, screen.waitingSince) > SILENCE_MS;
    if (message.type === "ping" && (socket.readyState === WebSocket.CLOSED || silent)) connect();
    else if (socket.readyState === WebSocket.OPEN) socket.send(pack(message, buffers));
  }

  connect();
  const on = (event, handler) => event === "msg:custom" && (receive = handler);
  screen = new Screen({ get: (name) => ({ look: "", ...traits })[name], on, send }, document.getElementById("screen"));
}
