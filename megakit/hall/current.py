"""The game that is on, for a notebook: whole, or on a dashboard only as the room sees it."""

import os
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from megakit import registry
from megakit.core.books import require
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.events import clone
from megakit.core.files import move
from megakit.core.log import PUBLIC_ONLY
from megakit.session import Session, open_engine
from megakit.ui.nodes import Node
from . import VARIABLE, Hall
from .following import CurrentGame


class Shown(NamedTuple):
    """All that the room may be sent."""

    game: str | None = None
    public: dict[str, Any] | None = None
    slides: dict[str, Node] = {}
    """The one on show, by language."""
    audience_url: str | None = None
    trouble: str | None = None
    """The code of the refusal, while the game cannot be read."""

    def leave_in(self, file: Path) -> None:
        """For the dashboards' kernels, in the server's private folder."""
        with suppress(OSError):  # a full disk has its own message
            (scratch := file.with_suffix(".part")).write_bytes(pickle.dumps(self))
            move(scratch, file)


class PublicGame(CurrentGame):
    """It has no engine, and knows no file of the game's. It stays with the first game it sees."""

    is_quiet = False

    def __init__(self, file: Path) -> None:
        super().__init__(Hall())
        self._file, self._read = file, b""
        self.shown = self._latest = Shown()
        self.refresh()

    @property
    def left_behind(self) -> bool:
        return self._latest.game != self.shown.game

    def refresh(self) -> object:
        with suppress(OSError):  # Windows, while it is being replaced
            if (read := self._file.read_bytes()) != self._read:
                self._latest = pickle.loads(read)
                self.shown = self.shown if self._read and self.left_behind else self._latest
                self._read = read
        return self._read

    def may_have_changed(self) -> bool:
        return True

    def public(self) -> dict[str, Any] | None:
        return self.shown.public


@cache
def _public_game(file: str) -> PublicGame:
    return PublicGame(Path(file))


def public_game() -> PublicGame | None:
    """In a dashboard's kernel."""
    return _public_game(os.environ[PUBLIC_ONLY]) if PUBLIC_ONLY in os.environ else None


class PublicSession(Session):
    """Whatever would need more than `public` is refused."""

    path = None

    def __init__(self, game: PublicGame) -> None:
        self.game = game

    @property
    def _engine(self) -> Engine:  # type: ignore[override]
        raise MegakitError("notebook.only_public")

    def public(self) -> dict[str, Any]:
        self.game.refresh()
        return dict(clone(require(self.game.public(), "board.waiting")))


class _SessionOn(Session):
    """It enters nothing once another game has been put on."""

    def _to_write(self) -> Engine:
        require(Hall.current().get("game") == str(self.path), "notebook.left_behind")
        return super()._to_write()


HANDED_OUT: dict[str | None, Session | None] = {}
"""What `current` has been asked for, by the path that was on. A served page reloads by it."""


def current(game: str | None = None) -> Session:
    """The game that `megakit serve` or `megakit lab` has on, in a notebook that they run.

    With the name of a `game`, any other kind is refused.
    """
    session = PublicSession(room) if (room := public_game()) else _whole()
    if game and (wanted := registry.find(game).name) != (on := session.public()["game"]):
        raise MegakitError("error.other_game_on", wanted=wanted, on=registry.find(on).name)
    session.public()  # a dashboard waits for a game
    return session


def _whole() -> Session:
    path = Hall.current().get("game")
    session = HANDED_OUT.setdefault(path, None)
    require(path, "error.no_game_on" if VARIABLE in os.environ else "error.no_hall")
    session = HANDED_OUT[path] = session or _SessionOn(open_engine(path))
    return session
