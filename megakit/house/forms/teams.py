"""Adding, renaming and dropping teams; and the way in to rules of Control's own."""

from typing import Any

from megakit.core import limits
from megakit.core.field_types import field_type
from megakit.ui.form import Card, section
from megakit.ui.nodes import Node, h
from ..rules.state import NATION, playing
from ..rules.teams import dropped
from .common import HouseForm, house_of, named, with_groups, words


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


def message(card: Card) -> None:
    card.choice("to", with_groups(card.form, playing(card.form.state)))
    card.text("text", lines=3)
    card.submit(card.t("house.form.send"))


def edit_team(card: Card) -> None:
    teams = playing(card.form.state)
    if key := card.choice("id", named(card.form, teams), label=card.t("field.team")):
        card.about(key)
        card.correct(lambda inputs: _fields(inputs, teams[key]))
        question = card.t("house.form.show_to.room", name=teams[key]["name"])
        card.outlook(results=False)
        card.submit(question=question if card.values.get("hidden") is False else None)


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
