"""Standing modifiers. Their card is on the teams' form."""

from collections.abc import Sequence
from typing import Any

from megakit.core.text import Translator
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, h
from ..concept import Concept
from ..forms import memory
from ..forms.common import HouseForm
from ..rules import modifiers
from ..rules.state import (
    HouseBooks,
    HouseState,
)
from ..rules.tables import HouseTables


class Modifiers(Concept[HouseState]):
    has_tab = False
    actions = (modifiers.AddModifier, modifiers.RemoveModifier)
    fills = {"add_modifier": memory.add_modifier}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return {"modifiers": {}}

    def close_turn(self, books: HouseBooks) -> None:
        modifiers.expire(books)

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        return {"modifier": [(k, line["label"]) for k, line in form.state["modifiers"].items()]}

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        said = (modifiers.described(state, line) for line in state["modifiers"].values())
        return {"house.modifiers": [h("p", t.say(line)) for line in said]}
