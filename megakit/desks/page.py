"""A page drawn in Python and patched in a browser. `ui/static/screen.js` is its other half."""

import time
from collections.abc import Callable
from typing import Any

from megakit.core.rules import Rules
from megakit.core.text import Translator
from megakit.ui import assets
from megakit.ui.changes import changes
from megakit.ui.nodes import Node

Send = Callable[[dict[str, Any], list[bytes]], None]


class Page:
    """What one browser view is showing."""

    t = Translator("en")
    follows_the_clock = False
    """True if the page can change with nothing entered, and so is redrawn at each heartbeat."""
    unfinished = False
    """True if it has more to work out, and so is redrawn at once."""
    send: Send

    def receive(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        self.t = Translator(message["lang"])

    def shown(self) -> None:
        """Called once the browser has its answer."""

    def frame(self) -> dict[str, Any]:
        """The page's `tree`, and whatever else `screen.js` needs to show it."""
        raise NotImplementedError


class Viewer:
    """One browser's copy of a page. It is sent only what has changed."""

    def __init__(self, page: Page, send: Send) -> None:
        self.page, page.send = page, send
        self.heard = time.monotonic()
        self._shown: dict[str, Any] | None = None
        self._trees: list[Node] = []
        self._serial = 0
        self._styled: str | None = None

    def sync(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        self.page.receive(message, buffers)
        self._shown, self._styled = None, message.get("styled")
        if message.get("whole"):
            self._trees = []

    def draw(self, rules: Rules[Any, Any] | None) -> None:
        frame, t = self.page.frame(), self.page.t
        if frame == self._shown:
            return
        offline = [t("desk.offline"), t("desk.offline_lab"), t("notebook.busy")]
        sent = {"type": "frame", "lang": t.lang, "offline": offline, **frame}
        trees = [sent.pop("tree")]
        sent["changes"] = changes(self._trees, trees)
        sent["base"] = self._serial if self._trees else None
        self._shown, self._trees, self._serial = frame, trees, self._serial + 1
        if rules and rules.name != self._styled:
            self._styled = rules.name
            sent |= {"styled": rules.name, "styles": assets.styles(rules.folder)}
        self.page.send(sent | {"serial": self._serial}, [])
