"""Dice with results of the organiser's own."""

from collections.abc import Iterator
from typing import Any

from megakit.core.dice import hoped_for
from megakit.core.events import Entry, Event
from megakit.core.text import Translator
from megakit.core.upgrades import each_event
from megakit.reading.workbook import Worksheet
from megakit.ui.form import Draw
from megakit.ui.inputs import Options
from .. import paper
from ..concept import Concept
from ..forms import inventing
from ..forms.common import HouseForm
from ..forms.rolls import draw
from ..forms.teams import alone
from ..rules import modifiers, rolls
from ..rules.naming import at
from ..rules.state import (
    HouseState,
    RollRule,
)
from ..rules.tables import HouseTables, handful


def _good_is_within_reach(entry: Entry, event: Event) -> list[Event]:
    if event.op == "roll" and entry.action == "house_roll":
        event.value["good"] = hoped_for(event.value["good"][0], list(event.value["odds"]))
    return []


class Rolls(Concept[HouseState]):
    heading = "house.rolls"
    actions = (rolls.AddRoll, rolls.EditRoll, rolls.RemoveRoll, rolls.HouseRoll)
    worksheets = (
        Worksheet(
            "rolls",
            "rolls",
            "list",
            {"id": "text", "name": "names", "dice": "text", "success": "number"},
        ),
        Worksheet(
            "results",
            "rolls.*.results",
            "list",
            {"roll": "text", "id": "text", "from": "number", "name": "names", "changes": "amounts"},
        ),
        Worksheet(
            "modifiers",
            "rolls.*.modifiers",
            "list",
            {"roll": "text", "id": "text", "name": "names", "amount": "number"},
        ),
    )
    upgrades = {2: each_event(_good_is_within_reach)}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        state = state | {"rolls": {}}
        for number, written in enumerate(tables.rolls, 1):
            with at("rolls", number):
                key, rule = rolls.built(state, written, state["rolls"])
                rolls.require_new(state, key, written, self.house.own_rolls)
            state["rolls"][key] = rule
        return {"rolls": state["rolls"]}

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"rolls": draw}

    def in_use(self, state: HouseState) -> bool:
        return bool(state["rolls"])

    def cards(self) -> dict[str, Draw[HouseState]]:
        adding = alone("add_roll", inventing.add_roll)
        return {"add_roll": adding, "house_roll": draw, "edit_roll": draw}

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        keys = [*(self.house.own_rolls if code == "add_modifier" else ()), *form.state["rolls"]]
        return {"roll": [(key, form.t.say(modifiers.roll_name(form.state, key))) for key in keys]}

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        def line(rule: RollRule) -> str:
            results = [
                f"{span}: {t.say(result['name'])}"
                + (f" ({t.say(rolls.effects(state, result))})" if result["changes"] else "")
                for span, result in zip(paper.spans(rule), rule["results"], strict=True)
            ]
            bonuses = [
                f"{t.say(bonus['name'])} {bonus['amount']:+d}" for bonus in rule["modifiers"]
            ]
            return "; ".join([t.say(rolls.dice_name(rule)), *results, *bonuses])

        return [(t.say(rule["name"]), line(rule)) for rule in state["rolls"].values()]

    def oddities(self, state: HouseState, t: Translator) -> Iterator[str]:
        for rule in state["rolls"].values():
            dice, sides, plus = handful(rule["dice"])
            most = dice * (1 if rule["success"] else sides) + plus
            most += sum(max(0, bonus["amount"]) for bonus in rule["modifiers"])
            for result in rule["results"][1:]:
                if (result["from"] or 0) > most:
                    yield t(
                        "house.out_of_reach", roll=rule["name"], result=result["name"], most=most
                    )
