"""The HTML of a page that has a kernel. Voila's scripts then draw its widgets and outputs.

Voila's own template links fonts on a CDN and has no viewport tag.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from megakit.core.text import LANGUAGES, Translator, language_name
from megakit.notebooks import Cell, Notebook
from megakit.server.running import Ran
from megakit.ui import assets
from megakit.ui.nodes import Child, h, to_html

THEME = (
    '<link rel="stylesheet" href="/voila/api/themes/@jupyterlab/theme-light-extension/index.css">'
)
WIDGET = "application/vnd.jupyter.widget-view+json"


@cache
def _file(name: str) -> str:
    return (Path(__file__).parent / "static" / name).read_text("utf-8")


def _json(value: Any) -> str:
    return json.dumps(value, default=str).replace("<", "\\u003c")


def _html(*children: Child) -> str:
    return "".join(map(to_html, h("", *children).children))


def head(kind: str, title: str, lang: str, config: dict[str, Any], charts: bool) -> str:
    """Scripts come first, so that the browser loads them while the kernel starts.

    `kind` is `served` for one of Control's whole pages, or `notebook`.
    """
    return (
        f'<!doctype html><html class="{kind}" lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="referrer" content="same-origin"><link rel="icon" href="data:,">'
        f"{THEME if kind == 'notebook' else ''}"
        f"{_html(h('title', title))}<style>{_file(f'{kind}.css')}</style>"
        f"<script>{_file('baseline.js')}{_file('page.js')}</script></head>"
        '<body data-base-url="/voila/" data-voila="voila">'
        f"{assets.browser_check()}"
        f'<script id="jupyter-config-data" type="application/json">{_json(config)}</script>'
        + ('<script src="/assets/plotly.min.js" async></script>' if charts else "")
    )


def scripts(kernel_id: str) -> str:
    """Voila waits for the end of the page, and finds the kernel's id on the body."""
    voila = '<script src="/voila/static/voila.js"></script><div id="rendered_cells">'
    return _identity(kernel_id, "") + voila


def own_scripts(kernel_id: str, ticket: str) -> str:
    """For Control's page, in place of Voila's."""
    code = assets.script(*assets.SCREEN, "wire", "kernel")
    return (
        f"{_identity(kernel_id, ticket)}<style>{assets.styles()}</style><script>{code}</script>"
        '<div id="screen"></div><div>'
    )


def own_screen(ran: Ran, kernel_id: str, lang: str) -> str:
    """Connects the page to the widget that the cell has shown, if it has."""
    shown = [out["data"][WIDGET] for out in ran.outputs if WIDGET in out.get("data", {})]
    calls = ([kernel_id, view["model_id"], {"lang": lang, "memory": "desk."}] for view in shown)
    return "".join(f"<script>kernelScreen(...{_json(call)})</script>" for call in calls)


def _identity(kernel_id: str, ticket: str) -> str:
    return (
        f"<script>document.body.dataset.kernelId = {_json(kernel_id)};"
        f"window.megakitServed && megakitServed.showTicket({_json(ticket)})</script>"
    )


def starting(first: str) -> str:
    """In every language: a whole page keeps its choice in the browser."""
    texts = [Translator(lang) for lang in sorted(LANGUAGES, key=first.__ne__)]
    words, slow = ([t(key) for t in texts] for key in ("server.loading", "server.slow"))
    others = [h("span", word) for word in words[1:]], [h("small", line) for line in slow]
    return _html(h("p", words[0], others, id="starting"))


def top(t: Translator) -> str:
    back = h("a", "‹ ", t("notebook.to_control"), href=f"/control?lang={t.lang}")
    others = [
        h("a", language_name(lang), href=f"?lang={lang}", lang=lang)
        for lang in LANGUAGES
        if lang != t.lang
    ]
    return _html(h("nav", back, others, id="top"), h("p", t("server.loading"), id="starting"))


def markdown(cell: Cell) -> str:
    """Its author's own HTML is kept, as JupyterLab keeps it. No file is read for a picture."""
    renderer = IPythonRenderer(
        escape=False, attachments=cell.attachments, exclude_anchor_links=True
    )
    try:
        text = MarkdownWithMath(renderer=renderer).render(cell.source)
    except Exception:  # such as a picture whose attachment has gone
        text = _html(h("pre", cell.source))
    return f'<div class="text jp-MarkdownOutput">{text}</div>'


def outputs(ran: Ran, widgets_only: bool) -> str:
    shown = [out for out in ran.outputs if not widgets_only or WIDGET in out.get("data", {})]
    return "".join(
        '<div class="output"><script type="application/vnd.voila.cell-output+json">'
        f"{_json({**output, 'trusted': True})}</script></div>"
        for output in shown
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
