"""The pages of teams and of trusted helpers. They have a key in the address, and no kernel."""

import asyncio
import json
import time
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError
from tornado.web import HTTPError, RequestHandler

from megakit.core import limits
from megakit.core.errors import MegakitError
from megakit.core.text import Translator, msg
from megakit.desks.linked import JobDesk, LinkedDesk, TeamDesk
from megakit.desks.page import Viewer
from megakit.links import Link
from megakit.server import notices
from megakit.server.audience import language_of
from megakit.server.sockets import REPLACED, Outlet
from megakit.server.switchboard import Switchboard
from megakit.ui import assets
from megakit.ui.nodes import h

_SCRIPTS = (*assets.SCREEN, "wire", "linked")
_Draft = Annotated[dict[str, str | bool | int | None], Field(max_length=1_000)]


class _Press(BaseModel):
    id: str
    submission: str
    turn: int
    values: _Draft


class _Message(BaseModel):
    """All that a linked page may say."""

    type: Literal["sync", "ping"]
    number: int = 0
    lang: str = "en"
    styled: str | None = None
    game: str | None = None
    whole: bool = False
    values: _Draft = {}
    press: _Press | None = None


async def link_of(handler: RequestHandler, kind: str = "") -> Link | None:
    handler.set_header("Cache-Control", "no-store")
    handler.set_header("Referrer-Policy", "no-referrer")
    board: Switchboard = handler.settings["switchboard"]
    key = handler.request.query_arguments.get("key", [b""])[0].decode("ascii", "replace")
    link = await board.reader.run(partial(board.opened_by, key))
    return link if link and kind in ("", link.kind) else None


class LinkPage(RequestHandler):
    """The same for every link: what it shows comes over its socket."""

    async def get(self, kind: str) -> None:
        try:
            link, status, why = await link_of(self, kind), 403, msg("link.wrong_key")
        except MegakitError as error:
            link, status, why = None, 503, error.message
        if link is None:
            self.set_header("Refresh", "15")  # its game may be put on again
            return notices.show(self, status, why)
        t = Translator(language_of(self))
        body = h(".served", h(".mk", t("server.loading"), id="starting"), h("", id="screen"))
        self.write(assets.document("megakit", t.lang, body, (assets.script(*_SCRIPTS),), live=True))
        return None

    head = get


class LinkSocket(Outlet):
    key: str
    link: Link

    @property
    def max_message_size(self) -> int:
        return 4 * limits.REQUEST_BYTES

    async def prepare(self) -> None:
        self._board: Switchboard = self.settings["switchboard"]
        try:
            link = await link_of(self)
        except MegakitError:
            raise HTTPError(503) from None
        if link is None:
            raise HTTPError(403)
        self.link, self.key = link, self.get_query_argument("key")

    def open(self, *args: str, **kwargs: str) -> None:
        if not self._board.has_room(self.link):
            self.close(1013)
            return
        kind: type[LinkedDesk] = TeamDesk if self.link.kind == "team" else JobDesk
        allow = partial(self._board.allow_entry, self.link)
        self._desk = kind(self._board.reader.current, self.link, allow)
        self._viewer, self._loop = Viewer(self._desk, self._send), asyncio.get_running_loop()
        self._synced, self._problem = False, ""
        self.set_nodelay(True)
        self._board.lines.add(self)

    async def on_message(self, message: str | bytes) -> None:
        try:
            said = _Message.model_validate_json(message)
        except ValidationError:
            return self.close(1003)
        if self not in self._board.lines:
            return None
        if said.type == "ping":
            self._send({"type": "pong", "known": self._synced}, [])
            if not self._desk.follows_the_clock:
                return None
        while not self._board.allows_message(self.link):  # Tornado reads no more meanwhile
            await asyncio.sleep(0.1)
        return await self._board.reader.run(partial(self._hear, said))

    def on_close(self) -> None:
        self._board.lines.discard(self)

    def redraw(self) -> None:
        desk, public = self._desk, self._board.reader.shown.public or {}
        before, self._problem = self._problem, getattr(desk.current.problem, "code", "")
        changed = not isinstance(desk, TeamDesk) or desk.look(public) or before != self._problem
        if changed and self._synced:
            self._viewer.draw(desk.engine.rules)

    def hang_up(self) -> None:
        self._loop.call_soon_threadsafe(self.close, REPLACED)

    def _hear(self, said: _Message) -> None:
        links = self._board.links
        if not links or links.keys().get(self.link) != self.key:
            return self.hang_up()
        if said.type == "sync":
            self._viewer.sync(said.model_dump() | {"desk": self._name()}, [])
            self._synced = True
        return self._viewer.draw(self._desk.engine.rules)

    def _name(self) -> str:
        """For the log."""
        if self.link.kind == "team":
            return self.link.name
        return Translator(self.settings["lang"])(f"job.{self.link.name}")

    def _send(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        text = json.dumps({"now": round(time.time(), 3), **message}, separators=(",", ":"))
        self._loop.call_soon_threadsafe(self.deliver, text.encode())
