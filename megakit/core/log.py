"""The game file: one SQLite table whose rows are never changed or deleted."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path, PurePath
from typing import Any

from megakit.core.errors import MegakitError
from megakit.core.events import Entry, Event
from megakit.core.files import PathLike, whole_file
from megakit.core.upgrades import Row

LAYOUT = 1
"""Of the table. Each row also has the format of its game's entries."""
_APPLICATION_ID = b"MGKT"
_BUSY_SECONDS = 20

# The default journal, not WAL: organisers copy the file while the game is running.
_SCHEMA = f"""
PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)};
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
_INSERT = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

# Closing any handle on a file drops the whole process's POSIX locks on it, so no thread may
# read a header while another is inside SQLite.
_ONE_THREAD = threading.RLock()


class Log:
    """A game file. It holds no handle between calls, so the file can be copied or restored."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).absolute()
        self._writer: sqlite3.Connection | None = None
        self._check_header()

    def read(self, first: int, last: int) -> list[Row]:
        """The rows with these ids, and those between. Fewer if the log ends before `last`."""
        rows = self._select("id BETWEEN ? AND ?", first, last)
        if any(row.entry.id != number for number, row in enumerate(rows, first)):
            raise self.damaged()
        return rows

    def undos(self) -> list[Row]:
        return self._select("action = 'undo'")

    def find(self, submission: str) -> Row | None:
        return next(iter(self._select("submission = ?", submission)), None)

    def length(self) -> int:
        with self._connection("error.cannot_read") as db:
            return int(db.execute("SELECT coalesce(max(id), 0) FROM entries").fetchone()[0])

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep other writers out. What is appended inside is on disk when this ends."""
        with self._connection("error.not_saved") as db:
            db.execute("PRAGMA fullfsync = ON")  # macOS's fsync stops at the drive's cache
            db.execute("BEGIN IMMEDIATE")
            self._writer = db
            try:
                yield
                db.execute("COMMIT")
            finally:
                self._writer = None

    def append(self, row: Row) -> None:
        assert self._writer is not None
        self._writer.execute(_INSERT, _columns(row))

    def check_pages(self) -> None:
        with self._connection("error.cannot_read") as db:
            if db.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise self.damaged()

    def damaged(self) -> MegakitError:
        return MegakitError("error.game_damaged", path=str(self.path))

    def _select(self, condition: str, *values: Any) -> list[Row]:
        with self._connection("error.cannot_read") as db:
            query = f"SELECT * FROM entries WHERE {condition} ORDER BY id"
            rows = db.execute(query, values).fetchall()
        return [self._row(columns) for columns in rows]

    def _check_header(self) -> None:
        # Read by hand, because SQLite may write to (or beside) a database that it opens.
        try:
            if not self.path.is_file():
                raise MegakitError("error.game_missing", path=str(self.path))
            with _ONE_THREAD, self.path.open("rb") as file:
                header = file.read(100)
        except (OSError, ValueError) as error:
            raise MegakitError("error.file_unreadable", path=str(self.path)) from error
        if not header.startswith(b"SQLite format 3\0") or header[68:72] != _APPLICATION_ID:
            raise MegakitError("error.not_a_game", path=str(self.path))
        if (found := int.from_bytes(header[60:64])) > LAYOUT:
            raise MegakitError("error.newer_format", path=str(self.path), found=found, known=LAYOUT)

    @contextmanager
    def _connection(self, failure: str) -> Iterator[sqlite3.Connection]:
        with _ONE_THREAD:
            try:
                if self._writer is not None:
                    yield self._writer
                    return
                db = sqlite3.connect(
                    uri_of(self.path), timeout=_BUSY_SECONDS, isolation_level=None, uri=True
                )
                with closing(db):
                    yield db
            except (sqlite3.Error, UnicodeDecodeError) as error:
                raise self._refusal(error, failure) from error

    def _refusal(self, error: Exception, failure: str) -> MegakitError:
        name = getattr(error, "sqlite_errorname", "")
        if not self.path.exists():
            return MegakitError("error.game_missing", path=str(self.path))
        if name.startswith("SQLITE_BUSY"):
            return MegakitError("error.game_busy", path=str(self.path))
        if name.startswith(("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN")):
            return MegakitError(failure, path=str(self.path))
        return self.damaged()

    def _row(self, row: tuple[Any, ...]) -> Row:
        if row[-1] != _checksum(row[:-1]):
            raise self.damaged()
        number, time, desk, turn, phase, action, fields, dice, events, submission, version, _ = row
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


class MemoryLog:
    """The same log with no file, for rehearsals and demos."""

    path = None

    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows = list(rows)
        self._by_submission = {row.entry.submission: row for row in self._rows}

    def read(self, first: int, last: int) -> list[Row]:
        return self._rows[first - 1 : last]

    def undos(self) -> list[Row]:
        return [row for row in self._rows if row.entry.voids]

    def find(self, submission: str) -> Row | None:
        return self._by_submission.get(submission)

    def length(self) -> int:
        return len(self._rows)

    def writing(self) -> AbstractContextManager[None]:
        return nullcontext()

    def append(self, row: Row) -> None:
        self._rows.append(row)
        self._by_submission[row.entry.submission] = row

    def damaged(self) -> MegakitError:
        return MegakitError("error.bad_entries")


def uri_of(path: PurePath) -> str:
    """Opens the file without ever creating it."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):  # SQLite wants a Windows share's host inside the path
        uri = "file://" + uri.removeprefix("file:")
    return f"{uri}?mode=rw"


def write_new(path: PathLike, rows: Iterable[Row], *, replace: bool = False) -> None:
    """Write a whole game file, or nothing. Rows must be numbered from 1 with no gap."""
    with whole_file(path, replace=replace) as scratch:
        try:
            with closing(sqlite3.connect(scratch)) as db:
                db.executescript(
                    "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;" + _SCHEMA
                )
                db.executemany(_INSERT, map(_columns, rows))
                db.commit()
        except sqlite3.IntegrityError as error:
            raise MegakitError("error.bad_entries") from error
        except sqlite3.OperationalError as error:
            raise OSError from error


def _columns(row: Row) -> tuple[Any, ...]:
    entry = row.entry
    packed = [_pack(part) for part in (entry.fields, entry.dice, entry.events)]
    about = (entry.id, entry.time.isoformat(), entry.desk, entry.turn, entry.phase, entry.action)
    whole = (*about, *packed, entry.submission, row.format)
    return (*whole, _checksum(whole))


def _pack(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def _checksum(row: tuple[Any, ...]) -> int:
    """SQLite notices a broken page, but not a changed digit inside a row."""
    return zlib.crc32("\x1f".join(map(str, row)).encode())
