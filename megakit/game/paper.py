"""A game's printed sheets, and the plain ones that list its state and its public view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from megakit.core.books import S
from megakit.core.text import Translator
from megakit.game.board import facts, own_keys
from megakit.ui.nodes import Child, h, table


def plain_sheet(values: Mapping[str, Any], t: Translator) -> Child:
    return h("section", table([], facts(own_keys(values), t)))


class Preview(NamedTuple):
    """What a game was set up with: a table of texts, and anything about it worth a second look."""

    headings: list[str]
    rows: list[list[str]]
    notes: list[str]


@dataclass(frozen=True, kw_only=True)
class Paper(Generic[S]):
    """What is printed, so that a game can go on without the laptop."""

    control_sheet: Callable[[S, Translator], Child] = plain_sheet
    """The whole state, secrets included."""
    team_sheets: Callable[[S, Translator], list[tuple[str, Child]]] | None = None
    """A name and a sheet for each team or player. Without it, one sheet of the public view."""
    preview: Callable[[S, Mapping[str, Any], Translator], Preview] | None = None
    """From the first state and the options of `set_up`. Without it, the board's summary."""
