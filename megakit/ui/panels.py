"""Pieces that boards are made of."""

from collections.abc import Callable
from typing import Any

from megakit.core.actions import BaseView, Item
from megakit.core.text import LANGUAGES, Translator, language_name
from megakit.ui.nodes import Child, Node, h
from megakit.ui.qr import qr_code


def panel(css: str, title: str, *children: Child) -> Node:
    """A titled box on a board. `css` is a class for the game's own styles."""
    return h(f"section.{css}.panel", h("h2", title), children)


Headline = Callable[[Any, Translator], str]
"""Words one item of the view's `news`."""


def plain_headline(item: Item, t: Translator) -> str:
    return item["text"]


def news_panel(
    public: BaseView, t: Translator, most: int = 3, headline: Headline = plain_headline
) -> Node:
    """The latest headlines, newest first."""
    items = [
        h("p", h("span.tag", t("board.turn_short", turn=item["turn"])), headline(item, t))
        for item in reversed(public["news"][-most:])
    ]
    return panel("news", t("board.news"), items or h("span.hint", t("board.no_news")))


def simulated_tag(public: BaseView, t: Translator) -> Node | None:
    """Says so, if bots played the game."""
    return h("span.tag.warn", t("board.simulated")) if public["simulated"] else None


def join_panel(url: str, t: Translator) -> Node:
    return h("section.join.panel", qr_code(url, url), h("span", t("board.join")))


def language_buttons(t: Translator) -> list[Node]:
    others = (lang for lang in LANGUAGES if lang != t.lang)
    return [h("button", language_name(lang), data_lang=lang, lang=lang) for lang in others]
