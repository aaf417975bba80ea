"""Interception from the physical card, wreckage, and the return to base of phase 5."""

import math
from typing import Annotated, Literal

from pydantic import Field

from megakit.core import countries
from megakit.core.books import look_up, require
from megakit.core.fields import Id
from megakit.house.rules.results import inform, tell_both
from . import forces, opinion, science
from .missions import mission_name, open_mission, settle
from .settings import MOST_PIECES, Pieces
from .state import (
    MEGA,
    Mission,
    SkiesAction,
    SkiesBooks,
    State,
    Unit,
    Victory,
    area_of,
    has_fought,
    unit_name,
    units_of,
    whereabouts,
)

Nearness = Literal["same_country", "same_area", "elsewhere"]
_ORDER = ("same_country", "same_area", "elsewhere")


def nearness(state: State, unit: Unit, country: str) -> Nearness:
    where = whereabouts(state, unit)
    if where == country:
        return "same_country"
    return "same_area" if area_of(state, where) == area_of(state, country) else "elsewhere"


def can_act(state: State, key: str, country: str) -> bool:
    unit = state["units"][key]
    if forces.out_of_action(state, key) or has_fought(state, key):
        return False
    if unit["kind"] == "infantry":
        return whereabouts(state, unit) == country
    return forces.within_reach(state, unit, country)


def by_priority(state: State, country: str, *kinds: str) -> list[str]:
    """The units that could go there, nearest first, and those already on the map before others."""
    target = countries.world()[country]

    def rank(key: str) -> tuple[int, bool, float, bool]:
        unit = state["units"][key]
        start = countries.world()[whereabouts(state, unit)]
        order = _ORDER.index(nearness(state, unit, country))
        return order, unit["place"] is None, _angle_between(start, target), unit["kind"] not in MEGA

    return sorted(
        (key for key in units_of(state, None, *kinds) if can_act(state, key, country)), key=rank
    )


def _angle_between(one: countries.Place, other: countries.Place) -> float:
    a, b, apart = map(math.radians, (one.lat, other.lat, one.lon - other.lon))
    return math.acos(
        max(-1, min(1, math.sin(a) * math.sin(b) + math.cos(a) * math.cos(b) * math.cos(apart)))
    )


def attempts_left(mission: Mission) -> list[str]:
    """An infiltration can be tried and missed like any other, or it would give itself away."""
    if mission["status"] != "open" or "ground" in mission["tried"]:
        return []
    return [way for way in ("air", "ground") if way not in mission["tried"]]


def end_operations(books: SkiesBooks) -> None:
    """Missions that nobody stopped succeed, wrecks are lost, and advanced units come home."""
    state = books.state
    for key, mission in state["now"]["missions"].items():
        if mission["status"] == "open":
            settle(books, key, stopped=False)
        if mission["wreck"]:
            books.set(f"now.missions.{key}.wreck", False)
            books.tell("skies.told.wreck_lost", country=mission["country"])
            science.deal(books, None, state["scenario"]["rules"]["cards_per_victory"])
    returning = forces.advanced_units_out(state)
    for key in returning:
        books.set(f"units.{key}.place", None)
    if returning:
        books.tell("skies.told.units_returned", count=len(returning))


class _Haul(SkiesAction):
    mission: Id
    unit: Id
    extra_card: bool = False
    """Only a squad can win it."""
    cards: Pieces | None = None
    """How many technology cards it yields, before the extra one. By default, the scenario's."""
    technologies: Annotated[list[Id], Field(max_length=MOST_PIECES)] = Field(default_factory=list)
    """The cards that were drawn at the table. megakit draws any that are not named."""

    def collect(self, books: SkiesBooks, unit: Unit) -> None:
        usual = books.state["scenario"]["rules"]["cards_per_victory"]
        count = usual if self.cards is None else self.cards
        if unit["kind"] == "squad":
            science.deal(books, unit["nation"], count + self.extra_card, self.technologies)
        else:
            named = self.technologies[:count] if self.extra_card else self.technologies
            science.deal(books, None, count, named)


