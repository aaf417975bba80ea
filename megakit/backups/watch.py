"""The thread that runs beside a server: it checks the game's file and the time, and backs up."""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from megakit.backups import missing
from megakit.backups.making import Backups
from megakit.core import timekeeping
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.log import DAMAGE, Log
from megakit.hall import REPORTS, Hall
from megakit.hall.following import PAGE_PATIENCE

logger = logging.getLogger("megakit")

ROUND_SECONDS = 0.5
IDLE_CHECK_SECONDS = 30
SHARE_OF_TIME = 0.03
"""A long game is checked less often, so that checking never slows its entries."""
LEAP_SECONDS = 30


class Watch:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._backups = hall, Backups(hall)
        self._file: object = None
        self._checked_at = self._rest = 0.0
        self._ticked = time.time()
        self._leaps: SimpleQueue[float] = SimpleQueue()

    def tick(self) -> None:
        """Called every round, by a thread that nothing holds up.

        The wall clock is compared with itself, since Windows' steady one runs on during a sleep.
        """
        before, self._ticked = self._ticked, time.time()
        if self._ticked - before > LEAP_SECONDS:
            self._leaps.put(self._ticked - before)

    def round(self, *, last: bool = False) -> None:
        if game := self._hall.get("game"):
            self._check(Path(game))
        self._backups.make_missing(now=last)
        self._notice_leap(self._backups.current.engine)

    def _check(self, game: Path) -> None:
        """A page reads only new rows, so nothing else would notice damage to an old one."""
        try:
            file = (game, game.stat().st_size, game.stat().st_mtime_ns)
        except OSError:
            return  # every page says that it is missing
        began, known = time.monotonic(), self._hall.get("damaged") == str(game)
        wait = (0 if known else self._rest) if file != self._file else IDLE_CHECK_SECONDS
        if self._file and began - self._checked_at < wait:
            return
        try:
            Log(game, PAGE_PATIENCE).check()
        except MegakitError as error:
            if error.code not in DAMAGE:
                return
            self._hall.report("damaged", str(game))
        else:
            self._hall.report("damaged", None)
        self._file, self._checked_at = file, time.monotonic()
        self._rest = min(IDLE_CHECK_SECONDS, (self._checked_at - began) / SHARE_OF_TIME)

    def _notice_leap(self, engine: Engine | None) -> None:
        """Only Control knows whether the laptop slept, or its clock was set forward."""
        seconds = sum(self._leaps.get() for _ in range(self._leaps.qsize()))
        if seconds and engine and timekeeping.ShiftClock.code in engine.rules.by_code:
            run, unanswered = timekeeping.run_of(engine.state), self._hall.get("leap")
            seconds += unanswered["seconds"] if unanswered and unanswered["run"] == run else 0
            leap = {"id": uuid.uuid4().hex, "seconds": round(seconds), "run": run}
            self._hall.report("leap", leap)


@contextmanager
def running(hall: Hall) -> Iterator[None]:
    watch, stopping = Watch(hall), threading.Event()

    def work() -> None:
        last = False
        while not last:
            last = stopping.wait(ROUND_SECONDS)
            try:
                watch.round(last=last)
            except Exception:
                logger.exception("A backup failed, and will be tried again")

    def keep_ticking() -> None:
        while not stopping.wait(ROUND_SECONDS):
            watch.tick()

    for name in REPORTS:
        hall.report(name, None)
    if game := hall.get("game"):
        missing.expect_backups(hall, Path(game))
    threading.Thread(target=keep_ticking, daemon=True).start()
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(5)
