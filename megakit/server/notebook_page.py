"""A page that runs a notebook: one that ships, or one of the organiser's folder."""

import asyncio
import os
import sys
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import RequestHandler

from megakit.core.errors import MegakitError
from megakit.core.log import PUBLIC_ONLY
from megakit.core.text import Translator, msg
from megakit.hall import VARIABLE, notebooks
from megakit.hall.notebooks import Cell, Notebook, Ran
from megakit.server import layout, notices
from megakit.server.audience import language_of
from megakit.server.kernels import Kernels
from megakit.server.login import logged_in
from megakit.ui.nodes import h
from .login import admit_projector, is_projector


class NotebookPage(RequestHandler):
    for_the_room = False
    _work: "asyncio.Task[None] | None" = None

    def initialize(self) -> None:
        self._kernels: Kernels = self.settings["kernels"]

    async def get(self, name: str) -> None:
        if not logged_in(self):
            return notices.ask_for_token(self)
        return await self._open(name.removesuffix(notebooks.SUFFIX))

    async def _open(self, name: str) -> None:
        hall = self.settings["hall"]
        if (path := notebooks.find(hall.notebooks, name)) is None:
            return notices.show(self, 404, msg("notebook.missing", name=name[:100]))
        try:
            notebook = await self._read(path)
        except MegakitError as error:
            return notices.show(self, 422, error.message)
        if refusal := self._kernels.refusal(self.for_the_room):
            self.set_header("Refresh", "5")
            return notices.show(self, 503, refusal)
        self.set_header("Cache-Control", "no-store")
        folder = hall.folder if path == notebooks.shipped().get(name) else path.parent
        # With no `await` since the count, or pages that open together would all pass it.
        with (
            self._kernels.reserved(self.for_the_room) as kernel_id,
            suppress(asyncio.CancelledError, StreamClosedError),
        ):
            self._work = asyncio.create_task(self._serve(name, notebook, folder, kernel_id))
            await self._work
        return None

    async def _read(self, path: Path) -> Notebook:
        return await asyncio.to_thread(notebooks.read, path)

    def on_connection_close(self) -> None:
        if self._work:
            self._work.cancel()

    async def _serve(self, name: str, notebook: Notebook, folder: Path, kernel_id: str) -> None:
        t = Translator(language_of(self))
        cells = notebook.cells_in(t.lang)
        self.write(self._top(notebook.title(t.lang) or name, t))
        await self.flush()
        await self._kernels.load_voila(self.application)
        charts = any(call in cell.source for cell in cells for call in ("plotly", "forms.chart"))
        self.write(layout.scripts(kernel_id, self._config(), charts))
        await self.flush()
        numbers = [cell.number for cell in cells if notebooks.is_code(cell)]
        first = f"__import__('megakit.forms.served').forms.served.begin({numbers})"
        environment = {
            **self._environment(),
            "MEGAKIT_LANG": t.lang,
            "PLOTLY_RENDERER": "plotly_mimetype",
        }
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
                if ran.cell.kind == "markdown" and notebooks.is_served(ran.cell):
                    self.write(markdown.as_html(ran.cell))
                self.write(layout.outputs(ran))
                if ran.failure:
                    self.write(self._failure(ran, t))
                await self.flush()
                if ran.fatal:
                    return False
        return True

    def _top(self, title: str, t: Translator) -> str:
        return layout.head(title, t.lang) + layout.top(t)

    def _environment(self) -> dict[str, str]:
        return dict(os.environ)

    def _failure(self, ran: Ran, t: Translator) -> str:
        return layout.failure(ran, t)

    def _config(self) -> dict[str, Any]:
        """A notebook may use any widget that is installed. Plotly's would bring a second copy."""
        config: dict[str, Any] = self.settings["voila_page"]()
        kept = [e for e in config["federated_extensions"] if e["name"] != "jupyterlab-plotly"]
        return config | {"federated_extensions": kept, "jupyterLabTheme": "light"}


class DashboardPage(NotebookPage):
    """Its kernel is told of no hall and no game: only of the file with what the room sees."""

    for_the_room = True

    async def get(self, name: str) -> None:
        if not is_projector(self):
            if not logged_in(self):
                return notices.ask_for_token(self)
            admit_projector(self)  # so that it goes on if Control logs out here
        path = f"{notebooks.FOR_THE_ROOM}{name.removesuffix(notebooks.SUFFIX)}"
        if path.lower() in notebooks.CONTROLS_OWN:
            return notices.show(self, 403, msg("notebook.for_control"))
        await self.settings["feed"].reader.catch_up()
        return await self._open(path)

    async def _read(self, path: Path) -> Notebook:
        """While another kind of game is on, that game's own dashboard stands in."""
        notebook, public = await super()._read(path), self.settings["feed"].reader.shown.public
        if not public or notebook.suits(public):
            return notebook
        name = f"{notebooks.FOR_THE_ROOM}{public['game']}"
        other = notebooks.find(self.settings["hall"].notebooks, name)
        return await super()._read(other) if other else notebook

    def _top(self, title: str, t: Translator) -> str:
        return layout.head(title, t.lang, "room") + layout.over_the_room(t)

    def _environment(self) -> dict[str, str]:
        others = {name: value for name, value in os.environ.items() if name != VARIABLE}
        shown = str(self._kernels.tell_dashboards())
        return others | {PUBLIC_ONLY: shown, "JPY_SESSION_NAME": self.request.path}

    def _failure(self, ran: Ran, t: Translator) -> str:
        where = t("notebook.cell_failed", cell=ran.cell.number)
        print(f"{self.request.path}: {where}: {t.say(ran.failure)}", file=sys.stderr)
        is_on = self.settings["feed"].reader.shown.public
        return layout.failed(
            h("p", t("notebook.not_shown" if is_on else "board.waiting")), ran.fatal
        )
