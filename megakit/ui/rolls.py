"""The die: itemised modifiers, exact odds, and a button per face. Every roll is entered here."""

from typing import Any

from megakit.core import limits
from megakit.core.describe import modifier_name
from megakit.core.dice import read_roll
from megakit.core.errors import MegakitError
from megakit.core.text import Translator
from megakit.ui.form import Card
from megakit.ui.nodes import Child, Node, h


def add_dice(card: Card) -> None:
    """Finish a card whose action is a `Roll`. The odds come from trying the action itself."""
    form, t = card.form, card.t
    books = form.preview(card.action(die=1))
    if isinstance(books, MegakitError):
        card.add(card.obstacle(books) or h("p.hint", t("card.fill_in_first")))
        return
    if not books.rolls:  # this time the action needs no die
        card.finish()
        return
    changes = _changes(card, books.rolls[0]["modifiers"])
    if card.values.get("modifiers") or card.values.get("control") not in (None, 0):
        books = form.preview(card.action(die=1))
    if isinstance(books, MegakitError):
        card.add(card.obstacle(books), changes)
        return
    roll = books.rolls[0]
    faces = [
        card.button([h("b", face), h("small", _short(outcome, t))], _tone(outcome, roll), die=face)
        for face, outcome in enumerate(roll["faces"], 1)
    ]
    card.add(
        h("ul.modifiers", (_line(card, line) for line in roll["modifiers"] if line["amount"])),
        _odds(roll, t),
        [h("p.notice.warn", t.say(breach)) for breach in books.breaches],
        h(f".faces.d{len(faces)}", faces, role="group", aria_label=t("field.die")),
        h(".roll-more", changes, card.button(t("card.roll_for_me"))),
    )


def _changes(card: Card, lines: list[dict[str, Any]]) -> Node:
    """A stepper per line. Only the lines that Control touches replace what the log says."""
    steppers, changed = card.part(), {}
    steppers.about(*(value for value in card.values.values() if isinstance(value, str)))
    for line in lines:
        name = f"modifier {line['code']}"
        steppers.stepper(name, line["amount"], -limits.AMOUNT, label=modifier_name(line, card.t))
        if steppers.get(name) is not None:
            changed[line["code"]] = steppers.values[name]
    card.values["control"] = changed.pop("control", card.values.get("control"))
    card.values["modifiers"] = changed or None
    return card.form.fold(f"modifiers {card.scope}", card.t("card.change_modifiers"), steppers.node)


def _line(card: Card, line: dict[str, Any]) -> Node:
    t, engine = card.t, card.form.host.engine
    sources = [t("log.reference", entry=n, action=engine.entry(n).action) for n in line["sources"]]
    origin = h("span.hint", f" · {', '.join(sources)}") if sources else None
    return h("li", h("b", f"{line['amount']:+d}"), modifier_name(line, t), origin)


def _odds(roll: dict[str, Any], t: Translator) -> Child:
    chances = (
        h(f"span.{_tone(outcome, roll)}", f"{t(f'outcome.{outcome}')}: ", h("b", t.chance(share)))
        for outcome, share in read_roll(roll)[1].items()
    )
    return h(".odds", chances)


def _tone(outcome: str, roll: dict[str, Any]) -> str:
    return "good" if outcome in roll["good"] else ""


def _short(outcome: str, t: Translator) -> str:
    key = f"outcome_short.{outcome}"
    return t(key if t.has(key) else f"outcome.{outcome}")
