"""Every served notebook has a kernel. This starts them lean, and reclaims those of closed pages."""

import asyncio
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from uuid import uuid4

from tornado.web import Application, HTTPError, RequestHandler

from megakit.core.text import Message, msg
from megakit.hall.current import Shown
from megakit.server.login import knows
from .reader import Reader

MOST_KERNELS = 30
MOST_DASHBOARDS = 10
UNUSED_SECONDS = 45
RECLAIM_SECONDS = 5


class Kernels:
    def __init__(self, scratch: Path, reader: Reader) -> None:
        self._manager: Any = None
        self._reader, self._told = reader, Shown()
        self._for_the_room: set[str] = set()
        reader.followers.append(lambda: self._for_the_room and self.tell_dashboards())
        self._scratch = scratch
        self.sockets: set[Any] = set()
        """The open connection of each page to its kernel."""
        self._unused_since: dict[str, float] = {}
        self._loading: set[str] = set()

    async def load_voila(self, application: Application) -> None:
        # jsonschema does without this checker of addresses, which takes over a second to import.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        for name in ("voila", "running", "markdown"):  # slow, so not in the server's own thread
            await asyncio.to_thread(import_module, f"megakit.server.{name}")
        if self._manager is None:
            self._manager = import_module("megakit.server.voila").join(application, self._scratch)

    @property
    def _running(self) -> list[str]:
        return [] if self._manager is None else list(self._manager.list_kernel_ids())

    def is_for_the_room(self, kernel_id: str) -> bool:
        return kernel_id in self._for_the_room

    def tell_dashboards(self) -> Path:
        """The file that they follow. A secret entry does not touch it."""
        file = self._scratch / "shown"
        if self._told is not self._reader.shown or not file.exists():
            (told := self._reader.shown).leave_in(file)
            self._told = told
        return file

    def refusal(self, for_the_room: bool) -> Message | None:
        """Why a page cannot have one now."""
        self._for_the_room &= (in_use := {*self._running, *self._loading})
        if len(in_use) >= MOST_KERNELS:
            return msg("server.too_many_pages", limit=MOST_KERNELS)
        if for_the_room and len(self._for_the_room) >= MOST_DASHBOARDS:
            return msg("server.too_many_pages", limit=MOST_DASHBOARDS)
        return None if self._has_room() else msg("server.disk_full")

    @contextmanager
    def reserved(self, for_the_room: bool) -> Iterator[str]:
        """A kernel's id, counted from now. While its cells run it is in use, but unconnected."""
        self._loading.add(kernel_id := str(uuid4()))
        if for_the_room:
            self._for_the_room.add(kernel_id)
        try:
            yield kernel_id
        finally:
            self._loading.discard(kernel_id)

    async def start(self, kernel_id: str, folder: Path, environment: dict[str, str]) -> Any:
        starting = asyncio.ensure_future(
            self._manager.start_kernel(
                kernel_id=kernel_id,
                cwd=str(folder) if folder.is_dir() else None,
                env=environment | {"VOILA_KERNEL_ID": kernel_id},
            )
        )
        await asyncio.shield(starting)  # or a page that left could strand a process
        return self._manager.get_kernel(kernel_id)

    def _has_room(self) -> bool:
        """A kernel needs a small file to start."""
        try:
            self._scratch.mkdir(mode=0o700, exist_ok=True)  # someone may have cleared it for space
            with tempfile.TemporaryFile(dir=self._scratch, buffering=0) as probe:
                return probe.write(bytes(4096)) == 4096
        except OSError:
            return False

    def busy(self, kernel_id: str) -> bool:
        return bool(self._manager.get_kernel(kernel_id).execution_state == "busy")

    async def alive(self, kernel_id: str) -> bool:
        return kernel_id in self._running and bool(
            await self._manager.get_kernel(kernel_id).is_alive()
        )

    async def stop(self, kernel_id: str) -> None:
        # Killing loses nothing: the log is on disk and unsent input is in the browser.
        with suppress(
            HTTPError, KeyError, RuntimeError, asyncio.InvalidStateError
        ):  # gone, or starting
            if kernel_id in self._running:
                await self._manager.shutdown_kernel(kernel_id, now=True)

    async def stop_all(self) -> None:
        """Jupyter cannot stop one that is still starting, so those are given a moment."""
        patience = time.monotonic() + 5
        while (ids := self._running) and time.monotonic() < patience:
            ready = [name for name in ids if self._manager.get_kernel(name).ready.done()]
            await asyncio.gather(*map(self.stop, ready), asyncio.sleep(0.05))

    def opens_to(self, handler: RequestHandler, kernel_id: str) -> bool:
        hall = handler.settings["hall"]
        if self.is_for_the_room(kernel_id):
            return knows(handler, hall.get("projector_token"), "projector")
        return knows(handler, hall.get("token"))

    async def stop_logged_out(self) -> None:
        """By how each page logged in, never by when. A kernel with no socket is out of reach."""
        lapsed = {
            socket.kernel_id
            for socket in self.sockets
            if not self.opens_to(socket, socket.kernel_id)
        }
        self.sockets = {socket for socket in self.sockets if socket.kernel_id not in lapsed}
        await asyncio.gather(*map(self.stop, lapsed))

    async def reclaim(self) -> None:
        """By time without a connection. Jupyter's idle culling never fires on a page that pings."""
        now = time.monotonic()
        connected = {socket.kernel_id for socket in self.sockets}
        unused = set(self._running) - connected - self._loading
        self._unused_since = {name: self._unused_since.get(name, now) for name in unused}
        for kernel_id, since in list(self._unused_since.items()):
            if now - since > UNUSED_SECONDS:
                await self.stop(kernel_id)
