"""One sheet's cells as text, with what the text alone does not show."""

import datetime
from dataclasses import dataclass, field
from typing import Any

from megakit.core import limits

Place = tuple[int, int]
"""A row and a column, from 0."""

UNTICKED = ("false", "falso", "☐")
UNSAVED = "="
"""Stands in a cell whose formula has no stored value."""


@dataclass
class Grid:
    rows: list[list[str]]
    sheet: str = ""
    was_open: bool = False
    is_hidden: bool = False
    too_long: bool = False
    too_wide: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    spread: set[Place] = field(default_factory=set)
    """The cells that repeat a merged cell to their left."""
    errors: set[Place] = field(default_factory=set)
    unsaved: set[Place] = field(default_factory=set)
    formulas: dict[Place, str] = field(default_factory=dict)
    """Of those, as they are written."""
    runaway: Place | None = None
    """A cell that opens a quote, and takes in the rows after it."""
    _room_for_merges = limits.TABLE_ROWS * limits.TABLE_COLUMNS  # real ones never overlap

    def holds(self, place: Place, text: str) -> bool:
        """Whether a filled cell is within the limits. If not, that is noted."""
        past_end, past_side = place[0] >= limits.TABLE_ROWS, place[1] >= limits.TABLE_COLUMNS
        if text.strip() and text.casefold() not in UNTICKED:
            self.too_long |= past_end
            self.too_wide |= past_side
        return not (past_end or past_side)

    def put(self, place: Place, text: str) -> None:
        if text and self.holds(place, text):
            self.rows += [[] for _ in range(len(self.rows), place[0] + 1)]
            row = self.rows[place[0]]
            row += [""] * (place[1] + 1 - len(row))
            row[place[1]] = text

    def at(self, place: Place) -> str:
        down, across = place
        return "".join(self.rows[down][across : across + 1]) if down < len(self.rows) else ""

    def merge(self, first: Place, last: Place) -> None:
        """A merged cell's value stands in each of its places."""
        text, marks = self.at(first), [m for m in (self.errors, self.unsaved) if first in m]
        downs = range(first[0], min(last[0] + 1, limits.TABLE_ROWS))
        acrosses = range(first[1], min(last[1] + 1, limits.TABLE_COLUMNS))
        self._room_for_merges -= len(downs) * len(acrosses)
        if not text or self._room_for_merges < 0:
            return
        for place in ((down, across) for down in downs for across in acrosses):
            self.put(place, text)
            for marked in [*marks, self.spread] if place[1] > first[1] else marks:
                marked.add(place)


def as_text(value: Any) -> str:
    """A time of day and a length of time both read as a clock shows them."""
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    if isinstance(value, float):  # without the noise that a formula leaves in the last digits
        return f"{value:.15g}"
    return "" if value is None else str(value)


def column_name(across: int) -> str:
    before, letter = divmod(across, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)
