"""Every route of the server. Voila's file tree, file server and contents API are left out."""

import gzip
import hashlib
from contextlib import suppress
from functools import cache
from typing import Any

from tornado.web import RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from megakit import notebooks
from megakit.core.bundled import NOTEBOOKS
from megakit.core.text import msg
from megakit.server import notices
from megakit.server.audience import AudiencePage, LiveBoard, PublicJson, ReadingPage, language_of
from megakit.server.linked import LinkPage, LinkSocket
from megakit.server.login import log_out, logged_in
from megakit.server.pages import WHOLE_PAGES, NotebookPage, ProjectorPage
from megakit.server.team_json import LinksJson, TeamJson
from megakit.ui import assets

_CACHE_FOR_THE_DAY = "max-age=43200"
_KEPT_FROM_VOILA = ("/api/kernels", "/voila/static", "/voila/api/themes", "/voila/labextensions")


def routes(voila_routes: list[Any]) -> list[Any]:
    pages = {f"/{name.rpartition('/')[2]}": name for name in WHOLE_PAGES}
    for name, path in notebooks.shipped().items():
        if not name.startswith("analysis/"):
            pages[f"/voila/render/{path.relative_to(NOTEBOOKS.parent).as_posix()}"] = name
    return [
        ("/", AudiencePage),
        (r"/public\.json", PublicJson),
        ("/read/([a-z_]+)", ReadingPage),
        ("/live", LiveBoard),
        ("/(team|desk)", LinkPage),
        ("/link", LinkSocket),
        (r"/team\.json", TeamJson),
        (r"/links\.json", LinksJson),
        ("/assets/(.*)", Asset),
        ("/health", Health),
        ("/leave", Leave),
        ("/voila/api/shutdown/.*", Leave),
        ("/login", LoginPage),
        ("/logout", LogoutPage),
        ("/notebook/(.*)", NotebookPage),
        ("/projector", ProjectorPage, {"shipped": pages.pop("/projector")}),
        *((url, NotebookPage, {"shipped": name}) for url, name in pages.items()),
        *(
            (
                url,
                type(handler.__name__, (_extras_for(handler), _BareErrors, handler), {}),
                *options,
            )
            for url, handler, *options in voila_routes
            if url.startswith(_KEPT_FROM_VOILA)
        ),
    ]


class _BareErrors(RequestHandler):
    """Jupyter's error page needs files that are not served, and fails with a traceback."""

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish({"status": status_code})


class _Cached(RequestHandler):
    """Or each page that heals would ask the server about some eighty scripts again."""

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", _CACHE_FOR_THE_DAY)


class _KernelSocket(WebSocketHandler):
    def open(self, *args: str, **kwargs: str) -> Any:
        self.settings["kernels"].sockets.add(self)
        return super().open(*args, **kwargs)

    def on_close(self) -> None:
        self.settings["kernels"].sockets.discard(self)
        super().on_close()

    def write_message(self, message: Any, binary: bool = False) -> Any:
        # Phones drop off all day. Jupyter would print a traceback for each message they missed.
        with suppress(WebSocketClosedError):
            sending = super().write_message(message, binary)
            if sending is not None:
                sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())


def _extras_for(handler: type) -> type:
    return _KernelSocket if issubclass(handler, WebSocketHandler) else _Cached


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
        kernel = login and await kernels.alive(kernel_id)
        self.set_header("Cache-Control", "no-store")
        self.write({"login": login, "kernel": kernel, "busy": kernel and kernels.busy(kernel_id)})


class Leave(RequestHandler):
    """A closing page gives its kernel back. Only that page knows the kernel's id."""

    async def post(self) -> None:
        if logged_in(self):
            kernel_id = self.get_query_argument("kernel", self.request.path.rpartition("/")[2])
            await self.settings["kernels"].stop(kernel_id)
        self.set_status(204)


class Asset(RequestHandler):
    _etag: str | None = None

    def get(self, name: str) -> None:
        if name not in assets.large_files():
            notices.show(self, 404, msg("server.not_found"))
            return
        kind = "text/javascript" if name.endswith(".js") else "application/json"
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Cache-Control", _CACHE_FOR_THE_DAY)
        packed, self._etag = compressed(name)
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
