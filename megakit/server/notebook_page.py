"""A page that runs a notebook: one that ships, or one of the organiser's folder."""

import asyncio
import os
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import RequestHandler

from megakit.core.errors import MegakitError
from megakit.core.text import Translator, msg
from megakit.hall import notebooks
from megakit.hall.notebooks import Cell, Notebook
from megakit.server import layout, notices
from megakit.server.audience import language_of
from megakit.server.kernels import Kernels
from megakit.server.login import logged_in
from megakit.ui.nodes import h


class NotebookPage(RequestHandler):
    _work: "asyncio.Task[None] | None" = None

    def initialize(self) -> None:
        self._kernels: Kernels = self.settings["kernels"]

    async def get(self, name: str) -> None:
        if not logged_in(self):
            return notices.ask_for_token(self)
        hall, name = self.settings["hall"], name.removesuffix(notebooks.SUFFIX)
        if (path := notebooks.find(hall.notebooks, name)) is None:
            return notices.show(self, 404, msg("notebook.missing", name=name[:100]))
        try:
            notebook = await asyncio.to_thread(notebooks.read, path)
        except MegakitError as error:
            return notices.show(self, 422, error.message)
        if refusal := self._kernels.refusal():
            self.set_header("Refresh", "5")
            return notices.show(self, 503, refusal)
        self.set_header("Cache-Control", "no-store")
        folder = hall.folder if path == notebooks.shipped().get(name) else path.parent
        # With no `await` since the count, or pages that open together would all pass it.
        with (
            self._kernels.reserved() as kernel_id,
            suppress(asyncio.CancelledError, StreamClosedError),
        ):
            self._work = asyncio.create_task(self._serve(name, notebook, folder, kernel_id))
            await self._work
        return None

    def on_connection_close(self) -> None:
        if self._work:
            self._work.cancel()

    async def _serve(self, name: str, notebook: Notebook, folder: Path, kernel_id: str) -> None:
        t = Translator(language_of(self))
        cells = notebook.cells_in(t.lang)
        self.write(layout.head(notebook.title(t.lang) or name, t.lang) + layout.top(t))
        await self.flush()
        await self._kernels.load_voila(self.application)
        charts = any(call in cell.source for cell in cells for call in ("plotly", "forms.chart"))
        self.write(layout.scripts(kernel_id, self._config(), charts))
        await self.flush()
        numbers = [cell.number for cell in cells if notebooks.is_code(cell)]
        first = f"__import__('megakit.forms.served').forms.served.begin({numbers})"
        environment = {**os.environ, "MEGAKIT_LANG": t.lang, "PLOTLY_RENDERER": "plotly_mimetype"}
        usable = False
        try:
            kernel = await self._kernels.start(kernel_id, folder, environment)
            usable = await self._run([Cell(0, "code", first, [], {}), *cells], kernel, t)
        except (OSError, RuntimeError):  # the kernel did not start
            self.write(layout.failed(h("p", t("server.cannot_start")), for_good=False))
        finally:
            if not usable:
                await asyncio.shield(self._kernels.stop(kernel_id))
        self.write(layout.foot(notebook, t))

    async def _run(self, cells: list[Cell], kernel: Any, t: Translator) -> bool:
        from megakit.server import markdown, running  # loaded with Voila

        async with aclosing(running.run(cells, kernel)) as results:
            async for ran in results:
                if ran.cell.kind == "markdown":
                    self.write(markdown.as_html(ran.cell))
                self.write(layout.outputs(ran))
                if ran.failure:
                    self.write(layout.failure(ran, t))
                await self.flush()
                if ran.fatal:
                    return False
        return True

    def _config(self) -> dict[str, Any]:
        """A notebook may use any widget that is installed. Plotly's would bring a second copy."""
        config: dict[str, Any] = self.settings["voila_page"]()
        kept = [e for e in config["federated_extensions"] if e["name"] != "jupyterlab-plotly"]
        return config | {"federated_extensions": kept, "jupyterLabTheme": "light"}
