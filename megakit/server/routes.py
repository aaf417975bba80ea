"""Every route of the server. Voila's own join them when the first notebook is asked for."""

import asyncio
import gzip
import hashlib
from functools import cache
from typing import Any

from tornado.web import RequestHandler

from megakit.core.text import msg
from megakit.server import notices
from megakit.server.audience import AudiencePage, LiveBoard, PublicJson, ReadingPage, language_of
from megakit.server.desk_pages import ControlPage, LinkPage, ProjectorPage
from megakit.server.desk_sockets import ControlSocket, LinkSocket
from megakit.server.downloads import Download
from megakit.server.login import log_out, logged_in
from megakit.server.notebook_page import DashboardPage, NotebookPage
from megakit.server.team_json import LinksJson, TeamJson
from megakit.ui import assets


def routes() -> list[Any]:
    return [
        ("/", AudiencePage),
        (r"/public\.json", PublicJson),
        ("/read/([a-z_]+)", ReadingPage),
        ("/projector", ProjectorPage),
        ("/live", LiveBoard),
        ("/(control|overview|replay)", ControlPage),
        ("/line/(control|overview|replay)", ControlSocket),
        ("/(team|desk)", LinkPage),
        ("/link", LinkSocket),
        ("/download/([0-9a-f]{32})", Download),
        (r"/team\.json", TeamJson),
        (r"/links\.json", LinksJson),
        ("/assets/(.*)", Asset),
        ("/login", LoginPage),
        ("/logout", LogoutPage),
        ("/notebook/(.*)", NotebookPage),
        ("/dashboard/(.*)", DashboardPage),
        ("/health", Health),
        ("/leave", Leave),
        ("/voila/api/shutdown/.*", Leave),
    ]


class LoginPage(RequestHandler):
    def get(self) -> None:
        notices.ask_for_token(self)


class LogoutPage(RequestHandler):
    def get(self) -> None:
        if logged_in(self):
            return notices.offer_to_log_out(self)
        if self.get_query_argument("from", "") == "projector":
            return self.redirect(f"/projector?lang={language_of(self)}")
        return notices.say_logged_out(self)

    def post(self) -> None:
        log_out(self)
        self.redirect(self.request.uri or "/logout", status=303)


class NotFound(RequestHandler):
    def prepare(self) -> None:
        notices.show(self, 404, msg("server.not_found"))


class Health(RequestHandler):
    """Lets a page that has gone quiet find out whether reloading would help."""

    async def get(self) -> None:
        login = logged_in(self)
        kernels, kernel_id = self.settings["kernels"], self.get_argument("kernel", "")
        kernel = kernels.opens_to(self, kernel_id) and await kernels.alive(kernel_id)
        self.set_header("Cache-Control", "no-store")
        self.write({"login": login, "kernel": kernel, "busy": kernel and kernels.busy(kernel_id)})


class Leave(RequestHandler):
    """A closing page gives its kernel back. Only that page knows the kernel's id."""

    async def post(self) -> None:
        kernel_id = self.get_query_argument("kernel", self.request.path.rpartition("/")[2])
        if self.settings["kernels"].opens_to(self, kernel_id):
            await self.settings["kernels"].stop(kernel_id)
        self.set_status(204)


class Asset(RequestHandler):
    _etag: str | None = None

    async def get(self, name: str) -> None:
        if name not in assets.large_files():
            notices.show(self, 404, msg("server.not_found"))
            return
        kind = "text/javascript" if name.endswith(".js") else "application/json"
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Cache-Control", assets.CACHE_FOR_THE_DAY)
        packed, self._etag = await asyncio.to_thread(compressed, name)
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(packed)
        else:
            self.write(assets.large_files()[name].read_bytes())

    def compute_etag(self) -> str | None:
        return self._etag


@cache
def compressed(name: str) -> tuple[bytes, str]:
    """Once, rather than for each of sixty phones."""
    packed = gzip.compress(assets.large_files()[name].read_bytes(), 6)
    return packed, f'W/"{hashlib.sha256(packed).hexdigest()[:16]}"'
