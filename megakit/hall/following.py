"""Following the game that a hall has on."""

import os
import time
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from megakit.core.books import require
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.files import PathLike
from megakit.core.log import Log
from megakit.hall import REPORTS, Hall, Reached
from megakit.session import Session, engine_of, open_engine

PAGE_PATIENCE = 2.0
"""Seconds that a page waits for a locked file. Any longer, and it would pass for disconnected."""
_COARSEST_TIME = 2.1
"""Of a file system's clock, in seconds."""
_REREAD_SECONDS = 2.0
"""A lock, or a change of the laptop's clock, touches no file."""


class CurrentGame:
    """Follows whichever game the hall has on, or stays with the engine that it is given.

    A fault is kept in `problem`, not raised.
    """

    def __init__(self, hall: Hall, engine: Engine | None = None) -> None:
        self.hall, self.engine = hall, engine
        self.problem: MegakitError | None = None
        self.reports: dict[str, Any] = {}
        self._reports_at = 0.0
        if engine and isinstance(engine.log, Log):
            engine.log.patience = PAGE_PATIENCE
            engine.check_replacement = self._require_whole
        self._stays = engine is not None
        self._path = str(engine.log.path) if engine and engine.log.path else None
        self._retry_at = self._fresh_until = self._reread_at = 0.0
        self._on: str | None = None
        self._stamp: object = None
        self._polled: object = None

    @classmethod
    def of(cls, session: Session) -> "CurrentGame":
        """One for all the widgets of a file, however many sessions have it open."""
        engine = engine_of(session)
        key = os.path.realpath(session.path) if session.path else id(engine)
        if (found := _READERS.get(key)) is None:
            hall = Hall.current()
            if hall.get("game") != str(session.path):
                hall = Hall.private(session.path)
            found = _READERS[key] = cls(hall, engine)
        return found

    @property
    def left_behind(self) -> bool:
        """Whether the hall has gone on to another game than the one that this stays with."""
        path = self.engine.log.path if self._stays and self.engine else None
        return path is not None and self.hall.get("game") != str(path)

    def refresh(self) -> object:
        """Catch up. The result differs whenever there is something new to show."""
        path, now = self.hall.get("game"), time.monotonic()
        self._on = path
        if path != self._path and not self._stays:
            self._path, self.engine, self.problem, self._retry_at = path, None, None, 0
        if now >= self._reports_at:
            self.reports = {name: self.hall.get(name) for name in (*REPORTS, "addresses")}
            self._reports_at = now + 0.5
        if (path or self._stays) and now >= self._retry_at:
            try:
                self._catch_up(path)
                self.problem = None
            except MegakitError as error:
                self.problem, self._retry_at = error, time.monotonic() + 1
        return self.version

    @property
    def version(self) -> object:
        entered = self.engine.version if self.engine else None
        return self._on, entered, self.problem and self.problem.code, self.reports

    def poll(self) -> object:
        """`refresh`, for a loop. It costs next to nothing while the files are untouched."""
        if self.may_have_changed():
            self._polled = self.refresh()
        return self._polled

    @property
    def is_quiet(self) -> bool:
        """Whether nothing has been written for a couple of seconds."""
        return time.monotonic() > self._fresh_until

    @property
    def seems_untouched(self) -> bool:
        return self._stamp == self._stamps()

    def _stamps(self) -> object:
        return _stamp(self._path), _stamp(self.hall.home)

    def may_have_changed(self) -> bool:
        """Two writes can leave a file the same size and time, so one that is fresh is reread."""
        stamp, now = self._stamps(), time.monotonic()
        if stamp != self._stamp:
            self._stamp, self._fresh_until, self._reports_at = stamp, now + _COARSEST_TIME, 0
        in_memory = self._stays and not self._path
        if now < self._fresh_until or now >= self._reread_at or self.problem or in_memory:
            self._reread_at = now + _REREAD_SECONDS
            return True
        return False

    def look_again(self) -> None:
        """At the next refresh, whatever has been waiting for its time."""
        self._retry_at = self._reports_at = self._reread_at = 0

    def _catch_up(self, path: str) -> None:
        sound = not path or self.reports["damaged"] != path or self.left_behind
        require(sound, "error.game_damaged", path=path)
        if self.engine is None:
            self._require_whole()
            self.engine = open_engine(path, PAGE_PATIENCE)
            self.engine.check_replacement = self._require_whole
        self.engine.catch_up()
        self.engine.keep_time()

    def _require_whole(self) -> None:
        """Asked before an older copy is read, since that may show what has been hidden since."""
        if self.hall.home and self._path and (reached := Reached.by(self._path)):
            log = Log(self._path, PAGE_PATIENCE)
            whole = log.find(reached.last) or not log.find(reached.identity)
            require(whole, "error.entries_missing", path=self._path, entries=reached.entries)

    def public(self) -> dict[str, Any] | None:
        """Only for reading, and only until the next entry."""
        return self.engine.public() if self.engine else None


def _stamp(path: PathLike | None) -> object:
    with suppress(OSError, ValueError):
        found = os.stat(path) if path else None  # noqa: PTH116 (twenty times a second)
        return found and (found.st_ino, found.st_size, found.st_mtime_ns)
    return None


_READERS: WeakValueDictionary[object, CurrentGame] = WeakValueDictionary()
