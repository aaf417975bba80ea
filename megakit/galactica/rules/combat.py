"""The attack table, and what a hit does."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from megakit.core.books import look_up, require
from megakit.core.dice import Modifier, odds
from megakit.core.errors import MegakitError
from megakit.core.fields import Amount, Count, Model, Whole
from . import boarding, crew, damage, space, steps, vipers
from .dice import D8, SIDES, modified
from .state import Area, Character, GalacticaBooks, State, full_board, human

Attacker = Literal["viper", "galactica", "nuke", "armory", "raider", "basestar"]
Target = Literal["raider", "heavy_raider", "centurion", "basestar", "viper", "galactica"]

TABLE: dict[tuple[str, str], dict[int, str]] = {
    ("viper", "raider"): {3: "destroyed"},
    ("viper", "heavy_raider"): {7: "destroyed"},
    ("viper", "basestar"): {8: "damaged"},
    ("galactica", "raider"): {3: "destroyed"},
    ("galactica", "heavy_raider"): {7: "destroyed"},
    ("galactica", "basestar"): {5: "damaged"},
    ("nuke", "basestar"): {1: "damaged_twice", 3: "destroyed", 7: "destroyed_with_raiders"},
    ("armory", "centurion"): {7: "destroyed"},
    ("raider", "viper"): {5: "damaged", 8: "destroyed"},
    ("raider", "galactica"): {8: "damaged"},
    ("raider", "civilian"): {1: "destroyed"},
    ("basestar", "galactica"): {4: "damaged"},
}
"""For each attacker and target, the lowest result that gives each outcome."""

CYLON_ATTACKERS = ("raider", "basestar")
NUKES = 2
RAIDERS_IN_BLAST = 3
_FIRED_FROM = {"galactica": "weapons_control", "armory": "armory"}


class _Question(Model):
    attacker: Literal[Attacker, "heavy_raider", "centurion"]
    target: Literal[Target, "civilian", "nuke", "armory"]
    die: Annotated[Whole, Field(ge=1, le=SIDES)]
    modifier: Amount


def attack(attacker: str, target: str, die: int, modifier: int = 0) -> str:
    """`miss`, `damaged`, `damaged_twice`, `destroyed` or `destroyed_with_raiders`."""
    asked = _Question(attacker=attacker, target=target, die=die, modifier=modifier)
    return _result(_row(attacker, target), modified(asked.die, asked.modifier))


def attack_odds(attacker: str, target: str, modifier: int = 0) -> dict[str, Fraction]:
    """The chance of each outcome of `attack` that can happen."""
    return odds(lambda die: attack(attacker, target, die, modifier), SIDES)


def _row(attacker: str, target: str) -> dict[int, str]:
    require(
        (attacker, target) in TABLE, "galactica.error.no_attack", attacker=attacker, target=target
    )
    return TABLE[attacker, target]


def _result(row: dict[int, str], result: int) -> str:
    return next((row[least] for least in reversed(row) if result >= least), "miss")


def shoot(
    books: GalacticaBooks, roll: D8, attacker: str, target: str, modifiers: Sequence[Modifier] = ()
) -> str:
    row = _row(attacker, target)
    hoped = ["miss"] if attacker in CYLON_ATTACKERS else row.values()
    outcome = roll.throw(
        books,
        f"attack_on_{target}",
        attacker,
        lambda result: f"ship_{_result(row, result)}",
        [f"ship_{code}" for code in hoped],
        modifiers,
    )
    books.tell("galactica.told.attack", attacker=attacker, target=target, outcome=outcome)
    return outcome.removeprefix("ship_")


def fire_at_galactica(books: GalacticaBooks, roll: D8, attacker: str) -> None:
    if shoot(books, roll, attacker, "galactica") != "miss":
        steps.interrupt(books, "galactica_damage")


def fire_at_viper(
    books: GalacticaBooks, roll: D8, area: int | None, pilot: str | None, evasive: bool
) -> None:
    modifiers = [Modifier("evasive_maneuvers", -2)] if evasive and pilot else []
    fate = shoot(books, roll, "raider", "viper", modifiers)
    if fate != "miss":
        vipers.hit(books, fate, area, pilot)


class Attack(D8):
    """One attack. On dials it needs no area, and only what megakit tracks is changed.

    `pilot` is the attacking or the attacked viper's. `structural` is for dials, where a
    basestar's tokens are not tracked. `evasive` marks the reroll of Evasive Maneuvers.
    """

    code = "attack"
    attacker: Attacker
    target: Target
    area: Area | None = None
    pilot: Character | None = None
    basestar: Literal["a", "b"] | None = None
    position: Count | None = None
    structural: bool = False
    evasive: bool = False

    def decide(self, books: GalacticaBooks) -> None:
        state = books.state
        _row(self.attacker, self.target)
        if self.attacker in _FIRED_FROM:
            crew.needs_working(books, _FIRED_FROM[self.attacker])
        if self.attacker == "nuke":
            require(state["nukes"], "galactica.error.none_left", ship="nuke")
            books.add("nukes", -1, "combat")
        if self.pilot:
            flier = human(state, self.pilot)
            books.rule(flier["location"] != "brig", "galactica.rule.in_brig", character=self.pilot)
        if self.target == "centurion":
            boarding.require_centurion(state, self.position)
            if shoot(books, self, self.attacker, self.target) != "miss":
                boarding.destroy(books, self.position, "combat")
        elif self.target == "galactica":
            fire_at_galactica(books, self, self.attacker)
        elif self.target == "viper":
            area = self._area(state)
            if area is None:
                vipers.require_in_box(state, "viper", "reserve", 1)
            fire_at_viper(books, self, area, self.pilot, self.evasive)
        else:
            self._fire_at_cylon(books, self._area(state))

    def _area(self, state: State) -> int | None:
        """Where the fight is, once both ships are known to be there."""
        if not full_board(state):
            return None
        area = self.area
        if self.basestar:
            area = look_up(state["basestars"], self.basestar)["area"]
        if self.pilot:
            flying_in = vipers.require_flying(state, self.pilot)
            require(area in (None, flying_in), "galactica.error.pilot_elsewhere")
            area = flying_in
        if area is None:
            raise MegakitError("galactica.error.which_area")
        for ship in (self.attacker, self.target):
            if ship in space.SHIPS and not (ship == "viper" and self.pilot):
                space.require_ships(state, area, ship)
        return area

    def _fire_at_cylon(self, books: GalacticaBooks, area: int | None) -> None:
        state, name = books.state, None
        if self.target == "basestar" and area is not None:
            name = self.basestar or space.basestars_in(state, area)[0]
        cracked = "structural" in state["basestars"][name]["damage"] if name else self.structural
        modifiers = []
        if cracked and self.target == "basestar":
            modifiers.append(Modifier("structural_damage", 2))
        if self.attacker == "viper" and not self.pilot and "ambush" in state["effects"]:
            modifiers.append(Modifier("ambush", -2))
        outcome = shoot(books, self, self.attacker, self.target, modifiers)
        if area is None or outcome == "miss":
            return
        if name is None:
            space.withdraw(books, area, self.target, 1, "combat")
            space.tell_loss(books, area, self.target)
        elif outcome.startswith("damaged"):
            steps.interrupt(books, "basestar_damage", [name] * (1 if outcome == "damaged" else 2))
        else:
            damage.destroy_basestar(books, name)
        if outcome == "destroyed_with_raiders":
            caught = min(RAIDERS_IN_BLAST, space.count(state, area, "raider"))
            space.withdraw(books, area, "raider", caught, "combat")
            space.tell_loss(books, area, "raider", caught)
