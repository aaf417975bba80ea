"""What a card needs to stand alone, as `forms.action` shows it."""

from megakit.house.forms.common import named
from megakit.parts.forms import whole_card
from megakit.ui.form import Draw
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, h
from ..rules import building, missions
from ..rules.seats import seats_to_fill
from ..rules.state import MEGA, State, alien_teams, units_of
from . import council_business, paranoia
from .common import SkiesForm, card_name, countries, team_options, technology_options, unit_options

UNIT_KINDS = {
    "sail": ("fleet",),
    "deploy": (*MEGA, "agent", "infantry", "troops"),
    "intercept": (*MEGA, "infantry"),
    "recover": ("squad",),
    "counter_infiltration": ("agent",),
    "upgrade": MEGA,
}


def choices(form: SkiesForm, code: str) -> dict[str, Options]:
    fields = form.host.engine.rules.by_code[code].model_fields
    return {name: found for name in fields if (found := _options(form, code, name)) is not None}


def _options(form: SkiesForm, code: str, name: str) -> Options | None:
    t, state = form.t, form.state
    match name:
        case "nation" | "to" | "by" | "sponsor" if code not in ("add_team", "transfer"):
            return team_options(form)
        case "country" if code == "cast_vote":
            return countries(form, state["seats"])
        case "seat":
            return countries(form, (m for m, seat in state["seats"].items() if seat["ends"]))
        case "unit" | "attacker":
            return unit_options(form, units_of(state, None, *UNIT_KINDS.get(code, ())))
        case "mission":
            return [
                (key, t.say(missions.mission_name(mission)))
                for key, mission in state["now"]["missions"].items()
                if (mission["wreck"] if code == "recover" else mission["status"] == "open")
            ]
        case "card":
            return [
                (key, " · ".join([card_name(form, card), *([t.country(holder)] if holder else [])]))
                for key, card in state["cards"].items()
                if bool(holder := card["holder"]) != (code == "grey_market") or code == "move_card"
            ]
        case "technology" | "requires":
            return technology_options(form)
        case "project":
            return [
                (key, f"{t.country(project['nation'])}: {t.say(building.progress(project))}")
                for key, project in state["projects"].items()
            ]
        case "aid":
            return [(key, t("skies.mission_name", **aid)) for key, aid in state["aid"].items()]
        case "number":
            return [
                (r["number"], t("skies.resolution_name", **r))
                for r in state["resolutions"].values()
            ]
        case "team" if code in ("alien_mission", "laser_message"):
            several = named(form, alien_teams(state))
            return several if several[1:] else []
        case "draft":
            return []
    return None


def _on_the_floor(code: str) -> Draw[State]:
    """Tied to the open vote, so that a late tap cannot land on the next."""

    def draw(form: SkiesForm) -> Child:
        if vote := form.state["vote"]:
            return [h("h3", vote["title"]), whole_card(form, code, draft=vote["entry"])]
        return h("p.hint", form.t("skies.error.no_vote"))

    return draw


def _election(form: SkiesForm) -> Child:
    card, state = form.card("elect"), form.state
    elected = [member for member, seat in state["seats"].items() if seat["ends"]]
    council_business.election(card, seats_to_fill(state) or elected)
    return card.node(form.t("action.elect"))


CARDS: dict[str, Draw[State]] = {
    **{c: _on_the_floor(c) for c in ("cast_vote", "cast_rest", "close_vote", "withdraw_vote")},
    "elect": _election,
    "post_paranoia": paranoia.due,
}
