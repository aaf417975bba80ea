"""The second folder. It is known by a mark in it, since any stick may come up as `E:\\`."""

import uuid
from pathlib import Path

from megakit.core.books import require
from megakit.core.files import save
from megakit.hall import Hall

MARK = ".megakit-backups"
_ANY = "any"
"""Until the folder that Control has just chosen is first seen."""


def choose(hall: Hall, folder: Path | None) -> None:
    hall.set("backup_mark", _ANY)
    hall.set("backup_folder", folder and str(folder))


def remember(hall: Hall) -> None:
    """At a start that names no folder."""
    if hall.get("backup_mark") == _ANY:
        hall.set("backup_mark", None)


def folders(hall: Hall) -> list[Path]:
    return [Path(second)] if (second := hall.get("backup_folder")) else []


def recognise(hall: Hall, folder: Path) -> None:
    """It is never made, since that would fill a mount point."""
    require(folder.is_dir(), "backup.failed", folder=str(folder))
    file = folder / MARK
    if hall.get("backup_mark") == _ANY:
        if not file.is_file():
            save(file, uuid.uuid4().hex.encode(), replace=False)
        hall.set("backup_mark", file.read_bytes()[:32].hex())
    same = file.is_file() and file.read_bytes()[:32].hex() == hall.get("backup_mark")
    require(same, "backup.other_folder", folder=str(folder))
