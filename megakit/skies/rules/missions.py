"""What the aliens do, and the agents who work against infiltration."""

from collections.abc import Iterable
from typing import Literal

from megakit.core.books import look_up, require
from megakit.core.fields import Country, Id, Name
from megakit.core.text import Message, msg
from megakit.house.rules.naming import find
from megakit.house.rules.results import inform, tell_both
from . import opinion, paranoia
from .diplomacy import allies_of, mark
from .forces import unit_in_play
from .state import (
    Mission,
    SkiesAction,
    SkiesBooks,
    State,
    Unit,
    alien_teams,
    aliens_behind,
    has_fought,
    unit_name,
    units_of,
    use_once,
)


def open_missions(state: State) -> dict[str, Mission]:
    return {key: m for key, m in state["now"]["missions"].items() if m["status"] == "open"}


def open_mission(state: State, key: str) -> Mission:
    mission = look_up(state["now"]["missions"], key)
    require(
        mission["status"] == "open", "skies.error.mission_settled", mission=mission_name(mission)
    )
    return mission


def mission_name(mission: Mission) -> Message:
    return msg("skies.mission_name", kind=mission["kind"], country=mission["country"])


def idle_agents(state: State, also: Iterable[str] = ()) -> list[Unit]:
    """Those who have not tried this turn, where an infiltration is under way or in `also`."""
    places = [m["country"] for m in open_missions(state).values() if m["kind"] == "infiltration"]
    places += also
    return [
        agent
        for key, agent in units_of(state, None, "agent").items()
        if agent["place"] in places and not has_fought(state, key)
    ]


def settle(books: SkiesBooks, key: str, *, stopped: bool) -> None:
    mission = books.state["now"]["missions"][key]
    status = "decoy" if mission["kind"] == "decoy" else "stopped" if stopped else "succeeded"
    infiltrated = mission["country"] if mission["kind"] == "infiltration" else None
    idle = [agent for agent in idle_agents(books.state) if agent["place"] == infiltrated]
    books.set(f"now.missions.{key}.status", status)
    books.tell(f"skies.told.mission_{status}", mission=mission_name(mission))
    if aliens := aliens_behind(books.state, mission):
        inform(books, aliens, f"skies.told.mission_{status}", mission=mission_name(mission))
    if mission["kind"] != "decoy" and not stopped:
        for agent in idle:
            books.tell("skies.told.agent_idle", unit=unit_name(agent), country=agent["place"])
        paranoia.stir(books, mission["kind"])
        affected = [mission["country"]]
        if mission["kind"] == "terror_raid":
            affected += allies_of(books.state, mission["country"])
        opinion.tell_late(books, affected)
        if mission["kind"] == "infiltration":
            mark(books, "infiltrated", mission["country"], True)


class AlienMission(SkiesAction):
    """The aliens send a mission, which stays open until it is settled."""

    code = "alien_mission"
    kind: Literal["abduction", "terror_raid", "infiltration", "decoy"]
    country: Country
    succeeded: bool = False
    """True records a mission that has already been carried out."""
    team: Name | None = None
    """Which of the aliens' teams, where they have several."""

    def decide(self, books: SkiesBooks) -> None:
        key = books.new_id("mission")
        mission = Mission(
            kind=self.kind,
            country=self.country,
            entry=books.entry_id,
            status="open",
            tried=[],
            wreck=False,
        )
        if self.team:
            mission["team"] = find(alien_teams(books.state), self.team, "team")
        books.set(f"now.missions.{key}", mission)
        if self.succeeded:
            settle(books, key, stopped=False)
        else:
            books.tell("skies.told.mission_placed", mission=mission_name(mission))


class SettleMission(SkiesAction):
    """Nobody else will try to stop it; or, with `stopped`, Control rules that it failed."""

    code = "settle_mission"
    mission: Id
    stopped: bool = False

    def decide(self, books: SkiesBooks) -> None:
        open_mission(books.state, self.mission)
        settle(books, self.mission, stopped=self.stopped)


class SettleMissions(SkiesAction):
    """Every mission that is still open is carried out."""

    code = "settle_missions"

    def decide(self, books: SkiesBooks) -> None:
        require(open_missions(books.state), "skies.error.no_open_missions")
        for key in open_missions(books.state):
            settle(books, key, stopped=False)


class CounterInfiltration(SkiesAction):
    """An agent meets an infiltration where they stand, new or old. Control judges the result."""

    code = "counter_infiltration"
    unit: Id
    country: Country
    succeeded: bool
    agent_lost: bool = False

    def decide(self, books: SkiesBooks) -> None:
        state, country = books.state, self.country
        agent = unit_in_play(state, self.unit)
        require(agent["kind"] == "agent", "skies.error.only_agents")
        books.rule(
            agent["place"] == country,
            "skies.rule.agent_elsewhere",
            unit=unit_name(agent),
            country=country,
        )
        under_way = [
            key
            for key, mission in open_missions(state).items()
            if (mission["kind"], mission["country"]) == ("infiltration", country)
        ]
        require(
            under_way or country in state["infiltrated"],
            "skies.error.not_infiltrated",
            country=country,
        )
        use_once(books, f"fought-{self.unit}", 1, "skies.rule.agent_tried", unit=unit_name(agent))
        if under_way and f"late-{self.unit}-{under_way[0]}" in state["now"]["used"]:
            books.tell("skies.told.agent_late", unit=unit_name(agent))
        if under_way:
            settle(books, under_way[0], stopped=self.succeeded)
        elif self.succeeded:
            mark(books, "infiltrated", country, False)
        key = "skies.told.agent_won" if self.succeeded else "skies.told.agent_failed"
        tell_both(books, agent["nation"], key, unit=unit_name(agent), country=country)
        if self.agent_lost:
            tell_both(books, agent["nation"], "skies.told.unit_lost", unit=unit_name(agent))
            books.remove(f"units.{self.unit}", "lost")
