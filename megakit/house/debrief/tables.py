"""The house rules' table. docs/debrief.md explains each column."""

from dataclasses import dataclass

from megakit.parts.debrief.record import Record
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
