"""The desks that are connected, and how much each link may ask."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Protocol

from megakit.core import limits
from megakit.core.books import require
from megakit.hall.links import Link, Links
from megakit.server.reader import Reader

SLICE_SECONDS = 0.01


class Allowance:
    """A burst, and then so many a second."""

    def __init__(self, burst: int, a_second: float, clock: Callable[[], float] = time.monotonic):
        self._burst, self._a_second, self._clock = burst, a_second, clock
        self._left, self._counted = float(burst), clock()

    def take(self) -> bool:
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._counted) * self._a_second)
        self._counted, allowed = now, self._left >= 1
        self._left -= allowed
        return allowed


class Caller(Protocol):
    """One desk's open page."""

    link: Link | None
    """None for Control's."""

    def may_stay(self, keys: Mapping[Link, str]) -> bool: ...
    def redraw(self, alike: dict[Hashable, Any]) -> None: ...
    def hang_up(self) -> None: ...


class Switchboard:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.lines: set[Caller] = set()
        self._changed = asyncio.Event()
        reader.followers.append(self._changed.set)
        self._entries: dict[Link, Allowance] = defaultdict(
            lambda: Allowance(limits.REQUEST_BURST, 1)
        )
        self._messages: dict[Link, Allowance] = defaultdict(lambda: Allowance(200, 20))

    @property
    def links(self) -> Links | None:
        current = self.reader.current
        return Links(current.hall, current.engine) if current.engine else None

    def opened_by(self, key: str) -> Link | None:
        """A game that cannot be read just now is not a wrong key."""
        links = self.links
        require(links or not self.reader.current.problem, "link.unavailable")
        return links.opened_by(key) if links else None

    def allow_entry(self, link: Link) -> None:
        require(self._entries[link].take(), "link.too_fast", burst=limits.REQUEST_BURST)

    def allows_message(self, link: Link) -> bool:
        """Each costs the one thread that every other link waits for."""
        return self._messages[link].take()

    def keys(self) -> dict[Link, str]:
        return links.keys() if (links := self.links) else {}

    async def redraw_at_the_next_change(self) -> None:
        """A few pages at a time, so that a tap never waits for them all. Control's come first."""
        await self._changed.wait()
        self._changed.clear()
        lines = sorted(self.lines, key=lambda line: (line.link is not None, line.link))
        due, shared = deque(lines), dict[object, dict[Hashable, Any]]()

        def draw_some() -> None:
            until, keys = time.monotonic() + SLICE_SECONDS, self.keys()
            alike = shared.setdefault(repr(self.reader.version), {})
            while due and time.monotonic() < until:
                if self._keeps(line := due.popleft(), keys):
                    line.redraw(alike)

        while due:
            await self.reader.as_it_stands(draw_some)

    async def drop_replaced(self) -> None:
        def sweep() -> None:
            keys = self.keys() if any(line.link for line in list(self.lines)) else {}
            for line in list(self.lines):
                self._keeps(line, keys)

        if self.lines:
            await self.reader.as_it_stands(sweep)

    def _keeps(self, line: Caller, keys: Mapping[Link, str]) -> bool:
        if line in self.lines and not line.may_stay(keys):
            self.lines.discard(line)
            line.hang_up()
        return line in self.lines
