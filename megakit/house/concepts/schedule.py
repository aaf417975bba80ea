"""Turns, phases and breaks, and the clock that runs through them."""

from collections.abc import Sequence
from typing import Any

from megakit.core import clock
from megakit.core.events import only
from megakit.core.rules import actions_in
from megakit.core.text import Message, Translator
from megakit.core.timekeeping import ShiftClock
from megakit.reading.workbook import Worksheet, sheet_of
from megakit.ui.form import Draw
from megakit.ui.inputs import Options
from .. import paper
from ..concept import Concept
from ..forms import jobs
from ..forms.clock import ClockForm
from ..forms.common import HouseForm
from ..forms.timetable import whole_card
from ..rules import rescheduling, timetable, timing
from ..rules.naming import at
from ..rules.state import HouseState
from ..rules.tables import BreakTable, HouseTables, PhaseTable
from ..rules.turn import EndGame, EndTurn


class Schedule(Concept[HouseState]):
    heading = "house.timetable"
    actions = (*actions_in(timing, rescheduling), ShiftClock, EndTurn, EndGame)
    worksheets = (
        Worksheet("clock", "clock", "one row", {"turns": "number", "start": "text"}),
        sheet_of(PhaseTable, "clock.phases", usual_if_empty=True),
        Worksheet("minutes", "clock.minutes", "pairs", {"turn": "number", "minutes": "lengths"}),
        sheet_of(BreakTable, "clock.breaks"),
    )
    jobs = {"clock": jobs.CLOCK}
    usual_phases: Sequence[Message] = (timetable.phase_number(1),)

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        with at("clock"):
            plan = timetable.changed(timetable.plain(list(self.usual_phases)), tables.clock)
        return {"scenario": {"clock": plan}, "clock": clock.fresh(timetable.lengths(plan, 1))}

    def public(self, state: HouseState) -> dict[str, Any]:
        running, plan = state["clock"], timetable.of(state)
        return {
            "turns": plan["turns"],
            "clock": only(clock.Clock, running),
            "phases": list(plan["names"]),
            "break_before": timing.break_name(state),
        }

    def clock_form(self) -> ClockForm:
        return ClockForm(chores=self.house.chores)

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"clock": self.clock_form().draw}

    def cards(self) -> dict[str, Draw[HouseState]]:
        return {
            "change_schedule": whole_card,
            "end_turn": self.clock_form().end_turn_button,
            "end_game": self.clock_form().end_game_button,
        }

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        return {"phase": []}

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        return paper.timetable_facts(state, t)

    def oddities(self, state: HouseState, t: Translator) -> list[str]:
        plan = timetable.of(state)
        late = [found["after"] for found in plan["breaks"] if found["after"] >= plan["turns"]]
        late += [turn for turn in map(int, plan["minutes"]) if turn > plan["turns"]]
        return [t("house.after_the_end", turn=sorted(late), turns=plan["turns"])] if late else []
