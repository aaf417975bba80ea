"""The games that megakit knows, and how a scenario becomes a first state."""

from importlib import import_module
from types import ModuleType
from typing import Any

from megakit.core.errors import MegakitError
from megakit.core.fields import Label, Model, shorten
from megakit.core.game import Game

PACKAGES = {"watch-the-skies": "skies", "galactica": "galactica"}


class _Heading(Model):
    title: Label


def part(layer: str, name: str) -> ModuleType:
    """A game's module in one layer, such as `megakit.board.skies`. Loaded only when needed."""
    if name not in PACKAGES:
        raise MegakitError("error.unknown_game", name=shorten(name), names=list(PACKAGES))
    return import_module(f"{layer}.{PACKAGES[name]}")


def find(name: str) -> Game:
    game: Game = import_module(f"{part('megakit', name).__name__}.game").GAME
    return game


def first_state(
    scenario: dict[str, Any], options: dict[str, Any], simulated: bool = False
) -> dict[str, Any]:
    tables = dict(scenario)
    game = find(shorten(tables.pop("game", "")).lower())
    title = _Heading(title=tables.pop("title", "megakit")).title.model_dump()
    shared = {"game": game.name, "title": title, "simulated": simulated, "turn": 1, "over": False}
    return {**shared, "news": [], "notes": [], **game.set_up(tables, options)}
