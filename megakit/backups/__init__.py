"""Copies of the game as it is played, and the ways back from an accident."""

from megakit.backups import missing, stick
from megakit.backups.finding import Backup, folder_beside, newest_first
from megakit.backups.making import Backups, problem_with
from megakit.backups.restoring import restore
from megakit.backups.salvaging import salvage
from megakit.backups.watch import running

__all__ = [
    "Backup",
    "Backups",
    "folder_beside",
    "missing",
    "newest_first",
    "problem_with",
    "restore",
    "running",
    "salvage",
    "stick",
]
