"""Pages to print. Each sheet starts on a new piece of paper."""

from pathlib import Path

from megakit.core.actions import BaseView
from megakit.core.text import Translator
from megakit.ui import assets
from megakit.ui.nodes import Child, Node, h


def sheet(game: BaseView, t: Translator, title: str, body: Child, css: str = "") -> Node:
    facts = [t.say(game["title"]), t("board.turn", turn=game["turn"])]
    facts += [t("board.simulated")] if game["simulated"] else []
    return h(f".sheet.{css}", h(".heading", h("h1", title), h("b", " · ".join(facts))), body)


def printable(title: str, t: Translator, sheets: Child, game_folder: Path | None = None) -> str:
    return assets.document(title, t.lang, h(".mk.paper", sheets), game=game_folder)


def secret_stamp(t: Translator, css: str = "") -> Node:
    return h(f"p.stamp.bad.{css}", t("paper.secret"))
