"""What a server and its kernels share outside the game file: which game is on, and the token.

It is kept in the user's own state folder, so that a restarted server carries on where it was
and a copied game file never carries the token.
"""

import hashlib
import json
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from platformdirs import user_state_path

from megakit import games, notebooks
from megakit.core.books import require
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.files import PathLike, whole_file
from megakit.core.log import Log
from megakit.session import Session, engine_of, load, open_engine

VARIABLE = "MEGAKIT_HALL"
REPORTS = ("backups", "damaged", "leap")
"""The settings in which `backups.watch` tells the pages what it has found."""
PAGE_PATIENCE = 2.0
"""Seconds that a page waits for a locked file. Any longer, and it would pass for disconnected."""
_COARSEST_TIME = 2.1
"""Of a file system's clock, in seconds."""
_REREAD_SECONDS = 2.0
"""A lock, or a change of the laptop's clock, touches no file."""


class Reached(NamedTuple):
    """How far the game in one file has been played, so that an older copy in its place shows."""

    identity: str
    last: str
    """The submission id of its last entry."""
    entries: int
    chosen: bool = False
    """Control has gone back to this on purpose, whatever the backups hold."""

    @classmethod
    def by(cls, game: PathLike) -> "Reached | None":
        found = Hall.shared().get(cls._name(game))
        return cls(*found) if found else None

    def note(self, game: PathLike) -> None:
        Hall.shared().report(self._name(game), list(self))

    @staticmethod
    def _name(game: PathLike) -> str:
        return f"reached-{_digest(os.path.realpath(game))}"


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:16]


class Hall:
    """A few settings, one file each, so that two writers never undo each other's change.

    `game`, `folder` and `notebooks` are paths; `token` logs Control in; `addresses` are the
    server's URLs; `projector_token` opens the projector's page; `backup_folder` is the second one.
    """

    def __init__(self, home: Path | None = None) -> None:
        self.home = home
        self._private: dict[str, Any] = {}

    @classmethod
    def for_folder(cls, folder: Path, name: str) -> "Hall":
        hall = cls._named(_digest(f"{folder}\n{name}"))
        hall.set("folder", str(folder))
        return hall

    @classmethod
    def shared(cls) -> "Hall":
        """What all of this user's servers share."""
        return cls._named("links")

    @classmethod
    def _named(cls, name: str) -> "Hall":
        root = Path(os.environ.get("MEGAKIT_HOME") or user_state_path("megakit", appauthor=False))
        home = root / name
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise MegakitError("error.cannot_write", path=str(home)) from error
        return cls(home)

    @classmethod
    def current(cls, game: PathLike | None = None) -> "Hall":
        """The hall of the server that started this kernel, or a private one for a given file."""
        if game is None and VARIABLE in os.environ:
            return cls(Path(os.environ[VARIABLE]))
        if game is not None:
            open_engine(game)
        return cls.private(game)

    @classmethod
    def private(cls, game: PathLike | None) -> "Hall":
        hall = cls()
        if game is not None:
            hall.set("game", str(Path(game).absolute()))
            hall.set("folder", str(Path(game).absolute().parent))
        return hall

    def get(self, name: str) -> Any:
        if self.home is None:
            return self._private.get(name)
        for _ in range(3):
            try:
                return json.loads((self.home / name).read_bytes())
            except PermissionError:  # Windows, while the file is being replaced
                time.sleep(0.01)
            except (OSError, ValueError):
                break
        return None

    def set(self, name: str, value: Any) -> None:
        if self.home is None:
            self._private[name] = value
        elif self.get(name) != value:
            with whole_file(self.home / name, replace=True) as scratch:
                scratch.write_text(json.dumps(value), "utf-8")

    def report(self, name: str, value: Any) -> None:
        with suppress(MegakitError):  # a full disk has its own message on the next entry
            self.set(name, value)

    @property
    def folder(self) -> Path:
        """Where new games are saved, and where the start page looks for old ones."""
        return Path(self.get("folder") or Path.cwd())

    @property
    def notebooks(self) -> Path:
        """The organiser's own, which need not exist."""
        return Path(self.get("notebooks") or self.folder / notebooks.FOLDER)

    @property
    def audience_url(self) -> str | None:
        """Only an address that phones can reach is worth a QR code."""
        return f"{self.get('addresses')[0]}/" if self.get("lan") else None

    def open_game(self, path: Path) -> None:
        """`left` has the files whose game went on in another, each with its last entry."""
        identity, left = open_engine(path).identity, self.get("left") or {}
        with suppress(MegakitError, IndexError):
            if (before := self.get("game")) and (log := Log(before)).find(identity):
                left[before] = log.read(length := log.length(), length)[0].entry.submission
        self.set("left", {file: last for file, last in left.items() if file != str(path)})
        self.set("game", str(path))

    def offer_token(self, keep_links: bool = False) -> str:
        """A token that replaces the present one when a page first shows it, and no sooner."""
        self.set("keep_links", keep_links)
        self.set("offered_token", token := secrets.token_hex(16))
        return token

    @property
    def projector_path(self) -> str:
        return f"/projector?token={self.get('projector_token')}"

    def replace_projector_token(self) -> None:
        self.set("projector_token", secrets.token_hex(16))

    def use_token(self, token: str) -> None:
        """The server then replaces the links that the old one showed."""
        if self.get("token") and not self.get("keep_links"):
            self.set("links_seen", True)
        self.set("token", token)
        self.set("logged_out", None)
        self.set("offered_token", None)


