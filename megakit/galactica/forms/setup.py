"""Choosing the cast, laying the table, and correcting either."""

from typing import Any, get_args

from megakit.core.text import Translator, msg
from megakit.ui.form import Card, columns, notice, section
from megakit.ui.nodes import Child, Node, h
from ..rules import loyalty, setup
from ..rules.characters import PROFILES, balanced_choices
from ..rules.state import CHARACTERS, Character, Depth, Setup, State
from . import common
from .common import GalacticaForm

SUGGESTED: list[Character] = ["roslin", "adama", "starbuck", "tyrol", "baltar"]


def new_game(card: Card) -> dict[str, Any]:
    if card.key("scenario") in card.form.host.uploads:
        card.add(h("p.hint", card.t("galactica.ask.from_scenario")))
        return {}
    return _choices(card, setup.Choices(characters=SUGGESTED).kept())


def draw(form: GalacticaForm) -> Child:
    state = form.state
    return columns(
        section(
            form.t("galactica.ask.lay_out"),
            h("ol", (h("li", line) for line in _checklist(state, form.t))),
        ),
        [
            form.fold("again", form.t("action.set_up_again"), lambda: again(form))
            if state["turn"] == 1
            else None,
            form.folded("change_player", _seat),
            form.folded("give_turn", _turn),
            form.folded("change_depth", _depth),
        ],
    )


def _cast(card: Card, before: Setup) -> tuple[list[str], list[str]]:
    t = card.t
    sizes = [(size, str(size)) for size in loyalty.DECKS]
    size = card.choice("players", sizes, len(before["characters"]), common.label(card, "players"))
    card.add(h("p.hint", t("galactica.ask.seats")))
    options = [(c, t("galactica.ask.kind", character=c, kind=PROFILES[c].kind)) for c in CHARACTERS]
    characters: list[str] = []
    names = []
    for seat in range(size):
        row = card.part()
        fair = balanced_choices(characters)
        likely = [*before["characters"][seat : seat + 1], *fair]
        suggested = next(c for c in likely if c not in characters)
        character = row.menu(
            f"character {seat}", options, suggested, t("galactica.ask.seat", seat=seat + 1)
        )
        names.append(
            row.text(f"name {seat}", "".join(before["names"][seat : seat + 1]), t("field.name"))
        )
        card.add(h(".bsg-pair.seat", row.node().children, data_card=f"seat {seat}"))
        if character in characters:
            card.add(notice(t("galactica.error.character_twice", character=character), "bad"))
        elif character not in fair:
            card.add(notice(t("galactica.ask.unbalanced", characters=fair)))
        characters.append(character)
    return characters, names


def _choices(card: Card, before: Setup) -> dict[str, Any]:
    t = card.t
    characters, names = _cast(card, before)
    chosen: dict[str, Any] = {"characters": characters, "names": names}
    chosen["first"] = common.pick(
        card, "first", "character", dict.fromkeys(characters), characters[0]
    )
    chosen["depth"] = depth = common.pick(card, "depth", "depth", get_args(Depth), before["depth"])
    card.add(h("p.hint", t(f"galactica.ask.depth_{depth}")))
    if depth == "full" and "apollo" in characters:
        chosen["apollo_area"] = common.pick(
            card, "apollo_area", "area", [5, 4], before["apollo_area"]
        )
    chosen["variant"] = common.pick(card, "variant", "variant", setup.VARIANTS, before["variant"])
    if loyalty.DECKS[len(characters)].sympathizer:
        chosen["sympathizer"] = not common.switch(card, "no_sympathizer", not before["sympathizer"])
    return chosen


def again(form: GalacticaForm) -> Node:
    card, players = form.card("set_up_again"), form.state["players"]
    seated = {"characters": list(players), "names": [player["name"] for player in players.values()]}
    before: Any = {**form.state["setup"], **seated, "depth": form.state["depth"]}
    card.values = _choices(card, before) | {"resources": form.state["setup"]["resources"]}
    card.finish(results=False)
    return card.node()


def _checklist(state: State, t: Translator) -> list[str]:
    players, deck = state["players"], loyalty.deck_of(state)
    seated = {"characters": list(players), "first": None, "depth": "full"}
    start = setup.first_table(setup.Choices(**state["setup"]).model_copy(update=seated))
    dials = [f"{t(f'galactica.resource.{name}')} {n}" for name, n in start["resources"].items()]
    places = [
        msg("galactica.ask.starts", character=name, location=PROFILES[name].start)
        for name in players
    ]
    lines = [
        t("galactica.lay.dials", dials=dials),
        t("galactica.lay.characters", places=places),
        t("galactica.lay.titles", **start["titles"]),
        t("galactica.lay.loyalty", cylon=deck.cylon, human=deck.not_cylon),
        t("galactica.lay.deal_baltar" if "baltar" in players else "galactica.lay.deal"),
        t("galactica.lay.sympathizer") if deck.sympathizer else "",
        t("galactica.lay.skills", character=start["current"]),
        t("galactica.lay.destiny"),
        t("galactica.lay.ships", reserve=start["vipers"]["reserve"]),
    ]
    return [line for line in lines if line]


def _seat(card: Card) -> None:
    players = card.form.state["players"]
    if character := common.pick(card, "character", "character", players):
        card.values["name"] = card.text(
            f"name {character}", players[character]["name"], card.t("field.name")
        )
        del card.values[f"name {character}"]
        free = [other for other in CHARACTERS if other not in players]
        common.pick(card, "becomes", "character", [character, *free], character)
    card.submit()


def _turn(card: Card) -> None:
    common.pick(card, "character", "character", card.form.state["players"])
    card.finish()


def _depth(card: Card) -> None:
    others = [depth for depth in get_args(Depth) if depth != card.form.state["depth"]]
    depth = common.pick(card, "depth", "depth", others)
    about = card.t(f"galactica.ask.depth_{depth}")
    card.add(h("p.hint", about, " ", card.t("galactica.ask.space_emptied")))
    card.submit()
