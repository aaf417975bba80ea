"""Printable pages, so that a game can go on without the laptop.

Each game's module has `control_sheet(state, t)` and `team_sheets(state, t)`.
"""

from collections.abc import Mapping
from typing import Any

from megakit import games
from megakit.core.text import Translator
from megakit.ui import assets
from megakit.ui.nodes import Child, h


def control_page(state: Mapping[str, Any], t: Translator) -> str:
    """The whole state, secrets included."""
    notes = [
        h("p", f"{t('board.turn_short', turn=n['turn'])}: ", n["text"])
        for n in state["notes"][-10:]
    ]
    sheet = [
        heading(state, t, t("paper.control")),
        games.part(__name__, state["game"]).control_sheet(state, t),
        h("section", h("h2", t("news.notes")), notes) if notes else None,
    ]
    return _page(t("paper.control"), t, h(".sheet.dense", sheet))


def team_pages(state: Mapping[str, Any], t: Translator) -> str:
    """A page for each team or player, with only what they may know."""
    sheets = games.part(__name__, state["game"]).team_sheets(state, t)
    pages = [h(".sheet", heading(state, t, name), body) for name, body in sheets]
    return _page(t("paper.teams"), t, pages)


def resolution(public: Mapping[str, Any], number: int, t: Translator) -> str:
    title, body = games.part(__name__, public["game"]).resolution(public, number, t)
    return _page(title, t, h(".sheet", heading(public, t, title), body))


def heading(state: Mapping[str, Any], t: Translator, title: str) -> Child:
    facts = [t.say(state["title"]), t("board.turn", turn=state["turn"])]
    facts += [t("board.simulated")] if state["simulated"] else []
    return h(".heading", h("h1", title), h("b", " · ".join(facts)))


def _page(title: str, t: Translator, body: Child) -> str:
    return assets.document(title, t.lang, h(".mk.paper", body))
