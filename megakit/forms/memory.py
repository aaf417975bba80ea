"""Keeps plain widgets' values in the browser, since a page that heals starts a new kernel."""

from contextlib import suppress
from typing import Any

import anywidget
import ipywidgets
import traitlets

from megakit.core.text import Translator, system_language
from megakit.forms import cells
from megakit.ui import assets


class Memory(anywidget.AnyWidget):
    _esm = assets.script("memory")
    now = traitlets.List[Any]().tag(sync=True)
    found = traitlets.List[Any]().tag(sync=True)


def remember(*widgets: Any) -> Memory:
    """An unseen widget. On a served page, these get their `value` back after a reload."""
    memory = Memory()

    def keep(_: object) -> None:
        memory.now = [widget.value for widget in widgets]

    def restore(_: object) -> None:
        for widget, value in zip(widgets, memory.found, strict=False):
            with suppress(traitlets.TraitError):  # the notebook has been edited since
                widget.value = value

    for widget in widgets:
        widget.observe(keep, "value")
    memory.observe(restore, "found")
    cells.belongs_to_the_cell(memory)
    return memory


def reset(*widgets: Any) -> ipywidgets.Button:
    """A button that gives these widgets the `value` that they have now."""
    button = ipywidgets.Button(description=Translator(system_language())("notebook.reset"))
    first = [widget.value for widget in widgets]

    def restore(_: object) -> None:
        for widget, value in zip(widgets, first, strict=True):
            widget.value = value

    button.on_click(restore)
    return button
