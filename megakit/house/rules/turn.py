"""Ending a turn, and the game."""

from typing import Any, NamedTuple

from megakit.core.actions import BaseAdjust, BaseEndTurn, BaseTakeBack, Dial, Fact
from megakit.core.books import require
from megakit.core.text import Message
from . import crises, modifiers, timetable, timing, tracks
from .state import HouseAction, HouseBooks, HouseState


class Chore(NamedTuple):
    """Something still to do this turn, and the form for it."""

    form: str
    text: Message


def pass_turn(books: HouseBooks) -> None:
    """Once the game's own accounts are closed. The last turn ends the game."""
    if books.state["turn"] >= timetable.of(books.state)["turns"]:
        finish(books)
        return
    tracks.remember(books)
    modifiers.expire(books)
    books.add("turn", 1, "end_turn")
    tracks.add_each_turn(books)
    timing.restart_for_next_turn(books)


def finish(books: HouseBooks) -> None:
    timing.stop(books)
    books.set("over", True)
    books.tell("rule.game_over")


class EndTurn(BaseEndTurn[Any]):
    """End the open turn. Each track then gains its `each_turn`."""

    def close_turn(self, books: HouseBooks) -> None:
        pass_turn(books)


class EndGame(HouseAction):
    """End the day early."""

    code = "end_game"

    def decide(self, books: HouseBooks) -> None:
        require(not books.state["over"], "error.game_ended")
        finish(books)


class Adjust(BaseAdjust[Any]):
    """Correct the track at `path` in the state, with a reason."""

    @staticmethod
    def dials(state: HouseState) -> dict[str, Dial]:
        return tracks.dials(state)


class TakeBack(BaseTakeBack[Any]):
    """Open again a crisis that was resolved by mistake. `fact` is `crises.` and its id."""

    @staticmethod
    def facts(state: HouseState) -> dict[str, Fact]:
        return crises.facts(state)
