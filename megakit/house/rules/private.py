"""The exit from the house rules to one team. Each field is copied by name, never a whole table."""

from megakit.core.events import name_of
from ..view import OwnRequest, Private, Told
from . import asking, press, requests
from .public import numbers, team_gauges
from .state import PRESS, HouseState


def private(state: HouseState, team: str, asks: asking.Asks = asking.ASKS) -> Private:
    own, gauges = state["teams"][team], team_gauges(state, team)
    is_press = own["kind"] == PRESS
    stories = press.stories_of(state, team) if is_press else []
    return Private(
        team=team,
        name=own["name"],
        kind=own["kind"],
        briefing=own["briefing"],
        tracks=numbers(gauges),
        gauges=gauges,
        may_ask=list(asking.open_to(state, team, asks)),
        requests=[
            OwnRequest(
                id=found["id"],
                first=found["first"],
                turn=found["turn"],
                text=found["text"],
                asks=found["asks"],
                said=found["said"],
                status=found["status"],
                edited=found["edited"],
                reply=found["reply"],
            )
            for found in requests.made_by(state, team)
            if found["status"] != "withdrawn"
        ],
        results=[
            Told(turn=r["turn"], text=r["text"]) for r in state["results"] if r["team"] == team
        ],
        statements=[Told(turn=s["turn"], text=s["text"]) for s in state["statements"] if is_press],
        stories=[story["text"] for story in stories],
        story_ids=list(map(name_of, stories)),
        unedited=is_press and state["press_unedited"],
    )
