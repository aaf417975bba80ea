"""Printable pages, so that a game can go on without the laptop."""

from typing import Any

from megakit import games
from megakit.core.books import require
from megakit.core.scenario import Tables
from megakit.core.text import Translator
from megakit.game.paper import Preview, plain_sheet
from megakit.ui.nodes import h
from megakit.ui.sheets import printable, sheet


def control_page(state: Any, t: Translator) -> str:
    """The whole state, secrets included."""
    game = games.of(state)
    t = game.translator(t.lang)
    notes = [
        h("p", f"{t('board.turn_short', turn=n['turn'])}: ", n["text"]) for n in state["notes"]
    ]
    body = [
        game.paper().control_sheet(state, t),
        h("section", h("h2", t("news.notes")), notes) if notes else None,
    ]
    title = t("paper.control")
    return printable(title, t, sheet(state, t, title, body, "dense"), game.folder)


def team_pages(state: Any, t: Translator) -> str:
    """A page for each team or player, with only what they may know."""
    game = games.of(state)
    t, own = game.translator(t.lang), game.paper().team_sheets
    sheets = own(state, t) if own else [(t("board.public"), plain_sheet(game.public(state), t))]
    pages = [sheet(state, t, name, body) for name, body in sheets]
    return printable(t("paper.teams"), t, pages, game.folder)


def handout(name: str, state: Any, t: Translator) -> str:
    """One of the game's own, such as its briefings."""
    game = games.of(state)
    t, make = game.translator(t.lang), game.paper().handouts.get(name)
    sheets = make(state, t) if make else []
    require(sheets, "error.no_handout", name=name)
    pages = [sheet(state, t, title, body) if title else body for title, body in sheets]
    return printable(t(f"paper.{name}"), t, pages, game.folder)


def preview(state: Any, tables: Tables, options: dict[str, Any], t: Translator) -> Preview:
    """What was understood of a new game's files."""
    game = games.of(state)
    t = game.translator(t.lang)
    if own := game.paper().preview:
        found = own(state, tables, options, t)
        return found._replace(notes=[*map(t.say, tables.notes), *found.notes])
    return Preview([], [list(line) for line in game.board().summary(game.public(state), t)], [])
