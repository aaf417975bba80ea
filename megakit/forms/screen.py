"""The one ipywidget behind every form and dashboard. `ui/static/screen.js` is its other half.

A page is sent as a single tree, not as a widget per button. A grid of some hundred buttons
then opens in one message, and the kernel holds nothing that a restart could lose.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import anywidget
import traitlets

from megakit.core.text import Translator, system_language
from megakit.hall import CurrentGame
from megakit.ui import assets

POLL_SECONDS = 0.05
FORGET_SECONDS = 90

logger = logging.getLogger("megakit")

Send = Callable[[dict[str, Any], list[bytes]], None]


class Page:
    """What one browser view is showing."""

    t = Translator("en")
    follows_the_clock = False
    """True if the page can change with nothing entered, and so is redrawn at each heartbeat."""
    send: Send

    def receive(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        self.t = Translator(message["lang"])

    def frame(self) -> dict[str, Any]:
        """The page's `tree`, and whatever else `screen.js` needs to show it."""
        raise NotImplementedError


@dataclass
class _View:
    page: Page
    heard: float = field(default_factory=time.monotonic)
    shown: dict[str, Any] | None = None
    styled: str | None = None
    """The game whose styles the browser has."""


class Screen(anywidget.AnyWidget):
    _esm = assets.script("dom", "charts", "clock", "draft", "screen")
    _css = assets.styles()
    memory = traitlets.Unicode().tag(sync=True)
    """The name under which the browser keeps unsent input. Without one, it keeps none."""
    lang = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, current: CurrentGame, new_page: Callable[[], Page], memory: str = ""
    ) -> None:
        super().__init__(memory=memory, lang=system_language())
        self._current = current
        self._new_page = new_page
        self._pages: dict[str, _View] = {}
        self._busy = threading.RLock()
        self._watching = False
        self._version = current.refresh()
        self.on_msg(self._on_message)

    def __repr__(self) -> str:
        return "<megakit widget>"  # a notebook saves this text, so it says nothing of the game

    def _on_message(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        name, kind = message["view"], message["type"]
        if kind == "asset":
            data = assets.large_files()[message["name"]].read_bytes()
            self._post(name, {"type": "asset", "name": message["name"]}, [data])
            return
        with self._busy:
            if kind == "sync":
                view = self._pages.get(name) or self._open_view(name)
                self._current.refresh()
                view.page.receive(message, [bytes(buffer) for buffer in buffers])
                view.shown, view.styled = None, message.get("styled")
                self._draw(name)
            else:
                self._post(name, {"type": "pong", "known": name in self._pages}, [])
                if name in self._pages and self._pages[name].page.follows_the_clock:
                    self._draw(name)
            if name in self._pages:
                self._pages[name].heard = time.monotonic()

    def _open_view(self, name: str) -> _View:
        view = self._pages[name] = _View(self._new_page())
        view.page.send = lambda message, buffers: self._post(name, message, buffers)
        if not self._watching:
            self._watching = True
            threading.Thread(target=self._watch, daemon=True).start()
        return view

    def _watch(self) -> None:
        """Redraw when another desk writes. Ends with the last view, as when a cell is run again."""
        while True:
            time.sleep(POLL_SECONDS)
            with self._busy:
                cutoff = time.monotonic() - FORGET_SECONDS
                self._pages = {name: v for name, v in self._pages.items() if v.heard > cutoff}
                if not self._pages:
                    self._watching = False
                    return
                try:
                    self._draw_if_changed()
                except Exception:
                    logger.exception("A page could not be redrawn")

    def _draw_if_changed(self) -> None:
        version = self._current.refresh()
        if version != self._version:
            self._version = version
            for name in self._pages:
                self._draw(name)

    def _draw(self, name: str) -> None:
        view = self._pages[name]
        frame, t = view.page.frame(), view.page.t
        if frame != view.shown:
            view.shown = frame
            words = {"lang": t.lang, "offline": [t("desk.offline"), t("desk.offline_lab")]}
            rules = self._current.engine.rules if self._current.engine else None
            if rules and rules.name != view.styled:
                view.styled = rules.name
                words |= {"styled": rules.name, "styles": assets.styles(rules.folder)}
            self._post(name, {"type": "frame", **words, **frame}, [])

    def _post(self, view: str, message: dict[str, Any], buffers: list[bytes]) -> None:
        self.send({"view": view, "now": time.time(), **message}, buffers)
