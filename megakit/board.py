"""The public display. It is only ever given a public view, so it has no secret to leak."""

from typing import Any

from megakit import games
from megakit.core.text import Translator
from megakit.ui.nodes import Node, h, table, to_html
from megakit.ui.panels import join_panel, language_buttons


def draw(public: dict[str, Any], t: Translator, join: Node | None = None) -> Node:
    game = games.of(public)
    return game.board().draw(public, game.translator(t.lang), join)


def screen(public: dict[str, Any] | None, t: Translator, audience_url: str | None) -> Node:
    """The whole page, for the projector and for the audience's phones alike."""
    sound = h(
        "button",
        h("span.when-on", t("board.sound_on")),
        h("span.when-off", t("board.sound_off")),
        data_sound="",
    )
    tools = h(".tools", sound if public and "clock" in public else None, language_buttons(t))
    if public is None:
        return h(
            ".screen", h(".board.waiting", h("h1", "megakit"), h("p", t("board.waiting"))), tools
        )
    return h(
        ".screen", draw(public, t, join_panel(audience_url, t) if audience_url else None), tools
    )


def trouble(code: str, t: Translator) -> str:
    """The cause of a refusal to read the game, without the file's path."""
    key = f"board.trouble.{code.removeprefix('error.')}"
    return t(key if t.has(key) else "board.unavailable")


def summary(public: dict[str, Any], t: Translator) -> list[tuple[str, str]]:
    """The public view as labelled lines, for terminals and notebooks."""
    game = games.of(public)
    board, t = game.board(), game.translator(t.lang)
    title = t.say(public["title"]) + (f" ({t('board.simulated')})" if public["simulated"] else "")
    news = [(t("board.news"), board.headline(item, t)) for item in public["news"][-5:]]
    return [(t("board.game"), title), *board.summary(public, t), *news]


def as_html(public: dict[str, Any], t: Translator) -> str:
    heading, *rows = summary(public, t)
    # Jupyter would typeset a headline with two dollar signs as mathematics.
    return to_html(h(".tex2jax_ignore.mathjax_ignore", table(heading, rows)))
