"""A new game's teams as a table: what was understood of a roster, and a template for one."""

import csv
import io
from collections.abc import Mapping
from typing import Any

from megakit.core.text import Translator
from megakit.game.paper import Preview
from .rules import roster
from .rules.scenario import checked
from .rules.state import State
from .view import TOP_LEVEL

_UNITS = {"agents": "agent", "interceptors": "interceptor", "squads": "squad"}
_UNITS |= {"infantry": "infantry", "troops": "troops", "fleets": "fleet"}


def preview(state: State, options: Mapping[str, Any], t: Translator) -> Preview:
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
    notes = roster.read(options["roster"]).notes if options.get("roster") else []
    return Preview([*headings, t("skies.column.incomes")], rows, list(map(t.say, notes)))


def template(t: Translator) -> bytes:
    """The built-in teams. A Spanish Excel splits at semicolons."""
    scenario, text = checked({}), io.StringIO()
    plain = ["opinion", *_UNITS, "nukes"]
    columns = ["nation", *plain, *(f"income_{n}" for n in range(1, TOP_LEVEL + 1))]
    writer = csv.writer(text, delimiter="," if t.lang == "en" else ";")
    writer.writerow(t.say(roster.heading_of(column)) for column in columns)
    for team in scenario.teams:
        strength: dict[str, Any] = {**scenario.team_defaults, **team}
        writer.writerow([t.country(team["nation"]), *map(strength.get, plain), *strength["income"]])
    return text.getvalue().encode("utf-8-sig")
