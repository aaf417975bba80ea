"""Runs Voila and the audience's routes on one port until Ctrl-C."""

import asyncio
import logging
import mimetypes
import os
import re
import signal
import socket
import tempfile
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import cast

from tornado.httpserver import HTTPServer
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from megakit import backups
from megakit.core.bundled import NOTEBOOKS
from megakit.core.errors import MegakitError
from megakit.core.text import Translator
from megakit.hall import VARIABLE, CurrentGame, Hall
from megakit.server import event_loop, network, routes
from megakit.server.audience import LiveBoard
from megakit.server.feed import Feed
from megakit.server.kernels import Kernels, OwnPython
from megakit.server.login import ControlIdentity
from megakit.server.reader import Reader
from megakit.server.switchboard import Switchboard

logger = logging.getLogger("megakit")

_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def run(hall: Hall, sockets: list[socket.socket], lang: str, announce: Callable[[], None]) -> None:
    """`announce` is called once the server answers."""
    os.environ |= {VARIABLE: str(hall.home), "MEGAKIT_LANG": lang}
    for (
        suffix,
        kind,
    ) in _FILE_TYPES.items():  # Python would ask Windows' registry, which may be wrong
        mimetypes.add_type(kind, suffix)
    network.allow_many_sockets()
    try:
        connection_files = tempfile.TemporaryDirectory(
            prefix="megakit-", ignore_cleanup_errors=True
        )
    except OSError as error:
        raise MegakitError("server.disk_full") from error
    runner = asyncio.Runner(loop_factory=event_loop.new_loop)
    with connection_files as scratch, backups.running(hall), runner:
        asyncio.set_event_loop(runner.get_loop())
        runner.run(_serve(hall, sockets, lang, announce, scratch))


async def _serve(
    hall: Hall, sockets: list[socket.socket], lang: str, announce: Callable[[], None], scratch: str
) -> None:
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopping.set))
    voila = _voila(scratch)
    settings = voila.init_settings()
    kernels, reader = Kernels(voila.kernel_manager, Path(scratch)), Reader(CurrentGame(hall))
    feed, switchboard = Feed(reader), Switchboard(reader)
    application = Application(
        routes.routes(voila.init_handlers()),
        **settings,
        hall=hall,
        kernels=kernels,
        feed=feed,
        switchboard=switchboard,
        lang=lang,
        voila_page=partial(get_page_config, "/", settings, logger, voila.voila_configuration),
        port=sockets[0].getsockname()[1],
        compress_response=True,
        websocket_compression_options={},  # for kernels, whose envelopes outweigh what they carry
        default_handler_class=routes.NotFound,
        log_function=lambda handler: None,  # Tornado's access log would print the token
        ws_ping_interval=10_000,
        ws_ping_timeout=30_000,
    )
    server = HTTPServer(application, max_body_size=100_000, idle_connection_timeout=120)
    await reader.catch_up()
    feed.update()
    token, projector = hall.get("token"), hall.get("projector_token")

    async def follow_token() -> None:
        nonlocal token, projector
        if projector != (projector := hall.get("projector_token") or projector):
            for listener in list(feed.listeners):
                cast(LiveBoard, listener).close_if_replaced(projector)
        before, token = token, hall.get("token") or token
        await kernels.stop_logged_out(token)
        await replace_seen_links()
        await switchboard.drop_replaced()
        if token != before:
            print(Translator(lang)("cli.serve.replaced"))

    async def replace_seen_links() -> None:
        """Only once no page of the old token is left to show the new ones."""
        if hall.get("links_seen") and hall.get("token") == token and (links := switchboard.links):
            await reader.run(links.replace)
            hall.set("links_seen", False)

    async def beat() -> None:
        feed.beat()

    async def follow_game() -> None:
        if reader.current.may_have_changed():
            await reader.catch_up()
        feed.update()
        await switchboard.update()

    await replace_seen_links()
    server.add_sockets(sockets)
    chores = [(0.05, follow_game), (2, beat), (0.4, follow_token), (5, kernels.reclaim)]
    tasks = [asyncio.create_task(_every(*chore)) for chore in chores]
    announce()
    await asyncio.to_thread(routes.compressed, "plotly.min.js")
    await stopping.wait()
    server.stop()
    for task in tasks:
        task.cancel()
    await kernels.stop_all()


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await chore()
        except Exception:
            logger.exception("A routine task failed, and will be tried again")


def _without_keys(record: logging.LogRecord) -> bool:
    """Tornado prints the address of a request that fails."""
    record.msg, record.args = re.sub(r"(key|token)=[^&\s']+", r"\1=…", record.getMessage()), ()
    return True


def _voila(scratch: str) -> Voila:
    """Voila as a library, so that no configuration file of the user's can loosen it."""
    config = Config()
    config.VoilaConfiguration.kernel_spec_manager_class = OwnPython
    config.KernelManager.autorestart = False  # a restarted kernel has no widgets; the page reloads
    config.MappingKernelManager.buffer_offline_messages = False
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    voila = Voila(config=config, identity_provider_class=ControlIdentity, token="")
    voila.log_level = logging.ERROR
    for noisy in ("tornado.general", "tornado.application", "traitlets"):
        logging.getLogger(noisy).setLevel(logging.ERROR)
    logging.getLogger("tornado.application").addFilter(_without_keys)
    voila.root_dir, voila.connection_dir = str(NOTEBOOKS.parent), scratch
    voila.cookie_secret = os.urandom(32)
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    return voila
