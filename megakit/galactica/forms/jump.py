"""The jump tracker."""

from megakit.core.describe import event_lines
from megakit.core.errors import MegakitError
from megakit.core.text import Translator
from megakit.ui.form import Card, columns, section
from megakit.ui.nodes import Child, Node, h
from ..board import distance_track, jump_track
from ..rules import destinations, jumps
from ..rules.dice import SIDES
from ..view import AT_RISK
from . import common, crew
from .common import GalacticaForm, next_step


def draw(form: GalacticaForm) -> Child:
    state, t, view = form.state, form.t, common.view(form)
    advance = (
        None if jumps.must_jump(state) else form.enter(t("galactica.ask.advance"), "advance_jump")
    )
    route = [
        h("p", t("galactica.ask.leg", **leg), f" · {leg['name']}" if leg["name"] else None)
        for leg in state["route"]
    ]
    if state["jump_track"] >= min(AT_RISK):
        jump = jump_card(form)
    else:
        jump = form.fold("jump", t("galactica.ask.jump_anyway"), lambda: jump_card(form))
    distance = t("galactica.board.distance", distance=state["distance"])
    return columns(
        [
            next_step(form),
            crew.sleeper_card(form) if jumps.sleeper_due(state) else None,
            section(t("galactica.label.track"), jump_track(view, t), advance),
            jump,
        ],
        [
            section(distance, distance_track(view, t), route),
            form.folded("gain_distance", _gain_distance),
        ],
    )


def jump_card(form: GalacticaForm, css: str = "") -> Node:
    state, t = form.state, form.t
    card = form.card("jump")
    risked = AT_RISK.get(state["jump_track"])
    if risked and (jumps.is_final(state) or card.get("destination")):  # the die gives the odds
        card.add(h("p.warn", t("galactica.ask.risks", population=risked)))
    elif risked:
        odds = t.chance(jumps.EARLY_RISK)
        card.add(h("p.warn", t("galactica.ask.at_risk", population=risked, odds=odds)))
    if jumps.is_final(state):
        card.add(h("p", t("galactica.ask.final")))
        card.after = {"view/form": "turn"}  # which becomes the closing screen
    if jumps.is_final(state) or _destination(card):
        if risked and not jumps.is_final(state):  # who wins is said after the die
            _whatever_the_die(card)
        (common.dice if risked else Card.finish)(card)
    return card.node(t("action.jump" if jumps.must_jump(state) else "why.early_jump"), css)


def _whatever_the_die(card: Card) -> None:
    worst, best = (card.form.preview(card.action(die=die)) for die in (1, SIDES))
    if not (isinstance(worst, MegakitError) or isinstance(best, MegakitError) or best.dice.drawn):
        sure = [event for event in best.events if event in worst.events]
        card.add(h("p.hint", line) for line in event_lines(sure, card.t))


def _destination(card: Card) -> str | None:
    t = card.t
    options = [(name, _card_face(name, t)) for name in (*destinations.CARDS, "custom")]
    name: str | None = card.choice("destination", options, label=common.label(card, "destination"))
    if name in destinations.STAKES:
        card.toggle("stake", label=t.say(destinations.offer(name)))
    elif name == "custom":
        custom = card.part()
        custom.text("name")
        common.number(custom, "distance", 1, 0)
        common.resource_steppers(custom)
        card.add(custom.node())
        card.values["custom"] = custom.values
    return name


def _card_face(name: str, t: Translator) -> Node:
    card = destinations.CARDS.get(name)
    numbers = card and h("small", t("galactica.ask.card_distance", distance=card.distance))
    return h("span.bsg-option", t(f"galactica.destination.{name}"), numbers)


def _gain_distance(card: Card) -> None:
    common.number(card, "distance")
    card.finish()
