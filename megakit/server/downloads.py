"""Files that a desk has asked for. They go over HTTP, where a slow network cuts nothing short."""

import gzip
import secrets
import time
from typing import NamedTuple
from urllib.parse import quote

from tornado.web import RequestHandler

from megakit.core.text import msg
from megakit.server import notices
from megakit.server.login import logged_in

KEPT_SECONDS = 300
MOST_KEPT = 20


class _File(NamedTuple):
    name: str
    packed: bytes
    for_control: bool
    made: float


class Downloads(dict[str, _File]):
    def keep(self, name: str, data: bytes, for_control: bool) -> str:
        """Its address. This is called in the thread that made it, so packing holds up nobody."""
        key = secrets.token_hex(16)
        self[key] = _File(name, gzip.compress(data, 3), for_control, time.monotonic())
        return f"/download/{key}"

    async def forget_the_old(self) -> None:
        for place, (key, file) in enumerate(reversed(list(self.items()))):
            if place >= MOST_KEPT or time.monotonic() - file.made > KEPT_SECONDS:
                del self[key]


class Download(RequestHandler):
    def get(self, key: str) -> None:
        file: _File | None = self.settings["downloads"].get(key)
        if file is None or (file.for_control and not logged_in(self)):
            return notices.show(self, 404, msg("server.download_gone"))
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{quote(file.name)}")
        self.set_header("Cache-Control", "no-store")
        if "gzip" not in self.request.headers.get("Accept-Encoding", ""):
            return self.write(gzip.decompress(file.packed))
        self.set_header("Content-Encoding", "gzip")
        return self.write(file.packed)
