"""Units on the map: where each may go, what that costs, and the hits that it can take."""

from typing import get_args

from megakit.core.books import look_up, require
from megakit.core.fields import Count, Country, Id, Positive
from . import paranoia, tokens
from .diplomacy import allies_of
from .relief import under_mandate
from .state import (
    MEGA,
    Area,
    SkiesAction,
    SkiesBooks,
    State,
    Unit,
    UnitKind,
    area_of,
    team,
    unit_name,
    units_of,
    whereabouts,
)

MOST_HITS = {"troops": 5, "infantry": 4, "fleet": 4, "interceptor": 1, "squad": 1, "agent": 0}
ON_DUTY = 1
MARCH_NEAR, MARCH_FAR = 1, 3
SAIL_NEAR, SAIL_FAR = 1, 2


def unit_in_play(state: State, key: str) -> Unit:
    unit = look_up(state["units"], key)
    team(state, unit["nation"])
    return unit


def out_of_action(state: State, key: str) -> bool:
    unit = state["units"][key]
    return key in state["now"]["repairs"] or unit["hits"] >= max(1, MOST_HITS[unit["kind"]])


def upkeep(state: State, unit: Unit) -> int:
    """What it costs to leave a unit where it is for another turn."""
    place, home = unit["place"], area_of(state, unit["nation"])
    if place is None or unit["kind"] in MEGA:
        return 0
    if unit["kind"] == "fleet":
        return SAIL_NEAR if place == home else SAIL_FAR
    if unit["kind"] == "infantry" and area_of(state, place) != home:
        return state["scenario"]["rules"]["distant_infantry_upkeep"]
    return ON_DUTY


def may_enter(state: State, nation: str, country: str) -> bool:
    """Ground forces need to be at home, with an ally, or under a Council mandate."""
    return country == nation or country in allies_of(state, nation) or under_mandate(state, country)


def within_reach(state: State, unit: Unit, country: str) -> bool:
    if unit["kind"] == "squad":
        base = state["nations"][unit["nation"]]["base"]["country"]
        return area_of(state, base) == area_of(state, country)
    return unit["kind"] != "troops" or country == unit["nation"]


def cost_of(state: State, key: str, to: str) -> int:
    """What is still to pay this turn to send a unit to a country, or a fleet to an area."""
    unit, paid = state["units"][key], state["now"]["paid"]
    if unit["kind"] not in ("infantry", "troops", "fleet"):
        return 0 if key in paid else ON_DUTY
    due = upkeep(state, {**unit, "place": to})
    if unit["kind"] != "fleet":
        if to in (unit["nation"], whereabouts(state, unit)):
            return 0
        # A turn costs the dearer of the march and the stay, whichever desk is first to enter it.
        near = area_of(state, whereabouts(state, unit)) == area_of(state, to)
        due = max(due, MARCH_NEAR if near else MARCH_FAR)
    return max(0, due - paid.get(key, 0))


def places_open(state: State, key: str) -> list[str] | None:
    """Where a unit may be sent without breaking a rule, besides home. None is any country."""
    unit = state["units"][key]
    nation, kind = unit["nation"], unit["kind"]
    if out_of_action(state, key) or kind == "troops":
        return []
    if kind in ("interceptor", "agent", "fleet"):
        return list(get_args(Area)) if kind == "fleet" else None
    mandated = (found["country"] for found in state["resolutions"].values())
    known = [*([nation] if kind == "squad" else []), *sorted(allies_of(state, nation)), *mandated]
    return [
        country
        for country in dict.fromkeys(known)
        if country and may_enter(state, nation, country) and within_reach(state, unit, country)
    ]


def deploy(books: SkiesBooks, key: str, country: str, even_if_hurt: bool = False) -> bool:
    """False if it is there already, and paid for."""
    state = books.state
    unit = unit_in_play(state, key)
    nation, kind, name = unit["nation"], unit["kind"], unit_name(unit)
    require(kind != "fleet", "skies.error.fleet_on_land")
    books.rule(even_if_hurt or not out_of_action(state, key), "skies.rule.out_of_action", unit=name)
    books.rule(
        within_reach(state, unit, country), "skies.rule.out_of_reach", unit=name, country=country
    )
    place = None if kind in ("infantry", "troops") and country == nation else country
    cost = cost_of(state, key, country)
    if kind in ("infantry", "squad") and unit["place"] != place:
        books.rule(
            may_enter(state, nation, country),
            "skies.rule.no_permission",
            nation=nation,
            country=country,
        )
    if not cost and unit["place"] == place:
        return False
    arrives = kind == "agent" and unit["place"] != place
    _pay(books, key, cost)
    books.set(f"units.{key}.place", place)
    books.tell("skies.told.deployed", unit=name, country=country, cost=cost)
    for late_for, found in state["now"]["missions"].items() if arrives else ():
        if (found["kind"], found["country"], found["status"]) == ("infiltration", country, "open"):
            books.set(f"now.used.late-{key}-{late_for}", 1)
            books.tell("skies.told.agent_late", unit=name)
    return True


