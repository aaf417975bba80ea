"""Dice with results of the organiser's own."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from megakit.core.dice import hoped_for
from megakit.core.events import Entry, Event
from megakit.core.text import Translator, msg
from megakit.core.upgrades import all_of, each_event, new_fields
from megakit.house.rules import listing
from megakit.reading.workbook import Worksheet
from megakit.ui.form import Draw
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child
from .. import paper
from ..concept import Concept
from ..forms import inventing
from ..forms.common import HouseForm
from ..forms.rolls import draw
from ..forms.teams import alone
from ..rules import effects, groups, meanings, modifiers, rolls
from ..rules.formulas import parse_dice
from ..rules.state import (
    Amounts,
    Bonus,
    HouseBooks,
    HouseState,
    RollRule,
)
from ..rules.tables import HouseTables
from ..rules.throwing import HouseRoll
from ..rules.turn import Chore


def _good_is_within_reach(entry: Entry, event: Event) -> list[Event]:
    if event.op == "roll" and entry.action == "house_roll":
        event.value["good"] = hoped_for(event.value["good"][0], list(event.value["odds"]))
    return []


class Rolls(Concept[HouseState]):
    heading = "house.rolls"
    actions = (rolls.AddRoll, rolls.EditRoll, rolls.RemoveRoll, HouseRoll)
    worksheets = (
        Worksheet(
            "rolls",
            "rolls",
            "list",
            {
                "id": "text",
                "name": "names",
                "dice": "formula",
                "success": "number",
                "for": "words",
                "due": "flag",
            },
        ),
        Worksheet(
            "results",
            "rolls.*.results",
            "list",
            {"roll": "text", "id": "text", "from": "number", "name": "names", "changes": "formula"},
        ),
        Worksheet(
            "modifiers",
            "rolls.*.modifiers",
            "list",
            {
                "roll": "text",
                "id": "text",
                "name": "names",
                "amount": "formula",
                "always": "flag",
                "choice": "text",
                "cost": "formula",
            },
        ),
    )
    upgrades = {
        2: all_of(
            each_event(_good_is_within_reach),
            new_fields("rolls.*", {"for": None, "due": False, "made": {}}),
            new_fields("rolls.*.modifiers.*", {"always": False, "choice": None, "cost": {}}),
        )
    }

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        new = partial(rolls.new, taken=self.house.own_rolls)
        return listing.filled(state, "rolls", tables.rolls, new)

    def open_turn(self, books: HouseBooks) -> None:
        for key in [key for key, rule in books.state["rolls"].items() if rule["made"]]:
            books.set(f"rolls.{key}.made", {}, "end_turn")

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"rolls": draw}

    def inventing(self, form: HouseForm) -> Child:
        return inventing.new_roll(form)

    def chores(self, state: HouseState) -> Iterator[Chore]:
        for rule in state["rolls"].values():
            if teams := groups.said(state, rolls.still_due(state, rule)):
                yield Chore("rolls", msg("house.form.roll_due", roll=rule["name"], teams=teams))

    def in_use(self, state: HouseState) -> bool:
        return bool(state["rolls"])

    def cards(self) -> dict[str, Draw[HouseState]]:
        adding = alone("add_roll", inventing.add_roll)
        return {"add_roll": adding, "house_roll": draw, "edit_roll": draw}

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        keys = [*(self.house.own_rolls if code == "add_modifier" else ()), *form.state["rolls"]]
        return {"roll": [(key, form.t.say(modifiers.roll_name(form.state, key))) for key in keys]}

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        def with_amounts(text: str, amounts: Amounts, sign: int = 1) -> str:
            return (
                f"{text} ({t.say(effects.as_written(state, amounts, sign))})" if amounts else text
            )

        def bonus(found: Bonus) -> str:
            amount = found["amount"]
            said = (
                f"{amount:+d}" if isinstance(amount, int) else t.say(meanings.worded(state, amount))
            )
            when = t("house.always") if found["always"] else found["choice"]
            name = f"{when}: {t.say(found['name'])}" if when else t.say(found["name"])
            return with_amounts(f"{name} {said}", found["cost"], -1)

        def line(rule: RollRule) -> str:
            facts = [t.say(rolls.dice_name(state, rule)), *[t("house.is_due")] * rule["due"]]
            facts += (
                [t("house.only_for", teams=groups.said(state, rule["for"]))] if rule["for"] else []
            )
            for span, result in zip(paper.spans(rule), rule["results"], strict=True):
                facts.append(with_amounts(f"{span}: {t.say(result['name'])}", result["changes"]))
            return "; ".join([*facts, *map(bonus, rule["modifiers"])])

        return [(t.say(rule["name"]), line(rule)) for rule in state["rolls"].values()]

    def oddities(self, state: HouseState, t: Translator) -> Iterator[str]:
        for rule in state["rolls"].values():
            if any(term.as_digits for term in parse_dice(rule["dice"])):
                yield t("house.d66", roll=rule["name"])
            most = rolls.highest(rule)
            for result in rule["results"][1:] if most is not None else ():
                if (result["from"] or 0) > (most or 0):
                    yield t(
                        "house.out_of_reach", roll=rule["name"], result=result["name"], most=most
                    )
