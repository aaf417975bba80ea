"""Who plays. A hidden team is kept from the room."""

from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core import limits
from megakit.core.field_types import field_type
from megakit.core.text import Message, Translator
from megakit.core.upgrades import new_fields
from megakit.reading.workbook import sheet_of
from megakit.ui.form import Card, Draw, section
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..concept import Concept
from ..forms.common import HouseForm, house_of, named, seen_by, with_groups, words
from ..rules import groups, sight, teams
from ..rules.state import NATION, HouseState, holders, playing
from ..rules.tables import TeamTable
from ..rules.teams import dropped
from ..view import PublicTeam
from . import modifiers


def add_team(card: Card) -> None:
    t, form = card.t, card.form
    _fields(card, {})
    card.finish()
    gone = {key: team for key, team in dropped(form.state).items() if team["kind"] != NATION}
    card.add(
        form.enter(t("house.form.bring_back", team=name), "add_team", id=key)
        for key, name in named(form, gone)
    )


def new_role(form: HouseForm) -> Node:
    def fill() -> Node:
        t, card = form.t, form.card("add_team")
        card.scope += " role"
        crews = {key: team for key, team in playing(form.state).items() if not team["part_of"]}
        crew = card.choice("part_of", named(form, crews))
        players = [m["name"] for m in crews[crew]["players"] if m["name"]] if crew else []
        if players:
            card.choice("player", [(name, name) for name in players])
        card.values["name"] = card.text("name").strip() or card.values.get("player")
        card.text("briefing", lines=3)
        card.text("group")
        card.add(h("p.hint", t("house.form.role_hint")))
        if crew:
            card.finish()
        return card.node()

    return form.fold("add role", form.t("house.form.add_role"), fill)


def edit_team(card: Card) -> None:
    form, teams = card.form, playing(card.form.state)
    if key := card.choice("id", named(form, teams), label=card.t("field.team")):
        card.about(key)
        card.row = card.t.say(teams[key]["name"])
        card.correct(lambda inputs: _fields(inputs, teams[key]))
        question = card.t("house.form.show_to.room", name=teams[key]["name"])
        card.outlook(results=False)
        card.submit(question=question if card.values.get("hidden") is False else None)
    else:
        form.stranded([k for k in form.emptied(card.scope) if k.endswith(f" {card.get('id')}")])


def _fields(card: Card, before: Any) -> None:
    t = card.t
    if before.get("kind") != NATION:
        card.values["name"] = words(card, "name", before.get("name")) or None
        kinds = field_type(card.form.host.engine.rules.by_code[card.code].model_fields["kind"])
        options = [(kind, t(f"house.kind.{kind}")) for kind in kinds.choices]
        card.choice("kind", options, before.get("kind", "team"))
        if not before.get("part_of"):
            card.toggle("hidden", before.get("hidden", False))
    card.text("group", before.get("group") or "")
    if before:
        card.values["briefing"] = words(card, "briefing", before["briefing"], lines=3)


def drop_team(card: Card) -> None:
    card.choice("team", named(card.form, playing(card.form.state)))
    card.finish()


def new_rules(form: HouseForm) -> Node:
    ways_in = (concept.inventing(form) for concept in house_of(form).concepts)
    return section(form.t("house.form.new_rules"), ways_in)


def roster_upload(card: Card, key: str) -> dict[str, Any]:
    """For the start page. It returns the options of a new game."""
    roster = card.upload("roster", card.t(key), ".csv,.tsv,.txt,.xlsx,.ods", limits.TABLE_BYTES)
    card.add(h("p.hint", card.t(f"{key}_hint")))
    return {"roster": roster} if roster else {}


class Teams(Concept[HouseState]):
    heading = "house.teams"
    actions = (teams.AddTeam, teams.EditTeam, teams.DropTeam)
    worksheets = (sheet_of(TeamTable, "teams", marked_by="id", known_by_name=True),)
    fills = {"add_team": add_team, "edit_team": edit_team, "drop_team": drop_team}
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
        return new_role(form)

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
        form.folded("add_team", add_team),
        form.folded("edit_team", edit_team),
        form.folded("drop_team", drop_team),
    ]
    standing = modifiers.standing_modifiers(form, t("house.modifiers_hint"))
    rules = h(".stack", new_rules(form), standing)
    return h(".columns.two", rules, section(t("house.teams"), changes, listed))
