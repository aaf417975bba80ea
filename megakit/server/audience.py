"""The audience's routes. They need no login, so they are given the public view and no more."""

import json
import re
import time
from functools import partial
from typing import Any

from tornado.web import HTTPError, RequestHandler

from megakit import registry
from megakit.core import limits
from megakit.core.events import clone
from megakit.core.text import LANGUAGES, Translator, msg
from megakit.pages import board
from megakit.server.feed import Feed, Look
from megakit.server.login import knows
from megakit.server.sockets import REPLACED, Outlet, packed
from megakit.ui import assets
from megakit.ui.nodes import Child, h

STORIES_A_PAGE = 50


def language_of(handler: RequestHandler) -> str:
    """The one asked for; else the browser's, if megakit speaks it; else the server's."""
    wanted = [handler.get_query_argument("lang", "")]
    wanted += [
        re.split("[-;]", part.strip())[0]
        for part in handler.request.headers.get("Accept-Language", "").split(",")
    ]
    return next((lang for lang in wanted if lang in LANGUAGES), handler.settings["lang"])


async def _fresh_feed(handler: RequestHandler) -> Feed:
    feed: Feed = handler.settings["feed"]
    await feed.reader.catch_up()
    handler.set_header("Cache-Control", "no-store")
    return feed


async def write_board(handler: RequestHandler, look: str, still: Child = None) -> None:
    """The page comes with its first tree, so it can be read before its socket opens."""
    feed, lang = await _fresh_feed(handler), language_of(handler)
    if feed.public and (asked := handler.get_query_argument("show", "")) in board.screens(
        feed.public
    ):
        look = look if look == "reading" else asked
    first = json.dumps(feed.drawing.whole((lang, look)) | {"look": look}, separators=(",", ":"))
    body = h(".mk.whole-page", h(".offline-banner", role="alert"), still, h(".page"), lang=lang)
    script = assets.script("dom", "fit", "moments", "charts", "clock", "socket", "audience")
    handler.write(assets.document("megakit", lang, body, (script,), live=True, data=first))


class AudiencePage(RequestHandler):
    async def get(self) -> None:
        await write_board(self, "phone")


class ReadingPage(RequestHandler):
    """What it says does not change until it is loaded again, so nothing moves under a reader."""

    async def get(self, name: str) -> None:
        feed, t = await _fresh_feed(self), Translator(language_of(self))
        if feed.public is None or name not in board.readings(feed.public):
            return self.redirect("/")
        public, earlier = feed.public, None
        if name == "news":
            before = self.get_query_argument("before", "")
            last = int(before) if re.fullmatch("[0-9]{1,9}", before) else None
            public, first = await feed.reader.run(partial(self._with_older_news, feed, last))
            address = f"?before={first}&lang={t.lang}"
            earlier = h("a.button", t("read.earlier"), href=address) if first else None
        t = registry.of(public).translator(t.lang)
        back = h("a.button", "‹ ", t("read.back"), href=f"/?lang={t.lang}")
        text = [h("h1", t(f"read.{name}")), board.reading(public, name, t), earlier]
        return await write_board(self, "reading", h(".desk.reading", h("main", back, text)))

    @staticmethod
    def _with_older_news(feed: Feed, last: int | None) -> tuple[dict[str, Any], int]:
        """The public view as if its news were one page of the whole, and where that page begins."""
        if (engine := feed.reader.current.engine) is None:
            raise HTTPError(503)
        news = engine.state["news"][:last]
        first = max(0, len(news) - STORIES_A_PAGE)
        return clone(engine.rules.view({**engine.state, "news": news[first:]})), first


class PublicJson(RequestHandler):
    async def get(self) -> None:
        feed, lang = await _fresh_feed(self), language_of(self)
        if (trouble := feed.trouble(lang)) or feed.public is None:
            self.set_status(503)
            self.write({"error": trouble or Translator(lang)("board.waiting")})
        else:
            self.write(feed.public)


class LiveBoard(Outlet):
    ASLEEP_SECONDS = 25.0
    look: Look

    @property
    def max_message_size(self) -> int:
        return 1_000  # listeners say only that they are awake

    def open(self, *args: str, **kwargs: str) -> None:
        feed: Feed = self.settings["feed"]
        self.look = language_of(self), feed.known_look(self.get_query_argument("look", ""))
        is_projector = knows(self, self.settings["hall"].get("projector_token"), "projector")
        others: Any = () if is_projector else feed.listeners
        most = limits.PUBLIC_PAGES
        if not self.gets_in(others, most, msg("server.room_full", limit=most), self.look[0]):
            return
        feed.listeners[self] = self.look
        whole = feed.drawing.whole(self.look)
        if whole["digest"] != self.get_query_argument("has", ""):
            self.deliver(packed(whole))
        self.deliver(feed.heartbeat(self.look[0]))
        self.close_if_replaced(self.settings["hall"].get("projector_token"))

    def close_if_replaced(self, token: str) -> None:
        """For a page that the projector's link opened."""
        by_link = self.get_query_argument("page", "") == "/projector"
        if by_link and not knows(self, token, "projector"):
            self.close(REPLACED)

    def on_message(self, message: str | bytes) -> None:
        self.heard = time.monotonic()

    def on_close(self) -> None:
        self.settings["feed"].listeners.pop(self, None)
