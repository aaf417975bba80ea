"""Moves as buttons, for a team and for Control; and inventing one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from megakit.core import limits
from megakit.ui.form import Card, Form, item, notice, section
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..rules import moves, own_moves
from ..rules.reckoning import Scope
from ..rules.state import holders
from ..view import MoveButton, TeamView
from .common import HouseForm, amounts, changeable, named, picker, side_by_side, some_teams, words
from .inventing import named_first
from .rolls import add_roll, add_target
from .team_page import declined, fields_of, others, send

_Fill = Callable[[Card, MoveButton], None]


def _buttons(form: Form[Any], listed: list[MoveButton], fill: _Fill, **fixed: str) -> Child:
    """One that needs nothing more is one tap. Any other unfolds."""
    t = form.t

    def label(move: MoveButton) -> Child:
        lines = [t.say(line) for line in (move["said"], move["text"]) if line]
        why = h("small.warn", t.say(move["obstacle"])) if move["obstacle"] else None
        return [h("b", t.say(move["name"])), (h("small", line) for line in lines if line), why]

    def unfolded(card: Card, move: MoveButton) -> Node:
        card.after = {f"view/open {card.scope}": None}
        fill(card, move)
        return card.node()

    def one(move: MoveButton) -> Node:
        card = form.card("make_move", **fixed, move=move["id"])
        more = partial(unfolded, card, move)
        if move["has_target"] or move["choices"] or (fixed and _has_roll(form, move)):
            return form.fold(card.scope, label(move), more)
        if move["obstacle"] and not fixed:
            return h("button.move", label(move), disabled=True)
        if not move["repeats"] or move["obstacle"]:
            return card.button(label(move), "move")
        is_open = form.draft.get(key := f"view/open {card.scope}")
        change = {"toggle": {"key": key, "from": False}}
        several = h("button", "×…", aria_label=t("field.times"), data_change=change)
        button = card.named_button(label(move), f"{card.scope} once", "move")
        return h("", h(".move-row", button, several), more() if is_open else None)

    return h(".stack.moves", (h("", one(move), data_card=move["id"]) for move in listed))


def _has_roll(form: HouseForm, move: MoveButton) -> bool:
    return bool(form.state["moves"][move["id"]]["roll"])


def for_the_team(form: Form[TeamView]) -> Child:
    t, view = form.t, form.state

    def fill(card: Card, move: MoveButton) -> None:
        sent = fields_of(declined(view, "make_move"))
        card.usual = sent if sent.get("move") == move["id"] else {}
        if move["has_target"]:
            card.choice("target", others(form))
        part, before = card.part(), card.usual.get("apply", ())
        for choice, picks in move["choices"].items():
            options = [
                (p["id"], [t.say(p["said"]), " ✗" if p["obstacle"] else None]) for p in picks
            ]
            usual = next((p["id"] for p in picks if p["id"] in before), None)
            part.choice(choice.replace("/", "|"), options, usual, choice.capitalize(), limits.PARTS)
        card.values["apply"] = list(filter(None, part.values.values())) or None
        card.add(part.node().children)
        if move["repeats"]:
            card.stepper("times", 1, 1)
        if all(part.values.values()):
            send(card, t.say(move["name"]))
        else:
            card.add(h("p.hint", t("card.fill_in_first")))

    if not view["move_buttons"]:
        return None
    coming = [h("p.hint", t.say(sent["text"])) for sent in view["on_the_way"]]
    stock = h(
        "p.stock", (h("span", name, " ", h("b", n)) for name, n in paper.own_readings(view, t))
    )
    return section(t("form.moves"), stock, _buttons(form, view["move_buttons"], fill), coming)


def draw(form: HouseForm) -> Child:
    t, state = form.t, form.state
    if not (state["moves"] and holders(state)):
        return new_move(form)
    team, tabs = picker(form, "mover", named(form, holders(state)))
    scope = Scope(state, team)

    def fill(card: Card, move: MoveButton) -> None:
        if move["has_target"]:
            add_target(card)
        if roll := state["moves"][move["id"]]["roll"]:
            add_roll(card, roll)
            return
        if move["repeats"]:
            card.stepper("times", 1, 1)
        card.finish()

    own = (key for key, move in state["moves"].items() if moves.is_open(scope, move))
    listed = [own_moves.button(scope, key, for_control=True) for key in own]
    coming = [
        item(paper.delivery(state, sent, t))
        for sent in state["on_the_way"].values()
        if sent["team"] == team
    ]
    first = section(
        t.say(state["teams"][team]["name"]),
        _buttons(form, listed, fill, team=team) if listed else notice(t("house.form.no_moves")),
        coming,
    )
    more = [form.fold("edit_move", t("action.edit_move"), partial(_correct, form)), new_move(form)]
    return [h(".compact", tabs), h(".columns.two", first, h(".stack", more))]


def new_move(form: HouseForm) -> Node:
    return form.folded("add_move", add_move)


def add_move(card: Card) -> None:
    _fields(card, {})
    card.finish()


def _correct(form: HouseForm) -> Child:
    key, tabs = picker(form, "move", named(form, form.state["moves"]))
    card = form.card("edit_move", id=key)
    card.correct(lambda inputs: _fields(inputs, form.state["moves"][key]))
    card.finish()
    card.add(form.enter(form.t("action.remove_move"), "remove_move", "danger", move=key))
    return [h(".compact", tabs), card.node()]


def _fields(card: Card, before: Any) -> None:
    t, form = card.t, card.form
    named_first(card, before, "move")
    card.values["cost"] = amounts(
        card, "cost", changeable(form, False, False), before.get("cost", {})
    )
    card.values["gain"] = amounts(card, "gain", changeable(form), before.get("gain", {}))
    card.values["for"] = some_teams(card, "for", before.get("for"), holders(form.state))
    card.toggle("approval", before.get("approval", True))
    with side_by_side(card) as part:
        card.values["per_turn"] = part.text(
            "per_turn", str(before.get("per_turn") or ""), keys="numeric"
        )
        card.values["delay"] = part.text("delay", str(before.get("delay", 0)), keys="numeric") or 0
    if form.state["rolls"]:
        options = [("", t("house.form.none")), *named(form, form.state["rolls"])]
        card.menu("roll", options, before.get("roll") or "")
    card.values["text"] = words(card, "text", before.get("text"), t("house.form.its_text"), 2)
