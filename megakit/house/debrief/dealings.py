"""Moves, trades, messages, things and polls, for the secret report."""

from collections import Counter
from collections.abc import Mapping

from megakit.core.text import Translator
from megakit.parts.debrief.chapters import chapter
from megakit.parts.debrief.dealings import transfers
from megakit.parts.debrief.record import Record
from megakit.ui.nodes import Child, Node, h, table
from .. import paper
from ..rules import groups
from ..rules.state import HouseState
from . import tables


def moves_made(record: Record[HouseState], t: Translator) -> dict[str, Counter[str]]:
    called = {k: t.say(move["name"]) for s in record.closings for k, move in s["moves"].items()}
    made = dict[str, Counter[str]]()
    for row in tables.moves(record):
        made.setdefault(row.team, Counter())[called.get(row.move, row.move)] += row.times
    return made


def chapters(
    record: Record[HouseState], names: Mapping[str, str], t: Translator
) -> list[Node | None]:
    state = record.state
    known = {
        k: t.say(one["name"])
        for s in record.closings
        for part in (s["things"], s["tracks"])
        for k, one in part.items()
    }
    made = {names[team]: own for team, own in moves_made(record, t).items()}
    given = dict[tuple[str, str], Counter[str]]()
    for gift in (gift for gift in transfers(record) if gift.what in known):
        given.setdefault((names[gift.team], names[gift.to]), Counter())[known[gift.what]] += (
            gift.amount
        )

    def counted(found: Counter[str]) -> str:
        return ", ".join(f"{name} ×{count}" for name, count in found.items())

    def listed(key: str, headings: str, rows: list[list[Child]]) -> Node | None:
        return chapter(
            key, t, table([t(f"field.{n}") for n in headings.split()], rows) if rows else None
        )

    letters: list[list[Child]] = [
        [m["turn"], t.say(groups.said(state, m["to"])), h("p.written", m["text"])]
        for m in state["letters"]
    ]
    things = [
        (t.say(one["name"]), paper.thing_line(state, one, t)) for one in state["things"].values()
    ]
    polls = [
        [h("h3", t.say(poll["question"])), paper.tallies(state, poll, poll["result"], t)]
        for poll in state["polls"].values()
        if poll["result"]
    ]
    return [
        listed("form.moves", "team move", [[team, counted(own)] for team, own in made.items()]),
        listed(
            "house.trades", "team to amount", [[*pair, counted(own)] for pair, own in given.items()]
        ),
        listed("house.letters", "turn to text", letters),
        chapter("house.report.things", t, h("", paper.lines(things)) if things else None),
        chapter("house.report.polls", t, h("", polls) if polls else None),
    ]
