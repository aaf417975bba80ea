"""The day as the room saw it. This module is only ever given public views."""

from collections.abc import Iterable, Iterator

from megakit.core.text import Translator
from megakit.house.debrief import story as house
from megakit.house.view import WORLD, HouseView
from megakit.parts.debrief.chapters import Moment, Portrait, Story

MOST_NUMBERS = 6


def tell(views: list[HouseView], glimpses: Iterable[HouseView], t: Translator) -> Story:
    now = views[-1]
    world = [gauge for gauge in now["gauges"].values() if gauge["per"] == "world"]
    numbers: list[tuple[int | str, str]] = [
        (gauge["values"][WORLD], t.say(gauge["name"])) for gauge in world[:MOST_NUMBERS]
    ]
    facts = house.team_facts(views, t)
    teams = {
        key: Portrait(t.say(team["name"]), facts[key])
        for key, team in house.teams_seen(views).items()
        if team["kind"] != "press"
    }
    lead = t("house.report.lead", teams=len(teams), turn=now["turn"], turns=now["turns"])
    moments = [*_crises(now, t), *house.moments(views, t)]
    return Story(lead, numbers, moments, house.chapters(views, t), teams, t("house.teams"))


def _crises(now: HouseView, t: Translator) -> Iterator[Moment]:
    for crisis in (*now["resolved_crises"], *now["crises"]):
        yield Moment(crisis["since"], 20, t("house.told.crisis", **crisis))
    for crisis in now["resolved_crises"]:
        yield Moment(crisis["until"], 15, t("house.told.crisis_resolved", **crisis))
