"""Going back: the state as it was, and a copy of a game from an earlier turn."""

import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from megakit import registry
from megakit.core.actions import BaseState
from megakit.core.books import require
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.events import State, name_of, voided_in
from megakit.core.fields import shorten
from megakit.core.files import PathLike
from megakit.core.log import write_new
from megakit.core.upgrades import Row
from megakit.parts.debrief.record import Record
from megakit.session import Session, load, record_of

_DESK = "megakit"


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
    """Save a new game in which `turn` is about to begin. The original is not touched.

    What has been hidden, withdrawn or taken down since then stays so.
    """
    record = record_of(session)
    _check_turn(turn, 1, record.state["turn"])
    last = [e for e in record.standing if e.turn < turn or e.action == "create"][-1]
    rows = record.rows[: last.id]
    for action, ids in _reversed_later(record, last.id).items():
        entry = last._replace(id=len(rows) + 1, desk=_DESK, turn=turn, action=action, events=[])
        entry = entry._replace(fields={"entries": ids}, dice=[], submission=uuid.uuid4().hex)
        rows += [Row(entry, record.rules.format)] if ids else []
    engine = Engine(rows, registry.find, last.time.timestamp)
    with suppress(MegakitError):  # a clock that was running would open in overtime
        engine.submit({"action": "pause_clock"})
    then = record.state_after(last.id)
    engine.submit_all(list(_off_the_stage(then, record.state, last.id)), _DESK)
    engine.submit_all(list(record.rules.withheld(then, record.latest)), _DESK)
    write_new(path, engine.rows)
    return load(path)


def _reversed_later(record: Record[Any], cut: int) -> dict[str, list[int]]:
    """While an End turn was undone, entries before it may have been undone or put back."""
    then = voided_in(record.entries[:cut]).keys()
    now = {number for number in voided_in(record.entries) if number <= cut}
    return {"undo": sorted(now - then), "put_back": sorted(then - now)}


def _off_the_stage(then: BaseState, now: BaseState, cut: int) -> Iterator[dict[str, Any]]:
    stories = {name_of(story): story for story in now["news"]}
    withdrawn = Counter(map(name_of, then["news"])) - Counter(map(name_of, now["news"]))
    yield from ({"action": "retract_news", "story": key} for key in withdrawn.elements())
    for story in then["news"]:
        if (text := stories.get(name_of(story), story)["text"]) != story["text"]:
            yield {"action": "edit_news", "story": name_of(story), "new_text": text}
    if then["announcement"] not in (None, now["announcement"]):
        yield {"action": "announce"}
    was, plan = then["plenary"], now["plenary"]
    if was["showing"]:
        yield {"action": "show_slide"}
    if was["dropped"] != plan["dropped"]:
        yield {"action": "arrange_slides", "dropped": plan["dropped"]}
    yield from ({"action": "unstar", "entry": n} for n in was["stars"] if n not in plan["stars"])
    for number, star in plan["stars"].items():
        if int(number) <= cut and was["stars"].get(number) != star:
            yield {"action": "star", "entry": number, **star}


def _check_turn(turn: int, first: int, last: int) -> None:
    known = turn in range(first, last + 1)
    require(known, "debrief.error.no_turn", turn=shorten(turn), first=first, last=last)