class CurrentGame:
    """Follows whichever game the hall has on, or stays with the engine that it is given.

    A fault is kept in `problem`, not raised.
    """

    def __init__(self, hall: Hall, engine: Engine | None = None) -> None:
        self.hall, self.engine = hall, engine
        self.problem: MegakitError | None = None
        self.reports: dict[str, Any] = {}
        self._reports_at = 0.0
        if engine and isinstance(engine.log, Log):
            engine.log.patience = PAGE_PATIENCE
            engine.check_replacement = self._require_whole
        self._stays = engine is not None
        self._path = str(engine.log.path) if engine and engine.log.path else None
        self._retry_at = self._fresh_until = self._reread_at = 0.0
        self._stamp: object = None
        self._polled: object = None

    @classmethod
    def of(cls, session: Session) -> "CurrentGame":
        """One for all the widgets of a file, however many sessions have it open."""
        engine = engine_of(session)
        key = os.path.realpath(session.path) if session.path else id(engine)
        if (found := _READERS.get(key)) is None:
            hall = Hall.current()
            if hall.get("game") != str(session.path):
                hall = Hall.private(session.path)
            found = _READERS[key] = cls(hall, engine)
        return found

    @property
    def left_behind(self) -> bool:
        """Whether the hall has gone on to another game than the one that this stays with."""
        path = self.engine.log.path if self._stays and self.engine else None
        return path is not None and self.hall.get("game") != str(path)

    def refresh(self) -> object:
        """Catch up. The result differs whenever there is something new to show."""
        path, now = self.hall.get("game"), time.monotonic()
        if path != self._path and not self._stays:
            self._path, self.engine, self.problem, self._retry_at = path, None, None, 0
        if now >= self._reports_at:
            self.reports = {name: self.hall.get(name) for name in (*REPORTS, "addresses")}
            self._reports_at = now + 0.5
        if (path or self._stays) and now >= self._retry_at:
            try:
                self._catch_up(path)
                self.problem = None
            except MegakitError as error:
                self.problem, self._retry_at = error, time.monotonic() + 1
        version = self.engine.version if self.engine else None
        return path, version, self.problem and self.problem.code, self.reports

    def poll(self) -> object:
        """`refresh`, for a loop. It costs next to nothing while the files are untouched."""
        if self.may_have_changed():
            self._polled = self.refresh()
        return self._polled

    @property
    def is_quiet(self) -> bool:
        """Whether nothing has been written for a couple of seconds."""
        return time.monotonic() > self._fresh_until

    def may_have_changed(self) -> bool:
        """Two writes can leave a file the same size and time, so one that is fresh is reread."""
        stamp, now = (_stamp(self._path), _stamp(self.hall.home)), time.monotonic()
        if stamp != self._stamp:
            self._stamp, self._fresh_until, self._reports_at = stamp, now + _COARSEST_TIME, 0
        in_memory = self._stays and not self._path
        if now < self._fresh_until or now >= self._reread_at or self.problem or in_memory:
            self._reread_at = now + _REREAD_SECONDS
            return True
        return False

    def look_again(self) -> None:
        """At the next refresh, whatever has been waiting for its time."""
        self._retry_at = self._reports_at = self._reread_at = 0

    def _catch_up(self, path: str) -> None:
        sound = not path or self.reports["damaged"] != path or self.left_behind
        require(sound, "error.game_damaged", path=path)
        if self.engine is None:
            self._require_whole()
            self.engine = open_engine(path, PAGE_PATIENCE)
            self.engine.check_replacement = self._require_whole
        self.engine.catch_up()
        self.engine.keep_time()

    def _require_whole(self) -> None:
        """Asked before an older copy is read, since that may show what has been hidden since."""
        if self.hall.home and self._path and (reached := Reached.by(self._path)):
            log = Log(self._path, PAGE_PATIENCE)
            whole = log.find(reached.last) or not log.find(reached.identity)
            require(whole, "error.entries_missing", path=self._path, entries=reached.entries)

    def public(self) -> dict[str, Any] | None:
        return self.engine.public() if self.engine else None


def _stamp(path: PathLike | None) -> object:
    with suppress(OSError, ValueError):
        found = os.stat(path) if path else None  # noqa: PTH116 (twenty times a second)
        return found and (found.st_ino, found.st_size, found.st_mtime_ns)
    return None


_READERS: WeakValueDictionary[object, CurrentGame] = WeakValueDictionary()

HANDED_OUT: dict[str | None, Session | None] = {}
"""What `current` has been asked for, by the path that was on. A served page reloads by it."""


def current(game: str | None = None) -> Session:
    """The game that `megakit serve` or `megakit lab` has on, in a notebook that they run.

    With the name of a `game`, any other kind is refused.
    """
    path = Hall.current().get("game")
    session = HANDED_OUT.setdefault(path, None)
    require(path, "error.no_game_on" if VARIABLE in os.environ else "error.no_hall")
    session = HANDED_OUT[path] = session or load(path)
    on, game = engine_of(session).rules.name, game and games.find(game).name
    require(game in (None, on), "error.other_game_on", wanted=game, on=on)
    return session
