"""The jump tracker."""

from fractions import Fraction

from megakit.board.galactica import distance_track, jump_track
from megakit.core.text import Translator
from megakit.forms.card import Card
from megakit.forms.form import section
from megakit.forms.galactica import crew, parts
from megakit.forms.galactica.parts import Page, folded
from megakit.forms.galactica.pending import next_step
from megakit.forms.rolls import chance
from megakit.galactica import destinations, jumps
from megakit.galactica.dice import SIDES
from megakit.ui.nodes import Child, Node, h


def draw(form: Page) -> Child:
    state, t, view = form.state, form.t, parts.view(form)
    advance = (
        None if jumps.must_jump(state) else form.enter(t("galactica.ask.advance"), "advance_jump")
    )
    route = [
        h("p", t("galactica.ask.leg", **leg), f" · {leg['name']}" if leg["name"] else None)
        for leg in state["route"]
    ]
    if state["jump_track"] >= min(jumps.AT_RISK):
        jump = jump_card(form)
    else:
        jump = form.fold("jump", t("galactica.ask.jump_anyway"), lambda: jump_card(form))
    distance = t("galactica.board.distance", distance=state["distance"])
    return h(
        ".columns.two",
        h(
            ".stack",
            next_step(form),
            crew.sleeper_card(form) if jumps.sleeper_due(state) else None,
            section(t("galactica.label.track"), jump_track(view, t), advance),
            jump,
        ),
        h(
            ".stack",
            section(distance, distance_track(view, t), route),
            folded(form, "gain_distance", _gain_distance),
        ),
    )


def jump_card(form: Page, css: str = "") -> Node:
    state, t = form.state, form.t
    card = form.card("jump")
    risked = jumps.AT_RISK.get(state["jump_track"])
    if risked:
        odds = chance(Fraction(jumps.SAFE_FROM - 1, SIDES))
        card.add(h("p.warn", t("galactica.ask.at_risk", population=risked, odds=odds)))
    if jumps.is_final(state):
        card.add(h("p", t("galactica.ask.final")))
        card.after = {"view/form": "turn"}  # which becomes the closing screen
    if jumps.is_final(state) or _destination(card):
        (parts.dice if risked else parts.finish)(card)
    return card.node(t("action.jump" if jumps.must_jump(state) else "why.early_jump"), css)


def _destination(card: Card) -> str | None:
    t = card.t
    options = [(name, _card_face(name, t)) for name in (*destinations.CARDS, "custom")]
    name: str | None = card.choice("destination", options, label=parts.label(card, "destination"))
    if stake := destinations.STAKES.get(name or ""):
        ((resource, prize),) = stake.prize.items()
        odds = chance(Fraction(SIDES + 1 - stake.needs, SIDES))
        text = t("galactica.ask.stake", **stake._asdict(), resource=resource, gain=prize, odds=odds)
        card.toggle("stake", label=text)
    elif name == "custom":
        custom = card.form.card(card.code)  # the same scope, so it is emptied with the jump
        custom.text("name")
        parts.number(custom, "distance", 1, 0)
        parts.resource_steppers(custom)
        card.add(custom.node())
        card.values["custom"] = custom.values
    return name


def _card_face(name: str, t: Translator) -> Node:
    card = destinations.CARDS.get(name)
    numbers = card and h("small", t("galactica.ask.card_distance", distance=card.distance))
    return h("span.bsg-option", t(f"galactica.destination.{name}"), numbers)


def _gain_distance(card: Card) -> None:
    parts.number(card, "distance")
    parts.finish(card)
