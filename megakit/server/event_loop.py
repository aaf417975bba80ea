"""The server's event loop. On Windows, neither of Python's own would do.

ZeroMQ needs `add_reader`, which the default loop there lacks. The other one calls `select`, which
takes 512 sockets, and ends the server at the next.
"""

import asyncio
import select
import selectors
import sys
from typing import Any

MOST_AT_ONCE = 500
GLANCE_SECONDS = 0.01


class BatchSelector(selectors.SelectSelector):
    """Past what one call takes, it looks at the sockets a batch at a time."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        keys = list(self.get_map().values())
        if len(keys) <= MOST_AT_ONCE:
            return super().select(timeout)
        first, *rest = (keys[n : n + MOST_AT_ONCE] for n in range(0, len(keys), MOST_AT_ONCE))
        ready = [found for batch in rest for found in _ready(batch, 0)]
        # It can wait on only one batch, and so not for long. The loop then calls again.
        wait = GLANCE_SECONDS if timeout is None else min(GLANCE_SECONDS, max(0, timeout))
        return ready + _ready(first, 0 if ready else wait)


def _ready(keys: list[selectors.SelectorKey], wait: float) -> list[Any]:
    read, write = selectors.EVENT_READ, selectors.EVENT_WRITE
    readers, writers = ([key.fd for key in keys if key.events & kind] for kind in (read, write))
    # Windows reports a failed connection in the third list.
    readable, writable, failed = map(set, select.select(readers, writers, writers, wait))
    writable |= failed
    found = (
        (key, (read if key.fd in readable else 0) | (write if key.fd in writable else 0))
        for key in keys
    )
    return [(key, events) for key, events in found if events]


def new_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(BatchSelector() if sys.platform == "win32" else None)
