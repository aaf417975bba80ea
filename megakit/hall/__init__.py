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

from platformdirs import user_state_path

from megakit.core.errors import MegakitError
from megakit.core.files import PathLike, save
from megakit.core.log import Log, require_secrets
from megakit.session import open_engine

VARIABLE = "MEGAKIT_HALL"
NOTEBOOKS_FOLDER = "megakit-notebooks"
REPORTS = ("backups", "damaged", "leap")
"""The settings in which `backups.watch` tells the pages what it has found."""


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
        root = os.environ.get("MEGAKIT_HOME") or user_state_path("megakit", appauthor=False)
        home = Path(root, name)
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise MegakitError("error.cannot_write", path=str(home)) from error
        return cls(home)

    @classmethod
    def current(cls, game: PathLike | None = None) -> "Hall":
        """The hall of the server that started this kernel, or a private one for a given file."""
        require_secrets()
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

    def _keeper(self, name: str) -> "Hall":
        """JupyterLab's hall has the game of the last `server` that was started in its folder."""
        server = self.get("server") if name in ("game", "left") else None
        return Hall(Path(server)) if server else self

    def get(self, name: str) -> Any:
        if (keeper := self._keeper(name)) is not self:
            return keeper.get(name)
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
        if (keeper := self._keeper(name)) is not self:
            keeper.set(name, value)
        elif self.home is None:
            self._private[name] = value
        elif self.get(name) != value:
            save(self.home / name, json.dumps(value).encode())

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
        return Path(self.get("notebooks") or self.folder / NOTEBOOKS_FOLDER)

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
