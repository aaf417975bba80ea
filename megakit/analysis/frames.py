"""The tables as typed DataFrames. All of them hold secrets, and leave undone entries out."""

from typing import TYPE_CHECKING, Any

from megakit import registry
from megakit.analysis.ledger import ledger as changes
from megakit.core.books import look_up
from megakit.parts.debrief import dealings, rows
from megakit.parts.debrief.record import Record
from megakit.session import Session, record_of

if TYPE_CHECKING:
    import pandas as pd


def tables_of(record: Record[Any]) -> dict[str, rows.Table]:
    shared: list[rows.Table] = [rows.log, changes, rows.rolls, rows.modifiers, rows.votes]
    shared += [dealings.news, dealings.requests, dealings.transfers, rows.phases]
    return {make.__name__: make for make in (*shared, *registry.of(record.state).debrief().tables)}


def table(session: Session, name: str) -> "pd.DataFrame":
    """Any table by its name, such as `rolls`. A wrong name gets the list."""
    record = record_of(session)
    return rows.frame(look_up(tables_of(record), name), record)


def log(session: Session) -> "pd.DataFrame":
    """One row per entry that stands."""
    return table(session, "log")


def ledger(session: Session) -> "pd.DataFrame":
    """One row per change, with its cause. The amounts of a path add up to its present value."""
    return table(session, "ledger")


def turns(session: Session) -> "pd.DataFrame":
    """The main numbers as each turn closed, from turn 0 (the start) to the present."""
    return table(session, "turns")


def rolls(session: Session) -> "pd.DataFrame":
    """One row per die, with the odds that it was rolled against."""
    return table(session, "rolls")


def votes(session: Session) -> "pd.DataFrame":
    """One row per member and closed vote. It is empty for a game without votes."""
    return table(session, "votes")
