"""A copy of the game at each turn's end, and the way back from one.

Copies are made beside the server, never inside an entry, so a slow or missing USB stick
cannot hold up a desk.
"""

import logging
import os
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from megakit import paper
from megakit.core.books import require
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.events import Entry
from megakit.core.files import whole_file
from megakit.core.log import write_new
from megakit.core.text import Translator, msg, system_language
from megakit.debrief.record import Record
from megakit.hall import CurrentGame, Hall
from megakit.session import open_engine

logger = logging.getLogger("megakit")


def folder_beside(game: Path) -> Path:
    return game.with_name(f"{game.stem}-backups")


class Backups:
    def __init__(self, hall: Hall) -> None:
        self._current = CurrentGame(hall)
        self._turns_at_first_sight: dict[Path, int] = {}

    def make_missing(self) -> None:
        """Copy every turn that ended while this was watching, and the last one before that."""
        hall = self._current.hall
        self._current.refresh()
        engine = self._current.engine
        if engine is None or engine.log.path is None:
            return
        game = engine.log.path
        ends = engine.turn_ends
        earlier = min(len(ends), self._turns_at_first_sight.setdefault(game, len(ends)))
        due = ends[max(0, earlier - 1) :]
        problems = []
        for folder in filter(None, (folder_beside(game), hall.get("backup_folder"))):
            try:
                if due and folder == folder_beside(game):
                    folder.mkdir(exist_ok=True)
                # A missing second folder is not made: that would fill an empty mount point.
                require(
                    isinstance(folder, Path) or Path(folder).is_dir(),
                    "error.no_folder",
                    path=folder,
                )
                for end in due:
                    _copy(engine, end, Path(folder) / _name(game, end))
            except (MegakitError, OSError):
                problems.append(msg("backup.failed", folder=str(folder)))
        with suppress(MegakitError):  # a full disk has its own message on the next entry
            hall.set(
                "backup_report", {"turn": ends[-1].turn if ends else None, "problems": problems}
            )


def _name(game: Path, end: Entry) -> str:
    """The last part tells apart two endings of one turn, as after an undo or a restore."""
    return f"{game.stem}-turn-{end.turn:02}-{zlib.crc32(end.submission.encode()):08x}.megakit"


def _copy(engine: Engine, end: Entry, target: Path) -> None:
    if target.exists():
        return
    rows = engine.log.read(1, end.id)
    write_new(target, rows)
    # If the laptop is what died, any phone or printer can open this.
    with whole_file(target.with_suffix(".html"), replace=True) as scratch:
        sheet = paper.control_page(Record(engine.rules, rows).state, Translator(system_language()))
        scratch.write_text(sheet, "utf-8")


@contextmanager
def running(hall: Hall) -> Iterator[None]:
    backups, stopping = Backups(hall), threading.Event()

    def work() -> None:
        last_round = False
        while not last_round:
            last_round = stopping.wait(0.5)
            try:
                backups.make_missing()
            except Exception:
                logger.exception("A backup failed, and will be tried again")

    hall.set("backup_report", None)
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(5)


def newest_first(*folders: Path) -> list[Path]:
    found = []
    for folder in folders:
        with suppress(OSError):  # a stick that was pulled out
            found += [(path.stat().st_mtime, path) for path in folder.glob("*-turn-*.megakit")]
    return [path for _, path in sorted(found, reverse=True)]


def _newest_of_the_game(folder: Path, target: Path) -> Path:
    """A game keeps its first entry under any name, so that is what tells games apart."""
    games: dict[str, list[Path]] = {}
    for path in newest_first(folder):
        with suppress(MegakitError):  # one that was cut short as the stick was pulled out
            games.setdefault(_identity(path), []).append(path)
    require(games, "backup.none", folder=str(folder))
    try:
        wanted = [games.get(_identity(target), [])]
    except MegakitError:  # the target is missing or damaged, so only its name can say
        named = [
            g for g in games.values() if any(p.name.startswith(f"{target.stem}-turn-") for p in g)
        ]
        wanted = named[:1] or list(games.values())
    choices = [paths[0].name for paths in games.values()]
    require(len(wanted) == 1 and wanted[0], "backup.which", path=str(target), choices=choices)
    return wanted[0][0]


def _identity(path: Path) -> str:
    return open_engine(path).identity


def restore(backup: Path, target: Path) -> Path | None:
    """Put a backup, or a folder's newest, in place. Returns where the old file was set aside."""
    if os.path.isdir(backup):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        backup = _newest_of_the_game(backup, target)
    rows = open_engine(backup).rows
    if not os.path.isfile(target):  # noqa: PTH113
        write_new(target, rows)
        return None
    aside = target.with_name(
        f"{target.stem}-replaced-{time.strftime('%Y%m%d-%H%M%S')}{target.suffix}"
    )
    require(not aside.exists(), "error.file_exists", path=str(aside))
    moved = []
    try:
        # A crash's journal must go with its file, or SQLite would play it into the backup.
        for suffix in ("-journal", ""):
            if Path(f"{target}{suffix}").exists():
                Path(f"{target}{suffix}").rename(f"{aside}{suffix}")
                moved.append(suffix)
        write_new(target, rows)
    except (OSError, MegakitError) as error:
        for suffix in moved:
            Path(f"{aside}{suffix}").rename(f"{target}{suffix}")
        raise MegakitError("error.cannot_write", path=str(target)) from error
    return aside
