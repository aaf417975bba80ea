"""Charts that fill a projector, under the game's title, turn and clock."""

from collections.abc import Callable, Sequence
from typing import Any

from megakit.core.books import require
from megakit.core.text import Translator
from megakit.house.board import clock_face
from megakit.session import Session
from megakit.ui.charts import Figure, chart
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import evenly, in_turn, panel, simulated_tag
from . import faults
from .drawn import Drawn, as_json, title_of
from .live import Live

MOST_CHARTS = 24
"""Of one column."""


class Dashboard(Drawn):
    """Get one from `forms.dashboard`."""

    def __init__(self, session: Session, columns: Sequence[Callable[[Any], Any]]) -> None:
        require(all(map(callable, columns)), "notebook.not_a_function")
        self._draws, self._changed_last = columns, 0
        self._columns: list[list[Figure] | Exception] = [[] for _ in columns]
        super().__init__(look="part filling")
        self._live = Live(session)
        self._live.observe(lambda change: self._update(change.new), "public")
        self._update(self._live.public)

    def _update(self, public: dict[str, Any]) -> None:
        """Each column is shown as soon as it is made. The one that changed last goes first."""
        self.error, first = None, self._changed_last
        for n in sorted(range(len(self._draws)), key=lambda n: n != first):
            before = self._columns[n]
            try:
                made = self._draws[n](public)
                figures = made if isinstance(made, list | tuple) else [made]
                self._columns[n] = [as_json(f) for f in figures if f is not None][:MOST_CHARTS]
            except Exception as error:
                self._columns[n] = self.error = error
            self._changed_last = n if self._columns[n] != before else self._changed_last
            self._show(lambda t: self._board(public, t))
        self._show(lambda t: self._board(public, t))

    def _board(self, public: dict[str, Any], t: Translator) -> Node:
        columns = [_column(figures, t) for figures in self._columns if figures]
        middle = h(".middle", columns or h("p.hint", t("board.no_charts")))
        return h(".screen", h(".board.dashboard", _heading(public, t), middle))


def _heading(public: Any, t: Translator) -> Node:
    turn = t("rule.game_over") if public["over"] else t("board.turn", turn=public["turn"])
    timed = "phases" in public and not public["over"]
    clock = timed and clock_face(public["clock"], public["phases"], public["break_before"], t)
    title = h("h1", t.say(public["title"]), data_fit="")
    return h(".heading", title, simulated_tag(public, t), h("b", turn), clock or None)


def _column(figures: list[Figure] | Exception, t: Translator) -> Child:
    """As many at a time as can be read."""
    if isinstance(figures, Exception):
        return h(".fault", faults.described(figures, t), role="alert")
    labels = max(_meta(figure).get("labels", 8) for figure in figures)
    pages = evenly(figures, 3 if labels == 1 else 2 if labels <= 8 else 1)
    return in_turn([list(map(_panel, page)) for page in pages], "wide" if labels > 1 else "")


def _meta(figure: Figure) -> dict[str, Any]:
    return meta if isinstance(meta := figure["layout"].get("meta"), dict) else {}


def _panel(figure: Figure) -> Node:
    title, layout = title_of(figure), {**figure["layout"], "title": None, "height": None}
    drawn = chart({**figure, "layout": layout}, title)
    drawn.attributes["style"] = f"--ems: {float(_meta(figure).get('ems', 0)):.1f}"
    return panel("", title, drawn)
