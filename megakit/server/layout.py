"""The HTML of a page that has a kernel. Voila's scripts then draw its widgets and outputs.

Voila's own template links fonts on a CDN and has no viewport tag.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from megakit.core.text import LANGUAGES, Translator, language_name
from megakit.hall.notebooks import Notebook, Ran
from megakit.ui import assets
from megakit.ui.nodes import Child, h, to_html

THEME = (
    '<link rel="stylesheet" href="/voila/api/themes/@jupyterlab/theme-light-extension/index.css">'
)


@cache
def _file(name: str) -> str:
    return (Path(__file__).parent / "static" / name).read_text("utf-8")


def _json(value: Any) -> str:
    return json.dumps(value, default=str).replace("<", "\\u003c")


def _html(*children: Child) -> str:
    return "".join(map(to_html, h("", *children).children))


def head(title: str, lang: str, css: str = "") -> str:
    return (
        f'<!doctype html><html class="notebook {css}" lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="referrer" content="same-origin"><link rel="icon" href="data:,">'
        f"{_html(h('title', title))}<style>{_file('notebook.css')}</style>"
        f"<script>{_file('baseline.js')}{_file('page.js')}</script></head>"
        f'<body data-base-url="/voila/" data-voila="voila">{assets.browser_check()}'
    )


def scripts(kernel_id: str, config: dict[str, Any], charts: bool) -> str:
    """Before the cells, so that the browser loads them while the kernel starts.

    Voila waits for the end of the page, and finds the kernel's id on the body.
    """
    return (
        f"{THEME}<style>{_file('notebook.css')}</style>"  # again, so that it wins over the theme
        f'<script id="jupyter-config-data" type="application/json">{_json(config)}</script>'
        + ('<script src="/assets/plotly.min.js" async></script>' if charts else "")
        + f"<script>document.body.dataset.kernelId = {_json(kernel_id)}</script>"
        '<script src="/voila/static/voila.js"></script><div id="rendered_cells">'
    )


def top(t: Translator) -> str:
    back = h("a", "‹ ", t("notebook.to_control"), href=f"/control?lang={t.lang}")
    others = [
        h("a", language_name(lang), href=f"?lang={lang}", lang=lang)
        for lang in LANGUAGES
        if lang != t.lang
    ]
    return _html(h("nav", back, others, id="top"), h("p", t("server.starting"), id="starting"))


def over_the_room(t: Translator) -> str:
    """In place of `top`, which has the way to Control."""
    starting = _html(h("p", t("server.starting"), id="starting"))
    return f"<script>megakitServed.showPicture()</script>{starting}"


def outputs(ran: Ran) -> str:
    """Voila draws all but what was printed."""
    return "".join(
        _html(h("pre.printed", output["text"]))
        if output["output_type"] == "stream"
        else '<div class="output"><script type="application/vnd.voila.cell-output+json">'
        f"{_json({**output, 'trusted': True})}</script></div>"
        for output in ran.outputs
    )


def failure(ran: Ran, t: Translator) -> str:
    title = t("notebook.cell_failed", cell=ran.cell.number)
    code = h("details", h("summary", t("notebook.its_code")), h("pre", ran.cell.source[:3000]))
    return failed([h("h2", title), h("p", t.say(ran.failure)), code], ran.fatal)


def failed(parts: Child, for_good: bool) -> str:
    """A page that has lost its kernel would otherwise heal, and fail again, all day."""
    stop = f"<script>megakitServed.{'giveUp' if for_good else 'loaded'}()</script>"
    return _html(h("section", parts, id="failed", role="alert")) + stop


def foot(notebook: Notebook, t: Translator) -> str:
    code = [h("pre", cell.source) for cell in notebook.cells if cell.kind == "code"]
    more = h("details", h("summary", t("notebook.code")), h("p", t("notebook.adapt")), code)
    return f"{_html(more) if notebook.calculator else ''}</div></body></html>"
