"""The characters: places, titles, the Brig and revealed Cylons. It never asks who is loyal."""

from typing import get_args

from megakit.ui.form import Card, columns, section
from megakit.ui.nodes import Child, Node, h
from ..board import seat, who
from ..rules import jumps, loyalty, titles
from ..rules.characters import COLONIAL_ONE, CYLON_LOCATIONS, GALACTICA, HAZARDS
from ..rules.crew import has_walked_out
from ..rules.state import full_board, humans
from . import common
from .common import GalacticaForm, next_step


def draw(form: GalacticaForm) -> Child:
    state, t, view = form.state, form.t, common.view(form)
    options = common.named(t, "character", state["players"])
    character, tabs = form.tabs(f"crew {state['turn']}", options, state["current"])
    lines = [
        h(
            "p",
            h("b", t(f"galactica.title.{title}")),
            ": ",
            t.say(titles.line(title, humans(state)), "@galactica.character"),
        )
        for title in titles.LINES
    ]
    return columns(
        [
            next_step(form),
            sleeper_card(form) if jumps.sleeper_due(state) else None,
            tabs,
            _character(form, character),
        ],
        [
            section(t("form.crew"), [seat(view, one, t) for one in view["players"]]),
            section(t("galactica.ask.succession"), lines),
        ],
    )


def sleeper_card(form: GalacticaForm) -> Node:
    state, t = form.state, form.t
    card = form.card("sleeper_phase")
    deal = "galactica.ask.deal_boomer" if "boomer" in state["players"] else "galactica.ask.deal"
    card.add(h("p", t(deal)))
    dealt = loyalty.deck_of(state).sympathizer
    if dealt and not common.pick(card, "sympathizer", "character", state["players"]):
        card.add(h("p.hint", t("galactica.ask.sympathizer")))
    else:
        card.finish()
    return card.node(t("action.sleeper_phase"), "urgent")


def _character(form: GalacticaForm, character: str) -> Node:
    state, t = form.state, form.t
    player = state["players"][character]
    title = who(character, player["name"], t)
    place = h("p.hint", t(f"galactica.place.{player['location']}"))
    if player["cylon"]:
        return section(title, place, _moves(form, character, "move_character", CYLON_LOCATIONS))
    buttons = [
        form.enter(t(f"galactica.ask.to_{hazard}"), "confine", character=character, location=hazard)
        for hazard in HAZARDS
        if player["location"] not in (hazard, "brig", "stranded")
        or has_walked_out(state, character)
    ]
    if player["location"] == "brig" and not full_board(state):
        buttons.append(form.enter(t("action.release"), "release", character=character))
    buttons += [
        form.enter(
            t("galactica.ask.make", title=name), "give_title", title=name, character=character
        )
        for name, holder in state["titles"].items()
        if holder != character
    ]
    ability = h("p.hint", t("galactica.told.ability", character=character))
    if not player["ability_used"]:
        ability = form.enter(t("galactica.ask.use_ability"), "use_ability", character=character)
    if player["location"] == "brig":
        moves = _moves(form, character, "release", GALACTICA)
    else:
        moves = _moves(form, character, "move_character", (*GALACTICA, *COLONIAL_ONE))
    reveal = form.folded("reveal_cylon", _reveal, character=character)
    return section(title, place, moves, h(".bsg-pair", buttons), ability, reveal)


def _moves(form: GalacticaForm, character: str, code: str, places: tuple[str, ...]) -> Node | None:
    here = form.state["players"][character]["location"]
    if not full_board(form.state) or here == "stranded":
        return None
    buttons = [
        form.enter(text, code, character=character, location=place)
        for place, text in common.named(form.t, "place", places)
        if place != here
    ]
    return h(".field", h("span", form.t(f"action.{code}")), h(".row.fill", buttons))


def _reveal(card: Card) -> None:
    state, character = card.form.state, card.values["character"]
    card.after = {"view/open reveal_cylon": False}
    if state["players"][character]["location"] != "brig":
        power = common.pick_or_none(card, "power", "power", get_args(loyalty.Power), "none")
        if power in HAZARDS:
            common.pick(card, "victim", "character", [c for c in humans(state) if c != character])
    card.outlook(results=False)
    card.submit(card.t("galactica.told.revealed", character=character))
