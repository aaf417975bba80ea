"""Every route of the server. Voila's file tree, file server and contents API are left out."""

import gzip
import hashlib
from contextlib import suppress
from functools import cache
from typing import Any

from tornado.web import RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler
from voila.tornado.handler import TornadoVoilaHandler

from megakit.core.bundled import DASHBOARDS, NOTEBOOKS
from megakit.core.text import LANGUAGES, Translator
from megakit.server.audience import AudiencePage, LiveBoard, PublicJson, language_of
from megakit.server.kernels import MOST_KERNELS
from megakit.server.login import logged_in
from megakit.ui import assets
from megakit.ui.nodes import Child, h

_CACHE_FOR_THE_DAY = "max-age=43200"
_KEPT_FROM_VOILA = ("/api/kernels", "/voila/static", "/voila/api/themes", "/voila/labextensions")


def routes(voila_routes: list[Any], page_options: dict[str, Any]) -> list[Any]:
    pages = {"/control": NOTEBOOKS / "control.ipynb"}
    pages |= {f"/{path.stem}": path for path in DASHBOARDS.glob("*.ipynb")}
    forms = [path for path in NOTEBOOKS.rglob("*.ipynb") if "analysis" not in path.parent.name]
    for path in (*forms, *DASHBOARDS.glob("*.ipynb")):
        pages[f"/voila/render/{path.relative_to(NOTEBOOKS.parent).as_posix()}"] = path
    return [
        ("/", AudiencePage),
        (r"/public\.json", PublicJson),
        ("/live", LiveBoard),
        ("/assets/(.*)", Asset),
        ("/health", Health),
        ("/leave", Leave),
        ("/voila/api/shutdown/.*", Leave),
        ("/login", LoginPage),
        *(
            (
                url,
                NotebookPage,
                page_options | {"notebook_path": path.relative_to(NOTEBOOKS.parent).as_posix()},
            )
            for url, path in pages.items()
        ),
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


def _plain_page(handler: RequestHandler, status: int, key: str, more: Child = None) -> None:
    """In every language, because nobody has chosen one yet."""
    first = language_of(handler)
    texts = [Translator(lang) for lang in sorted(LANGUAGES, key=lambda lang: lang != first)]
    lines = [h("p", t(key, limit=MOST_KERNELS), lang=t.lang) for t in texts]
    audience = h("a", " · ".join(t("room.open_audience") for t in texts), href="/")
    body = h(
        ".mk.whole-page",
        h(".desk", h("main", h("section.card", h("h1", "megakit"), lines, more, audience))),
    )
    handler.set_status(status)
    handler.finish(assets.document("megakit", first, body))


def _ask_for_token(handler: RequestHandler) -> None:
    t = Translator(language_of(handler))
    box = h(
        "input",
        name="token",
        type="password",
        aria_label=t("server.token"),
        placeholder=t("server.token"),
    )
    _plain_page(
        handler,
        403,
        "server.log_in",
        h("form.stack", box, h("button.primary", t("server.enter")), action="/control"),
    )


class NotebookPage(_BareErrors, TornadoVoilaHandler):  # type: ignore[misc]
    async def prepare(self) -> None:
        if not logged_in(self):
            _ask_for_token(self)
        elif self.settings["kernels"].full():
            self.set_header("Refresh", "10")
            _plain_page(self, 503, "server.too_many_pages")
        else:
            await TornadoVoilaHandler.prepare(self)


class LoginPage(RequestHandler):
    def get(self) -> None:
        _ask_for_token(self)


class NotFound(RequestHandler):
    def prepare(self) -> None:
        _plain_page(self, 404, "server.not_found")


class Health(RequestHandler):
    """Lets a page that has gone quiet find out whether reloading would help."""

    async def get(self) -> None:
        login = logged_in(self)
        kernel = login and await self.settings["kernels"].alive(self.get_argument("kernel", ""))
        self.set_header("Cache-Control", "no-store")
        self.write({"login": login, "kernel": kernel})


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
            _plain_page(self, 404, "server.not_found")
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
