"""A game as it stood at one moment, and the ways of going back through it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random
from typing import Any, Generic, cast

from megakit.core.books import S_co as S
from megakit.core.dice import Dice
from megakit.core.events import (
    Entry,
    Event,
    State,
    apply,
    clone,
    replay,
    several,
    standing,
    value_at,
)
from megakit.core.rules import Rules
from megakit.core.upgrades import Row


class Record(Generic[S]):
    """A whole log, with secrets. It keeps its own state, so play can go on while it is read."""

    def __init__(self, rules: Rules[S, Any], rows: list[Row]) -> None:
        self.rules, self.rows = rules, rows
        self.entries = [rules.read(row) for row in rows]
        state: State = {}
        for entry in standing(self.entries):
            if rules.is_aside(entry):  # it belongs to whichever turn it now stands in
                self.entries[entry.id - 1] = entry._replace(turn=state["turn"])
            replay([entry], state)
        self.standing, self.state = standing(self.entries), cast(S, state)

    @cached_property
    def requests(self) -> dict[str, Any]:
        """Each that was ever made, as it was made."""
        made = (e for entry in self.entries for e in entry.events if e.op == "set")
        return {e.value["id"]: e.value for e in made if e.path.rpartition(".")[0] == "requests"}

    def went_in(self, entry: Entry) -> list[dict[str, Any]]:
        """Its action in dict form; or, if it accepted requests, theirs as Control left them."""
        written, found = {e.path: e.value for e in entry.events if e.op == "set"}, []
        for path, value in written.items():
            if path.startswith("requests.") and value == "accepted":
                asked = self.requests[key := path.split(".")[1]]
                enters = written.get(f"requests.{key}.enters", asked["enters"])
                order = {"action": "request", "text": asked["text"]}
                found += [{"team": asked["team"]} | one for one in several(enters or order)]
        return found or [{"action": entry.action, **entry.fields}]

    @cached_property
    def _moments(self) -> dict[int, float]:
        found, shifted = {}, 0
        for entry in self.standing:
            shifted += entry.fields["seconds"] if entry.action == "shift_clock" else 0
            found[entry.id] = entry.time.timestamp() - shifted
        return found

    def seconds_between(self, first: int, last: int) -> float:
        """Two entries that stand, whatever was done to the laptop's clock meanwhile."""
        return round(max(0, self._moments[last] - self._moments[first]), 3)

    def state_after(self, entry_id: int) -> S:
        """The state once that entry was in."""
        return cast(S, replay(entry for entry in self.standing if entry.id <= entry_id))

    def events(self) -> Iterator[tuple[Entry, Event, S]]:
        """Every event that stands, with the state just before it. That state is reused."""
        state: State = {}
        for entry in self.standing:
            for event in entry.events:
                yield entry, event, cast(S, state)
                apply(state, event)

    @cached_property
    def closings(self) -> list[S]:
        """The start, then the state as each turn closed. The last is the present one.

        A turn has closed once its accounts are done and before its number changes.
        """
        closed = [
            clone(state)
            for _, event, state in self.events()
            if (event.op, event.path) == ("add", "turn")
        ]
        set_ups = ["create", *(action.code for action in self.rules.actions if action.sets_up)]
        began = max(entry.id for entry in self.standing if entry.action in set_ups)
        return [self.state_after(began), *closed, self.state]

    @cached_property
    def latest(self) -> S:
        """The present state, with each track that has been removed as it last was."""
        removed = {
            event.path.removeprefix("tracks."): clone(value_at(state, event.path))
            for _, event, state in self.events()
            if event.op == "remove" and event.path.rpartition(".")[0] == "tracks"
        }
        latest = {**self.state, "tracks": removed | self.state["tracks"]} if removed else self.state
        return cast(S, latest)

    @cached_property
    def views(self) -> list[Any]:
        """What the room saw of each closing. What has been withdrawn or hidden since stays so."""
        news, views = self.state["news"], []
        for turn, state in enumerate(self.closings):
            shown = {**self._hushed(state), "news": [item for item in news if item["turn"] <= turn]}
            views.append(clone(self.rules.public(cast(S, shown))))
        return views

    def _hushed(self, closing: Any) -> S:
        actions = list(self.rules.withheld(closing, self.latest))
        state, entry = clone(closing) if actions else closing, self.entries[0]._replace(events=[])
        for action in actions:
            self.rules.decide(state, self.rules.parse(action), entry, Dice(Random(0)), lenient=True)
        return cast(S, state)

    def glimpses(self, look: Callable[[S], Any] | None = None) -> Iterator[Any]:
        """What the room saw after each entry. Read each at once, and never count them:
        a secret entry leaves the view as it was, but it does add a glimpse."""
        state: State = {}
        for entry in self.standing:
            yield (look or self.rules.public)(cast(S, replay([entry], state)))
