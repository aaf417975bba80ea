"""The whole log as JSON Lines, an entry a line, and the way back from there to a game.

Each line carries the number of lines and a checksum, so that a cut or a changed digit shows.
"""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn
from unicodedata import normalize

from pydantic import AwareDatetime, Field, StrictInt

from megakit import registry
from megakit.core import describe, limits
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.events import Entry, Event, State, leaves, replay, standing
from megakit.core.fields import Id, Model, Name, OptionalName, Positive
from megakit.core.files import PathLike, decode, read_bytes
from megakit.core.log import write_new
from megakit.core.text import LANGUAGES
from megakit.core.upgrades import Row
from megakit.parts.debrief.record import Record
from megakit.session import Session, load

_STRINGS = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_UNESCAPED = re.compile(r"\\u....|\\.|([^\\]+)")  # a tilde after a line break is no ñ
_FILLED_LINES = re.compile(r"\S[^\n]*")
# JSON allows these inside a string, but many readers would end the line there.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_FAULTS = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)
_Op = Literal["add", "set", "append", "remove", "copy", "ensure", "roll", "tell"]


class _Line(Model):
    id: StrictInt
    time: AwareDatetime
    desk: OptionalName
    turn: Positive
    phase: Id
    action: Id
    fields: dict[str, Any]
    dice: list[Positive]
    events: list[tuple[_Op, str, Any, str]]
    submission: Name
    entries: Annotated[StrictInt, Field(ge=1)]
    simulated: bool
    format: Annotated[StrictInt, Field(ge=1)]
    checksum: StrictInt


def dump(record: Record[Any]) -> bytes:
    about = {"entries": len(record.entries), "simulated": record.state["simulated"]}
    lines = []
    for entry, stored_format in record.rows:
        line = entry._asdict() | {"time": entry.time.isoformat(), **about, "format": stored_format}
        text = json.dumps(line | {"checksum": checksum(line)}, ensure_ascii=False)
        lines.append(text.translate(_LINE_BREAKS) + "\n")
    return "".join(lines).encode()


def checksum(line: dict[str, Any]) -> int:
    """Of the values, not of their spelling. Order counts inside them: it is the seating order."""
    moment = datetime.fromisoformat(line["time"]).astimezone(UTC).isoformat()
    values = sorted((line | {"time": moment, "checksum": None}).items())
    return zlib.crc32(normalize("NFC", json.dumps(values, ensure_ascii=False)).encode())


def import_jsonl(source: PathLike, path: PathLike) -> Session:
    """Make a new game file from a JSONL export. Nothing is written unless every line is sound."""
    name = Path(source).name
    data = read_bytes(source, limits.IMPORT_BYTES)
    require(not data.startswith(b"SQLite format 3"), "debrief.error.already_a_game", path=name)
    numbers, rows = _read(name, decode(data))
    _play_through(name, numbers, rows)
    write_new(path, rows)
    return load(path)


def _read(name: str, text: str) -> tuple[list[int], list[Row]]:
    numbers: list[int] = []
    rows: list[Row] = []
    number, position, total = 1, 0, 0
    for found in _FILLED_LINES.finditer(text):
        number, position = number + text.count("\n", position, found.start()), found.start()
        with _blame(name, number):
            line = _parse(found[0].rstrip())
            total, due = total or line.entries, len(rows) + 1
            require(line.id >= due, "debrief.line.repeated", entry=line.id)
            require(line.id == due, "debrief.line.missing", entry=due, found=line.id)
            require(line.entries == total and due <= total, "debrief.line.foreign")
            require((line.action == "create") == (due == 1), "debrief.line.foreign")
            events = [Event(*event) for event in line.events]
            entry = Entry._make(getattr(line, field) for field in Entry._fields)
            entry = entry._replace(time=line.time.astimezone(UTC), events=events)
            require(all(1 < other < due for other in entry.reverses), "debrief.line.foreign")
        numbers.append(number)
        rows.append(Row(entry, line.format))
    require(rows, "debrief.error.empty", path=name)
    with _blame(name, number + 1):
        require(len(rows) == total, "debrief.line.cut_short", found=len(rows), total=total)
    return numbers, rows


def _parse(text: str) -> _Line:
    require(len(text) <= limits.IMPORT_LINE, "debrief.line.too_long", limit=limits.IMPORT_LINE)
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", _STRINGS.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        require(depth <= limits.NESTING, "debrief.line.too_deep", limit=limits.NESTING)
    text = _UNESCAPED.sub(lambda run: normalize("NFC", run[0]) if run[1] else run[0], text)
    try:
        values = json.loads(text, parse_int=_whole, parse_float=_real, parse_constant=_no_number)
    except ValueError:
        raise MegakitError("debrief.line.not_json") from None
    require(isinstance(values, dict) and "checksum" in values, "debrief.line.not_an_entry")
    require(values["checksum"] == checksum(values), "debrief.line.changed")
    return _Line(**values)


def _whole(text: str) -> int:
    return int(_real(text))


def _real(text: str) -> float:
    return float(text) if abs(float(text)) <= limits.IMPORT_NUMBER else _no_number(text)


def _no_number(text: str) -> NoReturn:
    raise ValueError(text)


def _play_through(name: str, numbers: list[int], rows: list[Row]) -> None:
    """A checksum can be recomputed, so the game must also add up, and its pages must draw."""
    state: State = {}
    counted = {entry.id for entry in standing([row.entry for row in rows])}
    with _blame(name, numbers[0]):
        game = registry.find(rows[0].entry.fields["game"])
    for number, row in zip(numbers, rows, strict=True):
        with _blame(name, number):
            entry = game.read(row, name)
            describe.details(entry, game.translator(LANGUAGES[0]))
            if entry.id in counted:
                in_its_turn = entry.turn == state.get("turn", 1) or game.is_aside(entry)
                require(in_its_turn, "debrief.line.foreign")
                require(replay([entry], state)["game"] == game.name, "debrief.line.foreign")
            if entry.id == 1:
                _draw(state)
    try:
        _draw(state)
    except _FAULTS as error:
        raise MegakitError("error.bad_entries") from error


def _draw(state: State) -> None:
    game = registry.of(state)
    view = game.public(state)
    # Pages loop over the turns and the gauge, so an absurd number would hang them.
    drawn = {key: value for key, value in view.items() if key not in ("clock", "tracks", "gauges")}
    counts = [value for _, value in leaves(drawn) if isinstance(value, int)]
    require(all(abs(count) <= limits.IMPORT_COUNT for count in counts), "error.bad_entries")
    for lang in LANGUAGES:
        game.board().draw(view, game.translator(lang), None)


@contextmanager
def _blame(name: str, number: int) -> Iterator[None]:
    try:
        yield
    except (MegakitError, *_FAULTS) as error:
        cause = error if isinstance(error, MegakitError) else MegakitError("debrief.line.foreign")
        raise MegakitError(
            "debrief.error.line", path=name, line=number, problem=cause.message
        ) from error
