"""What a served notebook runs before its first cell: a bar for faults, or a dashboard's banner."""

import os
import sys
import threading
import traceback
from contextlib import suppress
from typing import Any

import psutil
from ipykernel.compiler import get_file_name

from megakit.forms import cells, faults
from megakit.forms.drawn import Plot
from megakit.forms.screen import Screen
from megakit.hall import Hall
from megakit.hall.current import HANDED_OUT, PublicGame, public_game
from megakit.pages import board
from megakit.pages.page import Frame, Page, Said
from megakit.session import READ_ONLY
from megakit.ui.nodes import h

FIGURE = "application/vnd.plotly.v1+json"


class _Faults(Page):
    stale_at = 0

    def __init__(self, bar: "Bar") -> None:
        super().__init__()
        self._bar = bar

    def receive(self, said: Said) -> None:
        super().receive(said)
        if said.values.get("view/closed") == str(self._bar.count):
            self._bar.error = None

    def frame(self) -> Frame:
        t, error, shown = self.t, self._bar.error, None
        if error is not None:
            closed = {"set": {"view/closed": str(self._bar.count)}}
            close = h("button", t("notebook.close"), data_change=closed)
            shown = h(".fault", faults.described(error, t), close, role="alert")
        other_game = bool(HANDED_OUT) and Hall.current().get("game") not in HANDED_OUT
        return {"tree": h("", shown), "game": "", "reload": other_game}


class Bar(Screen):
    """Being a `Screen`, it also heals a page that has no other."""

    def __init__(self) -> None:
        self.error: BaseException | None = None
        self.count = 0
        super().__init__(None, lambda: _Faults(self), look="part bar")

    def report(self, error: BaseException | None) -> None:
        self.error, self.count = error, self.count + 1
        self._redraw()


class _Banner(Page):
    def __init__(self, game: PublicGame) -> None:
        super().__init__()
        self._game = game

    def frame(self) -> Frame:
        _, public, _, _, code = self._game.shown
        trouble = h("p.announcement", board.trouble(code, self.t)) if code else None
        tree = h(".screen", trouble, board.banner(public) if public else None)
        return {"tree": tree, "game": "", "reload": self._game.left_behind}


def begin(numbers: list[int]) -> Screen:
    """`numbers` are the places in the file of the cells that are about to run."""
    with suppress(psutil.Error):  # so that a busy notebook does not slow Control's own pages
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    shell = cells.shell()
    shell.display_pub.register_hook(_figure_as_widget)
    return _for_the_room(shell, game) if (game := public_game()) else _for_control(shell, numbers)


def _for_the_room(shell: Any, game: PublicGame) -> Screen:
    """Faults and warnings go to the server's terminal."""
    sys.stderr = sys.__stderr__
    shell.showtraceback = shell.showsyntaxerror = lambda *_, **__: traceback.print_exc()
    return Screen(game, lambda: _Banner(game), look="part topping")


def _for_control(shell: Any, numbers: list[int]) -> Screen:
    bar, show_traceback = Bar(), shell.showtraceback

    def before(cell: Any) -> None:
        if numbers:
            faults.CELL_NUMBERS[get_file_name(cell.raw_cell)] = numbers.pop(0)  # type: ignore[no-untyped-call]
            os.environ[READ_ONLY] = os.path.realpath(Hall.current().get("game") or "")

    def on_fault(*args: Any, **kwargs: Any) -> None:
        """A cell's own exception is shown in its place by the server."""
        if not (READ_ONLY in os.environ and "running_compiled_code" in kwargs):
            bar.report(sys.exc_info()[1])
        show_traceback(*args, **kwargs)

    shell.events.register("pre_run_cell", before)
    shell.events.register("post_run_cell", lambda _: os.environ.pop(READ_ONLY, None))
    shell.showtraceback = on_fault
    threading.excepthook = lambda failed: bar.report(failed.exc_value)
    return bar


def _figure_as_widget(message: dict[str, Any]) -> dict[str, Any]:
    """Plotly's extension would add a second plotly.js to every page, and fetch its maps online."""
    content = message["content"]
    if figure := content.get("data", {}).get(FIGURE):
        bundle = Plot(figure)._repr_mimebundle_()
        content["data"] = bundle[0] if isinstance(bundle, tuple) else bundle
    return message
