"""Going back: the state as it was, and a copy of a game from an earlier turn."""

from contextlib import suppress

from megakit import games
from megakit.core.books import require
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.events import State
from megakit.core.fields import shorten
from megakit.core.files import PathLike
from megakit.core.log import write_new
from megakit.debrief.record import Record
from megakit.session import Session, load, record_of


def state_at(session: Session, *, turn: int | None = None, entry: int | None = None) -> State:
    """The whole state, secrets included: as `turn` closed (0 is the start), or after `entry`."""
    record: Record[State] = record_of(session)
    require(turn is None or entry is None, "debrief.error.turn_or_entry")
    if entry is not None:
        require(entry in [e.id for e in record.standing], "error.no_entry", entry=shorten(entry))
        return record.state_after(entry)
    if turn is None:
        return record.state
    _check_turn(turn, 0, record.state["turn"])
    return record.closings[int(turn)]


def copy_from_turn(session: Session, path: PathLike, turn: int) -> Session:
    """Save a new game in which `turn` is about to begin. The original is not touched."""
    record = record_of(session)
    _check_turn(turn, 1, record.state["turn"])
    # The last entry of the turn before: nothing later can have undone it, or anything before it.
    last = [e for e in record.standing if e.turn < turn or e.action == "create"][-1]
    engine = Engine(record.rows[: last.id], games.find, last.time.timestamp)
    with suppress(MegakitError):  # a clock that was running would open in overtime
        engine.submit({"action": "pause_clock"})
    write_new(path, engine.rows)
    return load(path)


def _check_turn(turn: int, first: int, last: int) -> None:
    known = turn in range(first, last + 1)
    require(known, "debrief.error.no_turn", turn=shorten(turn), first=first, last=last)
