"""The one exit from the state to a team. Each field is copied by name, never a whole table.

An id that was made in play gets an alias, from its name.
"""

import re
from collections import Counter

from megakit.core.events import only
from megakit.house.rules.naming import id_for
from megakit.house.view import Private
from ..view import Laser, OwnCard, OwnMission, OwnNation, OwnReport, OwnUnit, Secrets
from . import allocation, building, forces, science, tokens
from .crises import open_crises
from .diplomacy import allies_of
from .state import BOXES, State, aliens_behind, unit_name, units_of


def _alias(state: State, technology: str) -> str:
    added_in_play = re.fullmatch(r"technology([0-9]+-[0-9]+|-[0-9a-f]{12})", technology)
    return id_for(science.name_of(state, technology))[:50] if added_in_play else technology


def reports(state: State, nation: str) -> dict[str, str]:
    """From the nation's name for each to the stored one."""
    return {_alias(state, key): key for key in state["nations"][nation]["reports"]}


def cards(state: State, nation: str) -> dict[str, str]:
    """Likewise. Their order says nothing of when each first came into the game."""
    held = sorted(
        (_alias(state, card["technology"])[:50], card["researched"], key)
        for key, card in science.cards_of(state, nation).items()
    )
    found, copies = {}, Counter[str]()
    for name, _, key in held:
        copies[name] += 1
        found[f"{name}-{copies[name]}"] = key
    return found


def crises(state: State) -> dict[str, str]:
    """Likewise, the open ones. A stored id counts those that are only planned."""
    found: dict[str, str] = {}
    for key, crisis in open_crises(state).items():
        alias = f"{id_for(crisis['title'])[:45]}-{crisis['country'].lower()}"
        found[f"{alias}-{len(found)}" if alias in found else alias] = key
    return found


def own_nation(state: State, code: str) -> OwnNation:
    nation, purse = state["nations"][code], tokens.purse_of(state, code)
    base = nation["base"]
    return OwnNation(
        opinion=nation["opinion"],
        income=nation["income"],
        incomes=nation["incomes"],
        temporary=nation["temporary"],
        allocation=purse["allocated"],
        spent=purse["spent"],
        funds={box: tokens.available(state, code, box) for box in BOXES},
        crises={alias: state["crises"][key]["title"] for alias, key in crises(state).items()},
        suggested=allocation.suggested(state, code),
        cuts=allocation.cuts(state, code),
        units=[_unit(state, key) for key in units_of(state, code)],
        base={"country": base["country"], "place": base["place"], "defence": base["defence"]},
        facilities={
            "laboratories": nation["laboratories"],
            "workshops": nation["workshops"],
            "factories": nation["factories"],
            "nukes": nation["nukes"],
        },
        cards=[_card(state, alias, key) for alias, key in cards(state, code).items()],
        reports=[
            only(OwnReport, state["technologies"][key], id=alias)
            for alias, key in reports(state, code).items()
        ],
        projects=[building.progress(p) for p in building.projects_of(state, code).values()],
        allies=sorted(allies_of(state, code)),
    )


def _unit(state: State, key: str) -> OwnUnit:
    unit, places = state["units"][key], forces.places_open(state, key)
    costs = {to: forces.cost_of(state, key, to) for to in places or ()}
    damaged = unit["hits"] and key not in state["now"]["repairs"]
    return OwnUnit(
        id=key,
        kind=unit_name(unit)["kind"],
        number=unit["number"],
        hits=unit["hits"],
        place=unit["place"],
        costs=forces.cost_of(state, key, unit["nation"]) if places is None else costs,
        repair=building.repair_cost(state, unit) if damaged else None,
        can_upgrade=not unit["ultra"] and building.knows_upgrade(state, unit),
    )


def _card(state: State, alias: str, key: str) -> OwnCard:
    card = state["cards"][key]
    technology = state["technologies"][card["technology"]]
    ready, price = science.can_research(state, card), science.price_of(state, card)
    return only(OwnCard, {**technology, **card}, id=alias, can_research=ready, price=price)


def private(state: State, team: str, house: Private) -> Secrets:
    lasers = [
        only(Laser, m) for m in state["messages"] if team in (m["nation"], aliens_behind(state, m))
    ]
    return {
        **house,
        "nation": own_nation(state, team) if team in state["nations"] else None,
        "missions": [
            only(OwnMission, m)
            for m in state["now"]["missions"].values()
            if aliens_behind(state, m) == team
        ],
        "messages": sorted([*lasers, *house["messages"]], key=lambda message: message["turn"]),
    }
