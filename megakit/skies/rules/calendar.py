"""The timetable, with the year in which the game begins."""

from megakit.core.fields import Count
from megakit.house.rules import rescheduling
from megakit.house.rules.state import HouseBooks


class ChangeSchedule(rescheduling.ChangeSchedule):
    """Any keys of `[clock]`. They hold from now on, and the phase under way goes on."""

    first_year: Count | None = None

    def decide(self, books: HouseBooks) -> None:
        super().decide(books)
        if self.first_year is not None:
            books.set("scenario.clock.first_year", self.first_year)
