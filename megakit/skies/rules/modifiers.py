"""Where the house rules meet the handbook's own rolls."""

from typing import ClassVar, cast

from megakit.core.fields import Country
from megakit.house.rules import modifiers, rolls
from megakit.house.rules.state import HouseBooks
from .state import ROLLS, StandingModifier, State, team


class AddModifier(modifiers.AddModifier):
    """Added to the die of every such roll, for one nation or team, or for all."""

    own_rolls: ClassVar[tuple[str, ...]] = ROLLS
    nation: Country | None = None

    def line(self, books: HouseBooks) -> StandingModifier:
        line, state = super().line(books), cast(State, books.state)
        if self.nation:
            team(state, self.nation)
        whose = self.nation or line["team"]
        return {**line, "team": whose, "nation": whose if whose in state["nations"] else None}


class AddRoll(rolls.AddRoll):
    """Invent a roll. It takes the keys of `[[rolls]]`."""

    own_rolls: ClassVar[tuple[str, ...]] = ROLLS
