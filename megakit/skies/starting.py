"""Setting up: the sheets of a workbook, what was understood, and a template for a roster."""

import csv
import io
from collections.abc import Mapping
from typing import Any

from megakit.core.text import Translator
from megakit.house.concepts import Schedule
from megakit.parts.paper import Preview
from megakit.reading.workbook import Worksheet, sheet_of
from .rules import roster, scenario, settings
from .rules.setup import line_up
from .rules.state import State
from .view import TOP_LEVEL

_UNITS = {"agents": "agent", "interceptors": "interceptor", "squads": "squad"}
_UNITS |= {"infantry": "infantry", "troops": "troops", "fleets": "fleet"}

_CLOCK = Schedule.worksheets[0]
SHEETS = [
    _CLOCK._replace(columns={**_CLOCK.columns, "first_year": "number"}),
    sheet_of(scenario.NationTable, "teams", "nations", "nation", marked_by="nation"),
    sheet_of(scenario.FurtherTeam, "teams", marked_by="id", known_by_name=True),
    sheet_of(scenario.CrisisTable, "crises"),
    sheet_of(scenario.TechnologyTable, "technologies"),
    sheet_of(settings.ParanoiaTable, "paranoia", shape="one row"),
    sheet_of(settings.PublicTable, "public", shape="one row"),
    sheet_of(settings.RulesTable, "rules", shape="one row"),
    sheet_of(settings.CouncilTable, "council", shape="one row"),
    sheet_of(settings.Term, "council.elected", usual_if_empty=True),
    Worksheet("areas", "areas", "pairs", {"country": "text", "area": "text"}),
    sheet_of(settings.Strength, "team_defaults", shape="one row"),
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
    notes = list(map(t.say, line_up(scenario.checked(own), options.get("roster"))[2]))
    return Preview([*headings, t("skies.column.incomes")], rows, notes)


def template(t: Translator) -> bytes:
    """The built-in teams. A Spanish Excel splits at semicolons."""
    usual, text = scenario.checked({}), io.StringIO()
    plain = ["opinion", *_UNITS, "nukes"]
    columns = ["nation", *plain, *(f"income_{n}" for n in range(1, TOP_LEVEL + 1))]
    writer = csv.writer(text, delimiter="," if t.lang == "en" else ";")
    writer.writerow(t.say(roster.heading_of(column)) for column in columns)
    for team in usual.nations:
        strength: dict[str, Any] = {**usual.team_defaults, **team}
        writer.writerow([t.country(team["nation"]), *map(strength.get, plain), *strength["income"]])
    return text.getvalue().encode("utf-8-sig")
