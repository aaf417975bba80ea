"""The dice of a house roll: its modifiers, its exact odds, and the faces as they fell."""

import re
from fractions import Fraction
from itertools import groupby
from typing import Any

from megakit.core import limits
from megakit.core.describe import modifier_name
from megakit.core.dice import read_roll
from megakit.ui.form import Card
from megakit.ui.nodes import Child, Node, h
from ..paper import spans
from ..rules import effects, own_moves, rolls
from ..rules.formulas import parse_dice
from ..rules.meanings import TARGET
from ..rules.reckoning import Scope
from ..rules.state import Bonus, RollRule, holders
from .common import HouseForm, named

MOST_FACE_BUTTONS = 36
"""Beyond this many, the dice are typed."""


def add_modifiers(card: Card, rule: RollRule, scope: Scope) -> None:
    """A box for each that Control may tick, and one row for each choice."""
    t, part, boxes = card.t, card.part(), card.part()

    def label(bonus: Bonus) -> str:
        aimless = not scope.target and "target" in effects.whose(scope.state, [], [bonus["amount"]])
        amount = None if aimless else max(-(10**12), min(10**12, scope.value(bonus["amount"])))
        cost = own_moves.priced(scope, bonus["cost"], -1, True) if scope.team else []
        return t.say([effects.change(bonus["name"], amount), *cost])

    chosen = [
        bonus["id"]
        for bonus in rule["modifiers"]
        if not (bonus["always"] or bonus["choice"])
        if boxes.toggle(f"apply {bonus['id']}", label=label(bonus))
    ]
    for choice in dict.fromkeys(filter(None, (bonus["choice"] for bonus in rule["modifiers"]))):
        options = [(b["id"], label(b)) for b in rule["modifiers"] if b["choice"] == choice]
        none, name = t("house.form.none"), choice.capitalize()
        chosen.append(part.optional(f"choice {choice}", none, options, name, most=4))
    card.values["apply"] = list(filter(None, chosen))
    card.add(part.node().children, h(".row", boxes.node().children) if boxes.values else None)


def add_throw(card: Card, rule: RollRule, in_full: bool = False) -> None:
    """End a card whose action makes this roll. `in_full` has the table of its results."""
    t, form, changes = card.t, card.form, _changes(card, rule)
    if not (books := card.tried()):
        card.add(changes)
        return
    record = books.rolls[0]
    lines = [line for line in record["modifiers"] if line["amount"]]
    counted = (h("li", h("b", f"{n['amount']:+d}"), modifier_name(n, t)) for n in lines)
    card.add(h("ul.modifiers", counted), (results if in_full else _odds)(form, rule, record))
    card.add(h("p.notice.warn", t.say(breach)) for breach in books.breaches)
    parts: list[Any] = next((line["handfuls"] for line in books.told if "handfuls" in line), [])
    whose = [t.say(part["dice"]) for part in parts for _ in part["faces"]]
    _dice(card, books.dice.sides[: len(record["dice"])], whose)
    card.add(h(".roll-more", changes, card.button(t("card.roll_for_me"))))


def _changes(card: Card, rule: RollRule) -> Node:
    """They count whether or not their fold is open."""
    part, usual = card.part(), next(t.number for t in parse_dice(rule["dice"]) if t.sides)
    if card.code == "house_roll" and isinstance(usual, int):
        part.stepper("count", usual, 1, limits.DICE, card.t("house.form.dice_count"))
        card.values["count"] = None if part.values["count"] == usual else part.values["count"]
    part.stepper("control", 0, -limits.AMOUNT, label=card.t("modifier.control"))
    card.values["control"] = part.values["control"] or None
    return card.form.fold(f"modifiers {card.scope}", card.t("card.change_modifiers"), part.node)


def _odds(form: HouseForm, rule: RollRule, record: dict[str, Any]) -> Node:
    t, odds = form.t, read_roll(record)[1]
    possible = (result for result in rule["results"] if result["id"] in odds)
    return h(
        ".odds",
        (h("span", t.say(r["name"]), ": ", h("b", t.chance(odds[r["id"]]))) for r in possible),
    )


def results(form: HouseForm, rule: RollRule, record: dict[str, Any] | None) -> Node:
    t, odds = form.t, read_roll(record)[1] if record else None
    rows = [
        [
            h("span.hint", span),
            h(
                "span",
                t.say(result["name"]),
                h("small", t.say(effects.as_written(form.state, result["changes"]))),
            ),
            h("b", "" if odds is None else t.chance(odds.get(result["id"], Fraction(0)))),
        ]
        for span, result in zip(spans(rule), rule["results"], strict=True)
    ]
    return h(".results", rows)


def _dice(card: Card, each: list[int], whose: list[str]) -> None:
    """A row of faces for each die. The last row enters the roll. `whose` names each die's part."""
    t, part, dice = card.t, card.part(), len(each)
    part.about(card.subject, dice)
    beside = [f" · {name}" for name in whose] or [""] * dice
    if sum(each) > MOST_FACE_BUTTONS:
        digits = max(each) < 10
        label = t("house.form.type_digits" if digits else "house.form.type_dice", dice=dice)
        runs = [t("house.form.dice_of", count=len(list(run)), dice=k) for k, run in groupby(whose)]
        label += t("house.form.in_order", parts=runs) if runs else ""
        typed = part.text("faces", label=label, keys="numeric" if digits or dice == 1 else "")
        faces = re.findall(r"[^\s,;.+]" if digits else r"[^\s,;.+]+", typed[:400])
        card.add(part.node(css="bare"), _enter(card, t("card.enter"), "typed", faces, "primary"))
    elif each:
        thrown = [
            part.choice(
                f"die {n}",
                [(f, f) for f in range(1, sides + 1)],
                label=t("house.form.die", number=n) + beside[n - 1],
                most=sides,
            )
            for n, sides in enumerate(each[:-1], 1)
        ]
        faces = [face for face in thrown if face]
        last = (_enter(card, h("b", n), f"die={n}", [*faces, n]) for n in range(1, each[-1] + 1))
        label = t("house.form.last_die" if thrown else "field.die") + beside[-1]
        pad = h(".field", h("span", label), h(".faces.pad", last, role="group"))
        card.add(part.node(css="bare") if thrown else None, pad)


def _enter(card: Card, label: Child, name: str, faces: list[Any], css: str = "") -> Node:
    """Its name leaves the other dice out, so that a quick tap still finds it."""
    return card.named_button(label, f"{card.name} {name}", css, faces=faces)


def add_target(card: Card) -> None:
    others = {k: team for k, team in holders(card.form.state).items() if k != card.values["team"]}
    card.choice("target", named(card.form, others))


def add_roll(card: Card, key: str, in_full: bool = False) -> None:
    """The rest of a card, once it has its team."""
    state = card.form.state
    rule = state["rolls"][key]
    if "target" not in card.values and TARGET in rolls.needs(state, rule):
        add_target(card)
    add_modifiers(card, rule, Scope(state, card.values.get("team"), card.values.get("target")))
    add_throw(card, rule, in_full)
