"""Inputs that several of this game's forms use."""

from collections.abc import Container, Iterable
from typing import Any

from megakit.core.text import Translator
from megakit.ui.form import Card, Form
from megakit.ui.nodes import h
from megakit.ui.rolls import add_dice
from ..rules import space
from ..rules.public import public
from ..rules.state import State
from ..view import HIGHEST, RESOURCES, View

GalacticaForm = Form[State]


def view(form: GalacticaForm) -> View:
    return public(form.state)


def named(t: Translator, table: str, codes: Iterable[Any]) -> list[tuple[Any, str]]:
    return [(code, t(f"galactica.{table}.{code}")) for code in codes]


def label(card: Card, name: str) -> str:
    key = f"field.{name}"
    return card.t(key if card.t.has(key) else f"galactica.label.{name}")


def pick(card: Card, name: str, table: str, codes: Iterable[Any], default: Any = None) -> Any:
    """One of `codes`, named from a table of the catalogue. A lone option is chosen already."""
    options = named(card.t, table, codes)
    if len(options) == 1:
        default = options[0][0]
    return card.choice(name, options, default, label(card, name))


def pick_or_none(card: Card, name: str, table: str, codes: Iterable[Any], none: str) -> Any:
    options = [("", label(card, none)), *named(card.t, table, codes)]
    if card.choice(name, options, "", label(card, name)) == "":
        card.values[name] = None
    return card.values[name]


def pick_many(
    card: Card,
    name: str,
    table: str,
    codes: Iterable[str],
    css: str = "",
    usual: Container[str] = (),
) -> list[str]:
    """Any number of `codes`. Each button has a key of its own, so quick taps cannot collide."""
    chosen, buttons = [], []
    for code, text in named(card.t, table, codes):
        on = bool(card.get(f"{name} {code}", code in usual))
        if on:
            chosen.append(code)
        change = {"toggle": {"key": card.key(f"{name} {code}"), "from": code in usual}}
        selector = f"button.{css}.{code}" if css else "button"
        buttons.append(h(selector, text, aria_pressed=on or "false", data_change=change))
    card.values[name] = chosen
    card.add(h(".field", h("span", label(card, name)), h(".row.fill", buttons), data_card=name))
    return chosen


def switch(card: Card, name: str, default: bool = False) -> bool:
    return card.toggle(name, default, label(card, name))


def number(card: Card, name: str = "count", default: int = 1, low: int = 1) -> int:
    return card.stepper(name, default, low, label=label(card, name))


def resource_steppers(card: Card) -> None:
    for name in RESOURCES:
        text = f"{card.t(f'galactica.resource.{name}')} ({card.form.state['resources'][name]})"
        card.stepper(name, 0, -HIGHEST, HIGHEST, text)


def raider_order(card: Card) -> None:
    """The current player's choice of which areas act first, if there is a choice."""
    t, occupied = card.t, space.areas_with(card.form.state, "raider")
    if len(occupied) < 2:
        return
    card.values["order"] = order = [area for area in card.get("order", []) if area in occupied]
    buttons = []
    for area, text in named(t, "area", occupied):
        on = area in order
        after = [other for other in order if other != area] if on else [*order, area]
        change = {"set": {card.key("order"): after}}
        text = f"{order.index(area) + 1}. {text}" if on else text
        buttons.append(h("button", text, aria_pressed=on or "false", data_change=change))
    card.add(h(".field", h("span", label(card, "order")), h(".row.fill", buttons)))


def dice(card: Card) -> None:
    switch(card, "planning")
    add_dice(card)


def who(state: State, character: str, t: Translator) -> str:
    name = state["players"][character]["name"]
    return t(f"galactica.character.{character}") + (f" · {name}" if name else "")
