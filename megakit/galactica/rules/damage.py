"""Damage tokens, for Galactica and for the basestars."""

from typing import Literal

from megakit.core.actions import Action
from megakit.core.books import look_up, require
from ..view import BASESTAR_TOKENS, LOCATION_TOKENS, Damageable, damage_points
from . import crew, endings, resources, space, steps
from .dice import D8
from .state import GalacticaBooks, State

RESOURCE_TOKENS = ("fuel", "food")
BASESTAR_STRENGTH = 3
HUMAN_FLEET_NEEDS = 5


def galactica_pool(state: State) -> list[str]:
    out = (*state["damaged"], *state["spent_tokens"])
    return [token for token in (*LOCATION_TOKENS, *RESOURCE_TOKENS) if token not in out]


def basestar_pool(state: State) -> list[str]:
    out = [token for star in state["basestars"].values() for token in star["damage"]]
    return [token for token in BASESTAR_TOKENS if token not in out]


def hit_galactica(books: GalacticaBooks, token: str | None) -> None:
    token = _drawn(books, galactica_pool(books.state), token)
    books.tell("galactica.told.galactica_hit", token=token)
    if token in RESOURCE_TOKENS:
        books.append("spent_tokens", token, "galactica_damage")
        resources.change(books, {token: -1}, "galactica_damage")
        return
    books.append("damaged", token, "galactica_damage")
    for character in crew.at(books.state, token):
        crew.put(books, character, "sickbay")
    if books.state["depth"] == "dials":
        books.tell("galactica.told.occupants")
    if len(books.state["damaged"]) == len(LOCATION_TOKENS):
        endings.finish(books, "damage")


def hit_basestar(books: GalacticaBooks, name: str, token: str | None) -> None:
    token = _drawn(books, basestar_pool(books.state), token)
    books.append(f"basestars.{name}.damage", token, "combat")
    books.tell("galactica.told.basestar_hit", name=name.upper(), token=token)
    if damage_points(books.state["basestars"][name]["damage"]) >= BASESTAR_STRENGTH:
        destroy_basestar(books, name)


def destroy_basestar(books: GalacticaBooks, name: str) -> None:
    books.tell("galactica.told.basestar_destroyed", name=name.upper())
    space.tell_loss(books, books.state["basestars"][name]["area"], "basestar")
    space.remove_basestar(books, name, "combat")
    space.end_effect(books, "thirty_three")


def _drawn(books: GalacticaBooks, pool: list[str], token: str | None) -> str:
    require(pool, "galactica.error.pool_empty")
    return look_up({name: name for name in pool}, token or books.pick(pool))


class DamageGalactica(Action[State]):
    """Galactica takes a damage token. Without `token`, megakit draws one."""

    code = "damage_galactica"
    token: Literal[Damageable, "fuel", "food"] | None = None

    def decide(self, books: GalacticaBooks) -> None:
        hit_galactica(books, self.token)


class DamageBasestar(Action[State]):
    """A basestar takes a damage token. Without `token`, megakit draws one."""

    code = "damage_basestar"
    basestar: Literal["a", "b"]
    token: Literal["critical", "hangar", "weapons", "structural"] | None = None

    def decide(self, books: GalacticaBooks) -> None:
        look_up(books.state["basestars"], self.basestar)
        hit_basestar(books, self.basestar, self.token)


class RepairLocation(Action[State]):
    """Mend a damaged location."""

    code = "repair_location"
    location: Damageable

    def decide(self, books: GalacticaBooks) -> None:
        damaged = books.state["damaged"]
        require(self.location in damaged, "galactica.error.not_damaged", location=self.location)
        books.remove(f"damaged.{self.location}", "mended")
        books.tell("galactica.told.repaired", location=self.location)


class Sabotage(D8):
    """A revealed Cylon's roll at the Human Fleet."""

    code = "human_fleet"

    def decide(self, books: GalacticaBooks) -> None:
        def outcome_of(result: int) -> str:
            return "ship_damaged" if result >= HUMAN_FLEET_NEEDS else "ship_miss"

        subject = books.state["current"]
        if self.throw(books, "human_fleet", subject, outcome_of, ["ship_miss"]) != "ship_miss":
            steps.interrupt(books, "galactica_damage")
