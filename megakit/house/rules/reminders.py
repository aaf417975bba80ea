"""What Control must not forget. A reminder comes up in its turn, until it is dismissed."""

from megakit.core.books import look_up, require
from megakit.core.fields import Id, OptionalText, Text, in_every_language
from megakit.core.stories import publish
from .state import HouseAction, HouseBooks, HouseState, Reminder
from .tables import TurnNumber


def due(state: HouseState) -> dict[str, Reminder]:
    return {
        key: found for key, found in state["reminders"].items() if found["turn"] <= state["turn"]
    }


class Remind(HouseAction):
    """Keep a secret reminder for a turn."""

    code = "remind"
    text: Text
    turn: TurnNumber

    def decide(self, books: HouseBooks) -> None:
        first, last = books.state["turn"], books.state["scenario"]["clock"]["turns"]
        require(first <= self.turn <= last, "house.error.no_such_turn", first=first, last=last)
        reminder = Reminder(turn=self.turn, text=in_every_language(self.text), secret=True)
        books.set(f"reminders.{books.new_id('reminder')}", reminder)
        books.tell("house.reminder_line", turn=self.turn, text=self.text)


class DismissReminder(HouseAction):
    """It has been dealt with. `news` is published with that."""

    code = "dismiss_reminder"
    after_the_end = True
    reminder: Id
    news: OptionalText = ""

    def decide(self, books: HouseBooks) -> None:
        found = look_up(books.state["reminders"], self.reminder)
        books.remove(f"reminders.{self.reminder}")
        if self.news:
            publish(books, self.news)
            books.tell("house.told.published", text=self.news)
        else:
            books.tell("told.text", text=found["text"])
