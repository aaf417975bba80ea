"""ULTRA upgrades and repairs. Each workshop does one job a turn."""

from megakit.core.books import require
from megakit.core.fields import Id
from megakit.house.rules.results import tell_both
from . import tokens
from .forces import unit_in_play
from .science import ScienceRoll
from .state import MEGA, SkiesAction, SkiesBooks, State, Unit, has_fought, unit_name, use_once

_REPAIR_COSTS = {"interceptor": 1, "squad": 1, "troops": 1, "infantry": 2}


def repair_cost(state: State, unit: Unit) -> int:
    return int(_REPAIR_COSTS.get(unit["kind"], state["scenario"]["rules"]["fleet_repair"]))


def knows_upgrade(state: State, unit: Unit) -> bool:
    reports = state["nations"][unit["nation"]]["reports"]
    return any(state["technologies"][report]["upgrades"] == unit["kind"] for report in reports)


def finish_repairs(books: SkiesBooks) -> None:
    for key in books.state["now"]["repairs"]:
        if books.state["units"].get(key, {"hits": 0})["hits"]:
            books.add(f"units.{key}.hits", -1, "repair")


def _take_workshop(books: SkiesBooks, nation: str) -> None:
    count = books.state["nations"][nation]["workshops"]
    use_once(books, f"workshop-{nation}", count, "skies.rule.workshops", nation=nation, count=count)


class Upgrade(ScienceRoll):
    """Roll to make a MEGA unit ULTRA."""

    code = "upgrade"
    unit: Id

    def decide(self, books: SkiesBooks) -> None:
        unit = unit_in_play(books.state, self.unit)
        nation, name = unit["nation"], unit_name(unit)
        require(unit["kind"] in MEGA and not unit["ultra"], "skies.error.cannot_upgrade", unit=name)
        books.rule(knows_upgrade(books.state, unit), "skies.rule.no_upgrade_report", unit=name)
        use_once(books, f"upgrade-{self.unit}", 1, "skies.rule.one_roll_a_turn")
        _take_workshop(books, nation)
        if self.succeeds(books, "upgrade", "upgrades", nation):
            books.set(f"units.{self.unit}.ultra", True)
        key = "skies.told.upgraded" if unit["ultra"] else "skies.told.upgrade_failed"
        tell_both(books, nation, key, unit=name)


class Repair(SkiesAction):
    """One hit. It takes the whole turn, so the unit is ready again in the next."""

    code = "repair"
    unit: Id

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        unit = unit_in_play(state, self.unit)
        name, under_way = unit_name(unit), state["now"]["repairs"].count(self.unit)
        require(unit["hits"] > under_way, "skies.error.not_damaged", unit=name)
        books.rule(not under_way, "skies.rule.one_hit_a_turn", unit=name)
        books.rule(not has_fought(state, self.unit), "skies.rule.repair_takes_a_turn", unit=name)
        if unit["kind"] in MEGA:
            _take_workshop(books, unit["nation"])
        cost = repair_cost(state, unit)
        tokens.spend(books, unit["nation"], "repairs", cost)
        books.append("now.repairs", self.unit)
        books.tell("skies.told.repairing", unit=name, cost=cost)
