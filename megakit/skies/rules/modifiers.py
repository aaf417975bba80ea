"""Standing modifiers: how Control records that a technology or an event has changed a rule."""

from typing import Literal

from megakit.core.books import look_up
from megakit.core.dice import Modifier
from megakit.core.fields import Amount, Country, Id, Name
from .state import SkiesAction, SkiesBooks, StandingModifier, State, team


def standing(state: State, roll: str, nation: str) -> list[Modifier]:
    return [
        Modifier(key, line["amount"], (line["entry"],), line["label"])
        for key, line in state["modifiers"].items()
        if line["roll"] == roll and line["nation"] in (None, nation)
    ]


class AddModifier(SkiesAction):
    """Added to the die of every such roll, for one nation or for all."""

    code = "add_modifier"
    label: Name
    roll: Literal["opinion", "diplomacy", "research", "upgrade", "grey_market"]
    amount: Amount
    nation: Country | None = None

    def decide(self, books: SkiesBooks) -> None:
        if self.nation:
            team(books.state, self.nation)
        line = StandingModifier(
            roll=self.roll,
            nation=self.nation,
            amount=self.amount,
            label=self.label,
            entry=books.entry_id,
        )
        books.set(f"modifiers.{books.new_id('standing')}", line)
        books.tell("skies.told.modifier", label=self.label, roll=self.roll, amount=self.amount)


class RemoveModifier(SkiesAction):
    """End a standing modifier."""

    code = "remove_modifier"
    modifier: Id

    def decide(self, books: SkiesBooks) -> None:
        books.tell("told.text", text=look_up(books.state["modifiers"], self.modifier)["label"])
        books.remove(f"modifiers.{self.modifier}")
