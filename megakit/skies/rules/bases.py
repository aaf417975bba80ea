"""Each nation's secret base: where it is, who has found it, and what defends it."""

from megakit.core.books import require
from megakit.core.fields import Count, Country, OptionalName
from .state import MEGA, SkiesAction, SkiesBooks, State, team, unit_name, units_of

CAPACITY = 6
ALIENS = "aliens"


def defenders(state: State, nation: str) -> list[str]:
    out = disabled(state, nation)
    return [k for k, u in units_of(state, nation, *MEGA).items() if not u["place"] and k not in out]


def disabled(state: State, nation: str) -> list[str]:
    """The units at the base that are damaged, and so do not defend it."""
    return [
        key
        for key, unit in units_of(state, nation, *MEGA).items()
        if not unit["place"] and (unit["hits"] or key in state["now"]["repairs"])
    ]


class PlaceBase(SkiesAction):
    """Say where a nation's secret base is."""

    code = "place_base"
    nation: Country
    country: Country
    place: OptionalName = ""

    def decide(self, books: SkiesBooks) -> None:
        team(books.state, self.nation)
        books.set(f"nations.{self.nation}.base.country", self.country)
        books.set(f"nations.{self.nation}.base.place", self.place)
        books.tell(
            "skies.told.base_placed",
            nation=self.nation,
            country=self.country,
            place=self.place or None,
        )


class DetectBase(SkiesAction):
    """A team, or the aliens, learn where a nation's base is."""

    code = "detect_base"
    nation: Country
    by: Country | None = None
    """The team that found it. Without one, the aliens did."""

    def decide(self, books: SkiesBooks) -> None:
        base = team(books.state, self.nation)["base"]
        require(self.by != self.nation, "skies.error.same_country")
        if (self.by or ALIENS) not in base["detected_by"]:
            books.append(f"nations.{self.nation}.base.detected_by", self.by or ALIENS)
        books.tell(
            "skies.told.base_detected", nation=self.nation, by=finder_name(self.by or ALIENS)
        )


class AttackBase(SkiesAction):
    """The handbook gives no roll: this lists the defenders, and Control enters the damage."""

    code = "attack_base"
    nation: Country
    by: Country | None = None
    damage: Count = 0

    def decide(self, books: SkiesBooks) -> None:
        state, attacker = books.state, self.by or ALIENS
        base = team(state, self.nation)["base"]
        books.rule(
            attacker in base["detected_by"],
            "skies.rule.base_hidden",
            nation=self.nation,
            by=finder_name(attacker),
        )
        names = [unit_name(state["units"][key]) for key in defenders(state, self.nation)]
        books.tell(
            "skies.told.base_defenders",
            nation=self.nation,
            defence=base["defence"],
            units=names or None,
        )
        if out := [unit_name(state["units"][key]) for key in disabled(state, self.nation)]:
            books.tell("skies.told.out_of_action", units=out)
        books.add(f"nations.{self.nation}.base.defence", -min(self.damage, base["defence"]), "hit")
        books.tell("skies.told.base_attacked", by=finder_name(attacker), defence=base["defence"])


def finder_name(finder: str) -> dict[str, str]:
    return (
        {"msg": "skies.aliens"} if finder == ALIENS else {"msg": "skies.country", "country": finder}
    )
