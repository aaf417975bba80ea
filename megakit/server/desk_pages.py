"""The pages of Control, of teams and of helpers. What they show comes over their sockets."""

import json
from functools import partial

from tornado.web import RequestHandler

from megakit.core.errors import MegakitError
from megakit.core.text import Translator, msg
from megakit.hall.links import Link
from megakit.server import notices
from megakit.server.audience import language_of, write_board
from megakit.server.login import (
    admit_projector,
    has_controls_cookie,
    is_projector,
    logged_in,
    ticket,
)
from megakit.server.switchboard import Switchboard
from megakit.ui import assets
from megakit.ui.nodes import h


def key_of(handler: RequestHandler) -> str:
    return handler.request.query_arguments.get("key", [b""])[0].decode("ascii", "replace")


async def link_of(handler: RequestHandler, kind: str = "") -> Link | None:
    handler.set_header("Cache-Control", "no-store")
    handler.set_header("Referrer-Policy", "no-referrer")
    board: Switchboard = handler.settings["switchboard"]
    link = await board.reader.run(partial(board.opened_by, key_of(handler)))
    return link if link and kind in ("", link.kind) else None


def _write_desk(handler: RequestHandler, **settings: str) -> None:
    """`settings` are for `ui/static/desk.js`."""
    t, script = Translator(language_of(handler)), assets.script(*assets.SCREEN, "socket", "desk")
    body = h(".served", h(".mk", t("server.loading"), id="starting"), h("", id="screen"))
    data = json.dumps(settings)
    handler.write(assets.document("megakit", t.lang, body, (script,), live=True, data=data))


class LinkPage(RequestHandler):
    async def get(self, kind: str) -> None:
        try:
            link, status, why = await link_of(self, kind), 403, msg("link.wrong_key")
        except MegakitError as error:
            link, status, why = None, 503, error.message
        if link is None:
            self.set_header("Refresh", "15")  # its game may be put on again
            return notices.show(self, status, why)
        key = key_of(self)
        return _write_desk(self, socket=f"/link?key={key}", memory=f"link.{key[:8]}")

    head = get


class ControlPage(RequestHandler):
    def get(self, name: str) -> None:
        if not logged_in(self):
            return notices.ask_for_token(self)
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        # The token is in a cookie by now. Off the address bar, it cannot be read from a projector.
        joining = ticket(self) if name == "control" else ""
        address = f"/{name}?join={joining}" if joining else f"/{name}"
        memory = "desk." if name == "control" else ""
        return _write_desk(self, socket=f"/line/{name}", memory=memory, address=address)

    head = get


class ProjectorPage(RequestHandler):
    async def get(self) -> None:
        as_control = has_controls_cookie(self)
        if not is_projector(self):
            if not (as_control := logged_in(self)):
                return notices.ask_for_token(self)
            admit_projector(self)
        t = Translator(language_of(self))
        address = f"/logout?from=projector&lang={t.lang}"
        offer = h("a.button.log-out", t("server.also_control"), href=address)
        return await write_board(self, "projector", offer if as_control else None)
