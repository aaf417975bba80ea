"""Harm and repair: Galactica's locations, boarders, the hangar's stock and civilians."""

from megakit.ui.form import Card, columns, item, section
from megakit.ui.nodes import Child, Node, h
from ..board import boarding_track
from ..rules import damage, space, vipers
from ..rules.state import full_board
from . import common
from .common import GalacticaForm, next_step


def draw(form: GalacticaForm) -> Child:
    return columns(
        [next_step(form), _galactica(form), _boarding(form)],
        [
            _hangar(form),
            form.folded("destroy_civilian", _civilian),
            form.folded("damage_basestar", _basestar) if form.state["basestars"] else None,
        ],
    )


def _galactica(form: GalacticaForm) -> Node:
    t, damaged = form.t, form.state["damaged"]
    repairs = [
        item(
            h("b.bad", text), form.enter(t("galactica.ask.repair"), "repair_location", location=at)
        )
        for at, text in common.named(t, "place", damaged)
    ]
    title = t("galactica.board.damage", count=len(damaged))
    pool = damage.galactica_pool(form.state)
    hit = form.folded("damage_galactica", lambda card: common.tokens(card, "place", pool))
    return section(title, repairs, hit)


def _basestar(card: Card) -> None:
    stars = [(name, name.upper()) for name in card.form.state["basestars"]]
    card.choice("basestar", stars, stars[0][0], card.t("galactica.ship.basestar"))
    common.tokens(card, "basestar_token", damage.basestar_pool(card.form.state))


def _boarding(form: GalacticaForm) -> Node:
    t, aboard = form.t, form.state["centurions"]
    buttons = [form.enter(t("action.board_centurion"), "board_centurion")]
    armory = None
    if aboard:
        buttons += [
            form.enter(
                t("galactica.ask.centurions"), "activate_cylons", activation="heavy_raiders"
            ),
            form.enter(t("action.remove_centurion"), "remove_centurion"),
        ]
        card = form.card("attack", attacker="armory", target="centurion")
        if len(positions := sorted(set(aboard))) > 1:
            options = [(position, str(position)) for position in positions]
            card.choice("position", options, positions[-1], common.label(card, "position"))
        common.dice(card)
        armory = card.node(t("galactica.ask.armory"))
    track = boarding_track(common.view(form), t)
    return section(t("galactica.label.boarding"), track, h(".row.fill", buttons), armory)


def _hangar(form: GalacticaForm) -> Node:
    state, t = form.state, form.t
    stock = [
        h("p", h("b", t(f"galactica.ships.{craft}")), ": ", _boxes(form, craft))
        for craft in ("viper", "raptor")
    ]
    repairs = [
        form.enter(t("galactica.ask.repair_vipers", count=count), "repair_craft", count=count)
        for count in range(1, min(vipers.MOST_REPAIRED, state["vipers"]["damaged"]) + 1)
    ]
    return section(
        t("galactica.board.reserve"),
        stock,
        h(".row.fill", repairs) if repairs else None,
        form.folded("lose_craft", _loss),
        form.folded("repair_craft", _recovery),
    )


def _boxes(form: GalacticaForm, craft: str) -> str:
    boxes = vipers.boxes(form.state, craft).items()
    return ", ".join(f"{count} {form.t(f'galactica.box.{box}')}" for box, count in boxes)


def _craft(card: Card) -> str:
    craft: str = common.pick(card, "craft", "ship", ["viper", "raptor"], "viper")
    fates = ["damaged", "destroyed"] if craft == "viper" else ["destroyed"]
    common.pick(card, "fate", "box", fates, fates[0])
    common.number(card)
    return craft


def _loss(card: Card) -> None:
    if _craft(card) == "viper" and full_board(card.form.state):
        common.pick_or_none(
            card, "area", "area", space.areas_with(card.form.state, "viper"), "reserve"
        )
    card.finish()


def _recovery(card: Card) -> None:
    _craft(card)
    card.finish()


def _civilian(card: Card) -> None:
    if areas := space.areas_with(card.form.state, "civilian"):
        common.pick_or_none(card, "area", "area", areas, "pile")
    card.finish()
