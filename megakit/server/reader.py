"""The server's one way to the game."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial

from megakit.core.books import T
from megakit.core.events import clone
from megakit.desks.projector import seen
from megakit.hall.current import Shown
from megakit.hall.following import CurrentGame


class Reader:
    """One thread does all of it: a writer may hold the file, and a preview changes the state."""

    def __init__(self, current: CurrentGame) -> None:
        self.current = current
        self.version: object = None
        self.shown = Shown()
        """A copy, which is another object only when something in it has changed."""
        self.followers: list[Callable[[], object]] = []
        """Told of each change, in this order."""
        self.forewarn: Callable[[Shown], object] = lambda shown: None
        """Told what `shown` will be if an entry is saved. Nothing of it may be sent yet."""
        self._pushed: object = None
        self._foreseen: tuple[str, Shown] | None = None
        self._ahead = ThreadPoolExecutor(1, "megakit ahead")
        self._thread = ThreadPoolExecutor(1, "megakit reader")

    async def run(self, work: Callable[[], T], *, enters: bool = False) -> T:
        """`work`, once the game has been caught up with. What it enters is pushed at once.

        If it only `enters` something, it can skip a look at files that seem untouched, since the
        engine looks again under its lock.
        """
        loop = asyncio.get_running_loop()

        def caught_up() -> T:
            if not (enters and self.current.seems_untouched):
                self._catch_up()
            before = (engine := self.current.engine) and engine.version
            self._foreseen = None
            if engine:
                engine.while_saving = partial(self._looking_ahead, loop)
            try:
                return work()
            finally:
                if engine and engine.version != before:
                    ahead = self._foreseen
                    self.shown = ahead[1] if ahead and ahead[0] == engine.version else self._seen()
                    self.version = self.current.version

        try:
            return await self.as_it_stands(caught_up)
        finally:
            if self._pushed != self.version:
                self._pushed = self.version
                for follower in self.followers:
                    follower()

    async def as_it_stands(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def catch_up(self) -> None:
        await self.run(lambda: None)

    def _catch_up(self) -> None:
        if (version := self.current.refresh()) != self.version:
            self.shown, self.version = self._seen(), version

    @contextmanager
    def _looking_ahead(self, loop: asyncio.AbstractEventLoop, version: str) -> Iterator[None]:
        """The disk takes as long as the drawing does, so the two go on side by side."""

        def foresee() -> None:
            engine = self.current.engine
            if engine and not engine.state["plenary"]["showing"]:  # a slide is read from the log
                self._foreseen = version, (shown := self._seen())
                loop.call_soon_threadsafe(self.forewarn, shown)

        foreseeing = self._ahead.submit(foresee)
        try:
            yield
        finally:
            wait([foreseeing])

    def _seen(self) -> Shown:
        if (shown := seen(self.current)) == self.shown:
            return self.shown
        had = self.shown.public or {}
        copy = shown.public and {
            k: had[k] if v and had.get(k) == v else clone(v) for k, v in shown.public.items()
        }
        return shown._replace(public=copy)
