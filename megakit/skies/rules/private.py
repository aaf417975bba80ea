"""The one exit from the state to a team. Each field is copied by name, never a whole table."""

from megakit.house.view import Private
from ..view import Laser, OwnMission, Secrets
from .holdings import own_nation
from .state import State, aliens_behind


def private(state: State, team: str, house: Private) -> Secrets:
    return {
        **house,
        "nation": own_nation(state, team) if team in state["nations"] else None,
        "missions": [
            OwnMission(kind=m["kind"], country=m["country"], status=m["status"])
            for m in state["now"]["missions"].values()
            if aliens_behind(state, m) == team
        ],
        "messages": [
            Laser(turn=m["turn"], nation=m["nation"], direction=m["direction"], text=m["text"])
            for m in state["messages"]
            if team in (m["nation"], aliens_behind(state, m))
        ],
    }
