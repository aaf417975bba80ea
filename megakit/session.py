"""A game in progress: the object that scripts, notebooks and forms hold."""

import operator
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from megakit import games
from megakit.core.books import require
from megakit.core.engine import Engine, first_row
from megakit.core.events import Entry, clone, detached
from megakit.core.files import PathLike
from megakit.core.log import Log, write_new
from megakit.core.rules import ActionLike
from megakit.core.text import Translator, system_language
from megakit.debrief.record import Record

if TYPE_CHECKING:
    import pandas as pd


class Session:
    """An open game file. Get one from `megakit.create` or `megakit.load`.

    Any number of sessions, in any number of processes, can share one file.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @property
    def path(self) -> Path | None:
        """The game file, or None for a rehearsal that was played in memory."""
        return self._engine.log.path

    def submit(self, action: ActionLike, *, desk: str = "", submission: str = "") -> Entry:
        """Enter an action. When this returns, the entry is on disk.

        Sending the same `submission` id again returns the first entry and changes nothing.
        """
        return detached(self._engine.submit(action, desk, submission))

    def undo(self, entry_id: int, *, also: Iterable[int] = (), desk: str = "") -> Entry:
        """Void an entry of the open turn, or an `end_turn` with nothing after it.

        If later entries rest on it, `DependentEntriesError` names them. Pass them in `also`.
        """
        with suppress(TypeError):
            entry_id = operator.index(entry_id)  # ids from a DataFrame are numpy integers
        resting = list(also) if isinstance(also, Iterable) else [also]
        return detached(self._engine.undo(entry_id, resting, desk))

    def public(self) -> dict[str, Any]:
        """Everything that the room may know, and nothing else."""
        with self._engine.lock:
            self._engine.catch_up()
            return dict(clone(self._engine.public()))

    def entries(self) -> list[Entry]:
        """The whole log, with undone entries and the rows that undid them. It holds secrets."""
        with self._engine.lock:
            self._engine.catch_up()
            return [detached(entry) for entry in self._engine.entries]

    def log(self) -> "pd.DataFrame":
        """One row per entry that stands. It holds secrets."""
        from megakit.debrief import rows  # forms do without it

        return rows.frame(rows.log, record_of(self))

    def __repr__(self) -> str:
        return f"<megakit session {str(self.path)!r}, turn {self.public()['turn']}>"

    def _repr_html_(self) -> str:
        """The public view, since notebooks keep their outputs and get passed around."""
        from megakit import board

        return board.as_html(self.public(), Translator(system_language()))


def create(path: PathLike, scenario: PathLike, **options: Any) -> Session:
    """Start a game from a built-in scenario's name or a TOML file. Never overwrites a file.

    `options` are the game's own, such as `roster` or `characters`.
    """
    write_first(path, games.scenario(scenario), options)
    return load(path)


def write_first(path: PathLike, tables: dict[str, Any], options: dict[str, Any]) -> None:
    state = games.first_state(tables, options)
    write_new(path, [first_row(games.of(state), state, time.time())])


def load(path: PathLike) -> Session:
    """Open a game file. One that cannot be opened is left untouched."""
    return Session(open_engine(path))


def open_engine(path: PathLike) -> Engine:
    return Engine(Log(path), games.find)


def record_of(session: Session) -> Record[Any]:
    """The whole log as it stands, for the debrief."""
    require(isinstance(session, Session), "debrief.error.not_a_session")
    with session._engine.lock:
        session._engine.catch_up()
        return Record(session._engine.rules, session._engine.rows)
