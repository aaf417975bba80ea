"""The house rules' tables. docs/debrief.md explains each column."""

from dataclasses import dataclass

from megakit.core.text import ENGLISH
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.rows import Stamped, Table, appended, stamp
from ..rules.naming import match
from ..rules.state import HouseState
from ..rules.tracks import values_in_play


@dataclass
class TrackValue:
    turn: int
    track: str
    team: str | None
    value: int


def turns(record: Record[HouseState]) -> list[TrackValue]:
    """From turn 0, which is the start, to the open turn as it stands."""
    return [
        TrackValue(turn, key, owner if track["per"] == "team" else None, value)
        for turn, state in enumerate(record.closings)
        for key, track in state["tracks"].items()
        for owner, value in values_in_play(state, track).items()
    ]


def tracks(record: Record[HouseState]) -> list[TrackValue]:
    """As each turn ended, before `each_turn`."""
    last = record.state["turn"] - (not record.state["over"])
    return [row for row in turns(record) if 1 <= row.turn <= last]


@dataclass
class MoveMade(Stamped):
    team: str
    move: str
    target: str | None
    times: int


def moves(record: Record[HouseState]) -> list[MoveMade]:
    found, teams = [], record.state["teams"]
    for entry in record.standing:
        given = (action for action in record.went_in(entry) if action["action"] == "make_move")
        counted = (e for e in entry.events if e.op == "add" and e.path.startswith("moves."))
        for action, event in zip(given, counted, strict=True):
            _, move, _, team = event.path.split(".")
            target = match(teams, action["target"]) if action.get("target") else None
            found.append(MoveMade(*stamp(entry), team, move, target, event.value))
    return found


@dataclass
class MessageRow(Stamped):
    to: str
    text: str


def messages(record: Record[HouseState]) -> list[MessageRow]:
    sent = appended(record, "letters")
    return [
        MessageRow(*stamp(entry), to, e.value["text"]) for entry, e in sent for to in e.value["to"]
    ]


@dataclass
class CopyRow:
    turn: int
    thing: str
    kind: str
    holder: str | None
    at: str | None
    discarded: bool


def things(record: Record[HouseState]) -> list[CopyRow]:
    """Each copy, as each turn closed."""
    return [
        CopyRow(turn, key, thing["kind"], copy["holder"], copy["at"], copy["discarded"])
        for turn, state in enumerate(record.closings)
        for key, thing in state["things"].items()
        for copy in thing["copies"].values()
    ]


@dataclass
class BallotRow:
    turn: int
    poll: str
    question: str
    team: str
    choice: str | None
    won: bool


def ballots(record: Record[HouseState]) -> list[BallotRow]:
    """Of the polls that were closed."""
    found = []
    for key, poll in record.state["polls"].items():
        if result := poll["result"]:
            about = (result["turn"], key, poll["question"][ENGLISH])
            best = (one for one in result["tallies"] if one["option"] == result["winner"])
            won = {team for one in best for team in one["teams"]}
            for team in poll["voters"] or ():
                found.append(BallotRow(*about, team, poll["ballots"].get(team), team in won))
    return found


SHARED: list[Table] = [tracks, moves, messages, things, ballots]
