"""Voila as a library, so that no configuration file of the user's can loosen it.

Importing it doubles the server's memory, so that waits for the first notebook. Its file tree, file
server and contents API are left out.
"""

import json
import logging
import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.auth import IdentityProvider, User
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from megakit.core.bundled import NOTEBOOKS
from megakit.pages.page import SCREEN_ID
from megakit.server.login import logged_in
from megakit.ui.assets import CACHE_FOR_THE_DAY

_KEPT = ("/api/kernels", "/voila/static", "/voila/api/themes", "/voila/labextensions")


def join(application: Application, scratch: Path) -> Any:
    """Adds its routes and settings to a running server, and returns its manager of kernels."""
    voila = _configured(scratch)
    settings = application.settings
    settings |= voila.init_settings() | settings
    logger = logging.getLogger("megakit")
    settings["voila_page"] = partial(
        get_page_config, "/", settings, logger, voila.voila_configuration
    )
    routes: list[Any] = [
        (url, type(handler.__name__, (_extras_for(handler), _BareErrors, handler), {}), *options)
        for url, handler, *options in voila.init_handlers()
        if url.startswith(_KEPT)
    ]
    application.wildcard_router.add_rules(routes)
    return voila.kernel_manager


def _configured(scratch: Path) -> Voila:
    config = Config()
    config.VoilaConfiguration.kernel_spec_manager_class = OwnPython
    config.KernelManager.autorestart = False  # a restarted kernel has no widgets; the page reloads
    config.MappingKernelManager.buffer_offline_messages = False
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    voila = Voila(config=config, identity_provider_class=ControlIdentity, token="")
    voila.log_level = logging.ERROR
    voila.root_dir, voila.connection_dir = str(NOTEBOOKS.parent), str(scratch)
    voila.cookie_secret = os.urandom(32)
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    return voila


class ControlIdentity(IdentityProvider):
    def get_user(self, handler: RequestHandler) -> User | None:
        kernel_id = (handler.path_kwargs or {}).get("kernel_id", "")
        if handler.settings["kernels"].is_for_the_room(kernel_id):
            opens = handler.settings["kernels"].opens_to(handler, kernel_id)
            return User("room") if opens and handler.request.method == "GET" else None
        return User("control") if logged_in(handler) else None

    def is_token_authenticated(self, handler: RequestHandler) -> bool:
        return False  # so that the origin and XSRF checks always run

    def get_handlers(self) -> list[Any]:
        return []


class OwnPython(KernelSpecManager):
    """Always this interpreter, whatever other kernels the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # With -P, a random.py beside a notebook cannot stop its kernel from starting.
        launcher = ["-P", "-m", "megakit.server.ipykernel_launcher"]
        argv = [sys.executable, *launcher, "-f", "{connection_file}"]
        return KernelSpec(argv=argv, display_name="megakit", language="python")


class _BareErrors(RequestHandler):
    """Jupyter's error page needs files that are not served, and fails with a traceback."""

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish({"status": status_code})


class _Cached(RequestHandler):
    """Or each page that heals would ask the server about some eighty scripts again."""

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", CACHE_FOR_THE_DAY)


def only_looks(message: str | bytes) -> bool:
    """Whether it asks what the widgets hold, and no more. A viewer's other messages are dropped."""
    try:
        channel, (header, _, _, content, *_) = deserialize_msg_from_ws_v1(message)  # type: ignore[no-untyped-call]
        said = channel, json.loads(header)["msg_type"], json.loads(content)
    except (ValueError, TypeError, LookupError, RecursionError):
        return False
    match said:
        case "shell", "kernel_info_request" | "comm_info_request", _:
            return True
        case "shell", "comm_open", {"target_name": "jupyter.widget.control"}:
            return True
        case "shell", "comm_msg", {"data": {"method": "request_states" | "request_state"}}:
            return True
        case "shell", "comm_msg", {"data": {"method": "custom"}, "comm_id": str(widget)}:
            return widget.startswith(SCREEN_ID)
    return False


class _KernelSocket(WebSocketHandler):
    def open(self, *args: str, **kwargs: str) -> Any:
        self.settings["kernels"].sockets.add(self)
        return super().open(*args, **kwargs)

    def on_message(self, message: str | bytes) -> Any:
        is_binary = self.selected_subprotocol and isinstance(message, bytes)
        if self.current_user.username != "room" or (is_binary and only_looks(message)):
            return super().on_message(message)
        return None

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
