"""The day as the room saw it. This module is only ever given public views."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from megakit.core.text import Translator
from megakit.debrief.chapters import Moment, Portrait, Story
from megakit.house.debrief import story as house
from megakit.house.view import WORLD, HouseView

MOST_NUMBERS = 6


def tell(views: list[HouseView], glimpses: Iterable[HouseView], t: Translator) -> Story:
    now = views[-1]
    world = [gauge for gauge in now["gauges"].values() if gauge["per"] == "world"]
    numbers: list[tuple[int | str, str]] = [
        (gauge["values"][WORLD], t.say(gauge["name"])) for gauge in world[:MOST_NUMBERS]
    ]
    teams = {
        key: Portrait(t.say(team["name"]), house.team_facts(now, key, t))
        for key, team in now["teams"].items()
        if team["kind"] != "press"
    }
    lead = t("megagame.lead", teams=len(teams), turn=now["turn"], turns=now["turns"])
    moments = [*_crises(views, t), *house.moments(views, t)]
    return Story(lead, numbers, moments, house.chapters(now, t), teams, t("house.teams"))


def _crises(views: list[HouseView], t: Translator) -> Iterator[Moment]:
    for turn, (before, after) in enumerate(pairwise(views), 1):
        for crisis in after["crises"]:
            if crisis not in before["crises"]:
                yield Moment(turn, 20, t("house.told.crisis", **crisis))
        for crisis in before["crises"]:
            if crisis not in after["crises"]:
                yield Moment(turn, 15, t("house.told.crisis_resolved", **crisis))
