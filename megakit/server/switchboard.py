"""Who is connected by a private link, and how much each link may ask."""

import time
from collections import defaultdict
from collections.abc import Callable
from typing import Protocol

from megakit.core import limits
from megakit.core.books import require
from megakit.links import Link, Links
from megakit.server.reader import Reader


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
    """One open page. Its methods are called in the reader's thread."""

    key: str
    link: Link

    def redraw(self) -> None: ...
    def hang_up(self) -> None: ...


class Switchboard:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.lines: set[Caller] = set()
        self._version: object = None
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

    def has_room(self, link: Link) -> bool:
        return sum(line.link == link for line in list(self.lines)) < limits.PAGES_A_LINK

    async def update(self) -> None:
        if self.lines and self.reader.version != self._version:
            await self.reader.run(self._redraw)

    async def drop_replaced(self) -> None:
        if self.lines:
            await self.reader.run(self._still_good)

    def _redraw(self) -> None:
        self._version = self.reader.version
        for line in self._still_good():
            line.redraw()

    def _still_good(self) -> list[Caller]:
        keys = links.keys() if (links := self.links) else {}
        for line in list(self.lines):
            if keys.get(line.link) != line.key:
                self.lines.discard(line)
                line.hang_up()
        return list(self.lines)
