"""A game in progress: the object that scripts, notebooks and forms hold."""

import operator
import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from megakit import registry
from megakit.core import limits
from megakit.core.actions import Action
from megakit.core.books import require
from megakit.core.engine import Engine, first_row
from megakit.core.events import Entry, clone, detached
from megakit.core.files import PathLike
from megakit.core.log import PATIENCE, Log, write_new
from megakit.core.odds import odds_of
from megakit.core.rules import ActionLike
from megakit.core.text import Translator, system_language
from megakit.house.rules.naming import find
from megakit.house.rules.state import playing
from megakit.parts.debrief.record import Record

if TYPE_CHECKING:
    import pandas as pd

READ_ONLY = "MEGAKIT_READ_ONLY"
"""While a served cell runs, this names the game that is on. Every visit runs that cell again."""


class Session:
    """An open game file. Get one from `megakit.create` or `megakit.load`.

    Any number of sessions, in any number of processes, can share one file.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def _to_write(self) -> Engine:
        in_a_cell = self.path and os.environ.get(READ_ONLY) == os.path.realpath(self.path)
        require(not in_a_cell, "notebook.cell_writes")
        return self._engine

    @property
    def path(self) -> Path | None:
        """The game file, or None for a rehearsal that was played in memory."""
        return self._engine.log.path

    def submit(self, action: ActionLike, *, desk: str = "", submission: str = "") -> Entry:
        """Enter an action. When this returns, the entry is on disk.

        Sending the same `submission` id again returns the first entry and changes nothing.
        """
        return detached(self._to_write().submit(action, desk, submission))

    def submit_all(self, actions: Iterable[ActionLike], desk: str = "") -> list[Entry]:
        """Enter several actions in order. If one is refused, none goes in."""
        one_alone = isinstance(actions, Mapping | Action | str) or not isinstance(actions, Iterable)
        listed = [] if one_alone else list(islice(actions, limits.BATCH + 1))
        require(not one_alone and len(listed) <= limits.BATCH, "error.batch", limit=limits.BATCH)
        return [detached(entry) for entry in self._to_write().submit_all(listed, desk)]

    def odds(self, action: ActionLike) -> dict[str, Fraction]:
        """The exact chance of each outcome of an action's one roll. Nothing is entered.

        Its `die` is ignored. An action that `submit` would refuse is refused here too.
        """
        return odds_of(self._engine, action)

    def undo(self, entry_id: int, *, also: Iterable[int] = (), desk: str = "") -> Entry:
        """Void an entry of the open turn, or an `end_turn` with only requests and stars after it.

        If later entries rest on it, `DependentEntriesError` names them. Pass them in `also`.
        """
        resting = list(also) if isinstance(also, Iterable) else [also]
        return detached(self._to_write().undo(_plain(entry_id), resting, desk))

    def put_back(self, undo_id: int, desk: str = "") -> Entry:
        """Cancel the entry that `undo` returned. What it voided stands again, as it was.

        If something entered since is in the way, the refusal names that entry.
        """
        return detached(self._to_write().put_back(_plain(undo_id), desk))

    def public(self) -> dict[str, Any]:
        """Everything that the room may know, and nothing else."""
        with self._engine.lock:
            self._engine.catch_up()
            return dict(clone(self._engine.public()))

    def team_view(self, team: str) -> dict[str, Any]:
        """`public()`, and what the team of that id alone may know."""
        with self._engine.lock:
            self._engine.catch_up()
            state: Any = self._engine.state
            game = registry.of(state)
            key = find(playing(state), str(team)[:200], "team") if game.private else team
            return dict(clone(game.team_view(state, key)))

    def entries(self) -> list[Entry]:
        """The whole log, with undone entries and the rows that undid them. It holds secrets."""
        with self._engine.lock:
            self._engine.catch_up()
            return [detached(entry) for entry in self._engine.entries]

    def log(self) -> "pd.DataFrame":
        """One row per entry that stands. It holds secrets."""
        from megakit.parts.debrief import rows  # forms do without it

        return rows.frame(rows.log, record_of(self))

    def __repr__(self) -> str:
        return f"<megakit session {str(self.path)!r}, turn {self.public()['turn']}>"

    def _repr_html_(self) -> str:
        """The public view, since notebooks keep their outputs and get passed around."""
        from megakit.pages import board

        return board.as_html(self.public(), Translator(system_language()))


def _plain(entry_id: int) -> int:
    with suppress(TypeError):
        return operator.index(entry_id)  # ids from a DataFrame are numpy integers
    return entry_id


def create(path: PathLike, scenario: PathLike, **options: Any) -> Session:
    """Start a game from a built-in scenario's name or a TOML file. Never overwrites a file.

    `options` are the game's own, such as `roster` or `characters`.
    """
    write_first(path, registry.scenario(scenario), options)
    return load(path)


def write_first(path: PathLike, tables: dict[str, Any], options: dict[str, Any]) -> None:
    state = registry.first_state(tables, options)
    write_new(path, [first_row(registry.of(state), state, time.time())])


def load(path: PathLike) -> Session:
    """Open a game file. One that cannot be opened is left untouched."""
    return Session(open_engine(path))


def open_engine(path: PathLike, patience: float = PATIENCE) -> Engine:
    return Engine(Log(path, patience), registry.find)


def engine_of(session: Session) -> Engine:
    require(isinstance(session, Session), "debrief.error.not_a_session")
    return session._engine


def record_of(session: Session) -> Record[Any]:
    """The whole log as it stands, for the debrief."""
    with (engine := engine_of(session)).lock:
        engine.catch_up()
        return Record(engine.rules, engine.rows)
