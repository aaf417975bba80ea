"""The notebook cell that made a widget. Running that cell again closes what it made before."""

import os
import sys
from collections import defaultdict
from typing import Any, Protocol


class Closes(Protocol):
    def close(self) -> None: ...


_made: dict[str, list[Closes]] = defaultdict(list)


def shell() -> Any:
    """IPython's, in a kernel. In a script or a terminal, None."""
    found = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return found if hasattr(found, "kernel") else None


def belongs_to_the_cell(part: Closes) -> None:
    if cell := _running_cell():
        shell().events.register("pre_run_cell", _close_earlier)
        _made[cell].append(part)


def _running_cell() -> str | None:
    """Its id, or its code where the front end sends none. Voila runs each cell only once."""
    request = shell().get_parent() if shell() and "VOILA_KERNEL_ID" not in os.environ else {}
    return request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")  # type: ignore[no-any-return]


def _close_earlier(_: object) -> None:
    for part in _made.pop(_running_cell() or "", []):
        part.close()
