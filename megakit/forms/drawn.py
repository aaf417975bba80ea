"""Charts and tables that a notebook's own code makes."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import traitlets

from megakit.core import limits
from megakit.core.books import require
from megakit.core.text import Translator
from megakit.forms import faults
from megakit.forms.live import Live, LiveEntries
from megakit.forms.screen import Screen
from megakit.pages.page import Frame, Page
from megakit.session import Session
from megakit.ui.nodes import Child, h, table

HEIGHT = 320
# Plotly's own margins and legend leave a phone no room. The figure's settings win over these.
FOR_PHONES = {
    "margin": {"l": 8, "r": 8, "t": 36, "b": 8},
    "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
    "dragmode": False,
}


class _Shown(Page):
    def __init__(self, content: Callable[[Translator], Child]) -> None:
        super().__init__()
        self._content = content

    def frame(self) -> Frame:
        return {"tree": h("", self._content(self.t)), "game": ""}


class Drawn(Screen):
    """Shows one value, or the exception that came instead of it."""

    error = traitlets.Any()
    """What the notebook's function raised when it was last called, if anything."""

    def __init__(self, **traits: Any) -> None:
        self._content: Callable[[Translator], Child] = lambda t: None
        self._live: Live | None = None
        traits.setdefault("look", "part bare")
        super().__init__(None, lambda: _Shown(lambda t: self._content(t)), **traits)

    def refresh(self) -> None:
        """Catch up with the game now. Only a script needs this."""
        if self._live:
            self._live.refresh()

    def close(self) -> None:
        """Take it off every page, and stop following the game."""
        if self._live:
            self._live.close()
        super().close()

    def _follow(
        self, session: Session, trait: str, make: Callable[[Any], Any], secrets: bool
    ) -> None:
        require(callable(make), "notebook.not_a_function")
        self._live = live = (LiveEntries if secrets else Live)(session)

        def update(_: object = None) -> None:
            try:
                setattr(self, trait, make(session if secrets else live.public))
                self.error = None
            except Exception as error:
                self.error = error
                self._show(lambda t, e=error: h(".fault", faults.described(e, t), role="alert"))

        live.observe(update, "public")
        update()

    def _show(self, content: Callable[..., Child]) -> None:
        self._content = content
        self._redraw()


class Plot(Drawn):
    """A Plotly figure as an ipywidget: set `figure`, or link to it.

    Unlike Plotly's own `FigureWidget`, any number of these share one copy of plotly.js.
    """

    figure = traitlets.Any()

    def __init__(self, figure: Any = None, **traits: Any) -> None:
        super().__init__(**traits)
        self.figure = figure

    @traitlets.validate("figure")  # not an observer, which an equal or edited figure would skip
    def _take(self, proposal: Any) -> Any:
        node = None if proposal.value is None else _chart(proposal.value)
        self._show(lambda t: node)
        return proposal.value


class LiveTable(Drawn):
    """Rows as an ipywidget. Get one from `forms.table`."""

    rows = traitlets.Any()

    @traitlets.validate("rows")
    def _take(self, proposal: Any) -> Any:
        rows = proposal.value
        if hasattr(rows, "reset_index"):  # a DataFrame; its index counts if it has a name
            rows = rows.reset_index(drop=not any(rows.index.names)).astype(object)
            rows = rows.where(rows.notna(), None).to_dict("records")
        rows = list(rows or [])
        require(all(isinstance(row, Mapping) for row in rows), "notebook.not_rows")
        headings, shown = (
            list({name: None for row in rows for name in row}),
            rows[: limits.TABLE_ROWS_SHOWN],
        )

        def draw(t: Translator) -> Child:
            if not rows:
                return h("p.hint", t("card.nothing"))
            cells = [[_cell(row.get(name), t) for name in headings] for row in shown]
            more = t("notebook.more_rows", shown=len(shown), rows=len(rows))
            return [
                table(list(map(str, headings)), cells),
                h("p.hint", more) if rows[len(shown) :] else None,
            ]

        self._show(draw)
        return rows


def _cell(value: Any, t: Translator) -> str:
    if isinstance(value, bool):
        return t("option.yes" if value else "option.no")
    wordable = not isinstance(value, dict) or "msg" in value or "en" in value
    return t.say(value) if wordable else str(value)


def as_json(figure: Any) -> dict[str, Any]:
    from plotly.io.json import to_json_plotly  # already loaded by whoever made the figure

    is_plotlys = hasattr(figure, "to_plotly_json") and hasattr(figure, "layout")
    plain = figure.to_dict() if is_plotlys else figure
    is_a_figure = isinstance(plain, Mapping) and "data" in plain
    require(is_a_figure, "notebook.not_a_figure", kind=type(figure).__name__)
    drawn = json.loads(to_json_plotly({"data": plain["data"], "layout": plain.get("layout", {})}))
    template = drawn["layout"].setdefault("template", {})
    template["layout"] = FOR_PHONES | template.get("layout", {})
    return dict(drawn)


def title_of(drawn: dict[str, Any]) -> str:
    title = drawn["layout"].get("title") or {}
    return str(title.get("text", "") if isinstance(title, dict) else title)


def _chart(figure: Any) -> Child:
    drawn = as_json(figure)
    height = f"height: {float(drawn['layout'].get('height') or HEIGHT)}px"
    return h(".chart", data_figure=drawn, style=height, role="img", aria_label=title_of(drawn))
