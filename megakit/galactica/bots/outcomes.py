"""What a rehearsal of Galactica counts. Its bots make a plausible game, not a well-played one."""

from typing import Any

from megakit.core.events import Entry
from megakit.core.text import Translator
from megakit.parts.debrief import plots
from megakit.parts.debrief.chapters import Findings, chapter, count_line, share_line
from megakit.ui import charts
from ..rules.endings import WINNERS
from ..rules.state import State


def outcome(state: State, entries: list[Entry]) -> dict[str, Any]:
    ending = {"winner": state["winner"], "ending": state["ending"]}
    return ending | {"turns": state["turn"], "distance": state["distance"], **state["resources"]}


def findings(start: State, outcomes: list[dict[str, Any]], t: Translator) -> Findings:
    endings = [outcome["ending"] for outcome in outcomes]
    lines = [share_line(name, endings.count(name), len(endings), t) for name in WINNERS]
    lines += [
        count_line(t(f"rehearsal.line.{name}"), [o[name] for o in outcomes], t)
        for name in ("turns", "distance")
    ]
    distances = plots.histogram([outcome["distance"] for outcome in outcomes], charts.TEAL)
    return Findings(lines, [], [chapter("rehearsal.chart.distance", t, distances)])
