"""The server's one way to the game."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from megakit.core.books import T
from megakit.core.events import clone
from megakit.hall import CurrentGame


class Reader:
    """One thread does all of it: a writer may hold the file, and a preview changes the state."""

    def __init__(self, current: CurrentGame) -> None:
        self.current = current
        self.version: object = None
        self.public: dict[str, Any] | None = None
        """A copy, which is another object only when something public has changed."""
        self._thread = ThreadPoolExecutor(1, "megakit reader")

    async def run(self, work: Callable[[], T]) -> T:
        """`work`, once the game has been caught up with."""

        def caught_up() -> T:
            self.catch_up()
            return work()

        return await asyncio.get_running_loop().run_in_executor(self._thread, caught_up)

    def catch_up(self) -> None:
        if (version := self.current.refresh()) != self.version:
            self.version, public = version, self.current.public()
            if public != self.public:
                self.public = clone(public)
