"""The tables of Watch the Skies. docs/debrief.md explains each column."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from megakit.house.debrief.tables import SHARED
from megakit.parts.debrief import dealings
from megakit.parts.debrief.dealings import Handed
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.rows import Ballot, Stamped, Table, appended, stamp
from ..rules.diplomacy import allies_of
from ..rules.state import MEGA, State, nations_in, units_of


@dataclass
class NationTurn:
    turn: int
    nation: str
    opinion: int
    income: int
    temporary: int
    allies: int
    reports: int
    units: int
    paranoia: int


def turns(record: Record[State]) -> list[NationTurn]:
    """An opinion that Control corrected for the last turn is given as corrected."""
    closed: list[Any] = [
        past["nations"] for past in record.state["history"][: record.state["turn"]]
    ]
    return [
        NationTurn(
            turn=turn,
            nation=code,
            opinion=[*closed, state["nations"]][turn][code]["opinion"],
            income=state["nations"][code]["income"] if turn else 0,
            temporary=state["nations"][code]["temporary"],
            allies=len(allies_of(state, code)),
            reports=len(state["nations"][code]["reports"]),
            units=len(units_of(state, code)),
            paranoia=state["paranoia"],
        )
        for turn, state in enumerate(record.closings)
        for code in nations_in(state)
    ]


@dataclass
class Spent:
    turn: int
    nation: str
    box: str
    tokens: int


def tokens(record: Record[State]) -> list[Spent]:
    """Turns that have ended. What was left over is in the box `wasted`."""
    return [
        Spent(past["turn"], code, box, amount)
        for past in record.state["history"]
        for code, accounts in past["nations"].items()
        for box, amount in (accounts["spent"] | {"wasted": accounts["wasted"]}).items()
        if amount
    ]


@dataclass
class MissionRow(Stamped):
    kind: str
    country: str
    status: str


def missions(record: Record[State]) -> list[MissionRow]:
    found: dict[str, MissionRow] = {}
    for entry in record.standing:
        for event in entry.events:
            match event.path.split("."):
                case ["now", "missions", key]:
                    placed = event.value
                    found[key] = MissionRow(
                        *stamp(entry), placed["kind"], placed["country"], "open"
                    )
                case ["now", "missions", key, "status"]:
                    found[key].status = event.value
    return list(found.values())


@dataclass
class Interception(Stamped):
    nation: str
    unit: str
    ultra: bool
    kind: str
    country: str
    intercepted: bool
    shot_down: bool


def interceptions(record: Record[State]) -> list[Interception]:
    found = []
    for entry, event, state in record.events():
        if event.op == "append" and event.path.endswith(".tried"):
            unit = state["units"][entry.fields["unit"]]
            mission = state["now"]["missions"][entry.fields["mission"]]
            found.append(
                Interception(
                    *stamp(entry),
                    nation=unit["nation"],
                    unit=unit["kind"],
                    ultra=unit["ultra"],
                    kind=mission["kind"],
                    country=mission["country"],
                    intercepted=entry.fields["intercepted"],
                    shot_down=entry.fields.get("shot_down", False),
                )
            )
    return found


@dataclass
class Report(Stamped):
    nation: str
    technology: str
    level: int
    researched: bool


def science(record: Record[State]) -> list[Report]:
    """Each report that a nation came by: researched, or else shared by another."""
    gained = [
        Report(
            *stamp(entry),
            nation=event.path.split(".")[1],
            technology=event.value,
            level=record.state["technologies"][event.value]["level"],
            researched=(before.path.rpartition(".")[2], before.value) == ("researched", True),
        )
        for entry in record.standing
        for before, event in pairwise([*entry.events[:1], *entry.events])
        if event.op == "append" and event.path.endswith(".reports")
    ]
    latest = {(report.nation, report.technology): report for report in gained}
    return [
        report
        for report in gained
        if report is latest[report.nation, report.technology]
        and report.technology in record.state["nations"][report.nation]["reports"]
    ]


def replaced_rolls(record: Record[State]) -> set[int]:
    found, latest = set(), dict[str, int]()
    for entry in record.standing:
        if entry.action == "opinion_roll":
            if entry.fields.get("replaces"):
                found.add(latest[entry.fields["nation"]])
            latest[entry.fields["nation"]] = entry.id
    return found


@dataclass
class Alliance(Stamped):
    nation: str
    country: str
    formed: bool
    by_diplomacy: bool


def alliances(record: Record[State]) -> list[Alliance]:
    return [
        Alliance(
            *stamp(entry),
            nation=given["nation"],
            country=given["country"],
            formed=event.op == "set",
            by_diplomacy=given["action"] == "diplomacy",
        )
        for entry in record.standing
        for event in entry.events
        if event.path.startswith("alliances.")
        for given in _about_the_pair(record.went_in(entry), event.path)[:1]
    ]


def _about_the_pair(actions: list[dict[str, Any]], path: str) -> list[dict[str, Any]]:
    pair = set(path.partition(".")[2].split("-"))
    return [action for action in actions if {action.get("nation"), action.get("country")} == pair]


def votes(record: Record[State]) -> list[Ballot]:
    closed = [(entry, event.value) for entry, event in appended(record, "votes")]
    return [
        Ballot(
            *stamp(entry),
            vote=number,
            title=vote["title"],
            matter=vote["matter"],
            member=member,
            ballot=ballot,
            veto=member in vote["vetoed_by"],
            outcome=vote["outcome"],
            resolution=vote["resolution"],
        )
        for number, (entry, vote) in enumerate(closed, 1)
        for member, ballot in (vote["votes"] | dict.fromkeys(vote["absent"], "absent")).items()
    ]


@dataclass
class UnitTurn:
    turn: int
    unit: str
    nation: str
    kind: str
    place: str | None
    hits: int


def units(record: Record[State]) -> list[UnitTurn]:
    """As each turn closed. An advanced unit is home by then, so it has where it was last sent."""
    sent = {
        (entry.turn, event.path): event.value
        for entry in record.standing
        for event in entry.events
        if event.path.endswith(".place") and event.value
    }
    found = []
    for turn, state in enumerate(record.closings):
        for key, unit in units_of(state).items():
            flown = sent.get((turn, f"units.{key}.place")) if unit["kind"] in MEGA else None
            place = unit["place"] or flown
            found.append(UnitTurn(turn, key, unit["nation"], unit["kind"], place, unit["hits"]))
    return found


def transfers(record: Record[State]) -> list[Handed]:
    """With the technology cards that were given, and the reports that were shared."""
    found = dealings.transfers(record)
    for entry, event, state in record.events():
        match event.op, event.path.split("."):
            case "set", ["cards", key, "holder"] if event.value:
                card = state["cards"][key]
                if (giver := card["holder"]) and giver != event.value:
                    found.append(Handed(*stamp(entry), giver, event.value, card["technology"], 1))
    for entry in record.standing:
        for given in (a for a in record.went_in(entry) if a["action"] == "share_report"):
            found.append(
                Handed(*stamp(entry), given["nation"], given["to"], given["technology"], 1)
            )
    return sorted(found, key=lambda row: row.id)


TABLES: list[Table] = [
    votes, turns, tokens, missions, interceptions, science, alliances, units, transfers, *SHARED
]  # fmt: skip
