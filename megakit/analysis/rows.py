"""The tables that every game has, as plain rows. docs/debrief.md explains each column."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, get_args, get_type_hints

from megakit.analysis.record import Record
from megakit.core import describe
from megakit.core.events import Entry, Event, State, locate
from megakit.core.text import Translator, system_language

Table = Callable[[Record], Sequence[Any]]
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


def logged(entry: Entry, t: Translator) -> Logged:
    given = entry.fields
    roll: dict[str, Any] = next((event.value for event in entry.events if event.op == "roll"), {})

    def first(*names: str) -> Any:
        return next((given[name] for name in names if given.get(name) not in (None, "")), None)

    return Logged(
        *stamp(entry),
        action=entry.action,
        desk=entry.desk,
        subject=first("nation", "character", "resource", "country") or roll.get("subject"),
        amount=first("amount", "tokens"),
        die=roll.get("die"),
        text=first("text", "reason", "title"),
        override=first("override"),
        details="\n".join(describe.details(entry, t)),
        fields=given,
    )


def log(record: Record) -> list[Logged]:
    t = Translator(system_language())
    return [logged(entry, t) for entry in record.standing]


@dataclass
class Change(Stamped):
    action: str
    why: str
    path: str
    subject: str | None
    measure: str
    amount: int | None
    balance: int | None
    value: str | None


def ledger(record: Record) -> list[Change]:
    """Whole numbers get an `amount`, however they changed, so that each path adds up."""
    subjects, found = set(record.part.subjects(record.state)), []
    for entry, event, state in record.events():
        for path, old, new in _differences(event, state):
            steps = path.split(".")
            subject = next((step for step in steps if step in subjects), None)
            before, after = (value if type(value) is int else None for value in (old, new))
            counted = before is not None or after is not None
            found.append(
                Change(
                    *stamp(entry),
                    action=entry.action,
                    why=event.why or entry.action,
                    path=path,
                    subject=subject,
                    measure=".".join(step for step in steps if step != subject),
                    amount=(after or 0) - (before or 0) if counted else None,
                    balance=(after or 0) if counted else None,
                    value=None if new is None or after is not None else _as_text(new),
                )
            )
    return found


def _differences(event: Event, state: State) -> Iterator[tuple[str, Any, Any]]:
    if event.op in ("roll", "tell"):
        return
    parent, key = locate(state, event.path)
    if event.op == "add":
        yield event.path, parent.get(key, 0), parent.get(key, 0) + event.value
    elif event.op == "append":
        yield event.path, None, [event.value]
    else:
        old, new = dict(leaves(parent.get(key), event.path)), dict(leaves(event.value, event.path))
        for path in old | new:
            if old.get(path) != new.get(path):
                yield path, old.get(path), new.get(path)


def leaves(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    """Every value inside nested tables, by its dotted path."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}")
    else:
        yield path, value


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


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


def _roll_events(record: Record) -> Iterator[tuple[Entry, Event]]:
    return ((e, event) for e in record.standing for event in e.events if event.op == "roll")


def rolls(record: Record) -> list[Rolled]:
    found = []
    for entry, event in _roll_events(record):
        roll, faces = event.value, event.value["faces"]
        outcome = faces[roll["die"] - 1]
        chance = sum(face in roll["good"] for face in faces) / len(faces)
        found.append(
            Rolled(
                *stamp(entry),
                kind=event.path,
                subject=roll["subject"],
                die=roll["die"],
                sides=len(faces),
                modifier=sum(line["amount"] for line in roll["modifiers"]),
                outcome=outcome,
                outcome_chance=faces.count(outcome) / len(faces),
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


def modifiers(record: Record) -> list[Modified]:
    return [
        Modified(
            *stamp(entry),
            kind=event.path,
            subject=event.value["subject"],
            modifier=line["code"],
            label=line["label"] or None,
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


def votes(record: Record) -> list[Ballot]:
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


def appended(record: Record, *paths: str) -> Iterator[tuple[Entry, Event]]:
    for entry in record.standing:
        yield from ((entry, e) for e in entry.events if e.op == "append" and e.path in paths)


def tables_of(record: Record) -> dict[str, Table]:
    shared: list[Table] = [log, ledger, rolls, modifiers, votes]
    return {table.__name__: table for table in (*shared, *record.part.TABLES)}
