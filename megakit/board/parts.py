"""Pieces that both games' boards are made of."""

from typing import Any

from megakit.core.text import Translator
from megakit.ui.nodes import Child, Node, h
from megakit.ui.qr import qr_code


def panel(css: str, title: str, *children: Child) -> Node:
    return h(f"section.{css}.panel", h("h2", title), children)


def news_text(item: dict[str, Any], t: Translator) -> str:
    if item.get("radio"):
        return t("skies.told.broadcast", nation=item["radio"], text=item["text"])
    return str(item["text"])


def news_panel(public: dict[str, Any], t: Translator, most: int = 3) -> Node:
    items = [
        h("p", h("span.tag", t("board.turn_short", turn=item["turn"])), news_text(item, t))
        for item in reversed(public["news"][-most:])
    ]
    return panel("news", t("board.news"), items or h("span.hint", t("board.no_news")))


def simulated_tag(public: dict[str, Any], t: Translator) -> Node | None:
    return h("span.tag.warn", t("board.simulated")) if public["simulated"] else None


def join_panel(url: str, t: Translator) -> Node:
    return h("section.join.panel", qr_code(url, url), h("span", t("board.join")))


def language_button(t: Translator) -> Node:
    other, name = ("en", "English") if t.lang == "es" else ("es", "Español")
    return h("button", name, data_lang=other, lang=other)
