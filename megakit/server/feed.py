"""What the public pages are sent. It has the public view and the slide on show, and no more."""

import hashlib
import json
from typing import Any

from megakit import registry
from megakit.core.text import Translator
from megakit.pages import board
from megakit.server.reader import Reader
from megakit.server.sockets import packed
from megakit.ui import assets
from megakit.ui.changes import changes
from megakit.ui.nodes import Node
from .sockets import Outlet

Look = tuple[str, str]
"""A language, and what kind of page."""


class Feed:
    """Draws each look once per change, however many phones are listening, and sends the change."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.listeners: dict[Outlet, Look] = {}
        self._trees: dict[Look, Node] = {}
        self._wholes: dict[Look, dict[str, Any]] = {}
        self._shown = reader.shown
        reader.followers.append(self.update)

    @property
    def public(self) -> dict[str, Any] | None:
        return self._shown.public

    def trouble(self, lang: str) -> str | None:
        """Why what the room sees may be out of date, if it may."""
        code = self.reader.shown.trouble
        return board.trouble(code, Translator(lang)) if code else None

    def known_look(self, name: str) -> str:
        pinned = board.screens(self.public) if self.public else ()
        return name if name in ("phone", "reading", *pinned) else "projector"

    def update(self) -> None:
        """A secret entry sends nothing, so even its timing stays secret."""
        before, self._shown = self._shown, self.reader.shown
        if before is self._shown:
            return
        old, self._trees, self._wholes = self._trees, {}, {}
        if before.game != self._shown.game:
            old = {}
        # The projector's first: it has the most eyes on it.
        for look in sorted(set(self.listeners.values()), key=lambda k: k[1] != "projector"):
            if old.get(look) == (tree := self._tree(look)):
                continue
            change = {"changes": changes([old[look]], [tree])} if look in old else self.whole(look)
            message = packed(change)
            for listener in [one for one, its in self.listeners.items() if its == look]:
                listener.deliver(message)

    def whole(self, look: Look) -> dict[str, Any]:
        """With a digest, by which a page that came with this can say that it has it."""
        if look not in self._wholes:
            css = assets.styles(registry.of(self.public).folder) if self.public else ""
            found = {"tree": self._tree(look), "styles": css, "lang": look[0]}
            found["offline"] = Translator(look[0])("desk.offline")
            digest = hashlib.sha256(json.dumps(found).encode()).hexdigest()[:16]
            self._wholes[look] = found | {"digest": digest}
        return self._wholes[look]

    def heartbeat(self, lang: str) -> bytes:
        return packed({"stale": trouble} if (trouble := self.trouble(lang)) else {})

    def beat(self) -> None:
        beats = {
            lang: self.heartbeat(lang) for lang in {look[0] for look in self.listeners.values()}
        }
        for listener, (lang, _) in list(self.listeners.items()):
            listener.deliver(beats[lang])

    def _tree(self, look: Look) -> Node:
        if look not in self._trees:
            t, (_, public, slides, url, _) = Translator(look[0]), self._shown
            self._trees[look] = (
                board.over_a_reading(public, t, slides.get(t.lang))
                if look[1] == "reading"
                else board.screen(public, t, url, look[1], slides.get(t.lang))
            )
        return self._trees[look]
