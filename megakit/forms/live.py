"""A game as a trait, for `observe` and `dlink`."""

import threading
from contextlib import nullcontext
from typing import Any

import traitlets

from megakit.core.events import clone
from megakit.forms import cells, watcher
from megakit.hall.current import PublicSession
from megakit.hall.following import CurrentGame
from megakit.session import Session


class Live(traitlets.HasTraits):
    """Its trait `public` follows the game's file, and changes only when something public does.

    In a kernel it keeps itself up to date. In a script, call `refresh`.
    """

    public: Any = traitlets.Dict(read_only=True)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._current = self._source(session)
        self._version: object = None
        self._last: Any = None
        self._busy = threading.RLock()
        self.refresh()
        if cells.shell():
            watcher.follow(self._on_poll, self._current)
            cells.belongs_to_the_cell(self)

    def refresh(self) -> None:
        """Catch up with the file now."""
        self._on_poll(self._current.refresh())
        if self._current.problem:
            raise self._current.problem

    def close(self) -> None:
        """Stop following the game. Running the cell that made it again does this too."""
        watcher.unfollow(self._on_poll)

    @staticmethod
    def _source(session: Session) -> CurrentGame:
        return session.game if isinstance(session, PublicSession) else CurrentGame.of(session)

    def _on_poll(self, version: object) -> None:
        with self._busy:
            if version == self._version:
                return
            self._version, engine = version, self._current.engine
            with engine.lock if engine else nullcontext():
                seen = clone(self._seen())
            if seen != self._last:  # not the trait, which an observer may have edited
                self._last = seen
                self.set_trait("public", clone(seen))

    def _seen(self) -> Any:
        return self._current.public()


class LiveEntries(Live):
    """Changes with every entry, secret or not, for the charts and tables that are Control's own."""

    @staticmethod
    def _source(session: Session) -> CurrentGame:
        return CurrentGame.of(session)

    def _seen(self) -> Any:
        return {"version": self._current.engine and self._current.engine.version}
