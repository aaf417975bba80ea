"""The notebooks that can be served: those in the organiser's folder, then those that ship."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

from megakit.core import limits
from megakit.core.bundled import DASHBOARDS, NOTEBOOKS
from megakit.core.errors import MegakitError
from megakit.core.files import read_bytes
from megakit.core.text import LANGUAGES, Message

SUFFIX = ".ipynb"
FOR_THE_ROOM = "dashboards/"
CONTROLS_OWN = ("dashboards/overview", "dashboards/replay")


class Cell(NamedTuple):
    number: int
    """Its place in the file, from 1, as JupyterLab's status bar counts."""
    kind: str
    source: str
    tags: list[str]
    attachments: dict[str, Any]


class Notebook(NamedTuple):
    """Its cells without their saved outputs, which are never shown."""

    cells: list[Cell]
    game: str | None
    calculator: bool
    needs: str = ""
    """A key of the public view. A dashboard that names one suits any game that has it."""

    def suits(self, public: Mapping[str, Any]) -> bool:
        return bool(public.get(self.needs)) if self.needs else self.game in (None, public["game"])

    def cells_in(self, lang: str) -> list[Cell]:
        """A cell that is tagged with a language is for that language's readers alone."""
        written = {tag for cell in self.cells for tag in cell.tags}
        others = set(LANGUAGES) - {
            next((one for one in (lang, *LANGUAGES) if one in written), lang)
        }
        return [cell for cell in self.cells if not others.intersection(cell.tags)]

    def title(self, lang: str) -> str:
        texts = (cell.source for cell in self.cells_in(lang) if cell.kind == "markdown")
        return next((text.split("\n")[0][2:] for text in texts if text.startswith("# ")), "")


def read(path: Path) -> Notebook:
    data = read_bytes(path, limits.NOTEBOOK_BYTES)
    try:
        found = json.loads(data)
        cells = [
            Cell(
                number,
                cell["cell_type"],
                "".join(cell["source"]),
                list(map(str, cell.get("metadata", {}).get("tags", []))),
                dict(cell.get("attachments", {})),
            )
            for number, cell in enumerate(found["cells"], 1)
        ]
        own = found.get("metadata", {}).get("megakit", {})
        return Notebook(
            cells, own.get("game"), bool(own.get("calculator")), str(own.get("needs", ""))
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise MegakitError("notebook.unreadable", name=path.name) from error


@cache
def shipped() -> dict[str, Path]:
    """By name, such as `dashboards/projector`."""
    found = {_name(path, NOTEBOOKS): path for path in _walk(NOTEBOOKS)}
    return found | {_name(path, DASHBOARDS.parent): path for path in _walk(DASHBOARDS)}


@cache
def about(name: str) -> Notebook:
    """One that ships."""
    return read(shipped()[name])


def find(folder: Path, name: str) -> Path | None:
    """Nothing hidden and nothing outside the folder, whatever the name or a link says."""
    parts = name.split("/")
    if not all(parts) or any(part[0] == "." or set(part) & set("\\:\0") for part in parts):
        return None
    path = Path(os.path.realpath(folder / f"{name}{SUFFIX}"))
    inside = path.is_relative_to(os.path.realpath(folder)) and path.suffix == SUFFIX
    return path if inside and os.path.isfile(path) else shipped().get(name)  # noqa: PTH113 (never raises)


def own(folder: Path) -> list[str]:
    """Those that the organiser has added or edited."""
    found = ((_name(path, folder), path) for path in _walk(folder))
    names = (
        name
        for name, path in found
        if find(folder, name) not in (None, shipped().get(name)) and not _as_shipped(name, path)
    )
    return list(islice(names, limits.NOTEBOOKS_LISTED))


def is_a_dashboard(name: str) -> bool:
    return name.startswith(FOR_THE_ROOM) and name not in (*CONTROLS_OWN, "dashboards/projector")


def dashboards(folder: Path, public: Mapping[str, Any], lang: str) -> dict[str, str]:
    """The titles of those that suit this game, by their names in `dashboards/`."""
    found, edited = {}, own(folder)
    for name in dict.fromkeys([*edited, *shipped()]):
        if is_a_dashboard(name):
            with suppress(MegakitError):
                notebook = read(find(folder, name) or folder)
                if notebook.suits(public):
                    short = name.removeprefix(FOR_THE_ROOM)
                    found[short] = short if name in edited else notebook.title(lang)
    return found


def copy_to(folder: Path, refresh: bool = False) -> tuple[list[str], Path]:
    """Copy in what is missing. Returns the copies that differ, and where `refresh` moves them."""
    names = (f"earlier-{date.today()}{f'-{n}' if n > 1 else ''}" for n in count(1))
    aside = next(folder / name for name in names if not (folder / name).exists())
    differing = []
    try:
        for name, source in shipped().items():
            copy = folder / f"{name}{SUFFIX}"
            if os.path.lexists(copy) and not _as_shipped(name, copy):
                differing.append(name)
                if refresh:
                    (aside / name).parent.mkdir(parents=True, exist_ok=True)
                    copy.rename(aside / f"{name}{SUFFIX}")
            if not os.path.lexists(copy):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, copy)
    except OSError as error:
        raise MegakitError("error.cannot_write", path=str(folder)) from error
    return differing, aside


def _as_shipped(name: str, copy: Path) -> bool:
    try:
        return name in shipped() and _same_cells(name, copy, copy.stat().st_mtime_ns)
    except (OSError, MegakitError):
        return False


@lru_cache(256)
def _same_cells(name: str, copy: Path, modified: int) -> bool:
    """Running and saving a copy is not editing it, though it adds an empty cell."""
    theirs, ours = (
        [cell.source for cell in notebook.cells if cell.source.strip()]
        for notebook in (read(copy), about(name))
    )
    return theirs == ours


def _name(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix().removesuffix(SUFFIX)


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in islice(os.walk(folder), limits.NOTEBOOK_FOLDERS):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(files) if name.endswith(SUFFIX))


class Ran(NamedTuple):
    cell: Cell
    outputs: list[dict[str, Any]]
    failure: Message | None = None
    fatal: bool = False
    """The kernel is of no more use, even to the cells before."""


def is_code(cell: Cell) -> bool:
    return cell.kind == "code" and bool(cell.source.strip()) and is_served(cell)


def is_served(cell: Cell) -> bool:
    return "skip-execution" not in cell.tags
