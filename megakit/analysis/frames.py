"""The tables as typed DataFrames. All of them hold secrets, and leave undone entries out."""

from datetime import datetime
from typing import TYPE_CHECKING

from megakit.analysis import rows
from megakit.analysis.record import Record
from megakit.core.books import look_up
from megakit.session import Session

if TYPE_CHECKING:
    import pandas as pd

_DTYPES: dict[object, str] = {
    int: "int64",
    int | None: "Int64",
    float: "float64",
    bool: "bool",
    str: "string",
    str | None: "string",
    datetime: "datetime64[us, UTC]",
}


def table(session: Session, name: str) -> "pd.DataFrame":
    """Any table by its name, such as `tokens` or `checks`. A wrong name gets the list."""
    import pandas as pd  # reports, replays and rehearsals do without it

    record = Record.of(session)
    make = look_up(rows.tables_of(record), name)
    found = make(record)
    return pd.DataFrame(
        {
            column: pd.Series([getattr(row, column) for row in found], dtype=_DTYPES.get(kind, "O"))
            for column, kind in rows.columns(make).items()
        }
    )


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
    """One row per member and closed Council vote. It is empty for Galactica."""
    return table(session, "votes")