class Intercept(_Haul):
    """`intercepted` and `damaged` are read off the card; `shot_down` off the aliens' card.

    A unit that is not there yet is deployed, and paid for, in the same entry.
    """

    code = "intercept"
    intercepted: bool
    damaged: bool = False
    shot_down: bool = False

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        mission, unit = open_mission(state, self.mission), forces.unit_in_play(state, self.unit)
        way = "air" if unit["kind"] == "interceptor" else "ground"
        self._check(books, mission, unit, way)
        # One that has fought needs a reason anyway, and its damage would tell what it met.
        forces.deploy(books, self.unit, mission["country"], has_fought(state, self.unit))
        books.add(f"now.used.fought-{self.unit}", 1, "used")
        books.append(f"now.missions.{self.mission}.tried", way)
        key = "skies.told.intercepted" if self.intercepted else "skies.told.missed"
        books.tell(key, unit=unit_name(unit), mission=mission_name(mission))
        seen = "skies.own.intercepted" if self.intercepted else "skies.own.missed"
        inform(books, unit["nation"], seen, unit=unit_name(unit), country=mission["country"])
        if self.intercepted or (way == "ground" and mission["kind"] != "infiltration"):
            settle(books, self.mission, stopped=self.intercepted)
        if self.damaged and mission["kind"] == "decoy":
            books.tell("skies.told.unhurt", unit=unit_name(unit))
        elif self.damaged and (way == "air" or mission["kind"] == "terror_raid"):
            forces.hit(books, self.unit, 1)
            inform(books, unit["nation"], "skies.own.damaged", unit=unit_name(unit))
        if mission["status"] != "stopped":
            return
        books.append("now.victories", Victory(nation=unit["nation"], entry=books.entry_id))
        opinion.tell_late(books, [unit["nation"]])
        if way == "ground":
            self.collect(books, unit)
        elif self.shot_down:
            books.set(f"now.missions.{self.mission}.wreck", True)
            tell_both(books, unit["nation"], "skies.told.shot_down", country=mission["country"])

    def _check(self, books: SkiesBooks, mission: Mission, unit: Unit, way: str) -> None:
        name, country = unit_name(unit), mission["country"]
        require(unit["kind"] not in ("agent", "fleet"), "skies.error.cannot_intercept", unit=name)
        require(not self.shot_down or (self.intercepted and way == "air"), "skies.error.shot_down")
        books.rule(unit["kind"] != "troops", "skies.rule.troops_intercept")
        needs_agent = mission["kind"] == "infiltration" and self.intercepted
        books.rule(not needs_agent, "skies.rule.infiltration_needs_agent", country=country)
        is_due = way in attempts_left(mission)
        books.rule(is_due, "skies.rule.one_attempt", mission=mission_name(mission))
        books.rule(not has_fought(books.state, self.unit), "skies.rule.fought_already", unit=name)
        if unit["kind"] == "infantry":
            here = whereabouts(books.state, unit) == country
            books.rule(here, "skies.rule.out_of_reach", unit=name, country=country)


class Recover(_Haul):
    """A squad picks up a saucer that was shot down this turn."""

    code = "recover"

    def decide(self, books: SkiesBooks) -> None:
        mission = look_up(books.state["now"]["missions"], self.mission)
        unit = forces.unit_in_play(books.state, self.unit)
        require(mission["wreck"], "skies.error.no_wreck", country=mission["country"])
        books.rule(unit["kind"] == "squad", "skies.rule.only_squads_recover")
        name, country = unit_name(unit), mission["country"]
        books.rule(not has_fought(books.state, self.unit), "skies.rule.fought_already", unit=name)
        forces.deploy(books, self.unit, country)
        books.add(f"now.used.fought-{self.unit}", 1, "used")
        books.set(f"now.missions.{self.mission}.wreck", False)
        tell_both(books, unit["nation"], "skies.told.recovered", unit=name, country=country)
        self.collect(books, unit)


class EndOperations(SkiesAction):
    """Phase 5. Ending the turn does the same, if this was not entered."""

    code = "end_operations"

    def decide(self, books: SkiesBooks) -> None:
        end_operations(books)
        require(books.events, "skies.error.map_is_clear")
