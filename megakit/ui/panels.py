"""Pieces that boards are made of."""

import math
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from megakit.core.actions import BaseView, Item
from megakit.core.books import T, V
from megakit.core.events import clone
from megakit.core.text import LANGUAGES, Translator, language_name
from megakit.ui.nodes import Child, Node, h

MOST_STORIES = 12


def panel(css: str, title: str, *children: Child) -> Node:
    """A titled box on a board. `css` is a class for the game's own styles."""
    return h(f"section.{css}.panel", h("h2", title), children)


Headline = Callable[[Any, Translator], str]
"""Words one item of the view's `news`."""


def plain_headline(item: Item, t: Translator) -> str:
    return item["text"]


def fingerprint(text: str) -> str:
    """A short name for a text, so that its element stays the same as others come and go."""
    return f"{zlib.crc32(text.encode()):x}"


def turn_tag(turn: int, t: Translator) -> Node:
    return h("span.tag.turn-tag", t("board.turn_short", turn=turn))


def stories(news: Sequence[Item], t: Translator, headline: Headline) -> list[Node]:
    """In full, newest first."""
    return [_story(item["turn"], item["text"], headline(item, t), t.lang) for item in news[::-1]]


@lru_cache(maxsize=100)
def _story(turn: int, text: str, worded: str, lang: str) -> Node:
    return h("p.story", turn_tag(turn, Translator(lang)), worded, data_card=fingerprint(text))


def news_panel(
    public: BaseView, t: Translator, least: int = 3, headline: Headline = plain_headline
) -> Node:
    """This turn's stories, or else the `least` latest, newest first."""
    latest = public["news"][-MOST_STORIES:]
    this_turn = sum(item["turn"] == public["turn"] for item in latest)
    items = stories(latest[-max(least, this_turn) :], t, headline)
    return panel("news", t("board.news"), in_parts(items or h("span.hint", t("board.no_news"))))


def in_parts(*children: Child) -> Node:
    """On a projector, text that does not fit is shown a boxful at a time. See `static/fit.js`."""
    return h(".in-parts", h("", children, data_parts=""))


def simulated_tag(public: BaseView, t: Translator) -> Node | None:
    """Says so, if bots played the game."""
    return h("span.tag.warn", t("board.simulated")) if public["simulated"] else None


def language_buttons(t: Translator) -> list[Node]:
    others = (lang for lang in LANGUAGES if lang != t.lang)
    return [h("button", language_name(lang), data_lang=lang, lang=lang) for lang in others]


def in_turn(pages: Sequence[Child], css: str = "") -> Node:
    """A projector shows these one at a time, since it cannot scroll. A phone shows them all."""
    strip = h(
        ".strip",
        (h(".leaf", page, data_leaf=f"{n} / {len(pages)}") for n, page in enumerate(pages, 1)),
    )
    several = ".several" if pages[1:] else ""
    return h(f".in-turn.{css}{several}", strip, style=f"--leaves: {len(pages)}")


def evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few pages as will hold them, of much the same length."""
    pages = math.ceil(len(items) / most)
    size = math.ceil(len(items) / (pages or 1)) or 1
    return [items[start : start + size] for start in range(0, len(items), size)]


def unmoved_by_news(draw: Callable[[V, Translator], T]) -> Callable[[V, Translator], T]:
    """For a large part of a board, which is then not drawn again for each headline."""
    latest: dict[str, tuple[object, T]] = {}

    def remembering(view: V, t: Translator) -> T:
        rest, found = {**view, "news": []}, latest.get(t.lang)
        if found is None or found[0] != rest:
            found = latest[t.lang] = clone(rest), draw(view, t)
        return found[1]

    return remembering


@lru_cache(maxsize=16)
def qr_code(url: str, description: str) -> Node:
    import segno  # only a hall with phones needs it

    image = segno.make(url, micro=False).svg_data_uri(border=2, light="#fff", omitsize=True)
    return h("img.qr", src=image, alt=description)


def marks(items: Sequence[object]) -> list[str]:
    """A short name for each. Two that are alike get two."""
    said = list(map(repr, items))
    return [fingerprint(f"{said[:n].count(text)} {text}")[:5] for n, text in enumerate(said)]
