"""The house rules as they are written: in a scenario's tables, and in the actions that add them."""

import datetime
import re
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag
from typing_extensions import TypedDict  # pydantic checks typing's only from Python 3.12

from megakit.core import limits
from megakit.core.fields import (
    Amount,
    AnyCase,
    Key,
    Label,
    Model,
    Name,
    Passage,
    Positive,
    Short,
    Text,
    Whole,
    problem,
    shorten,
)
from megakit.reading import values
from .naming import as_compared

TurnNumber = Annotated[Whole, Field(ge=1, le=limits.TURNS)]
Minutes = Annotated[float, Field(gt=0, le=600), "minutes"]
Number = Annotated[Whole, Field(ge=-limits.TRACK_NUMBER, le=limits.TRACK_NUMBER)]
DiceCount = Annotated[Whole, Field(ge=1, le=limits.DICE)]
Face = Annotated[Whole, Field(ge=1, le=limits.SIDES)]
Blank = BeforeValidator(lambda value: None if value == "" else value)
"""A form cannot send None, so an empty box stands for it."""

_FewEnough = Field(max_length=limits.PARTS)
_TIME = re.compile(
    r"(?P<hour>[01]?[0-9]|2[0-3])([:.h](?P<minute>[0-5][0-9])(:00)?)?((?P<half>[ap])\.?m\.?|hs?\.?)?"
)


def _formula(value: Any) -> Any:
    """Text is read once the game's names are known."""
    whole = isinstance(value, str) and re.fullmatch(r"[+\-−]?[0-9]{1,12}", value.strip())
    return int(value.replace("−", "-")) if whole else value


def _flat(table: Any) -> Any:
    """TOML reads an unquoted `target.damage` as a table in a table."""
    if not isinstance(table, dict):
        return table
    return {
        f"{key}.{inner}" if inner else key: item
        for key, value in table.items()
        for inner, item in (value.items() if isinstance(value, dict) else [("", value)])
    }


def _sort(value: Any) -> str:
    return "[table]" if isinstance(value, dict) else "[text]" if isinstance(value, str) else "[one]"


def _listed(value: Any) -> Any:
    return values.words(value) if isinstance(value, str) else value


def _options(value: Any) -> Any:
    """In one text, each has a line or ends with a semicolon. A number is a text here."""
    if isinstance(value, dict):
        by_language = [_options(str(text)) for text in value.values()]
        if len(set(map(len, by_language))) > 1:
            raise problem("house.invalid.options_differ")
        return [dict(zip(value, one, strict=True)) for one in zip(*by_language, strict=True)]
    given = filter(str.strip, re.split("[;\n]", value)) if isinstance(value, str) else value or []
    is_a_list = isinstance(value, str | list | tuple | None)
    return [str(one) if type(one) is int else one for one in given] if is_a_list else value


def _label(written: str) -> str:
    """A group or a kind is one word or several, in any letter case. It is a step of a path."""
    return " ".join(re.split(r"[.\]\s]+", as_compared(written))).strip()


def _share(value: Any) -> str:
    written = shorten(value).replace(" ", "").replace(",", ".")
    with suppress(ValueError, ZeroDivisionError):
        if re.fullmatch(r"[0-9./]{1,20}%?", written):
            share = Fraction(written.removesuffix("%")) / (100 if "%" in written else 1)
            if 0 < share <= 1:
                return str(share)
    raise problem("house.invalid.share", value=shorten(value))


def _time_of_day(value: Any) -> str:
    written = value.isoformat() if isinstance(value, datetime.time) else shorten(value).strip()
    found = _TIME.fullmatch("".join(written.lower().split()))
    half = found and found["half"]
    if isinstance(value, float) or not found or not (found["minute"] or half):
        raise problem("house.invalid.time", value=written)
    hour = int(found["hour"])
    if half and not 1 <= hour <= 12:
        raise problem("house.invalid.time", value=written)
    hour = hour % 12 + (12 if half == "p" else 0) if half else hour
    return f"{hour:02d}:{found['minute'] or '00'}"


def _phase(value: Any) -> Any:
    return value if isinstance(value, dict) else {"minutes": value}


TimeOfDay = Annotated[str, BeforeValidator(_time_of_day)]
_Text = Annotated[Text, Tag("[text]")]
_One = Annotated[Number, Tag("[one]")]
Sum = Annotated[
    _One | _Text,
    Discriminator(lambda value: "[text]" if isinstance(value, str) else "[one]"),
    BeforeValidator(_formula),
    "formula",
]
"""A number or a formula."""
_Table = Annotated[dict[Name, Sum], Short, Tag("[table]")]
ByName = Annotated[
    _Table | _Text,
    Discriminator(lambda value: "[text]" if isinstance(value, str) else "[table]"),
    BeforeValidator(lambda value: _flat(value or {})),
    "formula",
]
"""A table of those, or the same as a workbook's cell has it."""
ForEach = Annotated[
    _One | _Text | _Table, Discriminator(_sort), BeforeValidator(_formula), "formula"
]
"""One for every team, or a table by team and group."""
Names = Annotated[list[Name], Short, BeforeValidator(_listed)]
Sort = Annotated[Name, AfterValidator(_label), Field(min_length=1)]
Sight = Annotated[Literal["room", "team", "control"], AnyCase]
For = Annotated[Names | None, Field(alias="for")]


