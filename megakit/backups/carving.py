"""The rows that can still be read in a damaged file. The file itself is never written to."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from megakit.core import stored
from megakit.core.errors import MegakitError
from megakit.core.log import ONE_THREAD, Log, fill, uri_of
from megakit.core.upgrades import Row

_HOLDS_ROWS = 0x0D  # the first byte of a table's leaf page, in SQLite's file format


def readable_rows(path: Path) -> dict[int, Row]:
    """By id. Each has passed its checksum."""
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return {}
    try:
        (log := Log(path)).check_pages()
        found = list(log.columns(log.length()))
    except MegakitError as error:
        if error.code == "error.game_busy":
            raise
        try:
            found = list(filter(stored.is_sound, _carved(path)))
        except OSError as failure:
            raise MegakitError("error.file_unreadable", path=str(path)) from failure
    return {columns[0]: stored.unpack(columns) for columns in found}


def ids_in(path: Path) -> set[int]:
    """Of every row that has left a trace, readable or not."""
    with suppress(OSError):
        return {columns[0] for columns in _carved(path, "rowid")}
    return set()


def _carved(path: Path, wanted: str = "*") -> Iterator[stored.Columns]:
    """Under a fresh first page, each page of rows in turn is shown to SQLite as the whole table.

    So no damage to the header, or to the pages that lead to others, costs a row.
    """
    with ONE_THREAD:
        data = path.read_bytes()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        fill(copy := Path(folder) / "copy", [])
        empty = copy.read_bytes()
        size = int.from_bytes(empty[16:18])
        pages = max(len(data), len(empty)) // size + 1
        first = empty[:28] + pages.to_bytes(4) + empty[32:size]
        copy.write_bytes((first + data[size:]).ljust(pages * size, b"\0"))
        for start in range(size, len(data), size):
            if data[start] == _HOLDS_ROWS:
                with copy.open("rb+") as file:
                    file.seek(size)  # the table's root is the second page
                    file.write(data[start : start + size].ljust(size, b"\0"))
                yield from _rows_of(copy, wanted)


def _rows_of(copy: Path, wanted: str) -> Iterator[stored.Columns]:
    """One at a time, since a query ends at the first that is broken."""
    db = sqlite3.connect(f"{uri_of(copy)}&immutable=1", uri=True)
    with closing(db), suppress(sqlite3.Error):
        for place in range(db.execute("SELECT count(*) FROM entries NOT INDEXED").fetchone()[0]):
            with suppress(sqlite3.Error, UnicodeDecodeError, MemoryError):
                query = f"SELECT {wanted} FROM entries NOT INDEXED LIMIT 1 OFFSET ?"
                yield from db.execute(query, [place])
