"""Ending a turn, and the game."""

from typing import Generic, NamedTuple

from megakit.core.actions import BaseAdjust, BaseEndTurn, BaseTakeBack, Dial, Fact
from megakit.core.books import require
from megakit.core.text import Message
from . import timing
from .state import H, HouseAction, HouseBooks, Housed, HouseState


class Chore(NamedTuple):
    """Something still to do this turn, and the form for it."""

    form: str
    text: Message


def finish(books: HouseBooks) -> None:
    timing.stop(books)
    books.set("over", True)
    books.tell("rule.game_over")


class EndTurn(Housed, BaseEndTurn[HouseState]):
    """End the open turn. Each track then gains its `each_turn`."""

    def close_turn(self, books: HouseBooks) -> None:
        self.house.pass_turn(books)


class EndGame(HouseAction):
    """End the day early."""

    code = "end_game"

    def decide(self, books: HouseBooks) -> None:
        require(not books.state["over"], "error.game_ended")
        finish(books)


class Adjust(Housed, BaseAdjust[H], Generic[H]):
    """Correct the number at `path` in the state, with a reason."""

    @classmethod
    def dials(cls, state: H) -> dict[str, Dial]:
        return cls.house.dials(state)


class TakeBack(Housed, BaseTakeBack[HouseState]):
    """Take back what is no number. `fact` is its path in the state, such as `crises.crisis-1`."""

    @classmethod
    def facts(cls, state: HouseState) -> dict[str, Fact]:
        return cls.house.facts(state)
