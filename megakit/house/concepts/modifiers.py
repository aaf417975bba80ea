"""Standing modifiers. Their card is on the teams' form."""

from collections.abc import Sequence
from typing import Any

from megakit.core.text import Translator
from megakit.ui.form import Card, item, section
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from ..concept import Concept
from ..forms.common import MOST_BUTTONS, HouseForm
from ..rules import modifiers
from ..rules.state import HouseBooks, HouseState
from ..rules.tables import HouseTables


def standing_modifiers(form: HouseForm, hint: str) -> Node | None:
    t, state = form.t, form.state
    if not form.host.choices(form, "add_modifier")["roll"]:
        return None
    listed = [
        item(
            t.say(modifiers.described(state, line)),
            form.enter(t("house.form.remove"), "remove_modifier", modifier=key),
        )
        for key, line in state["modifiers"].items()
    ]
    return section(
        t("house.modifiers"), h("p.hint", hint), listed, form.folded("add_modifier", add_modifier)
    )


def add_modifier(card: Card) -> None:
    t, known = card.t, card.form.host.choices(card.form, card.code)
    card.text("label")
    card.choice("roll", known["roll"], most=MOST_BUTTONS)
    card.stepper("amount", 0, -100)
    card.optional("team", t("house.form.every_team"), known["team"])
    if card.stepper("turns", 0, label=t("house.form.lasts")) == 0 and card.values["turns"] == 0:
        card.values["turns"] = None
    card.finish()


class Modifiers(Concept[HouseState]):
    has_tab = False
    actions = (modifiers.AddModifier, modifiers.RemoveModifier)
    fills = {"add_modifier": add_modifier}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return {"modifiers": {}}

    def close_turn(self, books: HouseBooks) -> None:
        modifiers.expire(books)

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        return {"modifier": [(k, line["label"]) for k, line in form.state["modifiers"].items()]}

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        said = (modifiers.described(state, line) for line in state["modifiers"].values())
        return {"house.modifiers": [h("p", t.say(line)) for line in said]}
