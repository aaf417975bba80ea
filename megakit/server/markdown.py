"""A notebook's text cells."""

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from megakit.hall.notebooks import Cell
from megakit.ui.nodes import h, to_html


def as_html(cell: Cell) -> str:
    """Its author's own HTML is kept, as JupyterLab keeps it. No file is read for a picture."""
    renderer = IPythonRenderer(
        escape=False, attachments=cell.attachments, exclude_anchor_links=True
    )
    try:
        text = MarkdownWithMath(renderer=renderer).render(cell.source)
    except Exception:  # such as a picture whose attachment has gone
        text = to_html(h("pre", cell.source))
    return f'<div class="text jp-MarkdownOutput">{text}</div>'
