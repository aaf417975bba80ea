"""A game's printed sheets, and the plain ones that list its state and its public view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from megakit.core.books import S
from megakit.core.text import Translator
from megakit.parts.board import facts, own_keys
from megakit.ui.nodes import Child, h, table


def plain_sheet(values: Mapping[str, Any], t: Translator) -> Child:
    return h("section", table([], facts(own_keys(values), t)))


class TeamSheet(NamedTuple):
    """A sheet for one team. Printed from a running hall, it gets the code of that team's page."""

    heading: str
    body: Child
    team: str


Sheets = Sequence[tuple[str, Child] | TeamSheet]
"""Each with its heading. One without a heading has the whole page."""


class Preview(NamedTuple):
    """What a game was set up with: a table of texts, and anything about it worth a second look."""

    headings: list[str]
    rows: list[list[str]]
    notes: list[str]
    facts: Sequence[tuple[str, str]] = ()
    """Labelled lines, for what does not fit the table."""


@dataclass(frozen=True, kw_only=True)
class Paper(Generic[S]):
    """What is printed, so that a game can go on without the laptop."""

    control_sheet: Callable[[S, Translator], Child] = plain_sheet
    """The whole state, secrets included."""
    team_sheets: Callable[[S, Translator], Sheets] | None = None
    """A name and a sheet for each team or player. Without it, one sheet of the public view."""
    preview: Callable[[S, Mapping[str, Any], Mapping[str, Any], Translator], Preview] | None = None
    """From the first state, its tables and its options. Without it, the board's summary."""
    handouts: Mapping[str, Callable[[S, Translator], Sheets]] = field(default_factory=dict)
    """More to print, each named by the text `paper.<name>`."""
    offers: Callable[[S, str], bool] = lambda state, name: True
    """Whether Control's form has a button for that handout."""
