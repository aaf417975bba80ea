"""Scripts, styles and map data. All of it ships with megakit: no page needs the internet."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from megakit.core.bundled import DATA
from megakit.ui.nodes import Node, h, to_html

STATIC = Path(__file__).parent / "static"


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


def document(
    title: str, lang: str, body: Node, scripts: tuple[str, ...] = (), game: Path | None = None
) -> str:
    """A whole page with its styles inside. `scripts` is megakit's own code, never user text."""
    return (
        f'<!doctype html><html lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,">{to_html(h("title", title))}'
        f"<style>body {{ margin: 0 }}\n{styles()}\n{styles(game) if game else ''}</style>"
        f"</head><body>{to_html(body)}"
        + "".join(f"<script>{code}</script>" for code in scripts)
        + "</body></html>"
    )
