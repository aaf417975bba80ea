"""Each open desk's socket. The desk itself is drawn in the reader's thread."""

import asyncio
import logging
import time
from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

from pydantic import ValidationError
from tornado.web import HTTPError

from megakit.core import limits
from megakit.core.errors import MegakitError
from megakit.core.text import Translator, msg
from megakit.desks.desk import Desk
from megakit.desks.linked import JobDesk, TeamDesk
from megakit.desks.replay import Replay
from megakit.hall.following import CurrentGame
from megakit.hall.links import Link
from megakit.pages.page import Page, Said, Viewer
from megakit.server.audience import language_of
from megakit.server.desk_pages import key_of, link_of
from megakit.server.login import knows, logged_in
from megakit.server.sockets import LATER, REPLACED, Outlet, packed
from megakit.server.switchboard import Switchboard

logger = logging.getLogger("megakit")


class _DeskSocket(Outlet):
    link: Link | None = None
    _synced = False

    def _new_page(self, current: CurrentGame) -> Page:
        raise NotImplementedError

    def may_stay(self, keys: Mapping[Link, str]) -> bool:
        raise NotImplementedError

    def _has_changed(self) -> bool:
        return True

    @property
    def _board(self) -> Switchboard:
        board: Switchboard = self.settings["switchboard"]
        return board

    def open(self, *args: str, **kwargs: str) -> None:
        most = limits.PAGES_A_LINK if self.link else limits.CONTROL_PAGES
        others: Any = [line for line in list(self._board.lines) if line.link == self.link]
        if self.gets_in(others, most, msg("server.too_many_desks", limit=most), language_of(self)):
            self._page, self._loop = (
                self._new_page(self._board.reader.current),
                asyncio.get_running_loop(),
            )
            self._viewer = Viewer(self._page, self._send)
            self._board.lines.add(self)

    async def on_message(self, message: str | bytes) -> None:
        try:
            said, self.heard = Said.model_validate_json(message), time.monotonic()
        except ValidationError:
            return self.close(1003)
        if self not in self._board.lines:
            return None
        if said.type != "sync":
            self.deliver(packed({"type": "pong", "known": self._synced}))
            if time.time() < self._page.stale_at:
                return None
        while self.link and not self._board.allows_message(self.link):
            await asyncio.sleep(0.1)  # Tornado reads no more meanwhile
        return await self._board.reader.run(partial(self._hear, said))

    def on_close(self) -> None:
        self._board.lines.discard(self)

    def redraw(self, alike: dict[Hashable, Any]) -> None:
        self._page.alike = alike
        try:
            if self._synced and self._has_changed():
                self._draw()
        except Exception as error:
            self._give_up(error)
        finally:
            self._page.alike = None

    def hang_up(self) -> None:
        self._loop.call_soon_threadsafe(self.drop, REPLACED)

    def _hear(self, said: Said) -> None:
        if not self.may_stay(self._board.keys() if self.link else {}):
            return self.hang_up()
        try:
            if said.type == "sync":
                self._viewer.sync(self._signed(said))
                self._synced = True
            return self._draw()
        except Exception as error:
            return self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        """This page says so and starts afresh. The other desks go on."""
        (logger.error if isinstance(error, MegakitError) else logger.exception)("%s", error)
        self._send({"type": "refused", "why": self._page.t("server.cannot_draw")}, [])
        self._loop.call_soon_threadsafe(self.drop, LATER)

    def _signed(self, said: Said) -> Said:
        return said

    def _draw(self) -> None:
        engine = self._board.reader.current.engine
        self._viewer.draw(engine.rules if engine else None)

    def _send(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        if buffers:
            url = self.settings["downloads"].keep(message["name"], buffers[0], self.link is None)
            message = message | {"url": url}
        self._loop.call_soon_threadsafe(self.deliver, packed(message))


class ControlSocket(_DeskSocket):
    @property
    def max_message_size(self) -> int:
        return 2 * limits.TABLE_BYTES

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 3}

    def prepare(self) -> None:
        if not logged_in(self):
            raise HTTPError(403)

    def _new_page(self, current: CurrentGame) -> Page:
        if (name := self.path_args[0]) == "replay":
            return Replay(current)
        return Desk(current) if name == "control" else Desk(current, name, alone=True)

    def may_stay(self, keys: Mapping[Link, str]) -> bool:
        return knows(self, self.settings["hall"].get("token"))


class LinkSocket(_DeskSocket):
    link: Link
    _problem = ""

    @property
    def max_message_size(self) -> int:
        return 4 * limits.REQUEST_BYTES

    async def prepare(self) -> None:
        try:
            link = await link_of(self)
        except MegakitError:
            raise HTTPError(503) from None
        if link is None:
            raise HTTPError(403)
        self.link = link

    def _new_page(self, current: CurrentGame) -> Page:
        kind = TeamDesk if self.link.kind == "team" else JobDesk
        return kind(current, self.link, partial(self._board.allow_entry, self.link))

    def may_stay(self, keys: Mapping[Link, str]) -> bool:
        return keys.get(self.link) == key_of(self)

    def _has_changed(self) -> bool:
        problem = self._board.reader.current.problem
        before, self._problem = self._problem, problem.code if problem else ""
        return not isinstance(self._page, TeamDesk) or self._page.look() or before != self._problem

    def _signed(self, said: Said) -> Said:
        """The log has the link's name, whatever the page calls itself."""
        job = f"job.{self.link.name}"
        name = (
            self.link.name if self.link.kind == "team" else Translator(self.settings["lang"])(job)
        )
        return said.model_copy(update={"desk": name, "upload": None})
