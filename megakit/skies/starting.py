"""Setting up: the sheets of a workbook, what was understood, and a template for a roster."""

import csv
import io
from collections.abc import Mapping
from typing import Any

from megakit.core.text import Translator
from megakit.house.concepts import Crises, Schedule, Teams
from megakit.parts.paper import Preview
from megakit.reading.workbook import Cell, Worksheet
from .rules import roster
from .rules.scenario import checked
from .rules.settings import ParanoiaTable, Strength
from .rules.setup import line_up
from .rules.state import State
from .view import TOP_LEVEL

_UNITS = {"agents": "agent", "interceptors": "interceptor", "squads": "squad"}
_UNITS |= {"infantry": "infantry", "troops": "troops", "fleets": "fleet"}
_STRENGTH: dict[str, Cell] = {
    name: "numbers" if name == "income" else "number" for name in Strength.__annotations__
}


def _with(sheet: Worksheet, **columns: Cell | tuple[str, ...]) -> Worksheet:
    return sheet._replace(columns={**sheet.columns, **columns})


SHEETS = [
    _with(Schedule.worksheets[0], first_year="number"),
    Worksheet(
        "nations",
        "teams",
        "list",
        {"nation": "text", **_STRENGTH, "briefing": "passage", "group": "text"},
        "nation",
    ),
    _with(Teams.worksheets[0], kind=("team", "press", "aliens")),
    _with(Crises.worksheets[0], country="text", paranoia="number"),
    Worksheet(
        "technologies",
        "technologies",
        "list",
        {
            "id": "text",
            "name": "names",
            "level": "number",
            "requires": "words",
            "upgrades": ("interceptor", "squad"),
            "copies": "number",
            "on_grey_market": "number",
            "text": "passage",
        },
    ),
    Worksheet(
        "paranoia", "paranoia", "one row", dict.fromkeys(ParanoiaTable.__annotations__, "number")
    ),
    Worksheet("public", "public", "one row", {"opinion": "flag", "income": "flag"}),
    Worksheet(
        "rules",
        "rules",
        "one row",
        {
            "disclosure": ("each_pays", "all_at_once"),
            "distant_infantry_upkeep": "number",
            "fleet_repair": "number",
            "cards_per_victory": "number",
        },
    ),
    Worksheet("council", "council", "one row", {"term": "number", "first_resolution": "number"}),
    Worksheet(
        "elected",
        "council.elected",
        "list",
        {"ends": "number", "members": "words"},
        usual_if_empty=True,
    ),
    Worksheet("areas", "areas", "pairs", {"country": "text", "area": "text"}),
    Worksheet("team_defaults", "team_defaults", "one row", _STRENGTH),
]


def preview(
    state: State, tables: Mapping[str, Any], options: Mapping[str, Any], t: Translator
) -> Preview:
    headings = (t.say(roster.heading_of(c)) for c in ("nation", "opinion", *_UNITS, "nukes"))
    rows = [
        [
            f"{t.country(code)} ({code})",
            str(nation["opinion"]),
            *(str(nation["units_numbered"][kind]) for kind in _UNITS.values()),
            str(nation["nukes"]),
            " ".join(map(str, nation["incomes"].values())),
        ]
        for code, nation in state["nations"].items()
    ]
    own = {name: table for name, table in tables.items() if name not in ("game", "title")}
    notes = list(map(t.say, line_up(checked(own), options.get("roster"))[2]))
    return Preview([*headings, t("skies.column.incomes")], rows, notes)


def template(t: Translator) -> bytes:
    """The built-in teams. A Spanish Excel splits at semicolons."""
    scenario, text = checked({}), io.StringIO()
    plain = ["opinion", *_UNITS, "nukes"]
    columns = ["nation", *plain, *(f"income_{n}" for n in range(1, TOP_LEVEL + 1))]
    writer = csv.writer(text, delimiter="," if t.lang == "en" else ";")
    writer.writerow(t.say(roster.heading_of(column)) for column in columns)
    for team in scenario.nations:
        strength: dict[str, Any] = {**scenario.team_defaults, **team}
        writer.writerow([t.country(team["nation"]), *map(strength.get, plain), *strength["income"]])
    return text.getvalue().encode("utf-8-sig")
