"""The widgets that notebooks show. They hold no rules: they build actions and show the answers.

docs/notebooks.md explains them. The whole pages follow the game that `megakit serve` or
`megakit lab` has on, unless they are given a `file`. The parts are given a session.
"""

from collections.abc import Callable
from typing import Any

from megakit import registry
from megakit.core.books import look_up
from megakit.core.files import PathLike
from megakit.desks.desk import Desk, forms_of
from megakit.desks.projector import Projector
from megakit.desks.replay import Replay
from megakit.forms.drawn import LiveTable, Plot
from megakit.forms.live import Live
from megakit.forms.memory import remember, reset
from megakit.forms.panels import Panel
from megakit.forms.screen import Screen
from megakit.hall import Hall
from megakit.hall.current import public_game
from megakit.hall.following import CurrentGame
from megakit.session import Session, engine_of
from .dashboards import Dashboard
from .looks import TEMPLATE, labelled

__all__ = [
    "TEMPLATE", "Live", "Plot", "action", "chart", "dashboard", "labelled", "overview", "panel",
    "projector", "remember", "replay", "reset", "show", "table",
]  # fmt: skip


def panel(session: Session, name: str) -> Panel:
    """One of Control's forms alone, with its own receipts. A wrong name gets the list."""
    draw: Any = look_up(forms_of(engine_of(session).rules.name), str(name))
    return Panel(session, name, draw)


def action(session: Session, code: str, /, **fixed: Any) -> Panel:
    """A small form for one action. `fixed` gives the fields that it should not ask for."""
    rules = engine_of(session).rules
    fields = rules.action(str(code)).model_fields
    for name in fixed:
        look_up(fields, name)
    own = registry.find(rules.name).forms()
    name = " ".join(map(str, ["action", code, *fixed.values()]))
    return Panel(session, name, lambda form: own.card(form, code, fixed))


def chart(session: Session, draw: Callable[[Any], Any], *, secrets: bool = False) -> Plot:
    """The Plotly figure that `draw(public)` returns, redrawn as the game goes on.

    With `secrets`, `draw` is given the session instead, after every entry.
    """
    (plot := Plot())._follow(session, "figure", draw, secrets)
    return plot


def table(session: Session, rows: Callable[[Any], Any], *, secrets: bool = False) -> LiveTable:
    """Like `chart`, for the list of dicts or the DataFrame that `rows(public)` returns."""
    (shown := LiveTable())._follow(session, "rows", rows, secrets)
    return shown


def dashboard(session: Session, *columns: Callable[[Any], Any]) -> Dashboard:
    """Columns of charts that fill the screen. Each function returns a figure, or a list of them."""
    return Dashboard(session, columns)


def show(form: str = "", game: str = "", *, file: PathLike | None = None) -> Screen:
    """Control's forms under one navigation bar, opened at `form` of the game named `game`."""
    if game:
        look_up(forms_of(game), form)
    current = CurrentGame(Hall.current(file))
    return Screen(current, lambda: Desk(current, form), memory=f"desk.{form}")


def projector(*, file: PathLike | None = None) -> Screen:
    """The public board."""
    current = (file is None and public_game()) or CurrentGame(Hall.current(file))
    return Screen(current, lambda: Projector(current))


def overview(*, file: PathLike | None = None) -> Screen:
    """Control's read-only dashboard: the public one, the secrets, and what is still to do."""
    current = CurrentGame(Hall.current(file))
    return Screen(current, lambda: Desk(current, "overview", alone=True))


def replay(*, file: PathLike | None = None) -> Screen:
    """The game turn by turn, with a switch for the secrets that always starts off."""

    current = CurrentGame(Hall.current(file))
    return Screen(current, lambda: Replay(current))
