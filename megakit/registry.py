"""The games that are installed, and how a scenario becomes a first state."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from megakit.core import limits
from megakit.core.books import require
from megakit.core.careful import require_plain
from megakit.core.errors import MegakitError
from megakit.core.fields import Label, Model, shorten
from megakit.core.files import PathLike, check_size, read_bytes
from megakit.core.stage import bare_stage
from megakit.core.text import GAMES_GROUP, LANGUAGES, Translator, system_language, warn_once
from megakit.parts.game import Game
from megakit.reading import scenario as scenario_files
from megakit.reading.checking import checked
from megakit.reading.files import is_workbook
from megakit.reading.scenario import Tables

if TYPE_CHECKING:
    from megakit.reading.workbook import Worksheet

BUILT_IN = {
    "watch-the-skies": "megakit.skies.game:GAME",
    "galactica": "megakit.galactica.game:GAME",
    "megagame": "megakit.megagame.game:GAME",
}


class _Heading(Model):
    title: Label


@cache
def find(name: str) -> Game[Any, Any]:
    """Imports that game and no other. Looking for entry points is slow, so it comes last."""
    value = BUILT_IN.get(name) or _entry_points().get(name)
    if value is None:
        raise MegakitError("error.unknown_game", name=shorten(name), names=names())
    try:
        game = EntryPoint(name, value, GAMES_GROUP).load()
    except Exception as error:  # whatever someone's package raises as it is imported
        plain = f"{type(error).__name__}: {error}"[:300]
        fault = error.message if isinstance(error, MegakitError) else plain
        raise MegakitError("error.broken_game", name=name, fault=fault) from error
    if not isinstance(game, Game) or game.name != name:
        raise MegakitError("error.not_that_game", name=name, at=value)
    return game


def of(state_or_view: Mapping[str, Any]) -> Game[Any, Any]:
    return find(state_or_view["game"])


def names() -> list[str]:
    return list(_entry_points())


def installed() -> Iterator[Game[Any, Any]]:
    """A broken package is left out, so that it cannot stop the other games."""
    for name in names():
        try:
            yield find(name)
        except MegakitError as error:
            warn_once(str(error))


def _entry_points() -> dict[str, str]:
    found = dict(BUILT_IN)
    for name, value in sorted(
        (point.name, point.value) for point in entry_points(group=GAMES_GROUP)
    ):
        if found.setdefault(name, value) != value:
            warn_once(
                str(MegakitError("error.game_twice", name=name, used=found[name], other=value))
            )
    return found


def scenario_text(written: str) -> bytes:
    """A scenario that comes with a game. Each game has one of its own name."""
    name, found = written.strip().lower(), {}
    for game in [find(name)] if name in BUILT_IN or name in names() else installed():
        found[game.name] = f'game = "{game.name}"\n'.encode()
        found |= {path.stem: path.read_bytes() for path in game.folder.glob("scenarios/*.toml")}
        if name in found:
            says = shorten(scenario_files.parse(name, found[name]).get("game")).lower()
            require(says == game.name, "error.foreign_scenario", name=name, game=game.name)
            break
    require(name in found, "error.no_scenario", path=written, names=list(found))
    return found[name]


def scenario(name_or_path: PathLike) -> Tables:
    """The tables of a scenario that comes with a game, or of a file."""
    written = str(name_or_path)
    if written.strip().lower() not in BUILT_IN and isfile(written):  # noqa: PTH113 (never raises)
        return scenario_in(Path(written).name, read_bytes(written, limits.SCENARIO_BYTES))
    return scenario_in(written, scenario_text(written))


def scenario_in(name: str, data: bytes) -> Tables:
    """The tables of a TOML file or of a workbook."""
    check_size(name, data, limits.SCENARIO_BYTES)
    if not is_workbook(data):
        return Tables(scenario_files.parse(name, data))
    from megakit.reading import workbook_reading  # seldom needed

    found = workbook_reading.read(name, data, lambda game: (_sheets(game), find(game).translator))
    example = scenario_files.parse(name, scenario_text(found["game"]))
    found.notes += scenario_files.half_changed(found, example)
    return found


def scenario_workbook(name: str, lang: str) -> bytes:
    from megakit.reading import workbook

    tables = scenario_files.parse(name, scenario_text(name))
    return workbook.write(tables, _sheets(tables["game"]), find(tables["game"]).translator(lang))


def _sheets(game: str) -> "Sequence[Worksheet]":
    return require(find(game).workbook(), "workbook.none", game=game)


def first_state(
    scenario: dict[str, Any], options: dict[str, Any], simulated: bool = False
) -> dict[str, Any]:
    build = partial(_first_state, options=options, simulated=simulated)
    from_a_workbook = isinstance(scenario, Tables) and scenario.places
    return checked(cast(Tables, scenario), build) if from_a_workbook else build(dict(scenario))


def _first_state(
    tables: dict[str, Any], options: dict[str, Any], simulated: bool
) -> dict[str, Any]:
    require("game" in tables, "error.scenario_names_no_game", names=list(BUILT_IN))
    game = find(shorten(tables.pop("game")).lower())
    title = _Heading(title=tables.pop("title") if "title" in tables else _own_title(game)).title
    shared = {"game": game.name, "title": title, "simulated": simulated, "turn": 1, "over": False}
    own = game.set_up(tables, options)
    require(isinstance(own, Mapping), "error.not_plain", path="set_up")
    state = {**shared, "news": [], "notes": [], **bare_stage(), **own}
    for key, value in state.items():
        require_plain(value, key)
    game.check_view(state)
    return state


def _own_title(game: Game[Any, Any]) -> dict[str, str]:
    texts, key = map(game.translator, LANGUAGES), f"game.{game.name}"
    return {t.lang: t(key) if t.has(key) else game.name.title() for t in texts}


def translator(game: str | None = None, lang: str | None = None) -> Translator:
    """Words megakit's texts, and those of the game named: `t("field.turn")`, `t.country("BRA")`.

    The language is by default that of the page, or else the system's.
    """
    lang = lang or system_language()
    return find(game).translator(lang) if game else Translator(lang)
