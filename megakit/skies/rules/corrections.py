"""Mending a game under way: teams that come or go, a wrong number, or a fact too old to undo."""

import re
from collections.abc import Iterator
from typing import Any

from megakit.core import limits
from megakit.core.actions import Dial, Fact
from megakit.core.books import require
from megakit.core.fields import Count, Country, Name
from megakit.core.text import msg
from megakit.house.rules import crises, rescheduling
from megakit.house.rules import teams as house_teams
from megakit.house.rules import turn as house_turn
from megakit.house.rules.naming import check, find, require_free
from megakit.house.rules.state import HouseBooks, playing
from ..view import TOP_LEVEL
from . import building, forces, paranoia, relief, science, tokens
from .bases import finder_name
from .crises import open_crises
from .opinion import WEIGHTS
from .scenario import TeamKind
from .settings import Level, Pieces
from .setup import nation_team, new_nation, new_units
from .state import (
    OWN_TEAMS,
    Crisis,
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


def facts(state: State) -> dict[str, Fact]:
    """A disclosure, a crisis's end, a report, the finding of a base, or an upgrade."""
    found = {f"gone_public.{code}": _disclosure(state, code) for code in state["gone_public"]}
    for path, fact in crises.facts(state).items():
        found[path] = _with_paranoia(fact, state["crises"][path.partition(".")[2]])
    for code in nations_in(state):
        nation = state["nations"][code]
        for key in nation["reports"]:
            found[f"nations.{code}.reports.{key}"] = _report(state, code, key)
        for finder in nation["base"]["detected_by"]:
            found[f"nations.{code}.base.detected_by.{finder}"] = _detection(code, finder)
    ultra = (key for key, unit in units_of(state).items() if unit["ultra"])
    return found | {f"units.{key}.ultra": _upgrade(state, key) for key in ultra}


def withheld(then: State, latest: State) -> Iterator[dict[str, Any]]:
    for code, disclosure in then["gone_public"].items():
        if latest["gone_public"].get(code, {"entry": 0})["entry"] != disclosure["entry"]:
            path = f"gone_public.{code}"
            yield {"action": "take_back", "fact": path, "reason": "megakit", "numbers": False}


def _disclosure(state: State, code: str) -> Fact:
    disclosure, (first, *later) = state["gone_public"][code], state["gone_public"]
    heir = later[0] if later and code == first else None
    # The secret is out all the same, and the paranoia is then the next nation's doing.
    passed_on = disclosure["paranoia"] if heir and not state["gone_public"][heir]["paranoia"] else 0

    def take_back(books: SkiesBooks) -> None:
        books.remove(f"gone_public.{code}", "adjustment")
        if not disclosure["owed"]:
            books.tell("skies.told.rolls_stay", nation=code)
        if heir:
            _make_first(books, heir, passed_on)

    def calm(books: SkiesBooks) -> None:
        paranoia.move(books, -disclosure["paranoia"], "adjustment")

    label = msg("skies.fact.public", nation=code, turn=disclosure["turn"])
    return Fact(label, take_back, calm if disclosure["paranoia"] > passed_on else None)


def _make_first(books: SkiesBooks, code: str, paranoia: int) -> None:
    books.add(f"gone_public.{code}.paranoia", paranoia, "adjustment")
    if books.state["gone_public"][code]["owed"]:
        books.set(f"gone_public.{code}.owed", "first", "adjustment")
        books.tell("skies.told.now_first", nation=code, penalty=WEIGHTS["first_disclosure"])
    else:
        books.tell("skies.told.was_first", nation=code)


def _with_paranoia(fact: Fact, crisis: Crisis) -> Fact:
    def catch_up(books: SkiesBooks) -> None:
        missed = books.state["turn"] + books.state["over"] - crisis["resolved_in"]
        paranoia.move(books, missed * crisis["paranoia"], "crisis")

    return fact._replace(numbers=catch_up)


def _report(state: State, code: str, technology: str) -> Fact:
    def take_back(books: SkiesBooks) -> None:
        place = state["nations"][code]["reports"].index(technology)
        step = place if technology.removeprefix("-").isdecimal() else technology
        books.remove(f"nations.{code}.reports.{step}", "adjustment")
        for key, card in science.cards_of(state, code).items():
            if card["technology"] == technology and card["researched"]:
                books.set(f"cards.{key}.researched", False, "adjustment")
        books.tell("skies.told.copies_stay")

    name = science.name_of(state, technology)
    return Fact(msg("skies.fact.report", nation=code, technology=name), take_back)


def _detection(code: str, finder: str) -> Fact:
    label = msg("skies.fact.base", nation=code, by=finder_name(finder))
    path = f"nations.{code}.base.detected_by.{finder}"
    return Fact(label, lambda books: books.remove(path, "adjustment"))


def _upgrade(state: State, key: str) -> Fact:
    label = msg("skies.fact.ultra", unit=unit_name(state["units"][key]))
    return Fact(label, lambda books: books.set(f"units.{key}.ultra", False, "adjustment"))
