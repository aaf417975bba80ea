"""How a row is laid out in the game file."""

import json
import zlib
from datetime import datetime
from typing import Any

from megakit.core.events import Entry, Event
from megakit.core.upgrades import Row

Columns = tuple[Any, ...]
"""One row as SQLite holds it. The first is its id, and the last its checksum."""

LAYOUT = 1
"""Of the table. Each row also has the format of its game's entries."""
APPLICATION_ID = b"MGKT"

# The default journal, not WAL: organisers copy the file while the game is running.
SCHEMA = f"""
PRAGMA application_id = {int.from_bytes(APPLICATION_ID)};
PRAGMA user_version = {LAYOUT};
CREATE TABLE entries (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, desk TEXT NOT NULL, turn INTEGER NOT NULL,
    phase TEXT NOT NULL, action TEXT NOT NULL, fields TEXT NOT NULL, dice TEXT NOT NULL,
    events TEXT NOT NULL, submission TEXT NOT NULL, format INTEGER NOT NULL,
    checksum INTEGER NOT NULL
);
CREATE UNIQUE INDEX by_submission ON entries (submission);
CREATE TRIGGER no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END;
"""
SUBMISSION = 9
"""Its place among the columns."""
INSERT = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"


def pack(row: Row) -> Columns:
    entry = row.entry
    packed = [_json(part) for part in (entry.fields, entry.dice, entry.events)]
    about = (entry.id, entry.time.isoformat(), entry.desk, entry.turn, entry.phase, entry.action)
    whole = (*about, *packed, entry.submission, row.format)
    return (*whole, _checksum(whole))


def unpack(columns: Columns) -> Row:
    number, time, desk, turn, phase, action, fields, dice, events, submission, version, _ = columns
    entry = Entry(
        number,
        datetime.fromisoformat(time),
        desk,
        turn,
        phase,
        action,
        json.loads(fields),
        json.loads(dice),
        [Event(*event) for event in json.loads(events)],
        submission,
    )
    return Row(entry, version)


def is_sound(columns: Columns) -> bool:
    """SQLite notices a broken page, but not a changed digit inside a row."""
    return bool(columns[-1] == _checksum(columns[:-1]))


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def _checksum(columns: Columns) -> int:
    return zlib.crc32("\x1f".join(map(str, columns)).encode())
