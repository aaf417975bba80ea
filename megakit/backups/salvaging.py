"""A sound game from a damaged file's readable rows and its backups, and a list of what is lost."""

import random
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from megakit import registry
from megakit.backups.carving import ids_in, readable_rows
from megakit.backups.finding import files_in, folder_beside, newest_first
from megakit.backups.restoring import put_in_place
from megakit.core.books import require
from megakit.core.describe import reference
from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.events import Entry, Event, State, clone, replay, voided_in
from megakit.core.log import write_new
from megakit.core.rules import Rules
from megakit.core.text import Message, msg
from megakit.core.upgrades import Row


class Salvaged(NamedTuple):
    lost: list[int]
    """The ids that are now notes which say so."""
    lines: list[Message]
    """What was recovered, and each thing that Control must enter again."""


def salvage(damaged: Path, target: Path | None = None, folders: Sequence[Path] = ()) -> Salvaged:
    """Without a `target`, the game is mended in its place, and the damaged file is set aside."""
    found = readable_rows(damaged)
    readable = len(found)
    _fill_in(found, damaged, [folder_beside(damaged), *folders])
    require(1 in found, "salvage.no_start", path=str(damaged))
    rules = registry.find(found[1].entry.fields["game"])
    length, traces = max(found), ids_in(damaged)
    # The damage may be in the newest rows. But where an id has gone, it may be that one, garbled.
    while length + 1 in traces and traces.issuperset(range(1, length + 1)):
        length += 1
    rebuilt = _Rebuild(rules, found, length)
    last = found[max(found)].entry
    lines = [
        msg("salvage.recovered", readable=readable, borrowed=len(found) - readable),
        *(rebuilt.losses.values() or [msg("salvage.no_gap")]),
        msg("salvage.last", entry=reference(last), turn=last.turn, time=_time(last)),
    ]
    if target:
        write_new(target, rebuilt.rows)
    elif aside := put_in_place(rebuilt.rows, damaged):
        lines.append(msg("backup.aside", path=str(aside)))
    return Salvaged(list(rebuilt.losses), lines)


def _fill_in(found: dict[int, Row], damaged: Path, folders: list[Path]) -> None:
    """A backup lends its rows as far as it is known to be the same line of play."""
    ranked = [backup.path for backup in newest_first(*folders)]
    lent = False
    for path in dict.fromkeys([*ranked, *files_in(*folders)]):
        if lent and len(found) == max(found):
            return
        rows = readable_rows(path)
        same = {
            n: rows[n].entry.submission == found[n].entry.submission for n in rows if n in found
        }
        # With no row in common, only the name can say.
        if all(same.values()) and (same or path.name.startswith(f"{damaged.stem}-turn-")):
            found |= rows | found
            lent = lent or bool(rows)
        elif agreed := [number for number in same if same[number]]:
            found |= {n: row for n, row in rows.items() if n < max(agreed)} | found


class _Rebuild:
    """Ids must have no gap, so each row that is lost or cannot stand is replaced by a note."""

    def __init__(self, rules: Rules[Any, Any], found: dict[int, Row], length: int) -> None:
        self.rules, self.found = rules, found
        self.rows: list[Row] = []
        self.losses: dict[int, Message] = {}
        self._state: State = {}
        self._voided = voided_in(found[number].entry for number in sorted(found))
        for number in range(1, length + 1):
            row = found.get(number)
            if row and (row.entry.reverses or number in self._voided or self._stands(row)):
                self.rows.append(row)
            else:
                self.rows.append(self._instead_of(number))

    def _stands(self, row: Row) -> bool:
        entry = self.rules.read(row)
        if self.losses:  # it may need something that a lost entry made
            try:
                self.rules.public(replay([entry], clone(self._state)))
            except (LookupError, TypeError, ValueError, AttributeError):
                return False
            if entry.turn != self._state["turn"] and not self.rules.is_aside(entry):
                return False
        replay([entry], self._state)
        return True

    def _instead_of(self, number: int) -> Row:
        before, turn = self.rows[-1].entry, self._state["turn"]
        name = f"lost {number} of {self.rows[0].entry.submission}"[:120]
        entry = Entry(number, before.time, "megakit", turn, before.phase, "note", {}, [], [], name)
        after = self.found.get(number + 1)
        if number in self.found:
            old = self.found[number].entry
            loss = msg("salvage.rested", entry=reference(old), turn=old.turn, time=_time(old))
        else:
            loss = msg("salvage.lost", entry=number, turn=turn, time=_time(before))
            if after and after.entry.turn > turn and number not in self._voided:
                with suppress(MegakitError):  # the later turns cannot stand without it
                    return self._end_turn(entry)
        self.losses[number] = loss
        note = entry._replace(fields={"text": f"#{number}"}, events=[Event("tell", "", loss)])
        return Row(note, self.rules.format)

    def _end_turn(self, entry: Entry) -> Row:
        fields, dice = {"turn": entry.turn}, Dice(random.SystemRandom())
        action = self.rules.parse({"action": "end_turn", **fields})
        events = self.rules.decide(self._state, action, entry, dice).events
        self.losses[entry.id] = msg("salvage.turn_ended", entry=entry.id, turn=entry.turn)
        ended = entry._replace(action="end_turn", fields=fields, dice=dice.drawn, events=events)
        return Row(ended, self.rules.format)


def _time(entry: Entry) -> str:
    return f"{entry.time.astimezone():%H:%M}"
