"""Putting a backup in a game's place. What was there is kept."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from megakit.backups import keys
from megakit.backups.carving import readable_rows
from megakit.backups.finding import Backup, files_in, look_at, newest_first
from megakit.core import stored
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.files import move, whole_file
from megakit.core.log import Log, fill
from megakit.core.upgrades import Row
from megakit.session import open_engine


class Restored(NamedTuple):
    backup: Backup
    skipped: list[Path]
    """Backups that might have been newer, but are damaged."""
    aside: Path | None
    """Where the file that was there now is."""
    had: Backup | None
    """What that file held, if it could be read."""
    has_keys: bool


def restore(source: Path, target: Path) -> Restored:
    """From one backup, or from the newest sound one in a folder."""
    candidates, skipped, had = [source], [], None
    if is_folder := os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises on a long name)
        found = newest_first(source)
        own = of_the_game(found, target, source)
        candidates, name = [backup.path for backup in own], own[0].game_name
        unread = set(files_in(source)) - {backup.path for backup in found}
        skipped = sorted(path for path in unread if path.name.startswith(f"{name}-turn-"))
    with suppress(MegakitError):
        had = look_at(target)
    for path in candidates:
        try:
            rows, backup = open_engine(path).rows, look_at(path)
        except MegakitError as error:
            if is_folder and error.code == "error.game_missing":  # a server has made a newer one
                return restore(source, target)
            if not is_folder or error.code != "error.game_damaged":
                raise
            skipped.append(path)
        else:
            aside = put_in_place(rows, target)
            has_keys = keys.take(path.parent, backup.identity, on_a_tie=True)
            return Restored(backup, skipped, aside, had, has_keys)
    raise MegakitError("backup.all_damaged", folder=str(source), path=str(candidates[0]))


def of_the_game(found: list[Backup], target: Path, folder: Path) -> list[Backup]:
    """By the target's first entry if it has one, or else by its name."""
    require(found, "backup.none", folder=str(folder))
    games: dict[str, list[Backup]] = {}
    for backup in found:
        games.setdefault(backup.identity, []).append(backup)
    if first := readable_rows(target).get(1):
        wanted = [games.get(first.entry.submission, [])]
    else:
        named = [own for own in games.values() if any(b.game_name == target.stem for b in own)]
        wanted = named[:1] or list(games.values())
    choices = [own[0].path.name for own in games.values()]
    require(len(wanted) == 1 and wanted[0], "backup.which", path=str(target), choices=choices)
    return wanted[0]


def put_in_place(rows: Iterable[Row], target: Path) -> Path | None:
    """The new file is whole before the old one moves. Returns where that went."""
    with suppress(MegakitError):
        Log(target, patience=2).length()  # SQLite first takes back what a crash left half written
    stem = f"{target.stem}-replaced-{time.strftime('%Y%m%d-%H%M%S')}"
    stems = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    names = (target.parent / f"{free}{target.suffix}" for free in stems)
    aside, moved = next(name for name in names if not os.path.lexists(name)), []
    try:
        with whole_file(target, replace=True) as scratch:
            fill(scratch, map(stored.pack, rows))
            look_at(scratch).reached._replace(chosen=True).note(target)
            # A journal must go with its file, or SQLite would play it into the new one.
            for suffix in ("", "-journal"):
                if os.path.isfile(f"{target}{suffix}"):  # noqa: PTH113
                    move(Path(f"{target}{suffix}"), Path(f"{aside}{suffix}"))
                    moved.append(suffix)
    except MegakitError:
        for suffix in moved:
            move(Path(f"{aside}{suffix}"), Path(f"{target}{suffix}"))
        raise
    return aside if "" in moved else None
