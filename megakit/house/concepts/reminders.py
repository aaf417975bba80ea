"""What Control must not forget. They are listed on the clock's form."""

from collections.abc import Iterator
from typing import Any

from megakit.core.text import Translator
from megakit.reading.workbook import Worksheet
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child
from ..concept import Concept, after_the_end, numbered
from ..forms import memory
from ..forms.common import HouseForm
from ..rules import reminders, timetable
from ..rules.state import (
    HouseState,
    Reminder,
)
from ..rules.tables import HouseTables


class Reminders(Concept[HouseState]):
    has_tab = False
    heading = "house.reminders"
    actions = (reminders.Remind, reminders.DismissReminder)
    worksheets = (
        Worksheet(
            "reminders",
            "reminders",
            "list",
            {"turn": "number", "text": "passage", "secret": "flag"},
        ),
    )

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        listed = (Reminder(turn=r.turn, text=r.text, secret=r.secret) for r in tables.reminders)
        return {"reminders": numbered("reminder", listed)}

    def notices(self, form: HouseForm) -> Child:
        return memory.due_reminders(form)

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        kept = form.state["reminders"].items()
        return {"reminder": [(key, form.t.say(found["text"])) for key, found in kept]}

    def understood(self, state: HouseState, t: Translator) -> Iterator[tuple[str, str]]:
        for found in sorted(state["reminders"].values(), key=lambda found: found["turn"]):
            text = t.say(found["text"])
            label = t("board.turn", turn=found["turn"])
            yield label, f"{text} ({t('house.secret')})" if found["secret"] else text

    def oddities(self, state: HouseState, t: Translator) -> list[str]:
        turns = (found["turn"] for found in state["reminders"].values())
        return after_the_end(turns, timetable.of(state)["turns"], t)
