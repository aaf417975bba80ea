"""Serves every page on one port until Ctrl-C."""

import asyncio
import gc
import logging
import mimetypes
import os
import re
import signal
import socket
import sys
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import cast

from tornado.httpserver import HTTPServer
from tornado.web import Application

from megakit import backups
from megakit.core.errors import MegakitError
from megakit.core.text import Translator
from megakit.hall import VARIABLE, Hall
from megakit.hall.following import CurrentGame
from megakit.server import event_loop, network, routes
from megakit.server.audience import LiveBoard
from megakit.server.downloads import Downloads
from megakit.server.feed import Feed
from megakit.server.kernels import RECLAIM_SECONDS, Kernels
from megakit.server.reader import Reader
from megakit.server.switchboard import Switchboard

logger = logging.getLogger("megakit")

PING_SECONDS = 30
_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def run(hall: Hall, sockets: list[socket.socket], lang: str, announce: Callable[[], None]) -> None:
    """`announce` is called once the server answers."""
    os.environ |= {VARIABLE: str(hall.home), "MEGAKIT_LANG": lang}
    for suffix, kind in _FILE_TYPES.items():  # Windows' registry may have them wrong
        mimetypes.add_type(kind, suffix)
    network.allow_many_sockets()
    sys.setswitchinterval(0.001)  # or a slow job's thread would hold each tap up for longer
    gc.set_threshold(10_000)  # with a full hall, each full collection stops every page for 0.2 s
    for noisy in ("tornado.general", "tornado.application", "traitlets"):
        logging.getLogger(noisy).setLevel(logging.ERROR)
    logging.getLogger("tornado.application").addFilter(_without_keys)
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
    reader, downloads = Reader(CurrentGame(hall)), Downloads()
    feed, switchboard, kernels = Feed(reader), Switchboard(reader), Kernels(Path(scratch), reader)
    application = Application(
        routes.routes(),
        hall=hall,
        kernels=kernels,
        feed=feed,
        switchboard=switchboard,
        downloads=downloads,
        lang=lang,
        port=sockets[0].getsockname()[1],
        compress_response=True,
        websocket_compression_options={},  # for kernels, whose envelopes outweigh what they carry
        default_handler_class=routes.NotFound,
        log_function=lambda handler: None,  # Tornado's access log would print the token
        websocket_ping_interval=PING_SECONDS,
        websocket_ping_timeout=PING_SECONDS,
        ws_ping_interval=10_000,  # Jupyter's own
        ws_ping_timeout=30_000,
    )
    server = HTTPServer(application, max_body_size=100_000, idle_connection_timeout=120)
    await reader.catch_up()
    token, projector = hall.get("token"), hall.get("projector_token")

    async def follow_token() -> None:
        nonlocal token, projector
        if projector != (projector := hall.get("projector_token") or projector):
            for listener in list(feed.listeners):
                cast(LiveBoard, listener).close_if_replaced(projector)
        before, token = token, hall.get("token") or token
        await kernels.stop_logged_out()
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
        """For what other processes enter."""
        if reader.current.may_have_changed():
            await reader.catch_up()

    await replace_seen_links()
    server.add_sockets(sockets)
    chores = [
        (0, switchboard.redraw_at_the_next_change),
        (0.05, follow_game),
        (0.4, follow_token),
        (2, beat),
        (RECLAIM_SECONDS, kernels.reclaim),
        (5, downloads.forget_the_old),
    ]
    tasks = [asyncio.create_task(_every(*chore)) for chore in chores]
    announce()
    await stopping.wait()
    server.stop()
    for task in tasks:
        task.cancel()
    await kernels.stop_all()
    logging.disable()  # an answer that is cut short now is no fault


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
