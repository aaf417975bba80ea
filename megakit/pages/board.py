"""The public display. It is only ever given a public view, so it has no secret to leak."""

import json
from collections.abc import Mapping
from typing import Any

from megakit import registry
from megakit.core.text import Translator
from megakit.ui.charts import chart
from megakit.ui.nodes import Child, Node, h, table, to_html, walk
from megakit.ui.panels import (
    fingerprint,
    in_parts,
    in_turn,
    language_buttons,
    news_panel,
    panel,
    qr_code,
    simulated_tag,
    stories,
)
from megakit.ui.sketch import sketched

MOST_CHARTS = 24


def draw(public: dict[str, Any], t: Translator, join: Node | None = None) -> Node:
    game = registry.of(public)
    return game.board().draw(public, game.translator(t.lang), join)


def screens(public: dict[str, Any]) -> list[str]:
    """What a second screen can be pinned to."""
    return [*registry.of(public).board().pinned, "news", "charts"]


def readings(public: dict[str, Any]) -> list[str]:
    return ["news", *registry.of(public).board().readings]


def screen(
    public: dict[str, Any] | None,
    t: Translator,
    audience_url: str | None,
    look: str = "projector",
    slide: Node | None = None,
) -> Node:
    """A whole public page. `look` is `projector`, `phone`, or one of `screens`."""
    sound = h(
        "button",
        h("span.when-on", t("board.sound_on")),
        h("span.when-off", t("board.sound_off")),
        data_sound="",
    )
    tools = h(".tools", sound if public and "clock" in public else None, language_buttons(t))
    if public is None:
        waiting = h(".board.waiting", h("h1", "megakit"), h("p", t("board.waiting")))
        return h(".screen", waiting, tools)
    game = registry.of(public)
    t = game.translator(t.lang)
    if slide:
        shown: Child = slide
    elif look == "phone":
        shown = [_further(public, t), sketched(draw(public, t))]
    elif look in screens(public):
        shown = h(f".board.pinned.pinned-{look}", _simulated(public, t), _pinned(public, look, t))
    else:
        code = qr_code(audience_url, audience_url) if audience_url else None
        shown = draw(public, t, code and h("section.join.panel", code, h("span", t("board.join"))))
    moments = dict(game.board().moments(public, t))
    return h(".screen", banner(public), shown, h("", data_moments=moments), tools)


def banner(public: Mapping[str, Any]) -> Node | None:
    text = public["announcement"]
    if not text:
        return None
    size = ".wordy" if len(text) > 60 else ""  # so that it leaves a small projector its board
    return h(f".announcement{size}", in_parts(h("p", text)), role="alert")


def over_a_reading(public: dict[str, Any] | None, t: Translator, slide: Node | None) -> Node:
    """The live part of a page that is being read. It floats, and so moves nothing."""
    if public is None:
        return h(".floating")
    newest = fingerprint(json.dumps([public["news"][-1:], public.get("votes")]))
    update = h("a.button", t("read.newer"), href="", data_newest=newest)
    to_show = h("a.button", t("read.plenary"), href=f"/?lang={t.lang}") if slide else None
    return h(".floating", banner(public), update, to_show)


def reading(public: dict[str, Any], name: str, t: Translator) -> Child:
    game = registry.of(public)
    own, t = game.board(), game.translator(t.lang)
    if name != "news":
        return [_simulated(public, t), own.readings[name](public, t)]
    told = stories(public["news"], t, own.headline)
    return [_simulated(public, t), h("section.card", told or t("board.no_news"))]


def _simulated(public: Any, t: Translator) -> Node | None:
    return (tag := simulated_tag(public, t)) and h("p.simulated", tag)


def _further(public: dict[str, Any], t: Translator) -> Node:
    links = {f"/read/{name}?": t(f"screen.{name}") for name in readings(public)}
    links["/?show=charts&"] = t("screen.charts")
    buttons = (h("a.button", label, href=f"{url}lang={t.lang}") for url, label in links.items())
    return h(".further", buttons)


def _pinned(public: Any, name: str, t: Translator) -> Child:
    own = registry.of(public).board()
    if name in own.pinned:
        return own.pinned[name](public, t)
    if name == "news":
        return news_panel(public, t, 6, own.headline)
    if own.charts:
        drawn = [(title, chart(figure, title)) for title, figure in own.charts(public, t)]
    else:
        found = (node for node in walk(draw(public, t)) if "data-figure" in node.attributes)
        drawn = [(node.attributes["aria-label"], node) for node in found]
    pages = [panel("", title, node) for title, node in drawn[:MOST_CHARTS]]
    return in_turn(pages) if pages else h("p.hint", t("board.no_charts"))


def trouble(code: str, t: Translator) -> str:
    """The cause of a refusal to read the game, without the file's path."""
    key = f"board.trouble.{code.removeprefix('error.')}"
    return t(key if t.has(key) else "board.unavailable")


def summary(public: dict[str, Any], t: Translator) -> list[tuple[str, str]]:
    """The public view as labelled lines, for terminals and notebooks."""
    game = registry.of(public)
    board, t = game.board(), game.translator(t.lang)
    title = t.say(public["title"]) + (f" ({t('board.simulated')})" if public["simulated"] else "")
    news = [(t("board.news"), board.headline(item, t)) for item in public["news"][-5:]]
    return [(t("board.game"), title), *board.summary(public, t), *news]


def as_html(public: dict[str, Any], t: Translator) -> str:
    heading, *rows = summary(public, t)
    # Jupyter would typeset a headline with two dollar signs as mathematics.
    return to_html(h(".tex2jax_ignore.mathjax_ignore", table(heading, rows)))
