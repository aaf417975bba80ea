"""The Global Paranoia gauge.

A secret event does not move the public gauge at once, or the room could tell when it happened.
Its step waits in `unrest` until Control posts it, which the form does when a turn is ended.
"""

from typing import Annotated, Literal

from pydantic import Field

from megakit.core import limits
from megakit.core.books import look_up, require
from megakit.core.fields import Amount, Count, Id, OptionalText, Positive
from .settings import ParanoiaTable
from .state import SkiesAction, SkiesBooks, State

SecretCause = Literal["abduction", "terror_raid", "infiltration", "fallen_government"]


def in_panic(state: State) -> bool:
    return state["paranoia"] >= steps(state)["panic"]


def steps(state: State) -> ParanoiaTable:
    return state["scenario"]["paranoia"]


def move(books: SkiesBooks, amount: int, why: str) -> None:
    calm_before = not in_panic(books.state)
    moved = books.add_within("paranoia", amount, why, 0, steps(books.state)["panic"])
    if amount:
        books.tell("skies.told.paranoia", amount=moved, why=why, value=books.state["paranoia"])
    if calm_before and in_panic(books.state):
        books.tell("skies.told.panic")


def stir(books: SkiesBooks, cause: SecretCause) -> None:
    books.add(f"now.unrest.{cause}", steps(books.state)[cause], cause)


def calm(books: SkiesBooks, cause: SecretCause) -> None:
    """Take back a step, as far as it is still waiting."""
    due, step = books.state["now"]["unrest"].get(cause, 0), steps(books.state)[cause]
    if due > step:
        books.add(f"now.unrest.{cause}", -step, cause)
    elif due:
        books.remove(f"now.unrest.{cause}", cause)


def post(books: SkiesBooks, amounts: dict[str, int]) -> None:
    for cause, due in list(books.state["now"]["unrest"].items()):
        move(books, amounts.get(cause, due), cause)
        books.remove(f"now.unrest.{cause}")


class ChangeParanoia(SkiesAction):
    """Move the public gauge at once. The reason stays secret."""

    code = "change_paranoia"
    amount: Amount
    reason: OptionalText = ""

    def decide(self, books: SkiesBooks) -> None:
        move(books, self.amount, "control")
        if self.reason:
            books.tell("told.text", text=self.reason)


class PostParanoia(SkiesAction):
    """Put what is due on the gauge. `amounts` replaces the suggested total of a cause."""

    code = "post_paranoia"
    amounts: Annotated[dict[Id, Count], Field(max_length=limits.LIST_LENGTH)] = Field(
        default_factory=dict
    )

    def decide(self, books: SkiesBooks) -> None:
        require(books.state["now"]["unrest"], "skies.error.no_unrest")
        for cause in self.amounts:
            look_up(books.state["now"]["unrest"], cause)
        post(books, self.amounts)


class ChangePanicLimit(SkiesAction):
    """Move the top of the gauge, where Global Panic begins."""

    code = "change_panic_limit"
    panic: Positive

    def decide(self, books: SkiesBooks) -> None:
        level, calm_before = books.state["paranoia"], not in_panic(books.state)
        require(self.panic >= level, "skies.error.panic_limit", value=level)
        books.set("scenario.paranoia.panic", self.panic, "control")
        books.tell("skies.told.panic_limit", limit=self.panic)
        if calm_before and in_panic(books.state):
            books.tell("skies.told.panic")
