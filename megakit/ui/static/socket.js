// Every served page's line to the server. See server/sockets.py.

const REPLACED = 4403;

class Line {
  // `path` gives the address. `lost` is told why, if the server has said.
  constructor({ path, opened, heard, lost }) {
    Object.assign(this, { path, opened, heard, lost });
    this.connect();
  }

  connect() {
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = this.socket.onopen = null;
      this.socket.close();
    }
    this.heardAt = Date.now();
    this.socket = new WebSocket(location.origin.replace("http", "ws") + this.path());
    this.socket.onopen = () => this.opened?.();
    this.socket.onclose = ({ code }) => (code === REPLACED ? location.reload() : this.lost(this.refusal));
    this.socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.heardAt = Date.now();
      this.refusal = message.type === "refused" ? message.why : null;
      if (!this.refusal) this.heard(message);
    };
  }

  get closed() {
    return this.socket.readyState === WebSocket.CLOSED;
  }

  // On a slow network, something large may still be on its way out.
  silentFor(ms) {
    if (this.socket.bufferedAmount < this.unsent) this.heardAt = Date.now();
    this.unsent = this.socket.bufferedAmount;
    return Date.now() - this.heardAt > ms;
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }
}
