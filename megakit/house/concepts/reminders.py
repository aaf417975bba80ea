"""What Control must not forget. They are listed on the clock's form."""

from collections.abc import Iterator
from typing import Any

from megakit.core.text import Translator
from megakit.core.upgrades import new_field
from megakit.reading.workbook import sheet_of
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child
from ..concept import Concept, after_the_end, numbered
from ..forms.common import HouseForm
from ..rules import reminders, timetable
from ..rules.naming import at, check
from ..rules.state import HouseBooks, HouseState, Reminder
from ..rules.tables import HouseTables, ReminderTable
from . import schedule


class Reminders(Concept[HouseState]):
    has_tab = False
    heading = "house.reminders"
    actions = (reminders.Remind, reminders.DismissReminder)
    worksheets = (sheet_of(ReminderTable, "reminders"),)

    upgrades = {2: new_field("watches", {})}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        listed, watches = [], []
        for number, row in enumerate(tables.reminders, 1):
            with at("reminders", number):
                check(
                    (row.turn is None) != (row.when is None), "turn", "house.invalid.turn_or_when"
                )
                if row.turn:
                    listed.append(Reminder(turn=row.turn, text=row.text, secret=row.secret))
                else:
                    watches.append(reminders.watching(state, row.when or "", row.text, row.secret))
        return {"reminders": numbered("reminder", listed), "watches": numbered("watch", watches)}

    def afterwards(self, books: HouseBooks) -> None:
        if books.state["watches"]:
            reminders.look_out(books)

    def notices(self, form: HouseForm) -> Child:
        return schedule.due_reminders(form)

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        kept = form.state["reminders"].items()
        return {"reminder": [(key, form.t.say(found["text"])) for key, found in kept]}

    def understood(self, state: HouseState, t: Translator) -> Iterator[tuple[str, str]]:
        for found in sorted(state["reminders"].values(), key=lambda found: found["turn"]):
            text = t.say(found["text"])
            label = t("board.turn", turn=found["turn"])
            yield label, f"{text} ({t('house.secret')})" if found["secret"] else text
        for watch in state["watches"].values():
            yield t("house.whenever"), t.say(reminders.described(state, watch))

    def oddities(self, state: HouseState, t: Translator) -> list[str]:
        turns = (found["turn"] for found in state["reminders"].values())
        return after_the_end(turns, timetable.of(state)["turns"], t)
