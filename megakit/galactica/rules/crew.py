"""Where the characters are: moving, Sickbay and the Brig."""

from megakit.core.actions import Action
from megakit.core.books import look_up, require
from . import titles
from .characters import (
    COLONIAL_ONE,
    CYLON_LOCATIONS,
    GALACTICA,
    GalacticaLocation,
    Hazard,
    Location,
)
from .state import (
    Character,
    GalacticaBooks,
    State,
    full_board,
    human,
    needs_freedom,
    require_full_board,
    seat_of,
)


def tracked(location: str, depth: str) -> str:
    """On dials, only the places that change a character's turn are told apart."""
    ordinary = location in (*GALACTICA, *COLONIAL_ONE, "viper")
    return "aboard" if ordinary and depth == "dials" else location


def has_walked_out(state: State, character: str) -> bool:
    """On dials nobody enters a patient's move, so one who has left still seems to be there."""
    there = state["began_in"] == state["players"][character]["location"] == "sickbay"
    return there and character == state["current"] and not full_board(state)


def may_have_been_hit(state: State) -> bool:
    """On dials, only the table knows who was in a location that was hit as the turn passed."""
    checked = any(check["turn"] == state["turn"] for check in state["checks"])
    under_way = state["crisis_done"] or checked
    aboard = state["began_in"] == state["players"][state["current"]]["location"] == "aboard"
    return bool(state["rota"]["hit"]) and aboard and not under_way


def put(books: GalacticaBooks, character: str, location: str, viper_to: str = "reserve") -> None:
    """Move a character. A pilot's viper goes to the box named by `viper_to`."""
    location = tracked(location, books.state["depth"])
    if has_walked_out(books.state, character):
        books.set("began_in", "aboard")
    if books.state["players"][character]["location"] == "viper":
        books.add(f"vipers.{viper_to}", 1, "landing" if viper_to == "reserve" else "combat")
        books.set(f"players.{character}.area", None)
    books.set(f"players.{character}.location", location)
    if location == "sickbay":
        books.append("rota.admitted", seat_of(books.state, character))
    books.tell("galactica.told.moved", character=character, location=location)


def at(state: State, location: str) -> list[str]:
    return [name for name, player in state["players"].items() if player["location"] == location]


def confine(books: GalacticaBooks, character: str, hazard: str) -> None:
    is_there = human(books.state, character)["location"] == hazard
    may_go = not is_there or has_walked_out(books.state, character)
    require(may_go, "galactica.error.already_there", character=character)
    needs_freedom(books, character)
    put(books, character, hazard)
    titles.settle(books)


def release(books: GalacticaBooks, character: str, location: str) -> None:
    place = look_up(books.state["players"], character)["location"]
    require(place == "brig", "galactica.error.not_in_brig", character=character)
    put(books, character, location)
    titles.settle(books)


def use_ability(books: GalacticaBooks, character: str) -> None:
    player = look_up(books.state["players"], character)
    books.rule(not player["cylon"], "galactica.rule.revealed", character=character)
    books.rule(not player["ability_used"], "galactica.rule.ability_used", character=character)
    books.set(f"players.{character}.ability_used", True)
    books.tell("galactica.told.ability", character=character)


def needs_working(books: GalacticaBooks, location: str) -> None:
    books.rule(location not in books.state["damaged"], "galactica.rule.damaged", location=location)


class MoveCharacter(Action[State]):
    """A character's own move. A pilot lands, and the viper returns to the reserve."""

    code = "move_character"
    character: Character
    location: Location

    def decide(self, books: GalacticaBooks) -> None:
        require_full_board(books.state)
        player = look_up(books.state["players"], self.character)
        origin = player["location"]
        require(origin != self.location, "galactica.error.already_there", character=self.character)
        needs_freedom(books, self.character)
        books.rule(
            player["cylon"] == (self.location in CYLON_LOCATIONS), "galactica.rule.wrong_side"
        )
        put(books, self.character, self.location)
        if origin == "viper" or (origin in COLONIAL_ONE) != (self.location in COLONIAL_ONE):
            books.tell("galactica.told.change_of_ship")
        titles.settle(books)


class Confine(Action[State]):
    """Send a character to Sickbay or the Brig."""

    code = "confine"
    character: Character
    location: Hazard

    def decide(self, books: GalacticaBooks) -> None:
        state = books.state
        before_the_turn = self.character == state["current"] and may_have_been_hit(state)
        confine(books, self.character, self.location)
        if before_the_turn and self.location == "sickbay":
            books.set("began_in", "sickbay")
            books.tell("galactica.told.began_in_sickbay", character=self.character)


class Release(Action[State]):
    """Let a character out of the Brig."""

    code = "release"
    character: Character
    location: GalacticaLocation = "command"

    def decide(self, books: GalacticaBooks) -> None:
        release(books, self.character, self.location)


class UseAbility(Action[State]):
    """Mark a once-per-game ability as spent. Its effect is entered like any other."""

    code = "use_ability"
    character: Character

    def decide(self, books: GalacticaBooks) -> None:
        use_ability(books, self.character)
