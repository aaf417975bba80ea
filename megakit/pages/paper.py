"""Printable pages, so that a game can go on without the laptop."""

from collections.abc import Mapping
from typing import Any

from megakit import registry
from megakit.core.books import require
from megakit.core.text import Translator
from megakit.parts.paper import Preview, TeamSheet, plain_sheet
from megakit.reading.scenario import Tables
from megakit.ui.assets import printable, secret_stamp, sheet
from megakit.ui.nodes import Child, h
from megakit.ui.panels import qr_code

_NO_URLS: Mapping[str, str] = {}


def control_page(state: Any, t: Translator) -> str:
    """The whole state, secrets included."""
    game = registry.of(state)
    t = game.translator(t.lang)
    notes = [
        h("p", f"{t('board.turn_short', turn=n['turn'])}: ", n["text"]) for n in state["notes"]
    ]
    body = [
        secret_stamp(t),
        game.paper().control_sheet(state, t),
        h("section", h("h2", t("news.notes")), notes) if notes else None,
    ]
    title = t("paper.control")
    return printable(title, t, sheet(state, t, title, body, "dense"), game.folder)


def team_pages(state: Any, t: Translator, urls: Mapping[str, str] = _NO_URLS) -> str:
    """A page for each team or player, with only what they may know."""
    game = registry.of(state)
    t, own = game.translator(t.lang), game.paper().team_sheets
    sheets = own(state, t) if own else [(t("board.public"), plain_sheet(game.public(state), t))]
    pages = [_page(state, t, found, urls) for found in sheets]
    return printable(t("paper.teams"), t, [secret_stamp(t, "unprinted"), pages], game.folder)


def handout(name: str, state: Any, t: Translator, urls: Mapping[str, str] = _NO_URLS) -> str:
    """One of the game's own, such as its briefings."""
    game = registry.of(state)
    t, make = game.translator(t.lang), game.paper().handouts.get(name)
    sheets = make(state, t) if make else []
    require(sheets, "error.no_handout", name=name)
    pages = [_page(state, t, found, urls) for found in sheets]
    return printable(t(f"paper.{name}"), t, [secret_stamp(t, "unprinted"), pages], game.folder)


def _page(
    state: Any, t: Translator, found: tuple[str, Child] | TeamSheet, urls: Mapping[str, str]
) -> Child:
    heading, body = found[:2]
    if isinstance(found, TeamSheet) and (url := urls.get(found.team)):
        code = h(".own-page", qr_code(url, heading), h("p", t("link.on_sheet")))
        body = [code, body] if heading else [body, code]  # on one that is folded, inside
    if heading:
        return sheet(state, t, heading, body)
    return h(".sheet", body) if isinstance(found, TeamSheet) else body


def preview(state: Any, tables: Tables, options: dict[str, Any], t: Translator) -> Preview:
    """What was understood of a new game's files."""
    game = registry.of(state)
    t = game.translator(t.lang)
    if own := game.paper().preview:
        found = own(state, tables, options, t)
        return found._replace(notes=[*map(t.say, tables.notes), *found.notes])
    return Preview([], [list(line) for line in game.board().summary(game.public(state), t)], [])
