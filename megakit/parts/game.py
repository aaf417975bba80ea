"""All that a game supplies.

A part is given as a function, so that a large one can be imported when it is first needed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from megakit.core.books import S, V, require
from megakit.core.rules import Rules
from megakit.parts.board import Board
from megakit.parts.bots import Bots
from megakit.parts.debrief.part import Debrief
from megakit.parts.forms import Forms
from megakit.parts.paper import Paper
from megakit.reading.workbook import Worksheet


@dataclass(frozen=True, kw_only=True)
class Game(Rules[S, V]):
    """A game: its rules, and its parts. Only `name`, `folder`, `actions` and `set_up` are needed.

    `S` is the type of its state, and `V` that of its public view.
    """

    private: Callable[[S, str], Mapping[str, Any]] | None = None
    """From the state and a team's id to what it alone may know. It needs the house rules."""
    board: Callable[[], Board[V]] = Board
    forms: Callable[[], Forms[S]] = Forms
    paper: Callable[[], Paper[S]] = Paper
    debrief: Callable[[], Debrief[S, V]] = Debrief
    bots: Callable[[], Bots[S]] = Bots
    workbook: Callable[[], Sequence[Worksheet]] = tuple
    """The sheets of its scenario as a workbook. Without any, a scenario is only TOML."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("board", "forms", "paper", "debrief", "bots", "workbook"):
            require(callable(getattr(self, name)), "error.part_not_a_function", part=name)

    def team_view(self, state: S, team: str) -> dict[str, Any]:
        """The public view, and what that team alone may know."""
        private = require(self.private, "error.no_team_pages")
        return {**self.view(state), **private(state, team)}
