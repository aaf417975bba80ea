"""A game in progress: the object that scripts, notebooks and forms hold."""

import operator
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from megakit import games
from megakit.core import scenario as scenarios
from megakit.core.events import Entry, clone
from megakit.core.files import PathLike
from megakit.core.game import ActionLike
from megakit.core.keeper import Keeper, first_entry
from megakit.core.log import Log, write_new
from megakit.core.text import Translator, system_language

if TYPE_CHECKING:
    import pandas as pd


class Session:
    """An open game file. Get one from `megakit.create` or `megakit.load`.

    Any number of sessions, in any number of processes, can share one file.
    """

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper

    @property
    def path(self) -> Path | None:
        """The game file, or None for a rehearsal that was played in memory."""
        return self._keeper.log.path

    def submit(self, action: ActionLike, *, desk: str = "", submission: str = "") -> Entry:
        """Enter an action. When this returns, the entry is on disk.

        Sending the same `submission` id again returns the first entry and changes nothing.
        """
        return _detached(self._keeper.submit(action, desk, submission))

    def undo(self, entry_id: int, *, also: Iterable[int] = (), desk: str = "") -> Entry:
        """Void an entry of the open turn, or an `end_turn` with nothing after it.

        If later entries rest on it, `DependentEntriesError` names them. Pass them in `also`.
        """
        with suppress(TypeError):
            entry_id = operator.index(entry_id)  # ids from a DataFrame are numpy integers
        resting = list(also) if isinstance(also, Iterable) else [also]
        return _detached(self._keeper.undo(entry_id, resting, desk))

    def public(self) -> dict[str, Any]:
        """Everything that the room may know, and nothing else."""
        with self._keeper.lock:
            self._keeper.catch_up()
            return dict(clone(self._keeper.game.public(self._keeper.state)))

    def entries(self) -> list[Entry]:
        """The whole log, with undone entries and the rows that undid them. It holds secrets."""
        with self._keeper.lock:
            self._keeper.catch_up()
            return [_detached(entry) for entry in self._keeper.entries]

    def log(self) -> "pd.DataFrame":
        """One row per entry that stands. It holds secrets."""
        from megakit.analysis import log  # pandas would add half a second to every form

        return log(self)

    def __repr__(self) -> str:
        return f"<megakit session {str(self.path)!r}, turn {self.public()['turn']}>"

    def _repr_html_(self) -> str:
        """The public view, since notebooks keep their outputs and get passed around."""
        from megakit import board

        return board.as_html(self.public(), Translator(system_language()))


def create(path: PathLike, scenario: PathLike, **options: Any) -> Session:
    """Start a game from a built-in scenario's name or a TOML file. Never overwrites a file.

    Watch the Skies takes `roster`, a table of teams. Galactica takes `characters` and more.
    """
    state = games.first_state(scenarios.read(scenario), options)
    write_new(path, [first_entry(state, time.time())])
    return load(path)


def load(path: PathLike) -> Session:
    """Open a game file. One that cannot be opened is left untouched."""
    return Session(open_keeper(path))


def open_keeper(path: PathLike) -> Keeper:
    return Keeper(Log(path), games.find)


def _detached(entry: Entry) -> Entry:
    """A copy that the caller may change without harming the session."""
    events = [event._replace(value=clone(event.value)) for event in entry.events]
    return entry._replace(fields=clone(entry.fields), dice=list(entry.dice), events=events)
