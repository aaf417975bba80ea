"""What only the log and the loyalty cards can tell: for the secret report and the replay."""

from collections.abc import Iterator

from megakit.core.text import Translator
from megakit.parts.debrief import rows
from megakit.parts.debrief.chapters import chapter, grid, spans, totals
from megakit.parts.debrief.luck import luck_by, luck_table
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Cues, Slide, from_chapter, over_time
from megakit.ui.nodes import Node, table
from ..board import resource_chart
from ..rules.state import State
from ..view import RESOURCES
from . import tables

_SIDES = ("hidden", "human", "unknown", "revealed")


def secret_chapters(record: Record[State], t: Translator) -> list[Node | None]:
    sides = [
        (t(f"galactica.character.{character}"), " ".join(lines))
        for character, lines in team_secrets(record, t).items()
    ]
    causes = totals((t(f"why.{why}"), name, n) for _, why, name, n in _resource_changes(record))
    columns = {name: t(f"galactica.resource.{name}") for name in map(str, RESOURCES)}
    worst_first = dict(sorted(causes.items(), key=lambda item: item[1].total()))
    luck = luck_by(rows.rolls(record), lambda roll: t(f"phase.{roll.phase}"))
    return [
        chapter("report.galactica.sides", t, table(["", t("action.enter_loyalties")], sides)),
        chapter("report.galactica.causes", t, grid(worst_first, columns, lambda n: f"{n:+}")),
        chapter("report.galactica.luck", t, luck_table(luck, t)),
    ]


def _resource_changes(record: Record[State]) -> Iterator[tuple[int, str, str, int]]:
    for entry in record.standing:
        for event in entry.events:
            if event.op == "add" and event.path.startswith("resources.") and event.why != "start":
                yield entry.turn, event.why, event.path.removeprefix("resources."), event.value


def team_secrets(record: Record[State], t: Translator) -> dict[str, list[str]]:
    turns = totals((row.character, (row.side, row.turn), 1) for row in tables.loyalties(record))
    return {
        character: [
            t(f"report.galactica.side.{side}", turns=spans(found))
            for side in _SIDES
            if (found := [turn for held, turn in rows_of if held == side])
        ]
        for character, rows_of in turns.items()
    }


def turn_secrets(record: Record[State], turn: int, t: Translator) -> dict[str, list[str]]:
    """Lines under their headings."""
    sides = [row for row in tables.loyalties(record) if row.turn == turn]
    hidden = [t(f"galactica.character.{row.character}") for row in sides if row.side == "hidden"]
    if any(row.side == "unknown" for row in sides):
        hidden.append(t("replay.no_loyalties"))
    checks = [e for e in record.standing if (e.turn, e.action) == (turn, "skill_check")]
    return {
        t("replay.hidden_cylons"): hidden,
        t("report.galactica.causes"): [
            f"{t(f'galactica.resource.{name}')} {amount:+d} ({t(f'why.{why}')})"
            for at, why, name, amount in _resource_changes(record)
            if at == turn
        ],
        t("replay.cards"): [
            t.say([f"{t(f'galactica.skill.{skill}')} {n}" for skill, n in entry.fields["cards"]])
            for entry in checks
            if entry.fields.get("cards")
        ],
    }


def slides(record: Record[State], cues: Cues, t: Translator) -> Iterator[Slide]:
    resources = resource_chart(record.views[-1], t)
    yield from over_time("resources", t("report.galactica.resources"), resources, cues.stars, t)
    sides, causes, luck = secret_chapters(record, t)
    yield from from_chapter("causes", causes)
    yield from from_chapter("cylons", sides)
    yield from cues.teams
    yield from from_chapter("luck", luck)
