"""The rules of a game's concepts, put together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Generic, cast

from megakit.core.actions import Action, Dial, Fact, base_view
from megakit.core.books import Books, T
from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten
from megakit.core.upgrades import Upgrade, all_of
from . import concepts
from .concept import Concept
from .rules import cast as cast_lists
from .rules import teams, timetable, timing
from .rules.asking import Ask
from .rules.state import H, Housed, Team
from .rules.tables import HouseTables
from .rules.turn import Adjust, Chore, TakeBack, finish
from .view import HouseView, Private


def merged(tables: Iterable[Mapping[str, T]]) -> dict[str, T]:
    return {key: value for table in tables for key, value in table.items()}


class HouseRules(Generic[H]):
    own_rolls: tuple[str, ...] = ()
    """The ids of the game's rolls in Python, which standing modifiers can be for."""
    own_teams: tuple[str, ...] = ()
    """The game's own teams, which are allowed on top of the limit."""
    crisis_told = "house.told.crisis"

    def __init__(self, *own: type[Concept[Any]]) -> None:
        kinds = [next((o for o in own if issubclass(o, usual)), usual) for usual in concepts.ALL]
        self.concepts: list[Concept[Any]] = [kind(self) for kind in dict.fromkeys([*kinds, *own])]

    def actions(self) -> list[type[Action[Any]]]:
        found: list[type[Action[Any]]] = [Adjust, TakeBack]
        found += [action for concept in self.concepts for action in concept.actions]
        return [self._housed(action) for action in {a.code: a for a in found}.values()]

    def _housed(self, action: type[Action[Any]]) -> type[Action[Any]]:
        if not issubclass(action, Housed):
            return action
        own = {"house": self, "__doc__": action.__doc__, "__module__": action.__module__}
        return type(action.__name__, (action,), own)

    def upgrades(self) -> list[Upgrade]:
        latest = max(number for concept in self.concepts for number in concept.upgrades)
        return [
            all_of(*(c.upgrades[number] for c in self.concepts if number in c.upgrades))
            for number in range(2, latest + 1)
        ]

    @cached_property
    def _tables(self) -> type[HouseTables]:
        own = [concept.tables for concept in self.concepts if concept.tables]
        return type("Tables", (*own, HouseTables), {"__module__": __name__})

    def set_up(self, tables: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
        scenario, playing = self._tables(**tables), dict[str, Team]()
        cast_lists.add_listed(playing, enumerate(scenario.teams, 1))
        if (file := cast_lists.roster_in(options)) is not None:
            cast_lists.add_cast(playing, cast_lists.read(file)[0])
        cast_lists.add_roles(playing)
        teams.require_room(playing, self.own_teams)
        return self.first_state(scenario, playing)

    def first_state(self, scenario: HouseTables, playing: dict[str, Team]) -> dict[str, Any]:
        state: dict[str, Any] = {"turn": 1, "teams": playing}
        for concept in self.concepts:
            state |= concept.start(scenario, state)
        self.afterwards(Books(state, 1, 0, Dice(Random(0)), lenient=True))
        return state

    def afterwards(self, books: Books[Any]) -> None:
        for concept in self.concepts:
            concept.afterwards(books)

    def pass_turn(self, books: Books[Any]) -> None:
        """Once the game's own accounts are closed. The last turn ends the game."""
        if books.state["turn"] >= timetable.of(books.state)["turns"]:
            finish(books)
            return
        for concept in self.concepts:
            concept.close_turn(books)
        books.add("turn", 1, "end_turn")
        for concept in self.concepts:
            concept.open_turn(books)
        timing.restart_for_next_turn(books)

    def public(self, state: H) -> HouseView:
        shared = base_view(cast(Any, {**state, "news": []}))  # the press has its own share of it
        return cast(HouseView, {**shared, **merged(c.public(state) for c in self.concepts)})

    def private(self, state: H, team: str) -> Private:
        found: dict[str, Any] = {}
        for concept in self.concepts:
            try:
                found |= concept.private(state, team)
            except LookupError as error:  # as for a team that was added in mid-game
                about = {"rule": type(concept).__name__, "team": state["teams"][team]["name"]}
                raise MegakitError("house.error.private", fault=shorten(error), **about) from error
        return cast(Private, found)

    def with_its_crew(self, state: H, team: str) -> Private:
        """A role sees its team's page too."""
        own, crew = self.private(state, team), state["teams"][team]["part_of"]
        return {**own, "crew": dict(self.private(state, crew))} if crew else own

    def withheld(self, then: H, latest: H) -> Iterator[Mapping[str, Any]]:
        for concept in self.concepts:
            yield from concept.withheld(then, latest)

    @cached_property
    def asks(self) -> dict[str, Sequence[Ask[Any, Any]]]:
        kinds = merged(concept.asks for concept in self.concepts)
        return {kind: [a for c in self.concepts for a in c.asks.get(kind, ())] for kind in kinds}

    def dials(self, state: H) -> dict[str, Dial]:
        """A game's own come first."""
        return merged(concept.dials(state) for concept in reversed(self.concepts))

    def facts(self, state: H) -> dict[str, Fact]:
        return merged(concept.facts(state) for concept in self.concepts)

    def chores(self, state: H) -> list[Chore]:
        return [chore for concept in self.concepts for chore in concept.chores(state)]
