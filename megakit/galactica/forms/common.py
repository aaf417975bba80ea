"""Inputs that several of this game's forms use, and the step that heads those forms."""

from collections.abc import Container, Iterable
from typing import Any

from megakit.core.text import Translator
from megakit.ui.form import Card, Form
from megakit.ui.nodes import Node, h
from megakit.ui.rolls import add_dice
from ..rules import cylons, resolving, space
from ..rules.public import public
from ..rules.state import State
from ..view import HIGHEST, RESOURCES, View

GalacticaForm = Form[State]
TOKEN_NAMES = {"galactica_damage": "place", "basestar_damage": "basestar_token", "civilian": "face"}


def view(form: GalacticaForm) -> View:
    return public(form.state)


def named(t: Translator, table: str, codes: Iterable[Any]) -> list[tuple[Any, str]]:
    return [(code, t(f"galactica.{table}.{code}")) for code in codes]


def label(card: Card, name: str) -> str:
    key = f"field.{name}"
    return card.t(key if card.t.has(key) else f"galactica.label.{name}")


def pick(card: Card, name: str, table: str, codes: Iterable[Any], default: Any = None) -> Any:
    """One of `codes`, named from a table of the catalogue. A lone option is chosen already."""
    return card.one_of(name, named(card.t, table, codes), default, label(card, name))


def pick_or_none(card: Card, name: str, table: str, codes: Iterable[Any], none: str) -> Any:
    return card.optional(name, label(card, none), named(card.t, table, codes), label(card, name))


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


def tokens(card: Card, names: str, pool: Iterable[str]) -> None:
    buttons = [card.button(text, token=token) for token, text in named(card.t, names, pool)]
    card.add(h(".bsg-pair", buttons), card.button(card.t("galactica.ask.draw_for_me")))


def dice(card: Card) -> None:
    switch(card, "planning")
    add_dice(card)


def next_step(form: GalacticaForm) -> Node | None:
    state, t = form.state, form.t
    step = None if state["over"] else next(iter(state["pending"]), None)
    if form.overtaken("step", step and step["id"]):
        return form.go_on(t("galactica.ask.step_elsewhere"))
    if step is None:
        return None
    card = form.card("resolve_step", step=step["id"])
    card.add(h("p.hint", t("galactica.todo.pending", count=len(state["pending"]))))
    if step["kind"] in TOKEN_NAMES:
        tokens(card, TOKEN_NAMES[step["kind"]], dict.fromkeys(resolving.tokens_for(state, step)))
    else:
        if step["kind"] == "raider":
            _choose_victim(card, state, int(step["subject"]))
        dice(card)
    rest = form.enter(t("galactica.ask.rest"), "resolve_rest", "primary", step=step["id"])
    card.add(
        h(".row.fill", rest, form.enter(t("galactica.ask.skip"), "skip_step", step=step["id"]))
    )
    return card.node(t.say(resolving.described(state, step)), "urgent")


def _choose_victim(card: Card, state: State, area: int) -> None:
    if cylons.raider_target(state, area) == "pilot":
        pilots = space.pilots_in(state, area)
        pick(card, "pilot", "character", pilots, pilots[0])
        switch(card, "evasive")
