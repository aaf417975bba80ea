"""The one ipywidget behind every form and dashboard. `ui/static/screen.js` is its other half.

A page is sent as a single tree, not as a widget per button. A grid of some hundred buttons
then opens in one message, and the kernel holds nothing that a restart could lose.
"""

import threading
import time
import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

import anywidget
import traitlets

from megakit.core.text import system_language
from megakit.forms import cells, watcher
from megakit.hall.following import CurrentGame
from megakit.pages.page import SCREEN_ID, Page, Said, Viewer
from megakit.ui import assets

FORGET_SECONDS = 90


class Screen(anywidget.AnyWidget):
    """What it shows travels in messages, never in a trait, so a saved notebook holds none of it."""

    _esm = assets.script(*assets.SCREEN, "widget")
    _css = assets.styles()
    memory = traitlets.Unicode().tag(sync=True)
    """The name under which the browser keeps unsent input. Without one, it keeps none."""
    lang = traitlets.Unicode().tag(sync=True)
    look = traitlets.Unicode().tag(sync=True)
    """Empty for a whole page; `part` among other widgets; `part bare` in the notebook's colours."""

    def __init__(
        self, current: CurrentGame | None, new_page: Callable[[], Page], **traits: Any
    ) -> None:
        self._current, self._new_page = current, new_page
        self._pages: dict[str, Viewer] = {}
        self._busy = threading.RLock()
        self._version: object = None
        # By its id, the server knows a widget that a dashboard's viewer may ask to be drawn.
        name = f"{SCREEN_ID}{uuid.uuid4().hex}"
        super().__init__(**{"lang": system_language(), "model_id": name} | traits)
        self._refresh()
        self.on_msg(self._on_message)
        cells.belongs_to_the_cell(self)

    def __repr__(self) -> str:
        return "<megakit widget>"  # a notebook saves this text, so it says nothing of the game

    def close(self) -> None:
        """Take it off every page, and stop following the game."""
        watcher.unfollow(self._on_poll)
        super().close()

    def _redraw(self) -> None:
        with self._busy, self._state_held():
            for name in self._pages:
                self._draw(name)

    def _on_message(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        said = Said(**message)
        name, kind = said.view, said.type
        if kind == "asset":
            data = assets.large_files()[said.name].read_bytes()
            self._post(name, {"type": "asset", "name": said.name}, [data])
            return
        with self._busy, self._state_held():
            if kind == "leave":
                self._pages.pop(name, None)
            elif kind == "sync":
                view = self._pages.get(name) or self._open_view(name)
                self._refresh()
                view.sync(said)
                self._draw(name)
            else:
                self._post(name, {"type": "pong", "known": name in self._pages}, [])
                if name in self._pages and self._pages[name].page.stale_at <= time.time():
                    self._draw(name)
            found = self._pages.get(name)
        if found:
            found.heard = time.monotonic()
            found.page.shown()

    def _refresh(self) -> None:
        if self._current:
            self._current.refresh()

    def _state_held(self) -> AbstractContextManager[object]:
        """The notebook's own code may be entering something in another thread."""
        return (
            self._current.engine.lock if self._current and self._current.engine else nullcontext()
        )

    def _open_view(self, name: str) -> Viewer:
        view = self._pages[name] = Viewer(self._new_page(), partial(self._post, name))
        watcher.follow(self._on_poll, self._current)
        return view

    def _on_poll(self, version: object) -> None:
        """Redraw when another desk writes. A view that has gone silent is forgotten."""
        with self._busy:
            cutoff = time.monotonic() - FORGET_SECONDS
            self._pages = {name: view for name, view in self._pages.items() if view.heard > cutoff}
            if not self._pages:
                watcher.unfollow(self._on_poll)
            elif version != self._version:
                self._version = version
                self._redraw()

    def _draw(self, name: str) -> None:
        engine = self._current.engine if self._current else None
        self._pages[name].draw(engine.rules if engine else None)

    def _post(self, view: str, message: dict[str, Any], buffers: list[bytes]) -> None:
        self.send({"view": view, "now": time.time(), **message}, buffers)