def _pay(books: SkiesBooks, key: str, cost: int) -> None:
    tokens.spend(books, books.state["units"][key]["nation"], "operations", cost)
    books.add(f"now.paid.{key}", cost, "spent")


def send_home(books: SkiesBooks, key: str) -> None:
    books.set(f"units.{key}.place", None)
    books.tell("skies.told.went_home", unit=unit_name(books.state["units"][key]))


def hit(books: SkiesBooks, key: str, hits: int) -> None:
    unit = books.state["units"][key]
    most = MOST_HITS[unit["kind"]]
    books.add_within(f"units.{key}.hits", hits, "hit", 0, most)
    books.tell("skies.told.hit", unit=unit_name(unit), hits=unit["hits"], most=most)


def raise_unit(books: SkiesBooks, nation: str, kind: str, why: str, given: int = 0) -> None:
    """It keeps a number that it was `given` before, unless that has been reached since."""
    taken = [unit["number"] for unit in units_of(books.state, nation, kind).values()]
    last = max([books.state["nations"][nation]["units_numbered"].get(kind, 0), *taken])
    number = max(given, last + 1)
    books.set(f"nations.{nation}.units_numbered.{kind}", number, why)
    unit = Unit(nation=nation, kind=kind, number=number, ultra=False, hits=0, place=None)
    books.set(f"units.{nation}-{kind}-{number}", unit, why)
    books.tell("skies.told.unit_ready", unit=unit_name(unit))


def advanced_units_out(state: State) -> list[str]:
    return [key for key, unit in units_of(state, None, *MEGA).items() if unit["place"]]


class Deploy(SkiesAction):
    """Send a land or air unit, or an agent, to a country, and pay for it."""

    code = "deploy"
    unit: Id
    country: Country

    def decide(self, books: SkiesBooks) -> None:
        moved = deploy(books, self.unit, self.country)
        require(moved, "skies.error.already_there", country=self.country)


class Sail(SkiesAction):
    """Send a fleet to the seas of a continental area, and pay for it."""

    code = "sail"
    unit: Id
    area: Area

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        unit = unit_in_play(state, self.unit)
        require(unit["kind"] == "fleet", "skies.error.only_fleets")
        books.rule(
            not out_of_action(state, self.unit), "skies.rule.out_of_action", unit=unit_name(unit)
        )
        books.set(f"units.{self.unit}.place", self.area)
        _pay(books, self.unit, cost := cost_of(state, self.unit, self.area))
        books.tell("skies.told.sailed", unit=unit_name(unit), area=self.area, cost=cost)


class Recall(SkiesAction):
    """Bring a unit home."""

    code = "recall"
    unit: Id

    def decide(self, books: SkiesBooks) -> None:
        unit = unit_in_play(books.state, self.unit)
        require(unit["place"], "skies.error.already_there", country=unit["nation"])
        send_home(books, self.unit)


class HitUnit(SkiesAction):
    """The result of a fight that Control has judged."""

    code = "hit_unit"
    unit: Id
    hits: Positive = 1
    attacker: Id | None = None

    def decide(self, books: SkiesBooks) -> None:
        unit = unit_in_play(books.state, self.unit)
        require(unit["kind"] != "agent", "skies.error.agents_take_no_hits")
        if self.attacker:
            attacker = unit_in_play(books.state, self.attacker)
            books.rule(
                (attacker["kind"] in MEGA) == (unit["kind"] in MEGA), "skies.rule.mixed_combat"
            )
        hit(books, self.unit, self.hits)


class LoseUnit(SkiesAction):
    """Take a unit out of the game."""

    code = "lose_unit"
    unit: Id

    def decide(self, books: SkiesBooks) -> None:
        books.tell("skies.told.unit_lost", unit=unit_name(unit_in_play(books.state, self.unit)))
        books.remove(f"units.{self.unit}", "lost")


class AddUnit(SkiesAction):
    """A correction or a gift from Control. Teams get new units by building them."""

    code = "add_unit"
    nation: Country
    kind: UnitKind

    def decide(self, books: SkiesBooks) -> None:
        team(books.state, self.nation)
        stored = books.recall("units.*")
        raise_unit(books, self.nation, self.kind, "control", stored["number"] if stored else 0)


class NuclearStrike(SkiesAction):
    """Use one of a nation's strikes. `paranoia` is by default the scenario's step."""

    code = "nuclear_strike"
    nation: Country
    country: Country
    paranoia: Count | None = None

    def decide(self, books: SkiesBooks) -> None:
        nation = team(books.state, self.nation)
        books.rule(nation["nukes"] > 0, "skies.rule.no_nukes", nation=self.nation)
        books.add(f"nations.{self.nation}.nukes", -min(1, nation["nukes"]), "nuclear_strike")
        books.tell(
            "skies.told.nuclear_strike",
            nation=self.nation,
            country=self.country,
            left=nation["nukes"],
        )
        usual = paranoia.steps(books.state)["nuclear_strike"]
        paranoia.move(books, usual if self.paranoia is None else self.paranoia, "nuclear_strike")
