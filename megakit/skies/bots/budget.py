"""What the bots take for granted, and how each shares out and spends its nation's tokens."""

import random
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from megakit.core import countries
from megakit.core.fields import Model, Whole
from megakit.house.bots import asked_for
from megakit.parts.bots import Move
from ..rules import allocation, building, crises, diplomacy, science, tokens
from ..rules.bases import CAPACITY
from ..rules.settings import Level
from ..rules.state import MEGA, Box, State, area_of, nations_in, units_of
from ..rules.tokens import MOST_MEDIA
from ..view import TOP_LEVEL

Chance = Annotated[float, Field(ge=0, le=1)]
Tokens = Annotated[Whole, Field(ge=0, le=6)]
Missions = Annotated[float, Field(ge=0, le=60)]


class Assumptions(Model):
    """None is the handbook's. `rehearsal.assume.<name>` in the catalogue explains each."""

    missions_first: Missions = 3
    missions_last: Missions = 9
    decoys: Chance = 0.1
    infiltrations: Chance = 0.15
    terror_first: Chance = 0.15
    terror_last: Chance = 0.55
    against_teams: Chance = 0.6
    air_success: Chance = 0.45
    ground_success: Chance = 0.5
    agent_success: Chance = 0.5
    ultra_bonus: Chance = 0.15
    shot_down: Chance = 0.5
    damage: Chance = 0.2
    media: Annotated[float, Field(ge=0, le=MOST_MEDIA)] = 1
    worried_at: Annotated[Whole, Field(ge=0, le=TOP_LEVEL)] = 2
    operations: Tokens = 2
    research_tokens: Tokens = 3
    stake: Tokens = 3
    diplomacy: Chance = 0.5
    votes: Annotated[Whole, Field(ge=0, le=10)] = 1
    support: Chance = 0.75
    veto: Chance = 0.05
    go_public: Chance = 0.02
    nuclear_strike: Chance = 0.02
    new_government: Level = 3


def about(mean: float, rng: random.Random) -> int:
    """A whole number within 1 or so of `mean`, and equal to it on average."""
    return max(0, int(mean + rng.random()) + (rng.randint(-1, 1) if mean >= 1 else 0))


def allocate(state: State, code: str, rng: random.Random, assume: Assumptions) -> Move:
    """Fill the boxes in order of need, until the tokens run out."""
    nation, units = state["nations"][code], units_of(state, code, *MEGA).values()
    media = (
        tokens.MOST_MEDIA if nation["opinion"] <= assume.worried_at else about(assume.media, rng)
    )
    has_card, has_market = _next_card(state, code), science.cards_of(state, None)
    wanted: dict[Box, int] = {
        "media": min(media, tokens.MOST_MEDIA, nation["income"]),
        "upkeep": sum(allocation.upkeep_due(state, code).values()),
        "operations": assume.operations,
        "repairs": int(any(unit["hits"] for unit in units)),
        "research": assume.research_tokens if has_card else 0,
        "upgrades": assume.stake if _next_upgrade(state, code) else 0,
        "diplomacy": assume.stake if rng.random() < assume.diplomacy else 0,
        "grey_market": assume.stake
        if has_market and not has_card and assume.research_tokens
        else 0,
        "council": int(bool(crises.open_crises(state))),
        "building": sum(building.due(state, code).values()) or int(_may_build(state, code)),
    }
    left, boxes = nation["income"] + nation["temporary"], {}
    for box, amount in wanted.items():
        boxes[box] = min(amount, left)
        left -= boxes[box]
    boxes["operations"] += min(left, assume.operations)
    return {"action": "allocate", "nation": code, **{b: n for b, n in boxes.items() if n}}


def holds(state: State, code: str, box: Box) -> bool:
    return bool(tokens.left_in(state, code, box))


def repair(state: State, code: str) -> Iterator[Move]:
    if holds(state, code, "repairs") and state["nations"][code]["workshops"]:
        damaged = next(key for key, unit in units_of(state, code, *MEGA).items() if unit["hits"])
        yield {"action": "repair", "unit": damaged}


def post_agents(state: State, code: str) -> Iterator[Move]:
    """One at home, and the others with allies."""
    posts = [code, *diplomacy.allies_of(state, code)]
    for (key, agent), country in zip(units_of(state, code, "agent").items(), posts, strict=False):
        if agent["place"] is None and holds(state, code, "operations"):
            yield {"action": "deploy", "unit": key, "country": country}


def court(state: State, code: str, rng: random.Random) -> Iterator[Move]:
    """Woo a neighbour, or failing that any country of the same area."""
    if not holds(state, code, "diplomacy"):
        return
    taken, world = {*nations_in(state), *diplomacy.allies_of(state, code)}, countries.world()
    neighbours = sorted(world[code].borders - taken)
    home = area_of(state, code)
    choices = neighbours or [c for c in mainland() if area_of(state, c) == home and c not in taken]
    if choices:
        yield {"action": "diplomacy", "nation": code, "country": rng.choice(choices)}


def mainland(neighbours: int = 1) -> list[str]:
    """Countries with land borders, which leaves out the many tiny islands."""
    return [
        code for code, country in countries.world().items() if len(country.borders) >= neighbours
    ]


def develop(state: State, code: str) -> Iterator[Move]:
    if holds(state, code, "grey_market") and science.cards_of(state, None):
        yield {"action": "grey_market", "nation": code}
    if holds(state, code, "research") and (card := _next_card(state, code)):
        yield {"action": "research", "card": card}
    workshop_free = f"workshop-{code}" not in state["now"]["used"]
    if holds(state, code, "upgrades") and workshop_free and (unit := _next_upgrade(state, code)):
        yield {"action": "upgrade", "unit": unit}
    for key, held in science.cards_of(state, code).items():
        if held["technology"] in state["nations"][code]["reports"]:
            yield {"action": "sell_card", "card": key}
            poorest = min(nations_in(state), key=lambda other: state["nations"][other]["income"])
            if poorest != code:
                gift = {"action": "trade_temporary", "to": poorest, "tokens": 1}
                yield from asked_for(state, code, gift)
    if holds(state, code, "building") and _may_build(state, code):
        yield {"action": "start_building", "nation": code, "kind": "interceptor"}


def _next_card(state: State, code: str) -> str | None:
    known = state["nations"][code]["reports"]
    ready = (
        key
        for key, card in science.cards_of(state, code).items()
        if card["technology"] not in known
        and not science.missing_for(state, code, card["technology"])
    )
    return next(ready, None)


def _next_upgrade(state: State, code: str) -> str | None:
    units = units_of(state, code, *MEGA).items()
    return next((k for k, u in units if not u["ultra"] and building.knows_upgrade(state, u)), None)


def _may_build(state: State, code: str) -> bool:
    turns_left = state["scenario"]["clock"]["turns"] - state["turn"]
    return (
        turns_left > building.BLUEPRINTS["interceptor"].turns
        and not building.projects_of(state, code)
        and len(units_of(state, code, *MEGA)) < CAPACITY
    )
