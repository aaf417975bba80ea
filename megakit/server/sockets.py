"""A websocket to a phone that may have gone to sleep."""

import asyncio
from contextlib import suppress

from tornado.websocket import WebSocketClosedError, WebSocketHandler

REPLACED = 4403
"""The code with which a socket is closed when its link no longer opens."""


class Outlet(WebSocketHandler):
    MOST_UNSENT = 20
    _unsent = 0

    def deliver(self, message: bytes) -> None:
        if self._unsent > self.MOST_UNSENT:  # it reconnects when it wakes
            self.on_close()
            self.close()
            return
        with suppress(WebSocketClosedError):
            sending = self.write_message(message)
            self._unsent += 1
            sending.add_done_callback(self._sent)

    def _sent(self, write: "asyncio.Future[None]") -> None:
        self._unsent -= 1
        if not write.cancelled():
            write.exception()  # a closed socket is routine, and on_close deals with it