class PhaseTable(TypedDict):
    name: NotRequired[Label]
    minutes: Minutes


class BreakTable(TypedDict):
    after: TurnNumber
    name: NotRequired[Label]
    minutes: Minutes


_OnePerPhase = Field(min_length=1, max_length=limits.PHASES)


class ClockTable(Model):
    """A key that is left out stays as it is."""

    turns: TurnNumber | None = None
    start: Annotated[TimeOfDay | None, Blank] = None
    phases: Annotated[list[Annotated[PhaseTable, BeforeValidator(_phase)]], _OnePerPhase] | None = (
        None
    )
    minutes: Annotated[dict[TurnNumber, Annotated[list[Minutes], _OnePerPhase]], Short] = {}
    breaks: Annotated[list[BreakTable], Short] = []


class TeamTable(Model):
    id: Key | None = None
    name: Label | None = None
    kind: Annotated[Literal["team", "press"], AnyCase] = "team"
    hidden: bool = False
    briefing: Annotated[Passage | None, Blank] = None
    group: Annotated[Sort | None, Blank] = None
    part_of: Annotated[Name | None, Blank] = None
    """It makes this a role: one player's own, who is of that team."""
    player: Annotated[Name | None, Blank] = None
    """Of a role, whose folded briefing it is."""


BandTable = TypedDict("BandTable", {"from": Number, "name": Label})


class TrackTable(Model):
    id: Key | None = None
    name: Label | None = None
    per: Annotated[Literal["world", "team"], AnyCase] = "world"
    start: Annotated[ForEach | None, "amounts"] = None
    low: Annotated[Number | None, Blank] = None
    high: Annotated[Number | None, Blank] = None
    seen_by: Sight = "control"
    bands: Annotated[list[BandTable], _FewEnough] = []
    each_turn: ForEach = 0
    for_: For = None
    tradable: bool = True


class BonusTable(TypedDict, total=False):
    id: Key
    name: Label
    amount: Sum
    always: bool
    choice: Annotated[Sort | None, Blank]
    cost: ByName


ResultTable = TypedDict(
    "ResultTable", {"id": Key, "from": Amount, "name": Label, "changes": ByName}, total=False
)


class RollTable(Model):
    id: Key | None = None
    name: Label | None = None
    dice: Annotated[Text | None, "formula"] = None
    success: Annotated[Face | None, Blank] = None
    for_: For = None
    due: bool = False
    modifiers: Annotated[list[BonusTable], _FewEnough] = []
    results: Annotated[list[ResultTable], _FewEnough] = []


class MoveTable(Model):
    id: Key | None = None
    name: Label | None = None
    for_: For = None
    cost: ByName = {}
    gain: ByName = {}
    per_turn: Annotated[Positive | None, Blank] = None
    delay: Annotated[Whole, Field(ge=0, le=limits.TURNS)] = 0
    roll: Annotated[Name | None, Blank] = None
    approval: bool = True
    text: Annotated[Passage | None, Blank] = None


class ThingTable(Model):
    id: Key | None = None
    name: Label | None = None
    kind: Sort = "card"
    copies: Annotated[Whole, Field(ge=1, le=limits.THINGS)] = 1
    holder: Annotated[Name | None, Blank] = None
    at: Annotated[Name | None, Blank] = None
    seen_by: Sight = "team"
    numbers: Annotated[ByName, "amounts"] = {}
    text: Annotated[Passage | None, Blank] = None


class PollTable(Model):
    id: Key | None = None
    question: Passage | None = None
    options: Annotated[
        list[Label], Field(max_length=limits.OPTIONS), BeforeValidator(_options), "passage"
    ] = []
    voters: Names | None = None
    weight: Sum = 1
    needs: Annotated[Annotated[str, BeforeValidator(_share)] | None, Blank] = None
    secret: bool = False


class ReminderTable(Model):
    turn: TurnNumber | None = None
    text: Passage
    secret: bool = False
    when: Annotated[Text | None, "formula"] = None


class CrisisTable(Model):
    turn: TurnNumber
    title: Label


class HouseTables(Model):
    clock: ClockTable = Field(default_factory=ClockTable)
    teams: Annotated[list[TeamTable], Field(max_length=limits.TEAMS)] = []
    tracks: Annotated[list[TrackTable], Field(max_length=limits.TRACKS)] = []
    rolls: Annotated[list[RollTable], Field(max_length=limits.ROLLS)] = []
    moves: Annotated[list[MoveTable], Field(max_length=limits.MOVES)] = []
    trades_wait: bool = True
    things: Annotated[list[ThingTable], Field(max_length=limits.THINGS)] = []
    polls: Annotated[list[PollTable], Short] = []
    reminders: Annotated[list[ReminderTable], Short] = []
    crises: Annotated[list[CrisisTable], Short] = []
