"""From a scenario and the table's choices to the first state."""

from typing import Annotated, Any, Literal, cast

from pydantic import Field, field_validator, model_validator

from megakit.core.fields import Model, OptionalName, Whole, problem
from ..view import AREAS, HIGHEST, Resource
from . import combat, crew, space, titles
from .characters import PROFILES, Cast
from .checks import DESTINY_DECK
from .resources import snapshot
from .state import Character, Depth, Player, Rota, Setup, Tabletop

Variant = Literal["standard", "easier", "harder"]

RESOURCES = {"fuel": 8, "food": 8, "morale": 10, "population": 12}
WITHOUT_SYMPATHIZER = {"fuel": 8, "food": 7, "morale": 9, "population": 10}
VARIANTS = {"standard": 0, "easier": 2, "harder": -2}
SHIPS = {0: {"raider": 3}, 3: {"civilian": 2}, 4: {"viper": 1}, 5: {"viper": 1}}


class Choices(Model):
    """`characters` go clockwise, with their players' `names`. `first` is else the first listed."""

    characters: Cast
    names: Annotated[list[OptionalName], Field(max_length=6)] = []
    first: Character | None = None
    depth: Depth = "dials"
    variant: Variant = "standard"
    sympathizer: bool = True
    apollo_area: Annotated[Whole, Field(ge=4, le=5)] = 5
    resources: dict[Resource, Annotated[Whole, Field(ge=1, le=HIGHEST)]] = Field(
        default_factory=dict
    )

    @field_validator("characters", "first", "depth", "variant", mode="before")
    @classmethod
    def _in_any_case(cls, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [item.lower() if isinstance(item, str) else item for item in value]
        return value.lower() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _consistent(self) -> "Choices":
        if len(self.names) > len(self.characters):
            raise problem("galactica.error.too_many_names")
        if self.first and self.first not in self.characters:
            raise problem("galactica.error.first_absent", character=self.first)
        if not self.sympathizer and len(self.characters) % 2:
            raise problem("galactica.error.sympathizer_variant")
        if not self.sympathizer and len(self.characters) == 6 and "boomer" in self.characters:
            raise problem("galactica.error.no_boomer")
        return self

    def kept(self) -> Setup:
        """The choices as the state keeps them."""
        return cast(Setup, self.model_dump(mode="json", include=set(Choices.model_fields)))


def set_up(tables: dict[str, Any], options: dict[str, Any]) -> Tabletop:
    if "characters" in options:  # the scenario's names and first player were for its own cast
        tables = {key: value for key, value in tables.items() if key not in ("names", "first")}
    return first_table(Choices(**tables | options))


def first_table(choices: Choices) -> Tabletop:
    players = _players(choices)
    first = next(iter(players))
    printed = RESOURCES if choices.sympathizer else WITHOUT_SYMPATHIZER
    dials = {
        name: max(1, min(HIGHEST, value + VARIANTS[choices.variant]))
        for name, value in (printed | {str(k): v for k, v in choices.resources.items()}).items()
    }
    full = choices.depth == "full"
    ships = SHIPS if full else {}
    areas = {str(a): dict.fromkeys(space.COUNTED, 0) | ships.get(a, {}) for a in AREAS}
    flying = sum(player["location"] == "viper" for player in players.values())

    def left(ship: str) -> int:
        return space.PIECES[ship] - sum(area[ship] for area in areas.values())

    return Tabletop(
        setup=choices.kept(),
        depth=choices.depth,
        players=players,
        current=first,
        began_in=players[first]["location"],
        rota=Rota(played=[], admitted=[], hit=[]),
        crisis_done=False,
        titles={title: titles.line(title, players)[0] for title in titles.LINES},
        resources=dials,
        jump_track=0,
        distance=0,
        route=[],
        sleeper_done=False,
        destiny=DESTINY_DECK,
        checks=[],
        nukes=combat.NUKES,
        vipers={"reserve": left("viper") - flying, "damaged": 0, "destroyed": 0},
        raptors={"reserve": space.PIECES["raptor"], "destroyed": 0},
        civilian_pile=left("civilian"),
        civilians_lost=[],
        space=areas,
        basestars={"a": {"area": 0, "damage": []}} if full else {},
        centurions=[],
        damaged=[],
        spent_tokens=[],
        effects=[],
        pending=[],
        history=[snapshot(0, dials, 0)],
        winner=None,
        ending=None,
        loyalties={},
    )


def _players(choices: Choices) -> dict[str, Player]:
    names = dict(zip(choices.characters, choices.names, strict=False))
    start = choices.characters.index(choices.first) if choices.first else 0
    players: dict[str, Player] = {}
    for character in choices.characters[start:] + choices.characters[:start]:
        location = crew.tracked(PROFILES[character].start, choices.depth)
        players[character] = Player(
            name=names.get(character, ""),
            location=location,
            area=choices.apollo_area if location == "viper" else None,
            cylon=False,
            sympathizer=False,
            ability_used=False,
        )
    return players
