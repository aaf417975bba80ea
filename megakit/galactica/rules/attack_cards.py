"""The Cylon attack cards: what each activates, where its ships go, and its special rule."""

from typing import Literal, NamedTuple

from . import cylons, space, steps, vipers
from .state import GalacticaBooks, full_board

AttackCardName = Literal[
    "ambush",
    "besieged",
    "boarding_parties",
    "cylon_swarm",
    "heavy_assault",
    "jammed_assault",
    "raiding_party",
    "surrounded",
    "tactical_strike",
    "thirty_three",
    "massive_assault",
]

_LETTERS = {"B": "basestar", "R": "raider", "H": "heavy_raider", "V": "viper", "C": "civilian"}


class AttackCard(NamedTuple):
    activates: list[str]
    ships: str
    """A letter a ship, with `|` between the areas from 0 to 5."""
    lasts: bool = False
    setback: int = 0

    @property
    def layout(self) -> space.Layout:
        return {
            area: {_LETTERS[letter]: letters.count(letter) for letter in letters}
            for area, letters in enumerate(self.ships.split("|"))
            if letters
        }


CARDS = {
    "ambush": AttackCard(["basestars"], "RRRR||C|BRRRR|VVC|C", lasts=True),
    "besieged": AttackCard(["raiders"], "C|C||H|B|RRRRVVC"),
    "boarding_parties": AttackCard(["heavy_raiders"], "HH|BRRRR|HH|C|CC|"),
    "cylon_swarm": AttackCard(["basestars"], "BRRRRR|H||C|VC|VC", lasts=True),
    "heavy_assault": AttackCard(["raiders"], "B|B||C|C|VC"),
    "jammed_assault": AttackCard(["raiders"], "C|RRRR|BHH|C|VC|VC", lasts=True),
    "raiding_party": AttackCard(["raiders"], "||BRRR|HHRR|C|VVCC", setback=1),
    "surrounded": AttackCard(["basestars"], "RRRR|B|HRRR|C|VC|VC"),
    "tactical_strike": AttackCard(["raiders"], "H||C|C|VVC|BRRRRR"),
    "thirty_three": AttackCard(["raiders"], "B||C|C|VC|VC", lasts=True),
    "massive_assault": AttackCard(
        ["heavy_raiders", "basestars"], "|BRRRR|BHRR||VCC|VCC", setback=2
    ),
}
BESIEGED_AREA = 5


def arrive(books: GalacticaBooks, name: str) -> None:
    """The card's ships and rule. Its activation has been settled by now."""
    state, card = books.state, CARDS[name]
    raiders_before = space.count(state, BESIEGED_AREA, "raider")
    if full_board(state):
        space.lay_out(books, card.layout, "attack_card")
    books.tell("galactica.told.card_rule", card=name)
    if card.lasts and name not in state["effects"]:
        books.append("effects", name)
    books.add("jump_track", -min(card.setback, state["jump_track"]), "attack_card")
    if name == "besieged":
        newcomers = space.count(state, BESIEGED_AREA, "raider") - raiders_before
        steps.interrupt(books, "raider", [BESIEGED_AREA] * newcomers)
    elif name == "heavy_assault":
        cylons.activate(books, "basestars")
    elif name == "tactical_strike":
        vipers.shift(books, "viper", "reserve", "damaged", 2, "attack_card")
