"""An exception in a notebook's own code, in words that its author can act on."""

import logging
import os
import traceback
from pathlib import Path
from textwrap import shorten

from megakit.core.errors import MegakitError, RuleError
from megakit.core.log import PUBLIC_ONLY
from megakit.core.text import Translator
from megakit.forms import cells
from megakit.ui.nodes import Child, h

logger = logging.getLogger("megakit")

CELL_NUMBERS: dict[str, int] = {}
"""Each code cell that has run in a served notebook, by the file name that Python gives it."""


def show_in_notebook() -> None:
    """The exception being handled, shown as ipywidgets shows a handler's."""
    if shell := cells.shell():
        shell.showtraceback()
    else:
        logger.exception("A widget could not be brought up to date")


def described(error: BaseException, t: Translator) -> Child:
    if PUBLIC_ONLY in os.environ:
        logger.error("%s failed", os.environ.get("JPY_SESSION_NAME"), exc_info=error)
        return h("p", t("notebook.not_shown"))
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent.name.startswith("ipykernel_")]
    if isinstance(error, MegakitError):
        cause = error.text(t.lang)
        cause += f" {t('notebook.override')}" if isinstance(error, RuleError) else ""
    else:
        cause = "".join(traceback.format_exception_only(error)).strip()[:1000]
    if not own:
        return h("p", cause)
    cell, line = CELL_NUMBERS.get(own[-1].filename), own[-1].lineno
    place = t("notebook.in_cell" if cell else "notebook.in_line", cell=cell, line=line)
    return [
        h("p", h("b", cause)),
        h("p", place, " ", h("code", shorten(own[-1].line or "", 100, placeholder="…"))),
    ]
