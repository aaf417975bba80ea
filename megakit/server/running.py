"""Runs a notebook's cells in a page's kernel, within limits that protect the other pages."""

import re
from collections.abc import AsyncGenerator
from typing import Any, cast

from nbclient import NotebookClient
from nbclient.exceptions import (
    CellExecutionComplete,
    CellExecutionError,
    CellTimeoutError,
    DeadKernelError,
)
from nbclient.output_widget import OutputWidget
from nbformat import v4

from megakit.core import limits
from megakit.core.text import msg
from megakit.hall.notebooks import Cell, Ran, is_code


class _Output(OutputWidget):
    """Its contents go to the kernel once the cell has ended.

    Sent meanwhile, on the socket that awaits the cell's reply, they can make that reply be missed.
    """

    is_changed = False

    def sync_state(self) -> None:
        self.is_changed = True


class _Client(NotebookClient):
    messages = characters = 0

    async def send_outputs(self) -> None:
        changed = [part for part in self.comm_objects.values() if part.is_changed]
        for part in changed:
            OutputWidget.sync_state(part)
            part.is_changed = False
        if changed:  # they have arrived once this is answered
            await cast(Any, self.kc).kernel_info(reply=True, timeout=limits.CELL_SECONDS)

    @property
    def flooded(self) -> bool:
        return self.messages > limits.CELL_MESSAGES or self.characters > limits.CELL_CHARACTERS

    def process_message(self, message: dict[str, Any], *where: Any) -> Any:
        self.messages += 1
        self.characters += len(message["content"].get("text", ""))
        if self.flooded:  # reading it all would hold up the server
            cast(Any, self.km).provisioner.process.kill()
            raise CellExecutionComplete
        return super().process_message(message, *where)


async def run(cells: list[Cell], kernel: Any) -> AsyncGenerator[Ran, None]:
    """Each cell as it finishes. The first to fail is the last."""
    nodes = [v4.new_code_cell(c.source, metadata={"tags": list({*c.tags})}) for c in cells]  # type: ignore[no-untyped-call]
    client = _Client(v4.new_notebook(), km=kernel, timeout=limits.CELL_SECONDS)  # type: ignore[no-untyped-call]
    client.nb.cells = nodes
    client.widget_registry = {"@jupyter-widgets/output": {"OutputModel": _Output}}
    try:
        await client.async_start_new_kernel_client()
        for index, cell in enumerate(cells):
            ran = await _run_one(client, cell, index) if is_code(cell) else Ran(cell, [])
            yield ran
            if ran.failure:
                return
    finally:
        if client.kc:
            client.kc.stop_channels()


async def _run_one(client: _Client, cell: Cell, index: int) -> Ran:
    node, client.messages, client.characters = client.nb.cells[index], 0, 0
    failure, fatal = None, False
    try:
        await client.async_execute_cell(node, index, store_history=False)
        await client.send_outputs()
    except CellExecutionError as error:
        node.outputs = [output for output in node.outputs if output.output_type != "error"]
        ours = error.ename in ("MegakitError", "RuleError")
        said = re.sub(r"\(\d+\.py, ", "(", error.evalue)  # a syntax error names a scratch file
        cause = said if ours else f"{error.ename}: {said}"
        failure = msg("told.text", text=cause[:1000])
    except (CellTimeoutError, TimeoutError):
        failure, fatal = msg("notebook.too_slow", seconds=limits.CELL_SECONDS), True
    except DeadKernelError:
        failure, fatal = msg("notebook.died"), True
    if client.flooded:
        failure, fatal = msg("notebook.flood"), True
    return Ran(cell, [] if fatal else node.outputs, failure, fatal)
