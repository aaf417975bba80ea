"""The loyalty deck, the sleeper phase and revealed Cylons."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from megakit.core.actions import Action
from megakit.core.books import look_up, require
from megakit.core.fields import Model
from ..view import RED_ZONE
from . import crew, jumps, resources, steps, titles
from .characters import GALACTICA, HAZARDS, Cast
from .state import CHARACTERS, Character, GalacticaBooks, State, human, humans

Power = Literal["morale", "brig", "sickbay", "damage"]

ON_GALACTICA = (*GALACTICA, *HAZARDS, "aboard")


class Deck(NamedTuple):
    """How many loyalty cards of each kind."""

    cylon: int
    not_cylon: int
    sympathizer: int


DECKS = {3: Deck(1, 5, 0), 4: Deck(1, 6, 1), 5: Deck(2, 8, 0), 6: Deck(2, 9, 1)}


class _Question(Model):
    characters: Cast
    sympathizer: bool


def loyalty_deck(characters: Iterable[str], sympathizer: bool = True) -> Deck:
    """How many cards of each kind to shuffle. Without the sympathizer, a human card replaces it."""
    asked = _Question(characters=characters, sympathizer=sympathizer)
    deck = DECKS[len(asked.characters)]
    replaced = 0 if asked.sympathizer else deck.sympathizer
    extra = len({"baltar", "boomer"} & set(asked.characters))
    return Deck(deck.cylon, deck.not_cylon + extra + replaced, deck.sympathizer - replaced)


def deck_of(state: State) -> Deck:
    return loyalty_deck(list(state["players"]), state["setup"]["sympathizer"])


def shown_cards(state: State) -> list[str]:
    """Who has shown a Cylon card. A sympathizer changes sides without one."""
    return [name for name, p in state["players"].items() if p["cylon"] and not p["sympathizer"]]


def _defect(books: GalacticaBooks, character: str) -> None:
    require(len(humans(books.state)) > 1, "galactica.error.last_human")
    books.set(f"players.{character}.cylon", True, "revealed")
    crew.put(books, character, "resurrection_ship")


class RevealCylon(Action[State]):
    """A player shows a Cylon card, and may use its `power`, some of which take a `victim`."""

    code = "reveal_cylon"
    character: Character
    power: Power | None = None
    victim: Character | None = None

    def decide(self, books: GalacticaBooks) -> None:
        state = books.state
        player = human(state, self.character)
        books.rule(len(shown_cards(state)) < deck_of(state).cylon, "galactica.rule.all_revealed")
        books.rule(not self.power or player["location"] != "brig", "galactica.rule.no_power")
        books.tell("galactica.told.revealed", character=self.character)
        _defect(books, self.character)
        if self.power == "morale":
            resources.change(books, {"morale": -1}, "revealed")
        elif self.power == "damage":
            books.tell("galactica.told.sabotage")
            steps.interrupt(books, "galactica_damage", ["", ""])
        elif self.power:
            victim = require(self.victim, "galactica.error.which_character")
            place = look_up(state["players"], victim)["location"]
            books.rule(place in ON_GALACTICA, "galactica.rule.off_galactica", character=self.victim)
            crew.confine(books, victim, self.power)
        titles.settle(books)
        books.tell("galactica.told.after_reveal")


class SleeperPhase(Action[State]):
    """The second deal has been made. `sympathizer` is whoever ended up with that card."""

    code = "sleeper_phase"
    sympathizer: Character | None = None

    def decide(self, books: GalacticaBooks) -> None:
        state = books.state
        require(not state["sleeper_done"], "galactica.error.sleeper_done")
        books.rule(jumps.sleeper_due(state), "galactica.rule.sleeper_early")
        if deck_of(state).sympathizer:
            require(self.sympathizer, "galactica.error.which_sympathizer")
        else:
            require(not self.sympathizer, "galactica.error.no_sympathizer")
        books.set("sleeper_done", True)
        books.tell("galactica.told.sleeper")
        if self.sympathizer and not look_up(state["players"], self.sympathizer)["cylon"]:
            self._sympathize(books, self.sympathizer)
        if "boomer" in humans(state) and "boomer" not in crew.at(state, "brig"):
            crew.put(books, "boomer", "brig")
        titles.settle(books)

    def _sympathize(self, books: GalacticaBooks, character: str) -> None:
        if red := [name for name, low in RED_ZONE.items() if books.state["resources"][name] <= low]:
            books.tell("galactica.told.sympathizer_stays", character=character, resources=red)
            crew.put(books, character, "brig")
        else:
            books.tell("galactica.told.sympathizer_turns", character=character)
            books.set(f"players.{character}.sympathizer", True)
            _defect(books, character)


class EnterLoyalties(Action[State]):
    """Once the game is over: who was a Cylon all along. Those already revealed are added."""

    code = "enter_loyalties"
    after_the_end = True
    cylons: Annotated[list[Character], Field(max_length=len(CHARACTERS))] = []

    def decide(self, books: GalacticaBooks) -> None:
        state = books.state
        require(state["over"], "galactica.error.still_secret")
        hidden = {name for name in self.cylons if not look_up(state["players"], name)["cylon"]}
        cards = deck_of(state).cylon
        books.rule(
            len(hidden) + len(shown_cards(state)) <= cards, "galactica.rule.cylons", count=cards
        )
        cylons = [name for name, p in state["players"].items() if p["cylon"] or name in hidden]
        sides = {name: "cylon" if name in cylons else "human" for name in state["players"]}
        books.set("loyalties", sides)
        books.tell("galactica.told.loyalties", characters=cylons or None)
