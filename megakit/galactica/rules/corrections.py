"""Putting right the set-up, or any number, without losing the log."""

from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from megakit.core.actions import Action, BaseAdjust, BaseTakeBack, Dial, Fact
from megakit.core.books import Books, look_up, require
from megakit.core.fields import OptionalName
from megakit.core.text import msg
from ..view import HIGHEST, KOBOL, LAST_JUMP_SPACE, RESOURCES
from . import combat, crew, space, titles
from .characters import PROFILES
from .checks import DESTINY_DECK
from .setup import Choices, first_table
from .state import Character, Depth, GalacticaBooks, State


class SetUpAgain(Action[State], Choices):
    """Start the first turn over with other choices."""

    code = "set_up_again"
    sets_up = True

    def decide(self, books: GalacticaBooks) -> None:
        state = cast(dict[str, Any], books.state)
        require(state["turn"] == 1 and not state["over"], "galactica.error.under_way")
        untouched = first_table(Choices(**state["setup"]))
        played = [key for key, value in untouched.items() if state[key] != value]
        books.rule(set(played) <= {"players", "rota"}, "galactica.rule.under_way")
        fresh = first_table(self)
        for name in RESOURCES:
            change = fresh["resources"][name] - state["resources"][name]
            books.add(f"resources.{name}", change, "start")
        for key, value in fresh.items():
            if isinstance(value, int) and not isinstance(value, bool):
                books.add(key, value - state[key], "start")
            elif key == "players" or state[key] != value:  # equal tables may differ in order
                books.set(key, value, "start")
        books.tell("galactica.told.seated", characters=list(fresh["players"]))


class ChangePlayer(Action[State]):
    """Correct a player's name, or the character that they were entered with."""

    code = "change_player"
    after_the_end = True
    character: Character
    name: OptionalName = ""
    becomes: Character | None = None

    def decide(self, books: GalacticaBooks) -> None:
        state, old, new = books.state, self.character, self.becomes or self.character
        look_up(state["players"], old)
        books.set(f"players.{old}.name", self.name)
        if new != old:
            require(not state["over"], "rule.game_over")
            require(new not in state["players"], "galactica.error.seat_taken", character=new)
            as_dealt = state["turn"] == 1 and state["titles"] == _first_titles(state)
            books.set("players", {new if c == old else c: p for c, p in state["players"].items()})
            for title in [title for title, holder in state["titles"].items() if holder == old]:
                books.set(f"titles.{title}", new)
            if state["current"] == old:
                books.set("current", new)
            if as_dealt:
                for title, holder in _first_titles(state).items():
                    titles.hand_over(books, title, holder)
            if state["turn"] == 1:
                _start_as(books, old, new)
        books.tell("galactica.told.seat", character=new, name=self.name or None)


def _first_titles(state: State) -> dict[str, str]:
    return {title: titles.line(title, state["players"])[0] for title in titles.LINES}


def _start_as(books: GalacticaBooks, old: str, new: str) -> None:
    """A player who is still where the old character starts goes to where the new one does."""
    state = books.state
    was, start = (crew.tracked(PROFILES[name].start, state["depth"]) for name in (old, new))
    if state["players"][new]["location"] != was or was == start:
        return
    if start == "viper" and not state["vipers"]["reserve"]:
        start = "hangar_deck"
    crew.put(books, new, start)
    if start == "viper":
        books.add("vipers.reserve", -1, "viper_launch")
        books.set(f"players.{new}.area", state["setup"]["apollo_area"])
    if state["current"] == new:
        books.set("began_in", start)


class ChangeDepth(Action[State]):
    """Start or stop tracking space. A full board starts empty, to be filled in by hand."""

    code = "change_depth"
    depth: Depth

    def decide(self, books: GalacticaBooks) -> None:
        require(self.depth != books.state["depth"], "galactica.error.same_depth")
        space.clear(books, "adjustment")
        books.set("depth", self.depth)
        for character, player in books.state["players"].items():
            place, start = player["location"], PROFILES[character].start
            if place == "aboard":
                place = "hangar_deck" if start in ("viper", "stranded") else start
            books.set(f"players.{character}.location", crew.tracked(place, self.depth))
        books.tell("galactica.told.depth", depth=self.depth)


class Adjust(BaseAdjust[State]):
    """Correct the number at `path` in the state, with a reason."""

    @staticmethod
    def dials(state: State) -> dict[str, Dial]:
        return {
            **{
                f"resources.{name}": Dial(msg(f"galactica.resource.{name}"), 0, HIGHEST)
                for name in RESOURCES
            },
            "jump_track": Dial(msg("galactica.label.track"), 0, LAST_JUMP_SPACE),
            "distance": Dial(msg("galactica.label.distance"), 0, 2 * KOBOL),
            "nukes": Dial(msg("galactica.ships.nuke"), 0, combat.NUKES),
            "destiny": Dial(msg("galactica.label.destiny"), 1, DESTINY_DECK),
        }


class TakeBack(BaseTakeBack[State]):
    """Take back a Cylon's reveal or a once-a-game ability, as in `fact="players.helo.cylon"`."""

    @staticmethod
    def facts(state: State) -> dict[str, Fact]:
        found = {}
        for name, player in state["players"].items():
            if player["cylon"]:
                label = msg("galactica.fact.cylon", character=name)
                found[f"players.{name}.cylon"] = Fact(label, partial(_human_again, character=name))
            if player["ability_used"]:
                label, path = (
                    msg("galactica.fact.ability", character=name),
                    f"players.{name}.ability_used",
                )
                found[path] = Fact(label, partial(Books.set, path=path, value=False))
        return found


def _human_again(books: GalacticaBooks, character: str) -> None:
    books.set(f"players.{character}.cylon", False, "adjustment")
    books.set(f"players.{character}.sympathizer", False, "adjustment")
    start = PROFILES[character].start
    crew.put(books, character, "hangar_deck" if start in ("viper", "stranded") else start)
    books.tell("galactica.told.titles_stay")


def withheld(then: State, latest: State) -> Iterator[dict[str, Any]]:
    """By seat, since a player's character can have been corrected too."""
    for (name, was), now in zip(then["players"].items(), latest["players"].values(), strict=False):
        if was["cylon"] and not now["cylon"]:
            yield {"action": "take_back", "fact": f"players.{name}.cylon", "reason": "megakit"}
