"""Telling a team how its own action came out."""

from typing import Any

from megakit.core.text import Message, msg
from ..view import Words
from .state import Addressed, HouseBooks, HouseState


def inform(books: HouseBooks, team: str, key: str, /, **values: Any) -> None:
    """For that team's page alone. It must quote no running total, or Undo would tie entries."""
    books.append("results", Addressed(team=team, turn=books.state["turn"], text=msg(key, **values)))


def name_for_others(state: HouseState, team: str) -> Words:
    found = state["teams"][team]
    return msg("house.someone") if found["hidden"] else found["name"]


def tell_of_gift(books: HouseBooks, giver: str, to: str, what: Message) -> None:
    inform(books, to, "house.own.given", team=name_for_others(books.state, giver), what=what)


def tell_both(books: HouseBooks, team: str, key: str, /, **values: Any) -> None:
    """A line of Control's receipt that the team may read too."""
    books.tell(key, **values)
    inform(books, team, key, **values)
