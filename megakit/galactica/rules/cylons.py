"""How Cylon ships act when they are activated."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from megakit.core.books import require
from megakit.core.fields import Model
from ..view import AREAS
from . import boarding, civilians, combat, space, steps
from .dice import D8
from .state import Area, GalacticaBooks, State, full_board

Icon = Literal["raiders", "heavy_raiders", "basestars", "launch"]

TOWARD_THE_TUBES = {0: 5, 1: 0, 2: 3, 3: 4}
"""Where a heavy raider goes from each area that has no launch icon."""


class _Question(Model):
    area: Area
    civilian_areas: list[Area]


def raider_step(area: int, civilian_areas: Iterable[int]) -> int:
    """The area that a raider moves to: toward the nearest civilian, clockwise on a tie.

    It stays if there is a civilian where it is, or none anywhere.
    """
    asked, ring = _Question(area=area, civilian_areas=civilian_areas), len(AREAS)
    if not asked.civilian_areas or asked.area in asked.civilian_areas:
        return asked.area
    clockwise = min((other - asked.area) % ring for other in asked.civilian_areas)
    against = min((asked.area - other) % ring for other in asked.civilian_areas)
    return (asked.area + (1 if clockwise <= against else -1)) % ring


def activate(books: GalacticaBooks, icon: str, order: Sequence[int] = ()) -> None:
    """`order` lists the areas whose raiders act first. The rest follow from area 0."""
    state = books.state
    books.tell("galactica.told.activation", icon=icon)
    if icon == "heavy_raiders":
        boarding.advance(books)
    if state["over"] or not full_board(state):
        return
    if icon == "heavy_raiders":
        _activate_heavies(books)
    elif icon == "basestars":
        armed = [n for n, star in state["basestars"].items() if "weapons" not in star["damage"]]
        steps.interrupt(books, "basestar", armed)
    elif icon == "launch":
        _launch(books, {"raider": 3})
    elif icon == "fleet_launch":
        _launch(books, {"raider": 2, "heavy_raider": 1})
    elif space.areas_with(state, "raider"):
        areas = dict.fromkeys([*order, *AREAS])
        raiders = [area for area in areas for _ in range(space.count(state, area, "raider"))]
        steps.interrupt(books, "raider", raiders)
    else:
        _launch(books, {"raider": 2})


def raider_target(state: State, area: int) -> str | None:
    """What a raider goes for: `viper`, `pilot`, `civilian`, `move` or `galactica`."""
    if not space.count(state, area, "raider"):
        return None  # shot down while it waited
    if space.count(state, area, "viper"):
        return "viper"
    if space.pilots_in(state, area):
        return "pilot"
    if space.count(state, area, "civilian"):
        return "civilian"
    return "move" if space.areas_with(state, "civilian") else "galactica"


def raider_acts(
    books: GalacticaBooks, area: int, roll: D8, pilot: str | None, evasive: bool
) -> None:
    state = books.state
    match raider_target(state, area):
        case "viper":
            combat.fire_at_viper(books, roll, area, None, evasive)
        case "pilot":
            pilots = space.pilots_in(state, area)
            require(pilot in (None, *pilots), "galactica.error.pilot_elsewhere")
            combat.fire_at_viper(books, roll, area, pilot or pilots[0], evasive)
        case "civilian":
            civilians.destroy(books, area, "combat")
        case "move":
            space.move(
                books, "raider", area, raider_step(area, space.areas_with(state, "civilian"))
            )
        case "galactica":
            combat.fire_at_galactica(books, roll, "raider")


def _activate_heavies(books: GalacticaBooks) -> None:
    state = books.state
    heavies = {area: space.count(state, area, "heavy_raider") for area in AREAS}
    if not any(heavies.values()):
        _launch(books, {"heavy_raider": 1})
    for area in space.LAUNCH_AREAS:
        for _ in range(heavies[area]):
            if boarding.has_token(state):
                space.withdraw(books, area, "heavy_raider", 1, "boarding")
                space.tell_loss(books, area, "heavy_raider")
                boarding.board(books)
    for area, to in TOWARD_THE_TUBES.items():
        if heavies[area]:
            space.move(books, "heavy_raider", area, to, heavies[area])


def _launch(books: GalacticaBooks, ships: Mapping[str, int]) -> None:
    extra = "cylon_swarm" in books.state["effects"]
    for star in books.state["basestars"].values():
        if "hangar" not in star["damage"]:
            launched = {ship: number + extra for ship, number in ships.items()}
            space.place(books, star["area"], launched, "cylon_launch")
