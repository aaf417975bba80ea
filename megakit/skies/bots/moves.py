"""Bots for the aliens, the nations and Control. They neither bargain nor plan ahead.

Each step yields an action and then reads `state` again, which that action has changed.
"""

import random
from collections.abc import Iterator

from megakit.core.text import Translator
from megakit.parts.bots import Move
from ..rules import crises, forces, interception, missions, seats
from ..rules.state import Mission, State, nations_in, units_of
from ..view import PERMANENT
from . import budget
from .budget import Assumptions

_WORDINGS = 3
_NEXT_PHASE: Move = {"action": "next_phase"}


def play(state: State, rng: random.Random, assume: Assumptions, t: Translator) -> Iterator[Move]:
    bots = _Bots(state, rng, assume, t)
    while not state["over"]:
        yield from bots.turn()


class _Bots:
    def __init__(
        self, state: State, rng: random.Random, assume: Assumptions, t: Translator
    ) -> None:
        self.state, self.rng, self.assume, self.t = state, rng, assume, t
        self.mainland = budget.mainland()
        self.electable = budget.mainland(neighbours=5)  # no territory or microstate has so many

    def happens(self, chance: float) -> bool:
        return self.rng.random() < chance

    def by_now(self, first: float, last: float) -> float:
        """A value that moves evenly from the first turn to the last."""
        turns = self.state["scenario"]["clock"]["turns"]
        return first + (last - first) * (self.state["turn"] - 1) / max(1, turns - 1)

    def turn(self) -> Iterator[Move]:
        state, playing = self.state, nations_in(self.state)
        for key in crises.crises_due(state):
            yield {"action": "open_crisis", "crisis": key}
        for code in playing:
            yield budget.allocate(state, code, self.rng, self.assume)
            yield from budget.repair(state, code)
        yield _NEXT_PHASE
        for code in playing:
            yield from budget.post_agents(state, code)
        yield from self.aliens()
        yield _NEXT_PHASE
        for key, mission in missions.open_missions(state).items():
            yield from self.defend(key, mission)
        yield _NEXT_PHASE
        yield from self.counter_infiltrations()
        yield from self.drastic_steps()
        yield _NEXT_PHASE
        if missions.open_missions(state):
            yield {"action": "settle_missions"}
        for code in playing:
            yield from budget.court(state, code, self.rng)
        yield _NEXT_PHASE
        for code in playing:
            yield from budget.develop(state, code)
        yield from self.council()
        yield from self.headline()
        for code in playing:
            yield from self.opinion(code)
        yield {"action": "end_turn", "turn": state["turn"], "post_paranoia": True}

    def aliens(self) -> Iterator[Move]:
        assume = self.assume
        usual = self.by_now(assume.missions_first, assume.missions_last)
        for _ in range(budget.about(usual, self.rng)):
            targets = (
                nations_in(self.state) if self.happens(assume.against_teams) else self.mainland
            )
            kind, country = self.kind_of_mission(), self.rng.choice(targets)
            yield {"action": "alien_mission", "kind": kind, "country": country}

    def kind_of_mission(self) -> str:
        if self.happens(self.assume.decoys):
            return "decoy"
        if self.happens(self.assume.infiltrations):
            return "infiltration"
        terror = self.by_now(self.assume.terror_first, self.assume.terror_last)
        return "terror_raid" if self.happens(terror) else "abduction"

    def defend(self, key: str, mission: Mission) -> Iterator[Move]:
        assume = self.assume
        for kind, chance in (("interceptor", assume.air_success), ("squad", assume.ground_success)):
            is_due = mission["kind"] != "infiltration" and interception.attempts_left(mission)
            unit = is_due and self.nearest(kind, mission["country"])
            if unit:
                won = self.happens(chance + assume.ultra_bonus * self.state["units"][unit]["ultra"])
                yield {
                    "action": "intercept",
                    "mission": key,
                    "unit": unit,
                    "intercepted": won,
                    "damaged": self.happens(assume.damage),
                    "shot_down": won and kind == "interceptor" and self.happens(assume.shot_down),
                }
        if mission["wreck"] and (unit := self.nearest("squad", mission["country"])):
            yield {"action": "recover", "mission": key, "unit": unit}

    def nearest(self, kind: str, country: str) -> str | None:
        """The first unit in the order of priority whose nation can pay for it, and may go."""
        for key in interception.by_priority(self.state, country, kind):
            nation = self.state["units"][key]["nation"]
            welcome = kind == "interceptor" or forces.may_enter(self.state, nation, country)
            if welcome and budget.holds(self.state, nation, "operations"):
                return key
        return None

    def counter_infiltrations(self) -> Iterator[Move]:
        agents = {unit["place"]: key for key, unit in units_of(self.state, None, "agent").items()}
        for mission in missions.open_missions(self.state).values():
            if mission["kind"] == "infiltration" and mission["country"] in agents:
                yield {
                    "action": "counter_infiltration",
                    "unit": agents.pop(mission["country"]),
                    "country": mission["country"],
                    "succeeded": self.happens(self.assume.agent_success),
                }

    def drastic_steps(self) -> Iterator[Move]:
        state = self.state
        for code in nations_in(state):
            if code not in state["gone_public"] and self.happens(self.assume.go_public):
                yield {"action": "go_public", "nation": code}
        armed = [code for code in nations_in(state) if state["nations"][code]["nukes"]]
        frightened = 2 * state["paranoia"] >= state["scenario"]["paranoia"]["panic"]
        if armed and frightened and self.happens(self.assume.nuclear_strike):
            nation, country = self.rng.choice(armed), self.rng.choice(self.mainland)
            yield {"action": "nuclear_strike", "nation": nation, "country": country}

    def council(self) -> Iterator[Move]:
        """It takes the worst crises first, and of equal ones the oldest."""
        state = self.state
        agenda = sorted(crises.open_crises(state).items(), key=lambda item: -item[1]["paranoia"])
        for key, crisis in agenda[: self.assume.votes]:
            for code in nations_in(state):
                if budget.holds(state, code, "council"):
                    yield {"action": "pledge", "nation": code, "crisis": key}
            yield {"action": "open_vote", "title": self.t.say(crisis["title"]), "crisis": key}
            ballots = {member: self.ballot(member) for member in state["seats"]}
            for member, ballot in ballots.items():
                if ballot != "yes":
                    yield {"action": "cast_vote", "country": member, "vote": ballot}
            if "yes" in ballots.values():
                yield {"action": "cast_rest", "vote": "yes"}
            yield {"action": "close_vote"}
        for seat in seats.seats_to_fill(state):
            taken = {*state["seats"], *state["retired"]}
            taken |= {held["successor"] or "" for held in state["seats"].values()}
            if candidates := [code for code in self.electable if code not in taken]:
                votes = {self.rng.choice(candidates): len(nations_in(state))}
                yield {"action": "elect", "seat": seat, "ballots": votes}

    def ballot(self, member: str) -> str:
        if member in PERMANENT and self.happens(self.assume.veto):
            return "no"
        if self.happens(self.assume.support):
            return "yes"
        return "abstain" if member in PERMANENT else self.rng.choice(["no", "abstain"])

    def headline(self) -> Iterator[Move]:
        if seen := list(self.state["now"]["missions"].values()):
            story = max(seen, key=lambda mission: mission["status"] == "succeeded")
            kind = "stopped" if story["status"] == "stopped" else story["kind"]
            key = f"rehearsal.headline.{kind}_{self.state['turn'] % _WORDINGS + 1}"
            text = self.t(key, country=story["country"])
            yield {"action": "news", "text": text}

    def opinion(self, code: str) -> Iterator[Move]:
        yield {"action": "opinion_roll", "nation": code}
        if not self.state["nations"][code]["opinion"]:
            level = self.assume.new_government
            yield {"action": "install_government", "nation": code, "level": level}
