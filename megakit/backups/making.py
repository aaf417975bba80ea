"""Making backups. It is never part of an entry, so a slow or missing stick holds up no desk."""

import errno
import json
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path

from megakit.backups import keys, stick
from megakit.backups.finding import PATTERN, folder_beside
from megakit.core.books import require
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.events import Entry
from megakit.core.files import save, whole_file
from megakit.core.log import Log, fill
from megakit.core.text import LANGUAGES, Message, Translator, msg, system_language
from megakit.hall import Hall, Reached, links
from megakit.hall.following import CurrentGame
from megakit.pages import paper

EVERY_SECONDS = 15
TURNS_KEPT = 24
OTHERS_KEPT = 3
ABANDONED_SECONDS = 600


class Backups:
    """Each folder gets the ends of the latest turns, and the last few moments of this one."""

    def __init__(self, hall: Hall) -> None:
        self.current = CurrentGame(hall)
        self._turns_at_first_sight: dict[Path, int] = {}
        self._latest: Entry | None = None
        self._latest_at = 0.0
        self._sound: dict[Path, tuple[int, int]] = {}
        self._noted: object = None
        self._sheets: dict[Path, str] = {}
        self._keys: dict[tuple[Path, str], links.Keyring] = {}

    def make_missing(self, *, now: bool = True) -> None:
        """Without `now`, an entry in mid-turn may wait `EVERY_SECONDS` for its copy."""
        hall, _ = self.current.hall, self.current.refresh()
        engine = self.current.engine
        if engine is None or (game := engine.log.path) is None or self.current.problem:
            return
        self._note_how_far(engine, game)
        due, problems = self._due(engine, game, now), []
        beside = folder_beside(game)
        for folder in [beside, *stick.folders(hall)]:
            with suppress(MegakitError, OSError):  # a stick's keys come before any made here
                if (folder, engine.identity) not in self._keys:
                    keys.take(folder, engine.identity)
        for folder in [beside, *stick.folders(hall)]:
            try:
                folder.mkdir(exist_ok=True) if folder == beside else stick.recognise(hall, folder)
                made = [self._copy(engine, last, folder / _name(game, last)) for last in due]
                if any(made):
                    _prune(engine, game, folder)
                self._leave_keys(engine, folder)
                self._leave_sheet(engine, due[0], folder)
            except (MegakitError, OSError) as error:
                if isinstance(error, MegakitError) and error.message.get("path") == str(game):
                    return  # the game is at fault, and its own check will say so
                problems.append(problem_with(folder, error))
        latest = {"entry": due[0].id, "time": f"{due[0].time.astimezone():%H:%M}"}
        hall.report("backups", {"latest": latest, "problems": problems})

    def _due(self, engine: Engine, game: Path, now: bool) -> list[Entry]:
        """The latest entry; then each turn that ended while this watched, and one before."""
        ends, held = engine.turn_ends, self._latest
        urgent = now or engine.state["over"] or engine.last.action == "end_turn"
        waited = time.monotonic() - self._latest_at >= EVERY_SECONDS
        if held is None or urgent or waited or not engine.submitted(held.submission):
            if held != engine.last:
                self._latest_at = time.monotonic()
            self._latest = held = engine.last
        earlier = min(len(ends), self._turns_at_first_sight.setdefault(game, len(ends)))
        return [held, *ends[max(0, earlier - 1) :][-TURNS_KEPT:]]

    def _copy(self, engine: Engine, last: Entry, target: Path) -> bool:
        """Whether it had to be made. One that is there but damaged is made again."""
        if self._is_sound(target):
            return False
        assert isinstance(engine.log, Log)
        with whole_file(target, replace=True) as scratch:
            fill(scratch, engine.log.columns(last.id))
            same = engine.submitted(last.submission)  # or the file was replaced meanwhile
            require(same, "error.cannot_read", path=str(engine.log.path))
        return True

    def _note_how_far(self, engine: Engine, game: Path) -> None:
        if self._noted != (game, engine.version):
            self._noted, reached = (game, engine.version), Reached.by(game)
            if reached is None or reached.last != engine.version:
                Reached(engine.identity, engine.version, engine.last.id).note(game)

    def _leave_keys(self, engine: Engine, folder: Path) -> None:
        own, place = links.Links(self.current.hall, engine), (folder, engine.identity)
        if own.keyring() != self._keys.get(place, {}) or (
            own.keyring() and not keys.file_in(*place).exists()
        ):
            keys.take(*place)
            links.keep(engine.identity, keyring := own.keyring())
            save(keys.file_in(*place), json.dumps(keyring).encode())
            self._keys[place] = keyring

    def _leave_sheet(self, engine: Engine, last: Entry, folder: Path) -> None:
        """If the laptop is what died, any phone or printer can open this. It is as of now."""
        t = Translator(system_language())
        names = {lang: f"{Translator(lang)('backup.sheet')}.html" for lang in LANGUAGES}
        if self._sheets.get(folder) == last.submission and (folder / names[t.lang]).exists():
            return
        save(folder / names.pop(t.lang), paper.control_page(engine.state, t).encode())
        for other in names.values():
            (folder / other).unlink(missing_ok=True)
        self._sheets[folder] = last.submission

    def _is_sound(self, path: Path) -> bool:
        try:
            seen = (path.stat().st_size, path.stat().st_mtime_ns)
            if self._sound.get(path) != seen:
                Log(path).check()
        except (OSError, MegakitError):
            return False
        self._sound[path] = seen
        return True


def problem_with(folder: Path, error: BaseException) -> Message:
    if isinstance(error, MegakitError) and error.code == "backup.other_folder":
        return error.message
    is_full = getattr(error.__cause__ or error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
    return msg("backup.full" if is_full else "backup.failed", folder=str(folder))


def _name(game: Path, last: Entry) -> str:
    """The last part tells apart two entries of one number, as after a restore."""
    mark = zlib.crc32(last.submission.encode())
    return f"{game.stem}-turn-{last.turn:02}-entry-{last.id:05}-{mark:08x}.megakit"


def _prune(engine: Engine, game: Path, folder: Path) -> None:
    """Only what this very log contains is removed, so an older copy never displaces a newer."""
    contained = {}
    for path in folder.glob(PATTERN):
        found = re.search(r"-entry-([0-9]{5,9})-", path.name)
        number = int(found[1]) if found else 0
        if 1 <= number <= engine.last.id and path.name == _name(game, engine.entry(number)):
            contained[number] = path
    ends = [end.id for end in engine.turn_ends]
    others = sorted(contained.keys() - set(ends))
    for number in contained.keys() - {*ends[-TURNS_KEPT:], *others[-OTHERS_KEPT:]}:
        with suppress(OSError):  # someone has it open; it goes next time
            contained[number].unlink()
    for scratch in folder.glob(f".{'[0-9a-f]' * 32}.part"):
        with suppress(OSError):
            if abs(time.time() - scratch.stat().st_mtime) > ABANDONED_SECONDS:
                scratch.unlink()
