"""Pages that run a notebook: Control's own, and those of the organiser's folder."""

import asyncio
import os
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import RequestHandler

from megakit import notebooks
from megakit.core.errors import MegakitError
from megakit.core.text import Translator, msg
from megakit.notebooks import Cell, Notebook
from megakit.server import layout, notices, running
from megakit.server.audience import language_of, write_board
from megakit.server.kernels import Kernels
from megakit.server.login import has_controls_cookie, is_projector, logged_in, ticket
from megakit.ui.nodes import h

WHOLE_PAGES = ("control", "dashboards/overview", "dashboards/projector", "dashboards/replay")
WIDGETS = ("anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8")


class NotebookPage(RequestHandler):
    """With a `shipped` name it serves that notebook; else the one that the address names."""

    _work: "asyncio.Task[None] | None" = None

    def initialize(self, shipped: str = "") -> None:
        self._shipped, self._whole = shipped, shipped in WHOLE_PAGES
        self._is_control = shipped == "control"
        self._kernels: Kernels = self.settings["kernels"]

    async def get(self, name: str = "") -> None:
        if not logged_in(self):
            return notices.ask_for_token(self)
        hall, name = self.settings["hall"], self._shipped or name.removesuffix(notebooks.SUFFIX)
        ours = notebooks.shipped().get(name)
        path = ours if self._shipped else notebooks.find(hall.notebooks, name)
        if path is None:
            return notices.show(self, 404, msg("notebook.missing", name=name[:100]))
        try:
            notebook = await asyncio.to_thread(notebooks.read, path)
        except MegakitError as error:
            return notices.show(self, 422, error.message)
        if refusal := self._kernels.refusal(for_control=self._whole):
            self.set_header("Refresh", "5")
            return notices.show(self, 503, refusal)
        self.set_header("Cache-Control", "no-store")
        folder = hall.folder if path == ours else path.parent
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
        charts = any(call in cell.source for cell in cells for call in ("plotly", "forms.chart"))
        if self._whole:
            config = {} if self._is_control else self._config()
            self.write(layout.head("served", "megakit", t.lang, config, not self._is_control))
            self.write(layout.starting(t.lang))
        else:
            title = notebook.title(t.lang) or name
            self.write(layout.head("notebook", title, t.lang, self._config(), charts))
            self.write(layout.top(t))
            numbers = [cell.number for cell in cells if running.is_code(cell)]
            first = f"__import__('megakit.forms.served').forms.served.begin({numbers})"
            cells.insert(0, Cell(0, "code", first, [], {}))
        if self._is_control:
            self.write(layout.own_scripts(kernel_id, ticket(self)))
        else:
            self.write(layout.scripts(kernel_id))
        await self.flush()
        usable = False
        try:
            kernel = await self._kernels.start(kernel_id, folder, self._environment(t))
            usable = await self._run(cells, kernel, t)
        except (OSError, RuntimeError):  # the kernel did not start
            self.write(layout.failed(h("p", t("server.cannot_start")), for_good=False))
        finally:
            if not usable:
                await asyncio.shield(self._kernels.stop(kernel_id))
        self.write(layout.foot(notebook, t))

    async def _run(self, cells: list[Cell], kernel: Any, t: Translator) -> bool:
        async with aclosing(running.run(cells, kernel)) as results:
            async for ran in results:
                if ran.cell.kind == "markdown" and not self._whole:
                    self.write(layout.markdown(ran.cell))
                if self._is_control:
                    self.write(layout.own_screen(ran, kernel.kernel_id, self.settings["lang"]))
                else:
                    self.write(layout.outputs(ran, widgets_only=self._whole))
                if ran.failure and self._whole:
                    self.write(layout.failed(h("p", t("server.cannot_start")), for_good=False))
                elif ran.failure:
                    self.write(layout.failure(ran, t))
                await self.flush()
                if ran.fatal:
                    return False
        return True

    def _environment(self, t: Translator) -> dict[str, str]:
        lang = self.settings["lang"] if self._whole else t.lang
        return {**os.environ, "MEGAKIT_LANG": lang, "PLOTLY_RENDERER": "plotly_mimetype"}

    def _config(self) -> dict[str, Any]:
        """Control's pages load only what they need. A user's may use any widget installed."""
        config: dict[str, Any] = self.settings["voila_page"]()
        kept = [
            extension
            for extension in config["federated_extensions"]
            if extension["name"] in WIDGETS
            or not (self._whole or extension["name"] == "jupyterlab-plotly")
        ]
        return config | {"federated_extensions": kept, "jupyterLabTheme": "light"}


class ProjectorPage(NotebookPage):
    """With its own token, the board with no kernel. With Control's login, the dashboard."""

    async def get(self, name: str = "") -> None:
        if not is_projector(self):
            return await super().get()
        t = Translator(language_of(self))
        address = f"/logout?from=projector&lang={t.lang}"
        offer = h("a.button.log-out", t("server.also_control"), href=address)
        return await write_board(self, "projector", offer if has_controls_cookie(self) else None)
