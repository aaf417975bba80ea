"""Building units, laboratories, workshops and factories, a paid turn at a time."""

from typing import Literal, NamedTuple

from megakit.core.books import look_up
from megakit.core.fields import Country, Id, OptionalName
from megakit.core.text import Message, msg
from . import bases, tokens
from .forces import raise_unit
from .state import MEGA, Project, SkiesAction, SkiesBooks, State, team, units_of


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
