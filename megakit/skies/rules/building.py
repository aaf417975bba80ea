"""Building, a paid turn at a time; and the workshops' upgrades and repairs."""

from typing import Literal, NamedTuple

from megakit.core.books import look_up, require
from megakit.core.fields import Country, Id, OptionalName
from megakit.core.text import Message, msg
from megakit.house.rules.results import tell_both
from . import bases, tokens
from .forces import raise_unit, unit_in_play
from .science import ScienceRoll
from .state import (
    MEGA,
    Project,
    SkiesAction,
    SkiesBooks,
    State,
    Unit,
    has_fought,
    team,
    unit_name,
    units_of,
    use_once,
)

_REPAIR_COSTS = {"interceptor": 1, "squad": 1, "troops": 1, "infantry": 2}


class Blueprint(NamedTuple):
    turns: int
    cost: int
    counter: str = ""


BLUEPRINTS = {
    "interceptor": Blueprint(6, 1),
    "squad": Blueprint(6, 1),
    "laboratory": Blueprint(2, 2, "laboratories"),
    "workshop": Blueprint(2, 2, "workshops"),
    "factory": Blueprint(2, 2, "factories"),
}


def projects_of(state: State, nation: str) -> dict[str, Project]:
    return {
        key: project for key, project in state["projects"].items() if project["nation"] == nation
    }


def progress(project: Project) -> Message:
    kind, paid = project["kind"], project["turns_paid"]
    return msg("skies.form.project", kind=kind, paid=paid, turns=BLUEPRINTS[kind].turns)


def due(state: State, nation: str) -> dict[str, int]:
    return {
        key: BLUEPRINTS[project["kind"]].cost
        for key, project in projects_of(state, nation).items()
        if not project["paused"] and key not in state["now"]["paid"]
    }


def pay(books: SkiesBooks, key: str) -> None:
    project = books.state["projects"][key]
    plan = BLUEPRINTS[project["kind"]]
    tokens.spend(books, project["nation"], "building", plan.cost)
    books.add(f"now.paid.{key}", plan.cost, "spent")
    books.add(f"projects.{key}.turns_paid", 1, "built")
    books.tell(
        "skies.told.building",
        nation=project["nation"],
        kind=project["kind"],
        paid=project["turns_paid"],
        turns=plan.turns,
    )


def finish_projects(books: SkiesBooks) -> None:
    for key, project in list(books.state["projects"].items()):
        nation, plan = project["nation"], BLUEPRINTS[project["kind"]]
        if project["turns_paid"] < plan.turns:
            continue
        books.remove(f"projects.{key}", "built")
        if plan.counter:
            books.add(f"nations.{nation}.{plan.counter}", 1, "built")
            books.tell("skies.told.built", nation=nation, kind=project["kind"])
        else:
            raise_unit(books, nation, project["kind"], "built")


class StartBuilding(SkiesAction):
    """The first turn is paid now, and later ones from each allocation's building box."""

    code = "start_building"
    nation: Country
    kind: Literal["interceptor", "squad", "laboratory", "workshop", "factory"]
    place: OptionalName = ""
    """The city, for a facility that is not at the base."""

    def decide(self, books: SkiesBooks) -> None:
        state, nation = books.state, self.nation
        lines = 1 + team(state, nation)["factories"]
        if self.kind in MEGA:
            under_way = sum(p["kind"] in MEGA for p in projects_of(state, nation).values())
            housed = len(units_of(state, nation, *MEGA)) + under_way
            books.rule(under_way < lines, "skies.rule.assembly_lines", nation=nation, count=lines)
            books.rule(
                housed < bases.CAPACITY, "skies.rule.base_full", nation=nation, most=bases.CAPACITY
            )
        key = books.new_id("project")
        books.set(
            f"projects.{key}", Project(nation=nation, kind=self.kind, turns_paid=0, paused=False)
        )
        pay(books, key)
        if self.place:
            books.tell("told.text", text=self.place)


class ChangeProject(SkiesAction):
    """Pausing lets a team choose which of its projects a short allocation pays for."""

    code = "change_project"
    project: Id
    status: Literal["active", "paused", "abandoned"]

    def decide(self, books: SkiesBooks) -> None:
        state, key = books.state, self.project
        project = look_up(state["projects"], key)
        nation = project["nation"]
        books.tell("skies.told.project", nation=nation, kind=project["kind"], status=self.status)
        if self.status == "abandoned":
            books.remove(f"projects.{key}", "lost")
            return
        books.set(f"projects.{key}.paused", self.status == "paused")
        cost = due(state, nation).get(key)
        if cost and cost <= (tokens.left_in(state, nation, "building") or 0):
            pay(books, key)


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
