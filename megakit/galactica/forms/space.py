"""Space: the six areas on a full board, and the attack table at either depth."""

from typing import Any, get_args

from megakit.ui.form import Card, columns, item, notice, section
from megakit.ui.inputs import switch
from megakit.ui.nodes import Child, Node, h, table
from ..board import area_contents, ring
from ..rules import combat, cylons, space
from ..rules.characters import can_fly
from ..rules.dice import SIDES
from ..rules.state import State, full_board, humans
from ..view import AREAS
from . import common
from .common import GalacticaForm, next_step


def draw(form: GalacticaForm) -> Child:
    state, t = form.state, form.t
    reference = form.fold("attack table", t("galactica.ask.table"), lambda: _table(form))
    if not full_board(state):
        return [next_step(form), _attack_on_dials(form), reference]
    area = form.draft.get("view/area", next(iter(space.areas_with(state, "raider")), 0))
    effects = [
        notice(
            " ".join(t(f"galactica.told.{key}", card=card) for key in ("attack_card", "card_rule"))
        )
        for card in state["effects"]
    ]
    return columns(
        [next_step(form), _map(form, area), effects, _attack(form, area)],
        [
            _flight_deck(form),
            _moves(form, area),
            form.folded("activate_cylons", _activation),
            form.folded("place_ships", _ships, area=area),
            form.folded("remove_ships", _ships, area=area),
            form.folded("move_ships", _relocation, area=area),
            reference,
        ],
    )


def _map(form: GalacticaForm, chosen: int) -> Node:
    view = common.view(form)
    buttons = [
        switch(
            area_contents(view, area, form.t),
            area == chosen,
            {"set": {"view/area": area}},
            f"bsg-area.at{area}",
        )
        for area in AREAS
    ]
    stars = [
        h("p.hint", form.t("galactica.told.basestar_hit", name=name.upper(), token=star["damage"]))
        for name, star in form.state["basestars"].items()
        if star["damage"]
    ]
    return h("section.card", ring(buttons), stars, data_card="map")


def _attack(form: GalacticaForm, area: int) -> Node:
    state, t = form.state, form.t
    card = form.card("attack", area=area)
    card.after = {"view/area": area}  # or the map would move on when the last raider falls
    targets = [
        ship for ship in ("raider", "heavy_raider", "basestar") if space.count(state, area, ship)
    ]
    title = f"{t('action.attack')} · {t(f'galactica.area.{area}')}"
    if not targets:
        return section(title, h("p.hint", t("galactica.ask.no_targets")))
    target = common.pick(card, "target", "ship", targets, targets[0])
    if target == "basestar" and len(stars := space.basestars_in(state, area)) > 1:
        card.choice(
            "basestar", [(n, n.upper()) for n in stars], stars[0], t("galactica.ship.basestar")
        )
    pilots = space.pilots_in(state, area)
    guns = ["viper", "galactica"] if space.count(state, area, "viper") else ["galactica"]
    if target == "basestar" and state["nukes"] > 0:
        guns.append("nuke")
    options = [*common.named(t, "character", pilots), *common.named(t, "ship", guns)]
    attacker = card.choice("attacker", options, options[0][0], common.label(card, "attacker"))
    if attacker in pilots:
        card.values |= {"attacker": "viper", "pilot": attacker}
    common.dice(card)
    return card.node(title)


def _attack_on_dials(form: GalacticaForm) -> Node:
    card = form.card("attack")
    rows = [row for row in combat.TABLE if row[1] != "civilian"]
    if attacker := common.pick(card, "attacker", "ship", dict.fromkeys(one for one, _ in rows)):
        target = common.pick(card, "target", "ship", [hit for one, hit in rows if one == attacker])
        if target == "basestar":
            common.switch(card, "structural")
        if "viper" in (attacker, target):
            pilot = common.pick_or_none(card, "pilot", "character", _fliers(form.state), "unmanned")
            if pilot and target == "viper":
                common.switch(card, "evasive")
        common.dice(card)
    return card.node(form.t("action.attack"))


def _fliers(state: State) -> list[str]:
    return [
        name
        for name in humans(state)
        if can_fly(name) and state["players"][name]["location"] not in ("brig", "stranded")
    ]


def _flight_deck(form: GalacticaForm) -> Node:
    state, t = form.state, form.t
    card = form.card("launch_viper")
    grounded = [name for name in _fliers(state) if state["players"][name]["area"] is None]
    pilot = grounded and common.pick_or_none(card, "pilot", "character", grounded, "unmanned")
    if pilot and not state["vipers"]["reserve"]:
        common.pick(card, "recall", "area", space.areas_with(state, "viper"))
    tubes = common.named(t, "area", reversed(space.LAUNCH_AREAS))
    card.add(h(".bsg-pair", [card.button(text, area=area) for area, text in tubes]))
    if "apollo" in grounded:
        card.add(
            form.enter(f"{t('action.take_viper')} · {text}", "take_viper", area=area)
            for area, text in tubes
            if space.count(state, area, "viper")
        )
    return card.node(t("galactica.ask.launch", count=state["vipers"]["reserve"]))


def _moves(form: GalacticaForm, area: int) -> Node | None:
    state, t = form.state, form.t
    neighbours = common.named(t, "area", [to for to in AREAS if space.adjacent(area, to)])

    def row(name: str, code: str, **fields: Any) -> Node:
        return item(
            name, [form.enter(f"→ {text}", code, **fields, to=to) for to, text in neighbours]
        )

    rows = [
        row(t(f"galactica.character.{pilot}"), "fly_viper", pilot=pilot)
        for pilot in space.pilots_in(state, area)
    ]
    rows += [
        row(t(f"galactica.ship.{ship}"), "move_ships", ship=ship, area=area)
        for ship in ("viper", "civilian")
        if space.count(state, area, ship)
    ]
    return section(t("galactica.ask.move_from", area=area), rows) if rows else None


def _activation(card: Card) -> None:
    if (
        common.pick(card, "activation", "icon", [*get_args(cylons.Icon), "fleet_launch"])
        == "raiders"
    ):
        common.raider_order(card)
    card.finish()


def _ships(card: Card) -> None:
    card.add(h("p.hint", card.t("galactica.ask.in_area", area=card.values["area"])))
    common.pick(card, "ship", "ship", space.SHIPS)
    common.number(card)
    card.finish()


def _relocation(card: Card) -> None:
    common.pick(card, "to", "area", [area for area in AREAS if area != card.values["area"]])
    _ships(card)


def _table(form: GalacticaForm) -> Node:
    t, rows = form.t, []
    for attacker, target in combat.TABLE:
        results = []
        for outcome, odds in combat.attack_odds(attacker, target).items():
            faces = [
                n for n in range(1, SIDES + 1) if combat.attack(attacker, target, n) == outcome
            ]
            span = "-".join(map(str, dict.fromkeys([faces[0], faces[-1]])))
            if outcome != "miss":
                results.append(
                    h("p", h("b", span), f" {t(f'outcome.ship_{outcome}')}, {t.chance(odds)}")
                )
        pair = f"{t(f'galactica.ship.{attacker}')} → {t(f'galactica.ship.{target}')}"
        rows.append([pair, results])
    return table([t("action.attack"), t("galactica.label.result")], rows)
