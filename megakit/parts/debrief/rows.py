"""The tables that every game has, as plain rows. docs/debrief.md explains each column."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import TYPE_CHECKING, Any, get_args, get_type_hints

from megakit.core import clock, describe
from megakit.core.dice import read_roll
from megakit.core.events import Entry, Event, State, replay
from megakit.core.text import Translator, system_language
from megakit.parts.debrief.record import Record

if TYPE_CHECKING:
    import pandas as pd

_DTYPES: dict[object, str] = {
    int: "int64",
    int | None: "Int64",
    float: "float64",
    float | None: "Float64",
    bool: "bool",
    str: "string",
    str | None: "string",
    datetime: "datetime64[us, UTC]",
}

Table = Callable[[Record[Any]], Sequence[Any]]
"""A function that returns a list of dataclasses. Their fields are the table's columns."""


@dataclass
class Stamped:
    """The entry that a row comes from."""

    id: int
    time: datetime
    turn: int
    phase: str


def stamp(entry: Entry) -> tuple[int, datetime, int, str]:
    return entry.id, entry.time, entry.turn, entry.phase


def columns(table: Table) -> dict[str, Any]:
    """Each column's name and type, known even when there are no rows."""
    return get_type_hints(get_args(get_type_hints(table)["return"])[0])


@dataclass
class Logged(Stamped):
    action: str
    desk: str
    subject: str | None
    amount: int | None
    die: int | None
    text: str | None
    override: str | None
    details: str
    fields: dict[str, Any]


def logged(record: Record[Any], entry: Entry, t: Translator) -> Logged:
    given = entry.fields
    roll: dict[str, Any] = next((event.value for event in entry.events if event.op == "roll"), {})

    def each(*names: str) -> list[Any]:
        """Of each action that went in, the first of these fields that it has."""
        filled = (
            [a[n] for n in names if a.get(n) not in (None, "")] for a in record.went_in(entry)
        )
        return [values[0] for values in filled if values]

    subjects, amounts = each(*record.rules.subject_fields), each("amount", "tokens")
    return Logged(
        *stamp(entry),
        action=entry.action,
        desk=entry.desk,
        subject=",".join(dict.fromkeys(map(str, subjects))) or roll.get("subject"),
        amount=sum(amounts) if amounts else None,
        die=roll.get("die"),
        text="\n".join(map(t.say, each("text", "reason", "title"))) or None,
        override=given.get("override") or None,
        details="\n".join(describe.details(entry, t)),
        fields=given,
    )


def log(record: Record[Any]) -> list[Logged]:
    t = record.rules.translator(system_language())
    return [logged(record, entry, t) for entry in record.standing]


@dataclass
class Rolled(Stamped):
    kind: str
    subject: str
    die: int
    sides: int
    modifier: int
    outcome: str
    outcome_chance: float
    good: bool
    good_chance: float
    luck: float


def _roll_events(record: Record[Any]) -> Iterator[tuple[Entry, Event]]:
    return ((e, event) for e in record.standing for event in e.events if event.op == "roll")


def rolls(record: Record[Any]) -> list[Rolled]:
    found = []
    for entry, event in _roll_events(record):
        roll, (outcome, odds) = event.value, read_roll(event.value)
        chance = float(sum(odds.get(code, 0) for code in set(roll["good"])))
        found.append(
            Rolled(
                *stamp(entry),
                kind=event.path,
                subject=roll["subject"],
                die=roll["die"],
                sides=roll.get("sides") or len(roll["faces"]),
                modifier=sum(line["amount"] for line in roll["modifiers"]),
                outcome=outcome,
                outcome_chance=float(odds[outcome]),
                good=outcome in roll["good"],
                good_chance=chance,
                luck=(outcome in roll["good"]) - chance,
            )
        )
    return found


@dataclass
class Modified(Stamped):
    kind: str
    subject: str
    modifier: str
    label: str | None
    amount: int


def modifiers(record: Record[Any]) -> list[Modified]:
    t = Translator(system_language())
    return [
        Modified(
            *stamp(entry),
            kind=event.path,
            subject=event.value["subject"],
            modifier=line["code"],
            label=t.say(line["label"]) or None,
            amount=line["amount"],
        )
        for entry, event in _roll_events(record)
        for line in event.value["modifiers"]
        if line["amount"]
    ]


@dataclass
class Ballot(Stamped):
    vote: int
    title: str
    matter: str
    member: str
    ballot: str
    veto: bool
    outcome: str
    resolution: int | None


def votes(record: Record[Any]) -> list[Ballot]:
    """Empty, unless a game has a table of this name."""
    return []


def appended(record: Record[Any], *paths: str) -> Iterator[tuple[Entry, Event]]:
    for entry in record.standing:
        yield from ((entry, e) for e in entry.events if e.op == "append" and e.path in paths)


def frame(table: Table, record: Record[Any]) -> "pd.DataFrame":
    import pandas as pd  # it would add half a second to every form

    found = table(record)
    return pd.DataFrame(
        {
            column: pd.Series([getattr(row, column) for row in found], dtype=_DTYPES.get(kind, "O"))
            for column, kind in columns(table).items()
        }
    )


@dataclass
class PhaseRow:
    turn: int
    phase: str
    planned: float | None
    taken: float


def phases(record: Record[Any]) -> list[PhaseRow]:
    """Pauses count. The day begins as the clock is started or, if it never is, with an entry."""
    found: dict[tuple[int, str], PhaseRow] = {}
    starts = (entry.id for entry in record.standing if entry.action == "start_clock")
    began, state = next(starts, 2), State()
    for entry, following in pairwise([*record.standing, record.standing[-1]]):
        replay([entry], state)
        if entry.id >= began and not state["over"]:
            seconds = record.seconds_between(entry.id, following.id)
            for phase, taken in _spent(record, state, entry, seconds):
                row = PhaseRow(state["turn"], phase, _planned(state, phase), 0)
                row = found.setdefault((row.turn, phase), row)
                row.taken = round(row.taken + taken, 3)
    return list(found.values())


def _spent(
    record: Record[Any], state: State, entry: Entry, seconds: float
) -> Iterator[tuple[str, float]]:
    """The seconds after an entry, by phase. A running clock passes from one to the next."""
    now, running = entry.time.timestamp(), state.get("clock")
    while running and running["since"] is not None:
        phase, left = clock.phase_at(running, now + 1e-4), clock.left_in_phase(running, now + 1e-4)
        if phase == len(running["lengths"]) or left >= seconds:
            break
        yield str(phase), left + 1e-4
        now, seconds = now + left + 1e-4, max(0, seconds - left - 1e-4)
    yield record.rules.phase(state, now + 1e-4), seconds


def _planned(state: State, phase: str) -> float | None:
    """By the timetable as it stood when the phase began, without any time that was added."""
    if not (plan := state.get("scenario", {}).get("clock")):
        return None
    if phase == str(clock.BREAK):
        rests = (rest["minutes"] for rest in plan["breaks"] if rest["after"] == state["turn"] - 1)
        return 60.0 * next(rests, 0)
    minutes = plan["minutes"].get(str(state["turn"]), plan["phases"])
    return round(60 * float(minutes[int(phase) - 1]), 3)
