"""A team asks from its own page, and Control decides in the inbox."""

from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core.events import Entry, Event
from megakit.core.text import Translator
from megakit.core.upgrades import each_event
from megakit.ui.form import Draw
from megakit.ui.nodes import Child
from .. import paper
from ..concept import Concept
from ..forms import inbox
from ..rules import asking, requests
from ..rules.state import (
    Asked,
    HouseState,
)
from ..rules.tables import HouseTables
from ..view import OwnRequest, Told


def _follows_its_turn(entry: Entry, event: Event) -> Iterator[Event]:
    match event.op, event.path.split("."):
        case "set", ["requests", key]:
            event.value["first"] = key
            yield Event("copy", f"requests.{key}.turn", "turn")


class Requests(Concept[HouseState]):
    actions = (
        requests.Request,
        requests.WithdrawRequest,
        requests.AnswerRequest,
        requests.AcceptRequests,
    )
    upgrades = {2: each_event(_follows_its_turn)}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return {"requests": {}, "results": []}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        made = (found for found in requests.made_by(state, team) if found["status"] != "withdrawn")
        told = (result for result in state["results"] if result["team"] == team)
        return {
            "may_ask": list(asking.open_to(state, team, self.house.asks)),
            "requests": list(map(_as_its_team_knows_it, made)),
            "results": [Told(turn=result["turn"], text=result["text"]) for result in told],
        }

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"inbox": inbox.draw}

    def in_use(self, state: HouseState) -> bool:
        return bool(state["requests"])

    def waiting(self, state: HouseState) -> int:
        return len(requests.waiting(state))

    def as_typed(self, state: HouseState, entry: Entry) -> dict[str, Any]:
        return inbox.as_typed(state, entry)

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        def line(found: Asked) -> tuple[str, str]:
            said = t("house.reminder_line", turn=found["turn"], text=found["said"])
            name = t.say(state["teams"][found["team"]]["name"])
            return name, f"{said} {found['text']}" if found["asks"] else said

        return {"form.inbox": paper.lines(map(line, requests.waiting(state).values()))}


def _as_its_team_knows_it(found: Asked) -> OwnRequest:
    return OwnRequest(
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
