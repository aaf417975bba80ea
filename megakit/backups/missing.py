"""A game whose file has gone, or has been overwritten with an older copy of itself."""

from contextlib import suppress
from pathlib import Path

from megakit.backups import stick
from megakit.backups.finding import Backup, folder_beside, look_at, newest_first
from megakit.core.errors import MegakitError
from megakit.core.log import Log
from megakit.hall import Hall, Reached

MISSING = ("error.entries_missing", "error.game_missing")


def fuller_backup(hall: Hall, game: Path) -> Backup | None:
    """The newest of that name, if it has an entry that the file lacks."""
    found = newest_first(folder_beside(game), *stick.folders(hall))
    own = [backup for backup in found if backup.game_name == game.stem]
    if not game.exists():
        return next(iter(own), None)
    file = look_at(game)
    newest = next((backup for backup in own if backup.identity == file.identity), None)
    return newest if newest and not Log(game).find(newest.last) else None


def expect_backups(hall: Hall, game: Path) -> None:
    """The game may have gone on elsewhere, as on a spare laptop."""
    with suppress(MegakitError):
        file, reached, backup = look_at(game), Reached.by(game), fuller_backup(hall, game)
        on_purpose = reached and reached.chosen and reached.last == file.last
        known = reached and reached.identity == file.identity and not Log(game).find(reached.last)
        if backup and backup.goes_on_from(file) and not (on_purpose or known):
            backup.reached.note(game)


def carry_on(game: Path) -> None:
    look_at(game).reached._replace(chosen=True).note(game)
