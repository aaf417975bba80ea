"""The tables of Battlestar Galactica. docs/debrief.md explains each column."""

from collections.abc import Iterable
from dataclasses import dataclass

from megakit.parts.debrief.record import Record
from megakit.parts.debrief.rows import Stamped, Table, appended, stamp
from ..rules.state import State


def subjects(state: State) -> Iterable[str]:
    return [*state["players"], *state["resources"]]


@dataclass
class FleetTurn:
    turn: int
    player: str | None
    fuel: int
    food: int
    morale: int
    population: int
    jump_track: int
    distance: int
    damaged: int
    centurions: int
    revealed: int


def turns(record: Record[State]) -> list[FleetTurn]:
    return [
        FleetTurn(
            turn=turn,
            player=state["current"] if turn else None,
            **state["resources"],
            jump_track=state["jump_track"],
            distance=state["distance"],
            damaged=len(state["damaged"]),
            centurions=len(state["centurions"]),
            revealed=sum(player["cylon"] for player in state["players"].values()),
        )
        for turn, state in enumerate(record.closings)
    ]


@dataclass
class LegRow(Stamped):
    destination: str
    name: str | None
    distance: int
    early: bool


def jumps(record: Record[State]) -> list[LegRow]:
    """Each gain of distance. The final jump has no destination, and so no row."""
    return [
        LegRow(
            *stamp(entry),
            destination=event.value["destination"],
            name=event.value["name"] or None,
            distance=event.value["distance"],
            early=any((e.op, e.path) == ("roll", "early_jump") for e in entry.events),
        )
        for entry, event in appended(record, "route")
    ]


@dataclass
class CheckRow(Stamped):
    purpose: str
    total: int | None
    difficulty: int
    outcome: str
    cards: int


def checks(record: Record[State]) -> list[CheckRow]:
    return [
        CheckRow(
            *stamp(entry),
            purpose=event.value["purpose"],
            total=event.value["total"],
            difficulty=event.value["difficulty"],
            outcome=event.value["outcome"],
            cards=len(entry.fields.get("cards", ())),
        )
        for entry, event in appended(record, "checks")
    ]


@dataclass
class Hit(Stamped):
    token: str
    action: str


def damage(record: Record[State]) -> list[Hit]:
    """Each damage token that Galactica took."""
    return [
        Hit(*stamp(entry), token=event.value, action=entry.action)
        for entry, event in appended(record, "damaged", "spent_tokens")
    ]


@dataclass
class Loyalty:
    turn: int
    character: str
    side: str
    in_brig: bool


def loyalties(record: Record[State]) -> list[Loyalty]:
    """With hindsight: `hidden` is anyone who turned out to hold a Cylon card, until they show it.

    The log cannot tell in which of the two deals that card came.
    """
    final = record.state

    def side(character: str, revealed: bool) -> str:
        at_the_end = final["players"][character]
        if revealed:
            return "revealed"
        if at_the_end["sympathizer"]:
            return "human"
        if at_the_end["cylon"] or final["loyalties"].get(character) == "cylon":
            return "hidden"
        return "human" if final["loyalties"] else "unknown"

    return [
        Loyalty(turn, character, side(character, player["cylon"]), player["location"] == "brig")
        for turn, state in enumerate(record.closings[1:], 1)
        # By seat, since a character who was entered wrongly can be corrected mid-game.
        for character, player in zip(final["players"], state["players"].values(), strict=False)
    ]


TABLES: list[Table] = [turns, jumps, checks, damage, loyalties]
