"""Whole pages, for screens and for print. All they need ships with megakit, not the internet."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from megakit.core.actions import BaseView
from megakit.core.bundled import DATA
from megakit.core.text import LANGUAGES, Translator
from megakit.ui.nodes import Child, Node, h, to_html

STATIC = Path(__file__).parent / "static"
CACHE_FOR_THE_DAY = "max-age=43200"
SCREEN = ("dom", "fit", "moments", "charts", "clock", "draft", "footer", "taps", "screen")


def large_files() -> dict[str, Path]:
    """What pages fetch only when they show a chart."""
    plotly = find_spec("plotly")
    assert plotly is not None and plotly.origin is not None
    return {
        "plotly.min.js": Path(plotly.origin).parent / "package_data" / "plotly.min.js",
        "world_110m.json": DATA / "map" / "world_110m.json",
    }


@cache
def script(*names: str) -> str:
    """Scripts joined into one module, since a widget's code cannot import its neighbours."""
    return "\n".join((STATIC / f"{name}.js").read_text("utf-8") for name in names)


@cache
def styles(folder: Path = STATIC) -> str:
    """The shared styles, or those of a game's folder."""
    return "\n".join(file.read_text("utf-8") for file in sorted(folder.glob("*.css")))


@cache
def browser_check() -> str:
    """For a live page: a message in every language, which only a browser that is too old shows."""
    lines = [h("p", Translator(lang)("server.too_old"), lang=lang) for lang in LANGUAGES]
    look = "display: none; position: fixed; top: 0; bottom: 0; left: 0; right: 0; z-index: 99; "
    look += "padding: 1em; background: #fff; color: #000; font: 20px sans-serif"
    message = h("", lines, id="too-old", role="alert", style=look)
    return f"{to_html(message)}<script>{script('too-old')}</script>"


def document(
    title: str,
    lang: str,
    body: Node,
    scripts: tuple[str, ...] = (),
    game: Path | None = None,
    live: bool = False,
    data: str = "",
) -> str:
    """A whole page with its styles inside. `scripts` is megakit's own code, never user text.

    `data` is JSON for them to read.
    """
    escaped = data.replace("<", "\\u003c")
    first = f'<script id="first" type="application/json">{escaped}</script>' if data else ""
    return (
        f'<!doctype html><html lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,">{to_html(h("title", title))}'
        f"<style>body {{ margin: 0 }}\n{styles()}\n{styles(game) if game else ''}</style>"
        f"</head><body>{browser_check() if live else ''}{to_html(body)}{first}"
        + "".join(f"<script>{code}</script>" for code in scripts)
        + "</body></html>"
    )


def sheet(game: BaseView, t: Translator, title: str, body: Child, css: str = "") -> Node:
    facts = [t.say(game["title"]), t("board.turn", turn=game["turn"])]
    facts += [t("board.simulated")] if game["simulated"] else []
    return h(f".sheet.{css}", h(".heading", h("h1", title), h("b", " · ".join(facts))), body)


def printable(title: str, t: Translator, sheets: Child, game_folder: Path | None = None) -> str:
    return document(title, t.lang, h(".mk.paper", sheets), game=game_folder)


def secret_stamp(t: Translator, css: str = "") -> Node:
    return h(f"p.stamp.bad.{css}", t("paper.secret"))
