// Control's page is one widget, so it speaks Jupyter's protocol to that widget itself.
// Voila's scripts would do the same, and are fifty times the size.

function kernelScreen(kernel, comm, traits) {
  const session = randomId();

  // A frame is a count, that many offsets, and then the channel, four pieces of JSON and any buffers.
  function pack(content, buffers) {
    const header = { msg_id: randomId(), msg_type: "comm_msg", session, username: "", version: "5.3", date: new Date().toISOString() };
    const pieces = [header, {}, {}, { comm_id: comm, data: { method: "custom", content } }].map((piece) => JSON.stringify(piece));
    const parts = [...["shell", ...pieces].map((text) => new TextEncoder().encode(text)), ...buffers.map((buffer) => new Uint8Array(buffer))];
    const offsets = parts.reduce((ends, part) => [...ends, ends[ends.length - 1] + part.length], [8 * (parts.length + 2)]);
    const frame = new Uint8Array(offsets[parts.length]);
    [offsets.length, ...offsets].forEach((number, n) => new DataView(frame.buffer).setUint32(8 * n, number, true));
    parts.forEach((part, n) => frame.set(part, offsets[n]));
    return frame;
  }

  function unpack(frame) {
    const number = (n) => new DataView(frame).getUint32(8 * n, true);
    const parts = Array.from({ length: number(0) - 1 }, (_, n) => frame.slice(number(n + 1), number(n + 2)));
    const { comm_id, data } = JSON.parse(new TextDecoder().decode(parts[4]));
    return comm_id === comm && data?.method === "custom" ? [data.content, parts.slice(5)] : null;
  }

  const path = `/api/kernels/${kernel}/channels?session_id=${session}`;
  wiredScreen({ path, protocols: ["v1.kernel.websocket.jupyter.org"], traits, pack, unpack });
}
