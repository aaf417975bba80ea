"""Mending a game under way: teams that come or go, and any number that is wrong."""

from typing import Any

from megakit.core import limits
from megakit.core.actions import BaseAdjust, Dial
from megakit.core.books import require
from megakit.core.events import clone
from megakit.core.fields import Country
from megakit.core.text import msg
from ..view import TOP_LEVEL
from . import building, forces, paranoia, relief, tokens
from .crises import open_crises
from .scenario import MOST_TEAMS
from .settings import Level, Pieces
from .setup import new_nation, new_units
from .state import (
    SkiesAction,
    SkiesBooks,
    State,
    empty_purse,
    income_at,
    team,
    teams,
    unit_name,
    units_of,
)

_COUNTERS = ("income", "temporary", "nukes", "laboratories", "workshops", "factories")


class AddTeam(SkiesAction):
    """A team that was dropped comes back as it left. A new one takes the scenario's defaults."""

    code = "add_team"
    nation: Country
    opinion: Level | None = None
    agents: Pieces | None = None
    interceptors: Pieces | None = None
    squads: Pieces | None = None

    def decide(self, books: SkiesBooks) -> None:
        state, code = books.state, self.nation
        require(code not in teams(state), "skies.error.is_a_team", nation=code)
        require(len(teams(state)) < MOST_TEAMS, "skies.error.too_many_teams", limit=MOST_TEAMS)
        if code in state["nations"]:
            given = self.model_dump(exclude={"nation", "override"}, exclude_none=True)
            require(not given, "skies.error.returning_team", nation=code)
            books.set(f"nations.{code}.active", True)
        else:
            strength: Any = {
                **state["scenario"]["team_defaults"],
                **self.model_dump(exclude_none=True),
            }
            books.set(f"nations.{code}", new_nation(code, strength), "start")
            for key, unit in new_units(code, strength).items():
                books.set(f"units.{key}", unit, "start")
        if code not in state["now"]["purses"]:
            books.set(f"now.purses.{code}", empty_purse())
        books.tell("skies.told.team_added", nation=code)


class DropTeam(SkiesAction):
    """The country becomes one without a team. Its entries stay in the log."""

    code = "drop_team"
    nation: Country

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        team(state, self.nation)
        require(len(teams(state)) > 1, "skies.error.last_team")
        books.set(f"nations.{self.nation}.active", False)
        books.tell("skies.told.team_dropped", nation=self.nation)
        for key in relief.upkeep(state, self.nation):
            relief.withdraw(books, key)
        for key, unit in units_of(state, self.nation).items():
            if unit["place"]:
                forces.send_home(books, key)


class Adjust(BaseAdjust[State]):
    """Correct the number at `path` in the state, with a reason."""

    last_turn: bool = False
    """For an opinion: it was already wrong when the last turn ended, so this income is too."""

    @staticmethod
    def switches(state: State, path: str) -> dict[str, bool]:
        code = path.split(".")[-2] if path.endswith(".opinion") else None
        if state["turn"] == 1 or state["over"] or code not in state["history"][-1]["nations"]:
            return {}
        return {"last_turn": code not in state["now"]["opinion_changes"]}

    @staticmethod
    def dials(state: State) -> dict[str, Dial]:
        found = {"paranoia": Dial(msg("skies.paranoia"), 0, paranoia.steps(state)["panic"])}
        for code in teams(state):
            found |= nation_dials(state, code)
        for key, crisis in open_crises(state).items():
            found[f"crises.{key}.paranoia"] = Dial(
                msg("skies.dial.crisis", title=crisis["title"]), 0, limits.AMOUNT
            )
        return found

    def decide(self, books: SkiesBooks) -> None:
        super().decide(books)
        if self.path.endswith(".income"):  # tokens already committed may now be more than it
            tokens.balance(books, self.path.split(".")[1], checked=False)
        if self.last_turn:
            require(self.switches(books.state, self.path), "skies.error.last_turn")
            self._correct_last_turn(books, self.path.split(".")[1])
        if self.path.endswith(".opinion") and self.amount and not books.state["over"]:
            code = self.path.split(".")[1]
            level = books.state["nations"][code]["opinion"]
            if level == 0:
                books.tell("skies.told.government_fell", nation=code)
                paranoia.stir(books, "fallen_government")
            elif level == self.amount:  # it had not fallen after all
                paranoia.calm(books, "fallen_government")

    def _correct_last_turn(self, books: SkiesBooks, code: str) -> None:
        nation, history = books.state["nations"][code], clone(books.state["history"])
        closed = history[-1]["nations"][code]
        level = max(0, min(TOP_LEVEL, closed["opinion"] + self.amount))
        more = income_at(nation, level) - income_at(nation, closed["opinion"])
        closed["opinion"] = level
        books.set("history", history, "adjustment")
        books.add_within(f"nations.{code}.income", more, "adjustment", 0, limits.AMOUNT)
        books.tell("skies.told.last_turn", level=level, income=nation["income"])
        tokens.balance(books, code, checked=False)


def nation_dials(state: State, code: str) -> dict[str, Dial]:
    def dial(name: str, high: int = limits.AMOUNT, **values: object) -> Dial:
        return Dial(
            msg("skies.dial.of", nation=code, dial=msg(f"skies.dial.{name}", **values)), 0, high
        )

    found = {f"nations.{code}.opinion": dial("opinion", TOP_LEVEL)}
    found |= {f"nations.{code}.{name}": dial(name) for name in _COUNTERS}
    found[f"nations.{code}.base.defence"] = dial("defence")
    for level in state["nations"][code]["incomes"]:
        found[f"nations.{code}.incomes.{level}"] = dial("income_at", level=level)
    for key, project in building.projects_of(state, code).items():
        turns = building.BLUEPRINTS[project["kind"]].turns
        found[f"projects.{key}.turns_paid"] = dial("project", turns, kind=project["kind"])
    for key, unit in units_of(state, code).items():
        if unit["hits"]:
            label = msg("skies.dial.hits", unit=unit_name(unit))
            found[f"units.{key}.hits"] = Dial(label, 0, forces.MOST_HITS[unit["kind"]])
    return found
