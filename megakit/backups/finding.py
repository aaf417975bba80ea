"""Which backups there are, and which is newest. Only their content says: copying resets times."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from megakit.core.errors import MegakitError
from megakit.core.log import Log
from megakit.core.text import Message, msg
from megakit.hall import Reached

PATTERN = "*-turn-*.megakit"
_NOT_A_BACKUP = re.compile(r"^\.|-from-turn-[0-9]+(?!.*-turn-)")
"""A scratch file; or a game that went back to a turn."""


class Backup(NamedTuple):
    path: Path
    identity: str
    """A game keeps its first entry under any name, so that is what tells games apart."""
    entries: int
    last: str
    """The submission id of its last entry."""
    time: datetime
    turn: int
    ends_turn: bool

    @property
    def game_name(self) -> str:
        return self.path.stem.rpartition("-turn-")[0] or self.path.stem

    @property
    def reached(self) -> Reached:
        return Reached(self.identity, self.last, self.entries)

    @property
    def described(self) -> Message:
        key = "backup.at_end_of_turn" if self.ends_turn else "backup.during_turn"
        when = f"{self.time.astimezone():%Y-%m-%d %H:%M}"
        return msg(key, turn=self.turn, entry=self.entries, time=when)

    def goes_on_from(self, other: "Backup") -> bool:
        if self.identity != other.identity or self.entries <= other.entries:
            return False
        with suppress(MegakitError):
            return Log(self.path).find(other.last) is not None
        return False


def folder_beside(game: Path) -> Path:
    return game.with_name(f"{game.stem}-backups")


def look_at(path: Path) -> Backup:
    """From its first and last rows alone."""
    log = Log(path)
    ends = [*log.read(1, 1), *log.read(length := log.length(), length)]
    if len(ends) != 2:
        raise log.damaged()
    first, last = (row.entry for row in ends)
    ends_turn = last.action == "end_turn"
    return Backup(path, first.submission, last.id, last.submission, last.time, last.turn, ends_turn)


def files_in(*folders: Path) -> list[Path]:
    """Also one folder down, as where a folder of backups was copied there whole."""
    found: list[Path] = []
    for folder in folders:
        with suppress(OSError):  # a stick that was pulled out
            found += [*folder.glob(PATTERN), *folder.glob(f"*/{PATTERN}")]
    return sorted({path for path in found if not _NOT_A_BACKUP.search(path.name)})


def newest_first(*folders: Path) -> list[Backup]:
    """Each before those that it goes on from, whatever the laptop's clock said meanwhile.

    Only where play has forked, as after going back to an earlier turn, does the later entry win.
    """
    files = []
    for path in files_in(*folders):
        with suppress(OSError):
            files.append((path, path.stat().st_size, path.stat().st_mtime_ns))
    return list(_ranked(tuple(files)))


@lru_cache(maxsize=4)
def _ranked(files: tuple[tuple[Path, int, int], ...]) -> list[Backup]:
    """Sizes and times only tell the cache that a file has changed."""
    found = []
    for path, _, _ in files:
        with suppress(MegakitError):  # cut short, as the stick was pulled out
            found.append(look_at(path))
    tips: list[Backup] = []
    rank = {}
    for backup in sorted(found, key=lambda backup: -backup.entries):
        later = [tip for tip in tips if tip.goes_on_from(backup)]
        tips += [] if later else [backup]
        rank[backup] = (max(tip.time for tip in later or [backup]), backup.entries)
    return sorted(found, key=rank.__getitem__, reverse=True)
