"""The widgets that notebooks show. They hold no rules: they build actions and show the answers.

Each follows the game that `megakit serve` or `megakit lab` has on, unless it is given a `file`.
"""

from megakit.core.books import look_up
from megakit.core.files import PathLike
from megakit.forms.desk import Desk, forms_of
from megakit.forms.projector import Projector
from megakit.forms.screen import Screen
from megakit.hall import CurrentGame, Hall

__all__ = ["overview", "projector", "replay", "show"]


def show(form: str = "", game: str = "", *, file: PathLike | None = None) -> Screen:
    """Control's forms under one navigation bar, opened at `form` of the game named `game`."""
    if game:
        look_up(forms_of(game), form)
    current = CurrentGame(Hall.current(file))
    return Screen(current, lambda: Desk(current, form), memory=f"desk.{form}")


def projector(*, file: PathLike | None = None) -> Screen:
    """The public dashboard."""
    current = CurrentGame(Hall.current(file))
    return Screen(current, lambda: Projector(current))


def overview(*, file: PathLike | None = None) -> Screen:
    """Control's read-only dashboard: the public one, the secrets, and what is still to do."""
    current = CurrentGame(Hall.current(file))
    return Screen(current, lambda: Desk(current, "overview", alone=True))


def replay(*, file: PathLike | None = None) -> Screen:
    """The game turn by turn, with a switch for the secrets that always starts off."""
    from megakit.forms.replaying import Replay  # it loads the analysis, which forms do without

    current = CurrentGame(Hall.current(file))
    return Screen(current, lambda: Replay(current))
