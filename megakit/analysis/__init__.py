"""From a game's log to DataFrames, a report and exports; and rehearsals with bots."""

from megakit.analysis.frames import ledger, log, rolls, table, turns, votes
from megakit.analysis.record import copy_from_turn, state_at

__all__ = ["copy_from_turn", "ledger", "log", "rolls", "state_at", "table", "turns", "votes"]
