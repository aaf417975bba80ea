"""Writing reports and exports. Each may replace an earlier one, but never a game."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from megakit.analysis import jsonl, pages, plenary, spreadsheets
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.files import PathLike, save
from megakit.core.log import Log
from megakit.core.text import Translator, system_language
from megakit.parts.debrief.record import Record
from megakit.session import Session, record_of

EXPORTS: dict[str, Callable[[Record[Any], Translator], bytes]] = {
    ".xlsx": spreadsheets.to_xlsx,
    ".csv": spreadsheets.to_csv,
    ".jsonl": lambda record, _: jsonl.dump(record),
}
PAGES = (".html", ".htm")


def export(session: Session, path: PathLike, *, lang: str | None = None) -> None:
    """Save the whole log, secrets and undone entries included, as `.csv`, `.xlsx` or `.jsonl`."""
    make = EXPORTS[check_target(path, EXPORTS)]
    record = record_of(session)
    save(path, make(record, record.rules.translator(lang or system_language())))


def report(
    session: Session, path: PathLike, *, secrets: bool = False, lang: str | None = None
) -> None:
    """Save the debrief as one page that needs no internet. It is public unless `secrets`."""
    check_target(path, PAGES)
    t = Translator(lang or system_language())
    save(path, pages.report_page(record_of(session), t, secrets=secrets).encode())


def slides(session: Session, path: PathLike, *, lang: str | None = None) -> None:
    """Save the plenary's slides, in Control's order, as one page. They hold secrets."""
    check_target(path, PAGES)
    save(path, plenary.page(record_of(session), Translator(lang or system_language())).encode())


def check_target(path: PathLike, suffixes: Collection[str] = ()) -> str:
    """Refuse before the work is done. Returns the suffix; without `suffixes`, any will do."""
    target = Path(path)
    require(not _is_a_game(target), "debrief.error.over_a_game", path=str(target))
    suffix = target.suffix.lower()
    known = suffix in suffixes or not suffixes
    require(known, "debrief.error.suffix", path=str(target), suffixes=list(suffixes))
    require(target.parent.is_dir(), "error.no_folder", path=str(target.parent))
    return suffix


def _is_a_game(path: Path) -> bool:
    try:
        Log(path)
    except MegakitError as error:
        if error.code == "error.file_unreadable":
            raise
        return error.code == "error.newer_format"
    return True
