"""Taking back what is no number and is too old to undo."""

from collections.abc import Iterator
from typing import Any

from megakit.core.actions import Fact
from megakit.core.text import msg
from megakit.house.rules import crises
from . import paranoia, science
from .bases import finder_name
from .opinion import WEIGHTS
from .state import Crisis, SkiesBooks, State, nations_in, unit_name, units_of


def facts(state: State) -> dict[str, Fact]:
    """A disclosure, a crisis's end, a report, the finding of a base, or an upgrade."""
    found = {f"gone_public.{code}": _disclosure(state, code) for code in state["gone_public"]}
    for path, fact in crises.facts(state).items():
        found[path] = _with_paranoia(fact, state["crises"][path.partition(".")[2]])
    for code in nations_in(state):
        nation = state["nations"][code]
        for key in nation["reports"]:
            found[f"nations.{code}.reports.{key}"] = _report(state, code, key)
        for finder in nation["base"]["detected_by"]:
            found[f"nations.{code}.base.detected_by.{finder}"] = _detection(code, finder)
    ultra = (key for key, unit in units_of(state).items() if unit["ultra"])
    return found | {f"units.{key}.ultra": _upgrade(state, key) for key in ultra}


def withheld(then: State, latest: State) -> Iterator[dict[str, Any]]:
    for code, disclosure in then["gone_public"].items():
        if latest["gone_public"].get(code, {"entry": 0})["entry"] != disclosure["entry"]:
            path = f"gone_public.{code}"
            yield {"action": "take_back", "fact": path, "reason": "megakit", "numbers": False}


def _disclosure(state: State, code: str) -> Fact:
    disclosure, (first, *later) = state["gone_public"][code], state["gone_public"]
    heir = later[0] if later and code == first else None
    # The secret is out all the same, and the paranoia is then the next nation's doing.
    passed_on = disclosure["paranoia"] if heir and not state["gone_public"][heir]["paranoia"] else 0

    def take_back(books: SkiesBooks) -> None:
        books.remove(f"gone_public.{code}", "adjustment")
        if not disclosure["owed"]:
            books.tell("skies.told.rolls_stay", nation=code)
        if heir:
            _make_first(books, heir, passed_on)

    def calm(books: SkiesBooks) -> None:
        paranoia.move(books, -disclosure["paranoia"], "adjustment")

    label = msg("skies.fact.public", nation=code, turn=disclosure["turn"])
    return Fact(label, take_back, calm if disclosure["paranoia"] > passed_on else None)


def _make_first(books: SkiesBooks, code: str, paranoia: int) -> None:
    books.add(f"gone_public.{code}.paranoia", paranoia, "adjustment")
    if books.state["gone_public"][code]["owed"]:
        books.set(f"gone_public.{code}.owed", "first", "adjustment")
        books.tell("skies.told.now_first", nation=code, penalty=WEIGHTS["first_disclosure"])
    else:
        books.tell("skies.told.was_first", nation=code)


def _with_paranoia(fact: Fact, crisis: Crisis) -> Fact:
    def catch_up(books: SkiesBooks) -> None:
        missed = books.state["turn"] + books.state["over"] - crisis["resolved_in"]
        paranoia.move(books, missed * crisis["paranoia"], "crisis")

    return fact._replace(numbers=catch_up)


def _report(state: State, code: str, technology: str) -> Fact:
    def take_back(books: SkiesBooks) -> None:
        place = state["nations"][code]["reports"].index(technology)
        step = place if technology.removeprefix("-").isdecimal() else technology
        books.remove(f"nations.{code}.reports.{step}", "adjustment")
        for key, card in science.cards_of(state, code).items():
            if card["technology"] == technology and card["researched"]:
                books.set(f"cards.{key}.researched", False, "adjustment")
        books.tell("skies.told.copies_stay")

    name = science.name_of(state, technology)
    return Fact(msg("skies.fact.report", nation=code, technology=name), take_back)


def _detection(code: str, finder: str) -> Fact:
    label = msg("skies.fact.base", nation=code, by=finder_name(finder))
    path = f"nations.{code}.base.detected_by.{finder}"
    return Fact(label, lambda books: books.remove(path, "adjustment"))


def _upgrade(state: State, key: str) -> Fact:
    label = msg("skies.fact.ultra", unit=unit_name(state["units"][key]))
    return Fact(label, lambda books: books.set(f"units.{key}.ultra", False, "adjustment"))
