// A Screen that the server itself draws, for a team's or a helper's link. See server/linked.py.

const linkKey = new URLSearchParams(location.search).get("key");

window.megakitServed = {
  loaded: () => document.getElementById("starting")?.remove(),
  // Asked whenever the server has not answered. The page itself says why a link no longer opens.
  async health() {
    const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (reply?.status === 403) location.reload();
    return null;
  },
};

wiredScreen({
  path: `/link?key=${encodeURIComponent(linkKey)}`,
  traits: { lang: document.documentElement.lang, memory: `link.${linkKey.slice(0, 8)}` },
  pack: (message) => JSON.stringify(message),
  unpack(data) {
    const message = JSON.parse(data);
    return [message, [message.file]];
  },
});
