"""The house rules as they are written: in a scenario's tables, and in the actions that add them."""

import datetime
import re
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, Required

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
    Short,
    Whole,
    problem,
    shorten,
)

TurnNumber = Annotated[Whole, Field(ge=1, le=limits.TURNS)]
Minutes = Annotated[float, Field(gt=0, le=600)]
Number = Annotated[Whole, Field(ge=-limits.TRACK_NUMBER, le=limits.TRACK_NUMBER)]
DiceCount = Annotated[Whole, Field(ge=1, le=limits.DICE)]
Face = Annotated[Whole, Field(ge=1, le=limits.SIDES)]
Blank = BeforeValidator(lambda value: None if value == "" else value)
"""A form cannot send None, so an empty box stands for it."""

_FewEnough = Field(max_length=limits.PARTS)
_DICE = re.compile(r"([0-9]{0,6})d([0-9]{1,6})([+-][0-9]{1,4})?")
_TIME = re.compile(
    r"(?P<hour>[01]?[0-9]|2[0-3])([:.h](?P<minute>[0-5][0-9])(:00)?)?((?P<half>[ap])\.?m\.?|hs?\.?)?"
)


class Handful(NamedTuple):
    dice: int
    sides: int
    plus: int


def handful(written: str) -> Handful:
    found = _DICE.fullmatch("".join(written.lower().replace("−", "-").split()))
    if not found:
        raise problem("house.invalid.dice", value=shorten(written))
    dice, sides = int(found[1] or 1), int(found[2])
    if not (1 <= dice <= limits.DICE and 2 <= sides <= limits.SIDES):
        raise problem(
            "house.invalid.dice_size", value=written, dice=limits.DICE, sides=limits.SIDES
        )
    return Handful(dice, sides, int(found[3] or 0))


def _dice(written: str) -> str:
    dice, sides, plus = handful(written)
    return f"{dice}d{sides}" + (f"{plus:+d}" if plus else "")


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


DiceText = Annotated[Name, AfterValidator(_dice)]
TimeOfDay = Annotated[str, BeforeValidator(_time_of_day)]
ByName = Annotated[dict[Name, Number], Short]
ForEach = Annotated[
    Annotated[Number, Tag("[all]")] | Annotated[ByName, Tag("[each]")],
    Discriminator(lambda value: "[each]" if isinstance(value, dict) else "[all]"),
]
"""One number for every team, or a table of them by team."""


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


BandTable = TypedDict("BandTable", {"from": Number, "name": Label})


class TrackTable(Model):
    id: Key | None = None
    name: Label | None = None
    per: Annotated[Literal["world", "team"], AnyCase] = "world"
    start: ForEach | None = None
    low: Annotated[Number | None, Blank] = None
    high: Annotated[Number | None, Blank] = None
    seen_by: Annotated[Literal["room", "team", "control"], AnyCase] = "control"
    bands: Annotated[list[BandTable], _FewEnough] = []
    each_turn: ForEach = 0


class BonusTable(TypedDict, total=False):
    id: Key
    name: Label
    amount: Required[Amount]


ResultTable = TypedDict(
    "ResultTable", {"id": Key, "name": Label, "from": Amount, "changes": ByName}, total=False
)


class RollTable(Model):
    id: Key | None = None
    name: Label | None = None
    dice: DiceText | None = None
    success: Annotated[Face | None, Blank] = None
    modifiers: Annotated[list[BonusTable], _FewEnough] = []
    results: Annotated[list[ResultTable], _FewEnough] = []


class ReminderTable(Model):
    turn: TurnNumber
    text: Passage
    secret: bool = False


class CrisisTable(Model):
    turn: TurnNumber
    title: Label


class HouseTables(Model):
    clock: ClockTable = Field(default_factory=ClockTable)
    teams: Annotated[list[TeamTable], Field(max_length=limits.TEAMS)] = []
    tracks: Annotated[list[TrackTable], Field(max_length=limits.TRACKS)] = []
    rolls: Annotated[list[RollTable], Field(max_length=limits.ROLLS)] = []
    reminders: Annotated[list[ReminderTable], Short] = []
    crises: Annotated[list[CrisisTable], Short] = []
