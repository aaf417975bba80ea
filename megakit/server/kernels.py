"""Every Voila page has a kernel. This starts them lean, and reclaims those of closed pages."""

import asyncio
import sys
import time
from contextlib import suppress
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from tornado.web import HTTPError

from megakit.server.login import knows

MOST_KERNELS = 40
UNUSED_SECONDS = 45


class OwnPython(KernelSpecManager):
    """Always this interpreter, whatever other kernels the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [
            sys.executable,
            "-m",
            "megakit.server.ipykernel_launcher",
            "-f",
            "{connection_file}",
        ]
        return KernelSpec(argv=argv, display_name="megakit", language="python")


class Kernels:
    def __init__(self, manager: Any) -> None:
        self._manager = manager
        self.sockets: set[Any] = set()
        """The open connection of each page to its kernel."""
        self._unused_since: dict[str, float] = {}

    def full(self) -> bool:
        return len(self._manager) >= MOST_KERNELS

    async def alive(self, kernel_id: str) -> bool:
        return kernel_id in self._manager and bool(
            await self._manager.get_kernel(kernel_id).is_alive()
        )

    async def stop(self, kernel_id: str) -> None:
        # Killing loses nothing: the log is on disk and unsent input is in the browser.
        with suppress(HTTPError, KeyError, RuntimeError):  # already stopped, or still starting
            await self._manager.shutdown_kernel(kernel_id, now=True)

    async def stop_logged_out(self, token: str) -> None:
        """By how each page logged in, never by when. A kernel with no socket is out of reach."""
        lapsed = {socket.kernel_id for socket in self.sockets if not knows(socket, token)}
        self.sockets = {socket for socket in self.sockets if socket.kernel_id not in lapsed}
        await asyncio.gather(*map(self.stop, lapsed))

    async def reclaim(self) -> None:
        """By time without a connection. Jupyter's idle culling never fires on a page that pings."""
        now = time.monotonic()
        unused = [
            kernel["id"] for kernel in self._manager.list_kernels() if not kernel["connections"]
        ]
        self._unused_since = {name: self._unused_since.get(name, now) for name in unused}
        for kernel_id, since in list(self._unused_since.items()):
            if now - since > UNUSED_SECONDS:
                await self.stop(kernel_id)
