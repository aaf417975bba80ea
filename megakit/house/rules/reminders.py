"""What Control must not forget. A reminder comes up in its turn, until it is dismissed."""

from megakit.core.books import look_up, require
from megakit.core.fields import Id, OptionalText, Text, in_every_language
from megakit.core.stories import publish
from megakit.core.text import Message, msg
from ..view import WORLD, Words
from . import effects, groups, meanings, tracks
from .naming import at, check
from .reckoning import Scope
from .state import HouseAction, HouseBooks, HouseState, Lookout, Reminder, holders
from .tables import TurnNumber


def due(state: HouseState) -> dict[str, Reminder]:
    return {
        key: found for key, found in state["reminders"].items() if found["turn"] <= state["turn"]
    }


def watching(state: HouseState, when: str, text: Words, secret: bool) -> Lookout:
    with at("when"):
        formula = meanings.resolved(state, when, [meanings.TEAM])
    return Lookout(when=formula, text=text, secret=secret, holds={})


def described(state: HouseState, watch: Lookout) -> Message:
    return msg("house.watch_line", when=meanings.worded(state, watch["when"]), text=watch["text"])


def _holding(scope: Scope, watch: Lookout) -> list[str]:
    """Of the teams that have each track that it reads; or the world, if it reads no team's."""
    state, when = scope.state, watch["when"]
    if meanings.TEAM not in effects.whose(state, [], [when]):
        return [WORLD] if scope.exact(when) else []
    own = [r.key for r in meanings.reads(when) if (r.what, r.whose) == ("track", meanings.TEAM)]
    own_tracks = [state["tracks"][key] for key in own if state["tracks"][key]["per"] == "team"]
    return [
        team
        for team in (holders(state) if own_tracks else groups.concerned(state, None))
        if all(tracks.has(state, track, team) for track in own_tracks)
        and scope.of(team).exact(when)
    ]


def look_out(books: HouseBooks) -> None:
    """Bring up a reminder for each formula that has just become true."""
    state, scope = books.state, Scope(books.state)
    for key, watch in state["watches"].items():
        now = _holding(scope, watch)
        for owner in [owner for owner in watch["holds"] if owner not in now]:
            books.remove(f"watches.{key}.holds.{owner}")
        for owner in (owner for owner in now if owner not in watch["holds"]):
            books.set(f"watches.{key}.holds.{owner}", True)
            text, secret = watch["text"], watch["secret"]
            if team := state["teams"].get(owner):
                text = msg("house.told.asks", team=team["name"], said=text)
                secret = secret or team["hidden"]
            reminder = Reminder(turn=state["turn"], text=text, secret=secret)
            books.set(f"reminders.{books.new_id(f'{key[:20]}-{owner[:24]}')}", reminder)
            books.tell("house.form.reminder_due", text=text)


class Remind(HouseAction):
    """Keep a secret reminder: for a `turn`, or for each time that the formula `when` comes true."""

    code = "remind"
    text: Text
    turn: TurnNumber | None = None
    when: Text | None = None

    def decide(self, books: HouseBooks) -> None:
        check((self.turn is None) != (self.when is None), "turn", "house.invalid.turn_or_when")
        if self.turn is None:
            watch = watching(books.state, self.when or "", in_every_language(self.text), True)
            books.set(f"watches.{books.new_id('watch')}", watch)
            books.tell("told.text", text=described(books.state, watch))
            return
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
        if watch := books.state["watches"].get(self.reminder):
            books.tell("told.text", text=described(books.state, watch))
            books.remove(f"watches.{self.reminder}")
            return
        found = look_up(books.state["reminders"], self.reminder)
        books.remove(f"reminders.{self.reminder}")
        if self.news:
            publish(books, self.news)
            books.tell("house.told.published", text=self.news)
        else:
            books.tell("told.text", text=found["text"])
