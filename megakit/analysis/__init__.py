"""From a game's log to DataFrames, a report and exports; and rehearsals with bots.

The names here are kept from release to release. docs/debrief.md and docs/rehearsal.md explain them.
"""

from megakit.analysis.frames import ledger, log, rolls, table, turns, votes
from megakit.analysis.jsonl import import_jsonl
from megakit.analysis.past import copy_from_turn, state_at
from megakit.analysis.rehearsal import demo, simulate
from megakit.analysis.saving import export, report, slides

__all__ = [
    "copy_from_turn",
    "demo",
    "export",
    "import_jsonl",
    "ledger",
    "log",
    "report",
    "rolls",
    "simulate",
    "slides",
    "state_at",
    "table",
    "turns",
    "votes",
]
