"""Mending a game under way: teams that come or go, and any number that is wrong."""

import re
from typing import Any

from megakit.core import limits
from megakit.core.actions import Dial
from megakit.core.books import require
from megakit.core.fields import Count, Country, Name
from megakit.core.text import msg
from megakit.house.rules import rescheduling
from megakit.house.rules import teams as house_teams
from megakit.house.rules import turn as house_turn
from megakit.house.rules.naming import check, find, require_free
from megakit.house.rules.state import HouseBooks, playing
from ..view import TOP_LEVEL
from . import building, forces, paranoia, relief, tokens
from .crises import open_crises
from .scenario import TeamKind
from .settings import Level, Pieces
from .setup import nation_team, new_nation, new_units
from .state import (
    OWN_TEAMS,
    SkiesAction,
    SkiesBooks,
    State,
    empty_purse,
    income_at,
    nations_in,
    unit_name,
    units_of,
)

_STARTING = ("opinion", "agents", "interceptors", "squads")
_COUNTERS = ("income", "temporary", "nukes", "laboratories", "workshops", "factories")


class AddTeam(house_teams.AddTeam[State]):
    """A `nation`, with the scenario's defaults; or any other team, by its `name`.

    One that was dropped comes back as it left.
    """

    kind: TeamKind = "team"  # type: ignore[assignment]
    nation: Country | None = None
    opinion: Level | None = None
    agents: Pieces | None = None
    interceptors: Pieces | None = None
    squads: Pieces | None = None

    def decide(self, books: SkiesBooks) -> None:
        state, code = books.state, self.nation
        numbers = self.model_dump(include=set(_STARTING), exclude_none=True)
        if code is None:
            check(not numbers and (self.id or self.name), "nation", "invalid.missing")
            super().decide(books)
            return
        plain = not (self.id or self.name or self.hidden or self.part_of) and self.kind == "team"
        require(plain, "house.error.nation", team=nation_team(code)["name"])
        require(code not in nations_in(state), "skies.error.is_a_team", nation=code)
        if code in state["nations"]:
            require(not numbers, "skies.error.returning_team", nation=code)
        else:
            require_free(state["teams"], code)
            strength: Any = {**state["scenario"]["team_defaults"], **numbers}
            books.set(f"nations.{code}", new_nation(code, strength), "start")
            for key, unit in new_units(code, strength).items():
                books.set(f"units.{key}", unit, "start")
        if code not in state["now"]["purses"]:
            books.set(f"now.purses.{code}", empty_purse())
        known = state["teams"].get(code) or nation_team(code, self.briefing)
        house_teams.join(
            books, code, known | {"active": True, "group": self.group or known["group"]}, OWN_TEAMS
        )


class EditTeam(house_teams.EditTeam):
    """Rename the team `id`, hide or reveal it, or change its kind or its briefing."""

    kind: TeamKind = "team"  # type: ignore[assignment]


class DropTeam(SkiesAction):
    """The team leaves, and a nation becomes a country without one. Its entries stay."""

    code = "drop_team"
    team: Name

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        code = find(playing(state), self.team, "team")
        require(nations_in(state) != [code], "skies.error.last_team")
        house_teams.leave(books, code)
        for key in relief.upkeep(state, code):
            relief.withdraw(books, key)
        for key, unit in units_of(state, code).items():
            if unit["place"]:
                forces.send_home(books, key)


class Adjust(house_turn.Adjust[State]):
    """Correct the number at `path` in the state, with a reason."""

    last_turn: bool = False
    """For an opinion: it was already wrong when the last turn ended, so this income is too."""

    @staticmethod
    def switches(state: State, path: str) -> dict[str, bool]:
        code = path.split(".")[-2] if re.fullmatch(r"nations.*opinion", path) else None
        if state["turn"] == 1 or state["over"] or code not in state["history"][-1]["nations"]:
            return {}
        return {"last_turn": code not in state["now"]["opinion_changes"]}

    def decide(self, books: SkiesBooks) -> None:
        super().decide(books)
        state, steps = books.state, self.path.split(".")
        require(not self.last_turn or self.switches(state, self.path), "skies.error.last_turn")
        match steps:
            case ["nations", code, "income"]:
                _rebalance(books, code)
            case ["nations", code, "opinion"]:
                self._tell_of_the_past(books, code)
                self._fall_or_rise(books, code)

    def _tell_of_the_past(self, books: SkiesBooks, code: str) -> None:
        state, last = books.state, books.state["turn"] - 1
        if self.last_turn:
            self._correct_last_turn(books, code)
            if last > 1:
                books.tell("skies.told.earlier_stays", turn=last)
        elif last:
            books.tell("skies.told.past_stays", income=state["nations"][code]["income"])

    def _fall_or_rise(self, books: SkiesBooks, code: str) -> None:
        level = books.state["nations"][code]["opinion"]
        if not self.amount or books.state["over"]:
            return
        if level == 0:
            books.tell("skies.told.government_fell", nation=code)
            paranoia.stir(books, "fallen_government")
        elif level == self.amount:  # it had not fallen after all
            paranoia.calm(books, "fallen_government")

    def _correct_last_turn(self, books: SkiesBooks, code: str) -> None:
        nation, history = books.state["nations"][code], books.state["history"]
        closed = history[-1]["nations"][code]["opinion"]
        level = max(0, min(TOP_LEVEL, closed + self.amount))
        more = income_at(nation, level) - income_at(nation, closed)
        books.set(f"history.{len(history) - 1}.nations.{code}.opinion", level, "adjustment")
        books.add_within(f"nations.{code}.income", more, "adjustment", 0, limits.AMOUNT)
        books.tell("skies.told.last_turn", level=level, income=nation["income"])
        _rebalance(books, code)


def _rebalance(books: SkiesBooks, code: str) -> None:
    """Tokens that are committed already may now be more than the income."""
    tokens.balance(books, code, checked=False)
    tokens.tell_overdraft(books, code)


def dials(state: State) -> dict[str, Dial]:
    found = {"paranoia": Dial(msg("skies.paranoia"), 0, paranoia.steps(state)["panic"])}
    for code in nations_in(state):
        found |= nation_dials(state, code)
    for key, crisis in open_crises(state).items():
        label = msg("skies.dial.crisis", title=crisis["title"])
        found[f"crises.{key}.paranoia"] = Dial(label, 0, limits.AMOUNT)
    return found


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


class ChangeSchedule(rescheduling.ChangeSchedule):
    """Any keys of `[clock]`. They hold from now on, and the phase under way goes on."""

    first_year: Count | None = None

    def decide(self, books: HouseBooks) -> None:
        super().decide(books)
        if self.first_year is not None:
            books.set("scenario.clock.first_year", self.first_year)
