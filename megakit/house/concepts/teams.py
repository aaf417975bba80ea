"""Who plays. A hidden team is kept from the room."""

from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core.text import Message, Translator
from megakit.core.upgrades import new_fields
from megakit.reading.workbook import sheet_of
from megakit.ui.form import Draw, section
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, h
from .. import paper
from ..concept import Concept
from ..forms import memory
from ..forms import teams as cards
from ..forms.common import HouseForm, named, seen_by, with_groups
from ..rules import groups, sight, teams
from ..rules.state import (
    NATION,
    HouseState,
    holders,
    playing,
)
from ..rules.tables import TeamTable
from ..view import PublicTeam


class Teams(Concept[HouseState]):
    heading = "house.teams"
    actions = (teams.AddTeam, teams.EditTeam, teams.DropTeam)
    worksheets = (sheet_of(TeamTable, "teams", marked_by="id", known_by_name=True),)
    fills = {"add_team": cards.add_team, "edit_team": cards.edit_team, "drop_team": cards.drop_team}
    upgrades = {2: new_fields("teams.*", {"group": None, "part_of": None})}

    def public(self, state: HouseState) -> dict[str, Any]:
        known = sight.known_teams(state).items()
        return {"teams": {key: PublicTeam(name=t["name"], kind=t["kind"]) for key, t in known}}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        own = state["teams"][team]
        return {"team": team, **{k: dict(own)[k] for k in ("name", "kind", "briefing", "part_of")}}

    def withheld(self, then: HouseState, latest: HouseState) -> Iterator[dict[str, Any]]:
        for key in sight.known_teams(then):
            if latest["teams"][key]["hidden"]:
                yield {"action": "edit_team", "id": key, "hidden": True}

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"teams": _form}

    def inventing(self, form: HouseForm) -> Child:
        return cards.new_role(form)

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        with_the_press = code not in ("transfer", "change_track", "trade", "make_move")
        listed = named(form, playing(form.state) if with_the_press else holders(form.state))
        to = with_groups(form, playing(form.state)) if code == "message" else listed
        return {"team": listed, "to": to, "target": named(form, holders(form.state))}

    def audiences(self, state: HouseState) -> dict[str, tuple[int, Message]]:
        return {
            f"team {key}": seen_by("control" if team["hidden"] else "room", team["name"])
            for key, team in state["teams"].items()
        }

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        teams = playing(state)
        members = (
            (group, t.say([team["name"] for team in teams.values() if team["group"] == group]))
            for group in groups.names(teams)
        )
        return {**super().sheet(state, t), "house.groups": paper.lines(members)}

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        plain = (k for k in playing(state).values() if k["kind"] != NATION or k["players"])
        return [(t.say(team["name"]), paper.team_line(state, team, t)) for team in plain]


def _form(form: HouseForm) -> Child:
    t, state, playing_now = form.t, form.state, playing(form.state).values()
    listed = paper.lines(
        (t.say(team["name"]), paper.team_line(state, team, t)) for team in playing_now
    )
    changes = [
        form.folded("add_team", cards.add_team),
        form.folded("edit_team", cards.edit_team),
        form.folded("drop_team", cards.drop_team),
    ]
    modifiers = memory.standing_modifiers(form, t("house.modifiers_hint"))
    rules = h(".stack", cards.new_rules(form), modifiers)
    return h(".columns.two", rules, section(t("house.teams"), changes, listed))
