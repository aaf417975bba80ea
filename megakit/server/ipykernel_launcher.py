"""Starts a page's kernel without the completer, debugger and history, which no page uses."""

import sys

if __name__ == "__main__":
    # Both are optional to their importers, and None makes the import fail at once.
    sys.modules["jedi"] = sys.modules["debugpy"] = None  # type: ignore[assignment]

    from ipykernel.kernelapp import IPKernelApp

    IPKernelApp.launch_instance(
        [*sys.argv[1:], "--HistoryManager.enabled=False", "--log-level=ERROR"]
    )
