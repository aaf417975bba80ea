"""Making a house roll: its modifiers, its exact odds, and the dice as they fell."""

import re
from fractions import Fraction
from typing import Any

from megakit.core import limits
from megakit.core.describe import modifier_name
from megakit.core.dice import read_roll
from megakit.core.errors import MegakitError
from megakit.ui.form import Card
from megakit.ui.nodes import Child, Node, h
from ..paper import spans
from ..rules import rolls
from ..rules.requests import made_by
from ..rules.state import RollRule, holders, playing
from ..rules.tables import handful
from . import inventing
from .common import MOST_BUTTONS, HouseForm, named, picker

MOST_FACE_BUTTONS = 36
"""Beyond this many, the dice are typed."""


def draw(form: HouseForm) -> Child:
    if not form.state["rolls"]:
        return inventing.new_roll(form)
    key, tabs = picker(form, "roll", named(form, form.state["rolls"]))
    more = [inventing.correct_roll(form, key), inventing.new_roll(form)]
    return [tabs, h(".columns.two", _card(form, key), h(".stack", more))]


def _card(form: HouseForm, key: str) -> Node:
    t, state, card = form.t, form.state, form.card("house_roll", roll=key)
    rule = state["rolls"][key]
    if rolls.needs_a_team(state, rule):
        card.choice("team", named(form, holders(state)), most=MOST_BUTTONS)
    elif teams := named(form, playing(state)):
        options = [("", t("house.no_team")), *teams]
        card.values["team"] = card.choice("team", options, "", most=MOST_BUTTONS) or None
    card.about(card.values.get("team"))
    part = card.part()
    card.values["apply"] = [
        line["id"]
        for line in rule["modifiers"]
        if part.toggle(f"apply {line['id']}", label=f"{t.say(line['name'])} {line['amount']:+d}")
    ]
    if made_by(state, card.values.get("team") or ""):  # so it uses its page
        card.values["inform_team"] = part.toggle("inform_team", True)
    card.add(h(".row", part.node().children))
    changes = _changes(card, rule)
    title = f"{t.say(rule['name'])} · {t.say(rolls.dice_name(rule))}"
    if rolls.needs_a_team(state, rule) and not card.values["team"]:
        card.add(_results(form, rule, None), h("p.hint", t("card.fill_in_first")))
    elif isinstance(books := form.preview(card.action()), MegakitError):
        card.add(card.obstacle(books), changes)
    else:
        record = next(event.value for event in books.events if event.op == "roll")
        lines = [line for line in record["modifiers"] if line["amount"]]
        counted = (h("li", h("b", f"{n['amount']:+d}"), modifier_name(n, t)) for n in lines)
        card.add(h("ul.modifiers", counted), _results(form, rule, record))
        _dice(card, len(record["dice"]), record["sides"])
        card.add(h(".roll-more", changes, card.button(t("card.roll_for_me"))))
    return card.node(title)


def _changes(card: Card, rule: RollRule) -> Node:
    """They count whether or not their fold is open."""
    part, usual = card.part(), handful(rule["dice"]).dice
    part.stepper("count", usual, 1, limits.DICE, card.t("house.form.dice_count"))
    part.stepper("control", 0, -limits.AMOUNT, label=card.t("modifier.control"))
    card.values["count"] = None if part.values["count"] == usual else part.values["count"]
    card.values["control"] = part.values["control"] or None
    return card.form.fold(f"modifiers {card.scope}", card.t("card.change_modifiers"), part.node)


def _results(form: HouseForm, rule: RollRule, record: dict[str, Any] | None) -> Node:
    t, odds = form.t, read_roll(record)[1] if record else None
    rows = [
        [
            h("span.hint", span),
            h("span", t.say(result["name"]), h("small", t.say(rolls.effects(form.state, result)))),
            h("b", "" if odds is None else t.chance(odds.get(result["id"], Fraction(0)))),
        ]
        for span, result in zip(spans(rule), rule["results"], strict=True)
    ]
    return h(".results", rows)


def _dice(card: Card, dice: int, sides: int) -> None:
    """A row of faces for each die. The last row enters the roll."""
    t, part = card.t, card.part()
    part.about(card.subject, dice)
    if dice * sides > MOST_FACE_BUTTONS:
        digits = sides < 10
        label = t("house.form.type_digits" if digits else "house.form.type_dice", dice=dice)
        typed = part.text("faces", label=label, keys="numeric" if digits or dice == 1 else "")
        faces = re.findall(r"[^\s,;.+]" if digits else r"[^\s,;.+]+", typed[:200])
        card.add(part.node(css="bare"), _enter(card, t("card.enter"), "typed", faces, "primary"))
        return
    sides_shown = [(face, face) for face in range(1, sides + 1)]
    thrown = [
        part.choice(f"die {n}", sides_shown, label=t("house.form.die", number=n), most=sides)
        for n in range(1, dice)
    ]
    faces = [face for face in thrown if face]
    last = (
        _enter(card, h("b", face), f"die={face}", [*faces, face]) for face in range(1, sides + 1)
    )
    label = t("house.form.last_die" if thrown else "field.die")
    card.add(
        part.node(css="bare"), h(".field", h("span", label), h(".faces.pad", last, role="group"))
    )


def _enter(card: Card, label: Child, name: str, faces: list[Any], css: str = "") -> Node:
    """Its name leaves the other dice out, so that a quick tap still finds it."""
    return card.named_button(label, f"{card.scope} {name}", css, faces=faces)
