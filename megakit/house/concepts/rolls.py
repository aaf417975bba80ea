"""Dice with results of the organiser's own."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from megakit.core import limits
from megakit.core.dice import hoped_for
from megakit.core.errors import MegakitError
from megakit.core.events import Entry, Event
from megakit.core.text import Translator, msg
from megakit.core.upgrades import all_of, each_event, new_fields
from megakit.reading.workbook import sheet_of
from megakit.ui.form import Card, notice
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..forms.answering import Answer
from ..forms.common import (
    MOST_BUTTONS,
    HouseForm,
    amounts,
    by_language,
    changeable,
    formula,
    growing,
    lowest_first,
    named,
    picker,
    side_by_side,
    some_teams,
    words,
)
from ..forms.throwing import add_roll, results
from ..rules import effects, groups, listing, meanings, modifiers, requests, rolls
from ..rules.formulas import parse_dice
from ..rules.meanings import TEAM
from ..rules.state import Amounts, Bonus, HouseState, RollRule, holders, playing
from ..rules.tables import BonusTable, HouseTables, ResultTable, RollTable
from ..rules.throwing import HouseRoll
from ..rules.turn import Chore
from .listed import Listed

MOST_DUE = 20
"""On screen at once."""


def _good_is_within_reach(entry: Entry, event: Event) -> list[Event]:
    if event.op == "roll" and entry.action == "house_roll":
        event.value["good"] = hoped_for(event.value["good"][0], list(event.value["odds"]))
    return []


class Rolls(Listed):
    what = "roll"
    on_its_tab = ("house_roll", "edit_roll")
    heading = "house.rolls"
    actions = (rolls.AddRoll, rolls.EditRoll, rolls.RemoveRoll, HouseRoll)
    worksheets = (
        sheet_of(RollTable, "rolls"),
        sheet_of(ResultTable, "rolls.*.results", first="roll"),
        sheet_of(BonusTable, "rolls.*.modifiers", first="roll"),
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

    def chores(self, state: HouseState) -> Iterator[Chore]:
        for rule in state["rolls"].values():
            if teams := groups.said(state, rolls.still_due(state, rule)):
                yield Chore("rolls", msg("house.form.roll_due", roll=rule["name"], teams=teams))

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
            facts = [t.say(rolls.dice_name(state, rule))]
            if rule["due"]:
                facts.append(t("house.is_due"))
            if rule["for"]:
                facts.append(t("house.only_for", teams=groups.said(state, rule["for"])))
            for span, result in zip(paper.spans(rule), rule["results"], strict=True):
                facts.append(with_amounts(f"{span}: {t.say(result['name'])}", result["changes"]))
            return "; ".join([*facts, *map(bonus, rule["modifiers"])])

        return [(t.say(rule["name"]), line(rule)) for rule in state["rolls"].values()]

    def oddities(self, state: HouseState, t: Translator) -> Iterator[str]:
        yield from super().oddities(state, t)
        for rule in state["rolls"].values():
            if any(term.as_digits for term in parse_dice(rule["dice"])):
                yield t("house.d66", roll=rule["name"])
            most = rolls.highest(rule)
            for result in rule["results"][1:] if most is not None else ():
                if (result["from"] or 0) > (most or 0):
                    yield t(
                        "house.out_of_reach", roll=rule["name"], result=result["name"], most=most
                    )

    def draw(self, form: HouseForm) -> Child:
        key, tabs = picker(form, "roll", named(form, form.state["rolls"]))
        more = h(".stack", self.changing(form, key))
        if form.state["rolls"][key]["due"]:
            again = form.fold(
                "roll again", form.t("house.form.any_team"), partial(_card, form, key)
            )
            return [tabs, _due(form, key), h(".columns.two", again, more)]
        return [tabs, h(".columns.two", _card(form, key), more)]

    def fields(self, card: Card, before: Any) -> None:
        t, bonuses = card.t, before.get("modifiers", [])
        with side_by_side(card) as pair:
            dice = card.values["dice"] = formula(pair, "dice", before.get("dice", "1d6"))
            pool = str(before.get("success") or "")
            card.values["success"] = pair.text("success", pool, keys="numeric").strip()
        some_teams(card, "for", before.get("for"), holders(card.form.state))
        card.toggle("due", before.get("due", False))
        usual = [{"name": by_language(msg(f"outcome.{key}"))} for key in ("failure", "success")]
        half_way = _half_way(str(dice), card.values["success"])
        card.values["results"] = _results(card, before.get("results", usual), half_way)

        def modifier(n: str, was: dict[str, Any]) -> dict[str, Any] | None:
            with side_by_side(card) as pair:
                label = t("house.form.modifier_name")
                name = words(pair, f"modifier {n}", was.get("name"), label, rows=bonuses)
                amount = formula(pair, f"adds {n}", was.get("amount", 1), t("house.form.formula"))
            if not name and (was or amount in (1, "")):
                return None
            with side_by_side(card) as pair:
                always = pair.toggle(f"always {n}", was.get("always", False), t("field.always"))
                choice = pair.text(f"choice {n}", was.get("choice") or "", t("house.form.choice"))
            payable = changeable(card.form, whose=False, kinds=False)
            cost = amounts(card, f"cost {n}", payable, was.get("cost", {}))
            card.add(h("hr"))
            return was | {
                "name": name,
                "amount": amount,
                "always": always,
                "choice": choice,
                "cost": cost,
            }

        card.add(h("h3", t("card.change_modifiers")))
        card.values["modifiers"] = growing(card, "modifier", bonuses, limits.PARTS, modifier)


def _card(form: HouseForm, key: str) -> Node:
    t, state, card = form.t, form.state, form.card("house_roll", roll=key)
    rule = state["rolls"][key]
    if needs_one := TEAM in rolls.needs(state, rule):
        teams = {team: state["teams"][team] for team in groups.concerned(state, rule["for"])}
        card.choice("team", named(form, teams), most=MOST_BUTTONS)
    elif listed := named(form, playing(state)):
        card.optional("team", t("house.no_team"), listed, most=MOST_BUTTONS)
    card.about(team := card.values.get("team"))
    if team:
        card.toggle("inform_team", True)
    if needs_one and not team:
        card.add(results(form, rule, None), h("p.hint", t("card.fill_in_first")))
    else:
        add_roll(card, key, in_full=True)
    return card.node(f"{t.say(rule['name'])} · {t.say(rolls.dice_name(state, rule))}")


def _due(form: HouseForm, key: str) -> Child:
    """A card for each team that is still to roll, with the choices that it has sent, if any."""
    t, state, rule = form.t, form.state, form.state["rolls"][key]
    waiting, switch = rolls.still_due(state, rule), form.inputs("view")
    inform = switch.toggle("inform_team", True)
    sent = {
        found["team"]: answer
        for found in requests.waiting(state).values()
        if found["team"] in waiting and (answer := Answer(form, found)).roll == key
    }

    def own_card(team: str) -> Node:
        card = form.card("house_roll", roll=key, team=team)
        card.values["inform_team"] = inform
        add_roll(card, key)
        return card.node(t.say(state["teams"][team]["name"]))

    cards = [sent[team].drawn() if team in sent else own_card(team) for team in waiting[:MOST_DUE]]
    left = t("house.form.still_due", count=len(waiting)) if waiting else t("house.form.all_rolled")
    table = form.fold("results", t("field.results"), lambda: results(form, rule, None))
    return [
        notice(left, "warn" if waiting else "good"),
        h(".columns", cards),
        switch.node(css="bare"),
        table,
    ]


def _half_way(written: str, success: str) -> int:
    """Where a success begins, until Control says otherwise."""
    try:
        terms = parse_dice(written[:60])
    except MegakitError:
        return 1
    fixed = (
        term for term in terms if isinstance(term.number, int) and not (success and term.sides)
    )
    return 1 + sum(t.sign * int(t.number) * (t.sides + 1 if t.sides else 2) for t in fixed) // 2


def _results(card: Card, before: list[Any], half_way: int) -> list[Any]:
    def row(n: str, was: dict[str, Any]) -> dict[str, Any] | None:
        t, usual = card.t, was.get("from", half_way if was in before[1:] else None)
        card.add(h("hr"))
        with side_by_side(card) as pair:
            name = words(pair, f"result {n}", was.get("name"), t("house.form.result"), rows=before)
            shown, label = "" if usual is None else str(usual), t("house.form.from_total")
            least = pair.text(f"from {n}", shown, label).strip().replace("−", "-")
        if not (name or (least and not was)):
            return None
        changes = amounts(card, f"changes {n}", changeable(card.form), was.get("changes", {}))
        return was | {"name": name, "from": least, "changes": changes, "typed": least != shown}

    found = lowest_first(growing(card, "result", before, limits.PARTS, row))
    for n, result in enumerate(found):
        if not ((result.pop("typed") or n) and result["from"]):  # the first takes any lower total
            del result["from"]
    return found
