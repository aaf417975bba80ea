"""Starts a page's kernel without the completer, debugger and history, which no page uses."""

import logging
import os
import sys

from megakit.core.log import PUBLIC_ONLY

if __name__ == "__main__":
    # Both are optional to their importers, and None makes the import fail at once.
    sys.modules["jedi"] = sys.modules["debugpy"] = None  # type: ignore[assignment]

    logging.getLogger("Comm").setLevel(logging.ERROR)  # it warns of a widget that is just opening

    from ipykernel.kernelapp import IPKernelApp

    IPKernelApp.launch_instance(
        [*sys.argv[1:], "--HistoryManager.enabled=False", "--log-level=ERROR"],
        capture_fd_output=PUBLIC_ONLY not in os.environ,  # or the room would read its faults
    )
