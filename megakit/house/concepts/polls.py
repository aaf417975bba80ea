"""Votes, sealed orders and bids."""

from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core.rules import actions_in
from megakit.core.text import Message, Translator, msg
from megakit.core.upgrades import new_fields
from megakit.house.rules.state import Poll
from megakit.reading.workbook import sheet_of
from megakit.ui.form import Draw, Form
from megakit.ui.nodes import Child, h
from .. import paper
from ..concept import Concept
from ..forms import jobs
from ..forms import polls as cards
from ..forms.common import HouseForm
from ..rules import groups, meanings, polls
from ..rules.naming import at, id_for, require_free
from ..rules.state import PRESS, HouseState, Question
from ..rules.tables import HouseTables, PollTable
from ..rules.turn import Chore


class Polls(Concept[HouseState]):
    actions = actions_in(polls)
    worksheets = (sheet_of(PollTable, "polls"),)
    upgrades = {2: new_fields("", {"polls": {}, "ready_polls": {}})}
    asks = {"team": [polls.Voting()], PRESS: [polls.Voting()]}
    fills = {"open_poll": cards.open_poll}
    on_its_tab = ("cast_ballot", "cast_others", "close_poll", "reveal_poll")
    jobs = {"council": jobs.COUNCIL}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        ready: dict[str, Question] = {}
        for number, written in enumerate(tables.polls, 1):
            with at("polls", number):
                poll = polls.built(state, written)
                require_free(ready, key := written.id or id_for(poll["question"])[:40])
            ready[key] = poll
        return {"ready_polls": ready, "polls": {}}

    def public(self, state: HouseState) -> dict[str, Any]:
        known = {key: poll for key, poll in state["polls"].items() if polls.is_known(state, poll)}
        shown = {key: poll for key, poll in known.items() if poll["shown"] != "nothing"}
        return {
            "polls": {
                k: polls.revealed(state, p, p["result"]) for k, p in shown.items() if p["result"]
            },
            "poll_is_open": any(not poll["result"] for poll in known.values()),
        }

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        return {"ballots": polls.ballots_of(state, team)}

    def withheld(self, then: HouseState, latest: HouseState) -> Iterator[dict[str, Any]]:
        for key, poll in then["polls"].items():
            shown = latest["polls"][key]["shown"]
            if polls.SHOWN.index(shown) < polls.SHOWN.index(poll["shown"]):
                fields = {"reveal": shown == "winner", "totals": False}
                yield {"action": "reveal_poll", "poll": key, **fields}

    def audiences(self, state: HouseState) -> dict[str, tuple[int, Message]]:
        def audience(poll: Poll) -> tuple[int, Message]:
            asked = "totals" if poll["shown"] == "totals" else "room"
            question = msg(f"house.form.show_to.{asked}", name=poll["question"])
            return polls.SHOWN.index(poll["shown"]), question

        return {f"poll {key}": audience(poll) for key, poll in state["polls"].items()}

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"polls": cards.draw}

    def in_use(self, state: HouseState) -> bool:
        return bool(state["polls"] or state["ready_polls"])

    def inventing(self, form: HouseForm) -> Child:
        return cards.new_poll(form)

    def for_the_team(self, form: Form[Any]) -> Child:
        return cards.for_the_team(form)

    def chores(self, state: HouseState) -> list[Chore]:
        still_open = polls.still_open(state).values()
        return [
            Chore("polls", msg("house.error.poll_open", question=p["question"])) for p in still_open
        ]

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        counts = [
            [
                h("h3", t.say(poll["question"])),
                h("p", _terms(state, poll, t)),
                paper.tallies(state, poll, polls.counted(state, poll), t),
            ]
            for poll in polls.still_open(state).values()
        ]
        return {"form.polls": [*counts, *paper.lines(self.understood(state, t))]}

    def understood(self, state: HouseState, t: Translator) -> Iterator[tuple[str, str]]:
        for poll in state["ready_polls"].values():
            yield t.say(poll["question"]), _terms(state, poll, t)


def _terms(state: HouseState, poll: Question, t: Translator) -> str:
    facts = [" / ".join(map(t.say, poll["options"])) or t("house.poll.free_text")]
    if poll["voters"]:
        facts.append(t("house.only_for", teams=groups.said(state, poll["voters"])))
    if poll["weight"] != 1:
        facts.append(t("house.poll.weighs", weight=meanings.worded(state, poll["weight"])))
    if poll["needs"]:
        facts.append(t("house.poll.needs", needs=poll["needs"]))
    if poll["secret"]:
        facts.append(t("house.secret"))
    return "; ".join(facts)
