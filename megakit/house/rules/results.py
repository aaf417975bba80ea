"""Telling a team how its own action came out."""

from typing import Any

from megakit.core.text import msg
from .state import Addressed, HouseBooks


def inform(books: HouseBooks, team: str, key: str, /, **values: Any) -> None:
    """For that team's page alone. It must quote no running total, or Undo would tie entries."""
    books.append("results", Addressed(team=team, turn=books.state["turn"], text=msg(key, **values)))


def tell_both(books: HouseBooks, team: str, key: str, /, **values: Any) -> None:
    """A line of Control's receipt that the team may read too."""
    books.tell(key, **values)
    inform(books, team, key, **values)
