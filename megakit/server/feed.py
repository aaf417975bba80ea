"""What the public pages are sent. It has the public view and the slide on show, and no more."""

import hashlib
import json
from typing import Any

from megakit import registry
from megakit.core.text import LANGUAGES, Translator
from megakit.hall.current import Shown
from megakit.pages import board
from megakit.server.reader import Reader
from megakit.server.sockets import packed
from megakit.ui import assets
from megakit.ui.changes import changes
from megakit.ui.nodes import Node
from .sockets import Outlet

Look = tuple[str, str]
"""A language, and what kind of page."""


class _Drawing:
    """What the room sees at one moment. Each look is drawn once, however many phones have it."""

    def __init__(self, shown: Shown, before: "_Drawing | None" = None) -> None:
        self.shown = shown
        self._trees: dict[Look, Node] = {}
        self._old = before._trees if before and before.shown.game == shown.game else {}
        self._wholes: dict[Look, dict[str, Any]] = {}
        self._changes: dict[Look, dict[str, Any]] = {}

    def whole(self, look: Look) -> dict[str, Any]:
        """With a digest, by which a page that came with this can say that it has it."""
        if look not in self._wholes:
            public = self.shown.public
            css = assets.styles(registry.of(public).folder) if public else ""
            found = {"tree": self._tree(look), "styles": css, "lang": look[0]}
            found["offline"] = Translator(look[0])("desk.offline")
            digest = hashlib.sha256(json.dumps(found).encode()).hexdigest()[:16]
            self._wholes[look] = found | {"digest": digest}
        return self._wholes[look]

    def change(self, look: Look) -> dict[str, Any]:
        """What brings a page here from the drawing before. Empty if the two look alike."""
        if look not in self._old:
            return self.whole(look)
        if look not in self._changes:
            old, tree = self._old[look], self._tree(look)
            self._changes[look] = {} if old == tree else {"changes": changes([old], [tree])}
        return self._changes[look]

    def _tree(self, look: Look) -> Node:
        if look not in self._trees:
            t, (_, public, slides, url, _) = Translator(look[0]), self.shown
            self._trees[look] = (
                board.over_a_reading(public, t, slides.get(t.lang))
                if look[1] == "reading"
                else board.screen(public, t, url, look[1], slides.get(t.lang))
            )
        return self._trees[look]


class Feed:
    """Sends each change to the pages that are listening."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.listeners: dict[Outlet, Look] = {}
        self.drawing = _Drawing(reader.shown)
        self._next: _Drawing | None = None
        reader.followers.append(self.update)
        reader.forewarn = self._prepare

    @property
    def public(self) -> dict[str, Any] | None:
        return self.drawing.shown.public

    def trouble(self, lang: str) -> str | None:
        """Why what the room sees may be out of date, if it may."""
        code = self.reader.shown.trouble
        return board.trouble(code, Translator(lang)) if code else None

    def known_look(self, name: str) -> str:
        pinned = board.screens(self.public) if self.public else ()
        return name if name in ("phone", "reading", *pinned) else "projector"

    def update(self) -> None:
        """A secret entry sends nothing, so even its timing stays secret."""
        ready, self._next, shown = self._next, None, self.reader.shown
        if shown is self.drawing.shown:
            return
        self.drawing = ready if ready and ready.shown is shown else _Drawing(shown, self.drawing)
        for look in self._looks():
            if change := self.drawing.change(look):
                message = packed(change)
                for listener in [one for one, its in self.listeners.items() if its == look]:
                    listener.deliver(message)

    def heartbeat(self, lang: str) -> bytes:
        return packed({"stale": trouble} if (trouble := self.trouble(lang)) else {})

    def beat(self) -> None:
        beats = {lang: self.heartbeat(lang) for lang in LANGUAGES}
        for listener, (lang, _) in list(self.listeners.items()):
            listener.deliver(beats[lang])

    def _prepare(self, shown: Shown) -> None:
        if shown is not self.drawing.shown:
            self._next = _Drawing(shown, self.drawing)
            for look in self._looks():
                self._next.change(look)

    def _looks(self) -> list[Look]:
        """The projector's first: it has the most eyes on it."""
        return sorted(set(self.listeners.values()), key=lambda look: look[1] != "projector")
