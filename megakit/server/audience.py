"""The audience's routes. They need no login, so they are given the public view and no more."""

import json
import re
import time
from typing import Any

from tornado.web import RequestHandler

from megakit import board, games
from megakit.core.text import LANGUAGES, Translator
from megakit.server.reader import Reader
from megakit.server.sockets import Outlet
from megakit.ui import assets
from megakit.ui.nodes import h

MOST_LISTENERS = 1_000


class Feed:
    """Draws the board once per language and change, however many phones are listening."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._current = reader, reader.current
        self._url: str | None = None
        self._frames: dict[str, bytes] = {}
        self.public: dict[str, Any] | None = None
        self.listeners: set[LiveBoard] = set()

    def trouble(self, lang: str) -> str | None:
        """Why what the room sees may be out of date, if it may."""
        problem = self._current.problem
        return board.trouble(problem.code, Translator(lang)) if problem else None

    async def update(self) -> None:
        public, url = await self._reader.run(
            lambda: (self._reader.public, self._current.hall.audience_url)
        )
        # A secret entry sends nothing, so even its timing stays secret.
        if public is not self.public or url != self._url:
            another_game = (public or {}).get("game") != (self.public or {}).get("game")
            self.public, self._url, self._frames = public, url, {}
            for listener in list(self.listeners):
                if another_game:
                    listener.deliver(self.styles())
                listener.deliver(self.frame(listener.lang))

    def frame(self, lang: str) -> bytes:
        if lang not in self._frames:
            t = Translator(lang)
            tree = board.screen(self.public, t, self._url)
            message = {"tree": tree, "lang": lang, "offline": t("desk.offline")}
            self._frames[lang] = json.dumps(message, separators=(",", ":")).encode()
        # With the time, so that a shifted clock is never drawn by the reading from before.
        return b'{"now":%.3f,%b' % (time.time(), self._frames[lang][1:])

    def styles(self) -> bytes:
        css = assets.styles(games.of(self.public).folder) if self.public else ""
        return json.dumps({"styles": css}).encode()

    def heartbeat(self, lang: str) -> bytes:
        return json.dumps({"now": time.time(), "stale": self.trouble(lang)}).encode()

    def beat(self) -> None:
        for listener in list(self.listeners):
            listener.deliver(self.heartbeat(listener.lang))


def language_of(handler: RequestHandler) -> str:
    """The one asked for; else the browser's, if megakit speaks it; else the server's."""
    wanted = [handler.get_query_argument("lang", "")]
    wanted += [
        re.split("[-;]", part.strip())[0]
        for part in handler.request.headers.get("Accept-Language", "").split(",")
    ]
    return next((lang for lang in wanted if lang in LANGUAGES), handler.settings["lang"])


def write_board(handler: RequestHandler) -> None:
    t = Translator(language_of(handler))
    parts = [h(".offline-banner", role="alert"), h(".page")]
    body = h(".mk.whole-page", parts, lang=t.lang, data_offline=t("desk.offline"))
    script = assets.script("dom", "fit", "charts", "clock", "audience")
    handler.write(assets.document("megakit", t.lang, body, (script,), live=True))


class AudiencePage(RequestHandler):
    def get(self) -> None:
        write_board(self)


class PublicJson(RequestHandler):
    async def get(self) -> None:
        feed: Feed = self.settings["feed"]
        await feed.update()
        self.set_header("Cache-Control", "no-store")
        lang = language_of(self)
        if (trouble := feed.trouble(lang)) or feed.public is None:
            self.set_status(503)
            self.write({"error": trouble or Translator(lang)("board.waiting")})
        else:
            self.write(feed.public)


class LiveBoard(Outlet):
    lang = "en"

    @property
    def max_message_size(self) -> int:
        return 1_000  # listeners have nothing to say

    def open(self, *args: str, **kwargs: str) -> None:
        feed: Feed = self.settings["feed"]
        if len(feed.listeners) >= MOST_LISTENERS:
            self.close(1013)
            return
        self.lang = language_of(self)
        self.set_nodelay(True)
        feed.listeners.add(self)
        self.deliver(feed.styles())
        self.deliver(feed.frame(self.lang))
        self.deliver(feed.heartbeat(self.lang))

    def on_message(self, message: str | bytes) -> None:
        self.close()

    def on_close(self) -> None:
        self.settings["feed"].listeners.discard(self)
