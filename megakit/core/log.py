"""The game file: one SQLite table whose rows are never changed or deleted."""

import errno
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path, PurePath
from typing import Any

from megakit.core import stored
from megakit.core.errors import MegakitError
from megakit.core.files import PathLike, whole_file
from megakit.core.upgrades import Row

PATIENCE = 20.0
"""Seconds to wait for a file that another program holds."""
DAMAGE = ("error.game_damaged", "error.not_a_game")
"""The refusals that a salvage can mend."""
PUBLIC_ONLY = "MEGAKIT_PUBLIC"
"""Set in a dashboard's kernel, which opens no game. It names the file with what the room sees."""
_PAGE = 200

# Closing any handle on a file drops the whole process's POSIX locks on it, so no thread may
# read a header while another is inside SQLite.
ONE_THREAD = threading.RLock()


def require_secrets() -> None:
    if PUBLIC_ONLY in os.environ:
        raise MegakitError("notebook.only_public")


class Log:
    """A game file. It holds no handle between calls, so the file can be copied or restored."""

    def __init__(self, path: PathLike, patience: float = PATIENCE) -> None:
        require_secrets()
        self.path, self.patience = Path(path).absolute(), patience
        self._held = False
        self._writer: sqlite3.Connection | None = None
        self._check_header()

    def read(self, first: int, last: int) -> list[Row]:
        """The rows with these ids, and those between. Fewer if the log ends before `last`."""
        return list(map(stored.unpack, self._between(first, last)))

    def since(self, last: int, most: int) -> tuple[str | None, list[Row]]:
        """The submission of row `last`, which is checked but not unpacked, and the next rows."""
        page = self._between(last, last + most)
        return (page[0][stored.SUBMISSION] if page else None), list(map(stored.unpack, page[1:]))

    def columns(self, last: int) -> Iterator[stored.Columns]:
        """Every row up to `last`, checked but not unpacked. Writers get in between pages."""
        for first in range(1, last + 1, _PAGE):
            page = self._between(first, end := min(last, first + _PAGE - 1))
            if len(page) != end - first + 1:
                raise self.damaged()
            yield from page

    def reversals(self) -> list[Row]:
        return list(map(stored.unpack, self._select("action IN ('undo', 'put_back')")))

    def find(self, submission: str) -> Row | None:
        return next(map(stored.unpack, self._select("submission = ?", submission)), None)

    def file_id(self) -> int | None:
        """Differs once another file has been put in its place."""
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def length(self) -> int:
        with self._connection("error.cannot_read") as db:
            return int(db.execute("SELECT coalesce(max(id), 0) FROM entries").fetchone()[0])

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep other writers out. What is appended inside is on disk when this ends."""
        with self._connection("error.not_saved") as db:
            db.execute("PRAGMA fullfsync = ON")  # macOS's fsync stops at the drive's cache
            db.execute("PRAGMA synchronous = EXTRA")  # or a power cut could bring the journal back
            db.execute("BEGIN IMMEDIATE")
            self._writer = db
            try:
                yield
                db.commit()  # in one call, so no other thread holds it up
            finally:
                self._writer = None

    def append(self, row: Row) -> None:
        assert self._writer is not None
        self._writer.execute(stored.INSERT, stored.pack(row))

    def check_pages(self) -> None:
        """A broken page can hide whole rows, which no checksum would then miss."""
        if self._writer is None:  # closing another handle would drop the writer's lock
            self._check_header()
        with self._connection("error.cannot_read") as db:
            table = db.execute("SELECT sql FROM sqlite_master WHERE name = 'entries'").fetchone()
            whole = table and f"{table[0]};" in stored.SCHEMA
            if not whole or db.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise self.damaged()

    def check(self) -> None:
        """Every page, and every row against its checksum."""
        self.check_pages()
        for _ in self.columns(self.length()):
            pass

    def damaged(self) -> MegakitError:
        return MegakitError("error.game_damaged", path=str(self.path))

    def _between(self, first: int, last: int) -> list[stored.Columns]:
        rows = self._select("id BETWEEN ? AND ?", first, last)
        if any(columns[0] != number for number, columns in enumerate(rows, first)):
            raise self.damaged()
        return rows

    def _select(self, condition: str, *values: Any) -> list[stored.Columns]:
        with self._connection("error.cannot_read") as db:
            query = f"SELECT * FROM entries WHERE {condition} ORDER BY id"
            rows = db.execute(query, values).fetchall()
        if not all(map(stored.is_sound, rows)):
            raise self.damaged()
        return rows

    def _check_header(self) -> None:
        # Read by hand, because SQLite may write to (or beside) a database that it opens.
        try:
            if not self.path.is_file():
                raise MegakitError("error.game_missing", path=str(self.path))
            with ONE_THREAD, self.path.open("rb") as file:
                header = file.read(100)
        except (OSError, ValueError) as error:
            raise MegakitError("error.file_unreadable", path=str(self.path)) from error
        if not header.startswith(b"SQLite format 3\0") or header[68:72] != stored.APPLICATION_ID:
            raise MegakitError("error.not_a_game", path=str(self.path))
        if any(header[60:63]) or header[18:20] not in (b"\1\1", b"\2\2"):
            raise self.damaged()
        if (found := int.from_bytes(header[60:64])) > stored.LAYOUT:
            raise MegakitError(
                "error.newer_format", path=str(self.path), found=found, known=stored.LAYOUT
            )

    @contextmanager
    def _connection(self, failure: str) -> Iterator[sqlite3.Connection]:
        with ONE_THREAD:
            try:
                if self._writer is not None:
                    yield self._writer
                    return
                # A page reads often. Once it knows that the file is held, it does not wait again.
                wait = 0.02 if self._held and self.patience < PATIENCE else self.patience
                db = sqlite3.connect(
                    uri_of(self.path), timeout=wait, isolation_level=None, uri=True
                )
                with closing(db):
                    yield db
                self._held = False
            except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
                raise self._refusal(error, failure) from error

    def _refusal(self, error: Exception, failure: str) -> MegakitError:
        name = getattr(error, "sqlite_errorname", "")
        if not self.path.exists():
            return MegakitError("error.game_missing", path=str(self.path))
        if name.startswith("SQLITE_BUSY"):
            self._held = True
            return MegakitError("error.game_busy", path=str(self.path))
        if name.startswith(("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN")):
            return MegakitError(failure, path=str(self.path))
        return self.damaged()


class MemoryLog:
    """The same log with no file, for rehearsals and demos."""

    path = None

    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows = list(rows)
        self._by_submission = {row.entry.submission: row for row in self._rows}

    def read(self, first: int, last: int) -> list[Row]:
        return self._rows[first - 1 : last]

    def since(self, last: int, most: int) -> tuple[str | None, list[Row]]:
        return self._rows[last - 1].entry.submission, self._rows[last : last + most]

    def reversals(self) -> list[Row]:
        return [row for row in self._rows if row.entry.reverses]

    def find(self, submission: str) -> Row | None:
        return self._by_submission.get(submission)

    def length(self) -> int:
        return len(self._rows)

    def writing(self) -> AbstractContextManager[None]:
        return nullcontext()

    def append(self, row: Row) -> None:
        self._rows.append(row)
        self._by_submission[row.entry.submission] = row

    def file_id(self) -> None:
        return None

    def check_pages(self) -> None:
        pass

    def damaged(self) -> MegakitError:
        return MegakitError("error.bad_entries")


def uri_of(path: PurePath) -> str:
    """Opens the file without ever creating it."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):  # SQLite wants a Windows share's host inside the path
        uri = "file://" + uri.removeprefix("file:")
    return f"{uri}?mode=rw"


def write_new(path: PathLike, rows: Iterable[Row]) -> None:
    """Write a whole game file, or nothing. Rows must be numbered from 1 with no gap."""
    require_secrets()
    with whole_file(path) as scratch:
        fill(scratch, map(stored.pack, rows))


def fill(scratch: Path, rows: Iterable[stored.Columns]) -> None:
    try:
        with closing(sqlite3.connect(scratch)) as db:
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;")
            db.executescript(stored.SCHEMA)
            db.executemany(stored.INSERT, rows)
            db.commit()
    except sqlite3.IntegrityError as error:
        raise MegakitError("error.bad_entries") from error
    except sqlite3.OperationalError as error:
        is_full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
        raise OSError(errno.ENOSPC if is_full else errno.EIO, str(error)) from error
