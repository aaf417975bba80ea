"""A game's debrief, and the plain one that follows the numbers in its public view."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from megakit.core import describe
from megakit.core.books import S, V
from megakit.core.events import leaves
from megakit.core.text import Translator
from megakit.parts.board import facts, own_keys
from megakit.parts.debrief import plots, rows
from megakit.parts.debrief.chapters import Story, chapter
from megakit.parts.debrief.luck import luck_by, luck_table
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Cues, Slide
from megakit.ui import charts
from megakit.ui.nodes import Node, h, table

Secrets = dict[str, list[str]]
"""Lines of text, by the id of their team or by their heading."""


def numbers_in(values: Mapping[str, Any]) -> dict[str, int]:
    return {path: value for path, value in leaves(own_keys(values)) if type(value) is int}


def _tell(views: list[Any], glimpses: Iterable[Any], t: Translator) -> Story:
    by_key: dict[str, dict[str, dict[int, int]]] = {}
    for turn, view in enumerate(views):
        for path, value in numbers_in(view).items():
            key, _, rest = path.partition(".")
            by_key.setdefault(key, {}).setdefault(t.say(rest or key, "path"), {})[turn] = value
    chapters: list[Node | None] = [
        h("section", h("h2", name), charts.chart(plots.lines(series, t), name))
        for key, series in by_key.items()
        if (name := t(f"field.{key}"))
    ]
    final = [(n, t.say(path, "path")) for path, n in numbers_in(views[-1]).items()]
    others = {path: value for path, value in leaves(own_keys(views[-1])) if type(value) is not int}
    standing = chapter("report.standing", t, table([], facts(others, t)) if others else None)
    return Story("", [*final], [], [standing, *chapters], {}, "")


def _secret_chapters(record: Record[Any], t: Translator) -> list[Node | None]:
    known = dict(leaves(record.views[-1]))
    hidden = {path: value for path, value in leaves(own_keys(record.state)) if path not in known}
    luck = luck_by(rows.rolls(record), lambda roll: t.say(roll.subject, "path"))
    return [
        chapter("report.secret", t, table([], facts(hidden, t)) if hidden else None),
        chapter("report.luck.plain", t, luck_table(luck, t)),
    ]


def _receipts(record: Record[Any], turn: int, t: Translator) -> Secrets:
    own = {action.code for action in record.rules.actions}
    entries = [entry for entry in record.standing if entry.turn == turn and entry.action in own]
    lines = [" ".join([f"{describe.title(e, t)}:", *describe.details(e, t)]) for e in entries]
    return {t("form.log"): lines}


@dataclass
class TurnValue:
    turn: int
    path: str
    value: int


def turns(record: Record[Any]) -> list[TurnValue]:
    return [
        TurnValue(turn, path, value)
        for turn, state in enumerate(record.closings)
        for path, value in numbers_in(state).items()
    ]


@dataclass(frozen=True, kw_only=True)
class Debrief(Generic[S, V]):
    """What the report, the replay and the DataFrames say of a game."""

    tell: Callable[[list[V], Iterable[Any], Translator], Story] = _tell
    """The public report, from the view as each turn closed and the view after each entry."""
    glimpse: Callable[[S], Any] | None = None
    """The part of the view that `tell` needs after each entry, where the whole is slow to make."""
    slides: Callable[[Record[S], Cues, Translator], Iterable[Slide]] | None = None
    """The plenary's. Without them, it has the report's chapters and the teams' stories."""
    secret_chapters: Callable[[Record[S], Translator], list[Node | None]] = _secret_chapters
    team_secrets: Callable[[Record[S], Translator], Secrets] = lambda record, t: {}
    team_figures: Callable[[Record[S], Translator], dict[str, Secrets]] = lambda record, t: {}
    """More of those, by the id of the slide that they belong to. They are dropped with it."""
    turn_secrets: Callable[[Record[S], int, Translator], Secrets] = _receipts
    """What the replay's switch shows for a turn."""
    tables: Sequence[rows.Table] = (turns,)
    subjects: Callable[[S], Iterable[str]] = lambda state: ()
    """The ids that the ledger lifts out of a path, into its column `subject`."""

    def secrets_by_team(
        self, record: Record[S], t: Translator, dropped: Collection[str] = ()
    ) -> Secrets:
        """`team_secrets`, and the `team_figures` of the slides that are kept."""
        found = dict(self.team_secrets(record, t))
        for slide, figures in self.team_figures(record, t).items():
            for team, lines in figures.items():
                found[team] = [*found.get(team, ()), *(() if slide in dropped else lines)]
        return found
