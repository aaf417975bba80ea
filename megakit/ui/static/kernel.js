// Control's page is one widget, so it speaks Jupyter's protocol to that widget itself.
// Voila's scripts would do the same, and are fifty times the size.

function kernelScreen(kernel, comm, traits) {
  const session = randomId();

  // With buffers, a frame is their count, where each begins, and then the parts; the JSON is the first.
  function pack(content, buffers) {
    const header = { msg_id: randomId(), msg_type: "comm_msg", session, username: "", version: "5.3", date: new Date().toISOString() };
    const text = JSON.stringify({ header, parent_header: {}, metadata: {}, channel: "shell", content: { comm_id: comm, data: { method: "custom", content } } });
    if (!buffers.length) return text;
    const parts = [new TextEncoder().encode(text), ...buffers];
    const index = new DataView(new ArrayBuffer(4 * (parts.length + 1)));
    index.setUint32(0, parts.length);
    parts.reduce((start, part, n) => (index.setUint32(4 * (n + 1), start), start + part.byteLength), index.byteLength);
    return new Blob([index, ...parts]);
  }

  function unpack(frame) {
    let [text, buffers] = [frame, []];
    if (typeof frame !== "string") {
      const index = new DataView(frame);
      const starts = Array.from({ length: index.getUint32(0) }, (_, n) => index.getUint32(4 * (n + 1)));
      [text, ...buffers] = starts.map((start, n) => frame.slice(start, starts[n + 1]));
      text = new TextDecoder().decode(text);
    }
    const { comm_id, data } = JSON.parse(text).content;
    return comm_id === comm && data?.method === "custom" ? [data.content, buffers] : null;
  }

  wiredScreen({ path: `/api/kernels/${kernel}/channels?session_id=${session}`, traits, pack, unpack });
}
