"""Launching, flying, losing and repairing vipers and raptors."""

from typing import Literal

from megakit.core.actions import Action
from megakit.core.books import look_up, require
from megakit.core.fields import Positive
from . import crew, space, titles
from .characters import GALACTICA, can_fly
from .dice import D8
from .state import Area, Character, GalacticaBooks, State, human, needs_freedom, require_full_board

Craft = Literal["viper", "raptor"]
Fate = Literal["damaged", "destroyed"]

SCOUT_NEEDS = 3
MOST_REPAIRED = 2


def shift(books: GalacticaBooks, craft: str, origin: str, to: str, most: int, why: str) -> int:
    """Move craft between the reserve, damaged and destroyed boxes. Returns how many there were."""
    number = min(most, boxes(books.state, craft).get(origin, 0))
    if number:
        books.add(f"{craft}s.{origin}", -number, why)
        books.add(f"{craft}s.{to}", number, why)
        books.tell("galactica.told.craft", ship=craft, count=number, box=to)
    return number


def boxes(state: State, craft: str) -> dict[str, int]:
    return state["vipers"] if craft == "viper" else state["raptors"]


def require_in_box(state: State, craft: str, box: str, number: int) -> None:
    found = boxes(state, craft).get(box, 0)
    require(found >= number, "galactica.error.too_few_in_box", ship=craft, box=box, found=found)


def require_flying(state: State, pilot: str) -> int:
    area = look_up(state["players"], pilot)["area"]
    require(area is not None, "galactica.error.not_flying", character=pilot)
    return area or 0


def hit(books: GalacticaBooks, fate: str, area: int | None, pilot: str | None) -> None:
    """A viper is damaged or destroyed. With no area it is taken from the reserve, as on dials."""
    if area is None:
        shift(books, "viper", "reserve", fate, 1, "combat")
    else:
        books.tell("galactica.told.craft", ship="viper", count=1, box=fate)
        space.tell_loss(books, area, "viper")
        if pilot is None:
            books.add(f"space.{area}.viper", -1, "combat")
            books.add(f"vipers.{fate}", 1, "combat")
    if pilot:
        crew.put(books, pilot, "sickbay", viper_to=fate)


def _take_off(books: GalacticaBooks, pilot: str, area: int) -> None:
    player = human(books.state, pilot)
    require(player["area"] is None, "galactica.error.already_flying", character=pilot)
    books.rule(can_fly(pilot), "galactica.rule.cannot_fly", character=pilot)
    needs_freedom(books, pilot)
    books.set(f"players.{pilot}.location", "viper")
    books.set(f"players.{pilot}.area", area)
    books.tell("galactica.told.flying", character=pilot, area=area)
    titles.settle(books)


class LaunchViper(Action[State]):
    """Launch from the reserve. If it is empty, a pilot may `recall` an unmanned viper's area."""

    code = "launch_viper"
    area: Area
    pilot: Character | None = None
    recall: Area | None = None

    def decide(self, books: GalacticaBooks) -> None:
        state = books.state
        require_full_board(state)
        books.rule(self.area in space.LAUNCH_AREAS, "galactica.rule.launch_area")
        if self.recall is not None:
            space.require_ships(state, self.recall, "viper")
            books.rule(self.pilot and not state["vipers"]["reserve"], "galactica.rule.recall")
            space.withdraw(books, self.recall, "viper", 1, "landing")
        require_in_box(state, "viper", "reserve", 1)
        if self.pilot is None:
            space.place(books, self.area, {"viper": 1}, "viper_launch")
            return
        crew.needs_working(books, "hangar_deck")
        books.add("vipers.reserve", -1, "viper_launch")
        _take_off(books, self.pilot, self.area)


class TakeViper(Action[State]):
    """Apollo climbs into an unmanned viper that has just left the reserve."""

    code = "take_viper"
    area: Area
    pilot: Character = "apollo"

    def decide(self, books: GalacticaBooks) -> None:
        require_full_board(books.state)
        space.require_ships(books.state, self.area, "viper")
        place = look_up(books.state["players"], self.pilot)["location"]
        books.rule(
            self.pilot == "apollo" and place in (*GALACTICA, "sickbay"), "galactica.rule.alert"
        )
        books.add(f"space.{self.area}.viper", -1, "viper_launch")
        _take_off(books, self.pilot, self.area)


class FlyViper(Action[State]):
    """A pilot moves one area."""

    code = "fly_viper"
    pilot: Character
    to: Area

    def decide(self, books: GalacticaBooks) -> None:
        origin = require_flying(books.state, self.pilot)
        require(origin != self.to, "galactica.error.same_area")
        books.rule(space.adjacent(origin, self.to), "galactica.rule.not_adjacent")
        books.set(f"players.{self.pilot}.area", self.to)
        books.tell("galactica.told.flying", character=self.pilot, area=self.to)


class LoseCraft(Action[State]):
    """Vipers or raptors are lost to a card: from an `area`, or else from the reserve."""

    code = "lose_craft"
    craft: Craft
    fate: Fate
    count: Positive = 1
    area: Area | None = None

    def decide(self, books: GalacticaBooks) -> None:
        if self.craft == "raptor":
            require(self.fate == "destroyed" and self.area is None, "galactica.error.raptor")
        if self.area is not None:
            space.require_ships(books.state, self.area, "viper", self.count)
            space.withdraw(books, self.area, "viper", self.count, "card_effect")
            space.tell_loss(books, self.area, "viper", self.count)
        require_in_box(books.state, self.craft, "reserve", self.count)
        shift(books, self.craft, "reserve", self.fate, self.count, "card_effect")


class RepairCraft(Action[State]):
    """Return craft to the reserve. A Repair card mends up to two damaged vipers."""

    code = "repair_craft"
    craft: Craft = "viper"
    fate: Fate = "damaged"
    count: Positive = 1

    def decide(self, books: GalacticaBooks) -> None:
        require_in_box(books.state, self.craft, self.fate, self.count)
        books.rule(self.fate == "damaged" and self.count <= MOST_REPAIRED, "galactica.rule.repair")
        crew.needs_working(books, "hangar_deck")
        shift(books, self.craft, self.fate, "reserve", self.count, "mended")


class LaunchScout(D8):
    """Stake a raptor for a look at the top crisis or destination."""

    code = "launch_scout"

    def decide(self, books: GalacticaBooks) -> None:
        require_in_box(books.state, "raptor", "reserve", 1)
        if self.reaches(books, "scout", books.state["current"], SCOUT_NEEDS):
            books.tell("galactica.told.scouted")
        else:
            shift(books, "raptor", "reserve", "destroyed", 1, "stake_lost")
