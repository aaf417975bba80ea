"""A team asks from its own page, and Control decides in the inbox."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from megakit.core.events import Entry, Event, only, several
from megakit.core.text import Translator
from megakit.core.upgrades import each_event
from megakit.ui.form import Draw
from megakit.ui.nodes import Child
from .. import paper
from ..concept import Concept
from ..forms import answering, inbox
from ..forms.common import HouseForm
from ..rules import asking, requests
from ..rules.state import (
    Asked,
    HouseState,
)
from ..rules.tables import HouseTables
from ..view import OwnRequest, Sent, Told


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
        made = [found for found in requests.made_by(state, team) if found["status"] != "withdrawn"]
        answered = [(r.get("answered", 0), r["id"]) for r in made if r["status"] != "waiting"]
        told = (result for result in state["results"] if result["team"] == team)
        return {
            "may_ask": list(asking.open_to(state, team, self.house.asks)),
            "requests": [_as_its_team_knows_it(found, self._kind(found)) for found in made],
            "last_answered": max(answered[::-1], key=itemgetter(0))[1] if answered else None,
            "results": [Told(turn=result["turn"], text=result["text"]) for result in told],
        }

    def _kind(self, found: Asked) -> str:
        first = several(found["enters"])[:1]
        return asking.ask_for(first[0], self.house.asks).kind if first else "request"

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"inbox": inbox.draw}

    def in_use(self, state: HouseState) -> bool:
        return bool(state["requests"])

    def waiting(self, form: HouseForm) -> int:
        return len(inbox.of_this_desk(form))

    def as_typed(self, state: HouseState, entry: Entry) -> dict[str, Any]:
        return answering.as_typed(state, entry)

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        def line(found: Asked) -> tuple[str, str]:
            said = t("house.reminder_line", turn=found["turn"], text=found["said"])
            name = t.say(state["teams"][found["team"]]["name"])
            return name, f"{said} {found['text']}" if found["asks"] else said

        return {"form.inbox": paper.lines(map(line, requests.waiting(state).values()))}


def _as_its_team_knows_it(found: Asked, kind: str) -> OwnRequest:
    sent: Sent = only(Sent, found)
    return {**sent, "kind": kind, "outcome": found.get("outcome", [])}
