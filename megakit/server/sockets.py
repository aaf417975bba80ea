"""A websocket to a phone that may have gone to sleep. `ui/static/socket.js` is its other half."""

import asyncio
import json
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from megakit.core.text import Message, Translator

REPLACED = 4403
"""The code with which a socket is closed when its link or its login no longer opens."""
LATER = 1013


def packed(message: dict[str, Any]) -> bytes:
    """With the time, so that a shifted clock is never drawn by the reading from before."""
    timed = {"now": round(time.time(), 3), **message}
    return json.dumps(timed, separators=(",", ":"), ensure_ascii=False).encode("utf-8", "replace")


class Outlet(WebSocketHandler):
    MOST_UNSENT = 20
    ASLEEP_SECONDS = 6.0
    """A page that is awake says something sooner than this."""
    heard = 0.0
    _unsent = 0

    def gets_in(self, others: Collection["Outlet"], limit: int, why: Message, lang: str) -> bool:
        """At the limit, the page that has been silent longest gives way, if it is asleep."""
        self.heard = time.monotonic()
        self.set_nodelay(True)
        if len(others) < limit:
            return True
        quietest = min(others, key=lambda other: other.heard)
        if self.heard - quietest.heard > self.ASLEEP_SECONDS:
            quietest.drop(LATER)
            return True
        self.deliver(packed({"type": "refused", "why": Translator(lang).say(why)}))
        self.close(LATER)
        return False

    def drop(self, code: int) -> None:
        """At once, since a sleeping page would never finish closing."""
        self.on_close()
        self.close(code)

    def deliver(self, message: bytes) -> None:
        if self._unsent > self.MOST_UNSENT:  # it reconnects when it wakes
            self.drop(LATER)
            return
        with suppress(WebSocketClosedError):
            sending = self.write_message(message)
            self._unsent += 1
            sending.add_done_callback(self._sent)

    def _sent(self, write: "asyncio.Future[None]") -> None:
        self._unsent -= 1
        if not write.cancelled():
            write.exception()  # a closed socket is routine, and on_close deals with it
