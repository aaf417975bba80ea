"""A game's board, and the plain one that is made from its public view."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from megakit.core.actions import BaseState
from megakit.core.books import V
from megakit.core.events import leaves
from megakit.core.text import Translator
from megakit.ui.charts import Figure
from megakit.ui.nodes import Child, Node, h, table
from megakit.ui.panels import Headline, news_panel, panel, plain_headline, simulated_tag


def own_keys(view: Mapping[str, Any]) -> dict[str, Any]:
    """A view or a state without the keys that every game has."""
    return {key: value for key, value in view.items() if key not in BaseState.__annotations__}


def beyond(values: Mapping[str, Any], known: type) -> dict[str, Any]:
    """The keys that a game has added to those of this `TypedDict`."""
    return {
        key: value for key, value in own_keys(values).items() if key not in known.__annotations__
    }


def facts(values: Mapping[str, Any], t: Translator) -> Iterator[tuple[str, str]]:
    """Every value inside nested tables, with its label."""
    return ((t.say(path, "path"), _worded(value, t)) for path, value in leaves(values))


def _worded(value: Any, t: Translator) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{label}: {text}" for label, text in facts(value, t))
    if isinstance(value, list):
        return ", ".join(_worded(item, t) for item in value) or t.say(None)
    if isinstance(value, bool):
        return t("option.yes" if value else "option.no")
    return t(f"option.{value}") if t.has(f"option.{value}") else t.say(value)


def plain_board(view: Any, t: Translator, join: Node | None, *panels: Child) -> Node:
    """The title, the turn and the news around `panels`, or around a panel per key of the view."""
    turn = t("rule.game_over") if view["over"] else t("board.turn", turn=view["turn"])
    top = h(".heading", h("h1", t.say(view["title"])), simulated_tag(view, t), h("b", turn))
    shown = panels or [value_panel(key, value, t) for key, value in own_keys(view).items()]
    return h(".board.plain", top, h(".middle", shown), h(".bottom", news_panel(view, t), join))


def value_panel(key: str, value: Any, t: Translator) -> Node:
    """One key of a view, under the text `field.<key>`: a number large, and tables as a grid."""
    rows = dict(enumerate(value)) if isinstance(value, list) else value
    if not (rows and isinstance(rows, dict)):
        rows = {}
    records = all(isinstance(row, dict) for row in rows.values())
    columns = list({name: None for row in rows.values() if records for name in row})
    lines = [
        [t.say(name, "path") if isinstance(name, str) else None]
        + ([_worded(row.get(column), t) for column in columns] or [_worded(row, t)])
        for name, row in rows.items()
    ]
    headings = ["", *(t.say(column, "path") for column in columns)] if columns else []
    shown = table(headings, lines) if lines else h("p.value", _worded(value, t))
    drawn, across = panel("", t(f"field.{key}"), shown), len(headings) or 1 + bool(lines)
    return drawn.having(style=f"--across: {across}; --down: {len(lines) + 2}")


def plain_summary(view: Mapping[str, Any], t: Translator) -> list[tuple[str, str]]:
    return list(facts({"turn": view["turn"], **own_keys(view)}, t))


def _ending(view: Any, t: Translator) -> dict[str, str]:
    return {"ending": t("rule.game_over")} if view["over"] else {}


@dataclass(frozen=True, kw_only=True)
class Board(Generic[V]):
    """What the room is shown. It is only ever given the public view."""

    draw: Callable[[V, Translator, Node | None], Node] = plain_board
    """The projector and the players' phones. It places the panel with the QR code, if given one."""
    summary: Callable[[V, Translator], list[tuple[str, str]]] = plain_summary
    """Labelled lines, for terminals and notebooks."""
    headline: Headline = plain_headline
    moments: Callable[[V, Translator], Mapping[str, str]] = _ending
    """The big things that have happened, each under a lasting name. A new one takes the screen."""
    charts: Callable[[V, Translator], Sequence[tuple[str, Figure]]] | None = None
    """Titled, for a screen that shows nothing else. Without this, those of the board."""
    pinned: Mapping[str, Callable[[V, Translator], Child]] = field(default_factory=dict)
    """More that a second screen can show large, each named by the text `screen.<name>`."""
    readings: Mapping[str, Callable[[V, Translator], Child]] = field(default_factory=dict)
    """More for a phone to read than the news, named likewise, and headed `read.<name>`."""
