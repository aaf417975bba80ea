"""Polls: votes, sealed orders and bids. A hidden voter is never given away by a count."""

import math
from fractions import Fraction
from typing import Any

from megakit.core import limits
from megakit.core.books import require
from megakit.core.events import only
from megakit.core.fields import Name, Text, in_every_language, shorten
from megakit.core.text import ENGLISH, Message, msg
from ..view import OwnBallot, PollResult, Words
from . import groups, meanings
from .asking import Ask, RealIds
from .naming import Named, as_compared, at, check, find, id_for
from .reckoning import Scope, unseen
from .state import Counted, HouseAction, HouseBooks, HouseState, Poll, Question, Tally, playing
from .tables import PollTable

SHOWN = ("nothing", "winner", "totals")


def built(state: HouseState, table: PollTable) -> Question:
    check(table.question, "question", "invalid.missing")
    seen: set[str] = set()
    for option in table.options:
        own = set(map(as_compared, option.values()))
        check(seen.isdisjoint(own), "options", "house.invalid.option_twice", value=option)
        seen |= own
    with at("voters"):
        voters = groups.listed(playing(state), table.voters)
    with at("weight"):
        weight = meanings.resolved(state, table.weight, [meanings.TEAM])
    return only(Question, table.model_dump(), voters=voters, weight=weight)


def named(polls: dict[str, Any]) -> Named:
    return {key: {"name": poll["question"]} for key, poll in polls.items()}


def still_open(state: HouseState) -> dict[str, Poll]:
    return {key: poll for key, poll in state["polls"].items() if not poll["result"]}


def voters_of(state: HouseState, poll: Question) -> list[str]:
    """Those that are still playing."""
    if chosen := poll["voters"]:
        listed = set(chosen)
        return [k for k, team in playing(state).items() if k in listed or team["group"] in listed]
    return [key for key in groups.concerned(state, None) if not state["teams"][key]["hidden"]]


def hidden_voters(state: HouseState, poll: Question) -> list[str]:
    teams = state["teams"]
    return [team for team in poll["voters"] or () if team in teams and teams[team]["hidden"]]


def unseen_weights(state: HouseState, poll: Question) -> list[Message]:
    """What its weight reads that the room does not see."""
    read = meanings.reads(poll["weight"])
    hidden = (one for one in read if unseen(state, one._replace(whose="sum")))
    return [meanings.name_of(state, one) for one in hidden]


def is_known(state: HouseState, poll: Poll) -> bool:
    """Whether the room may know that there is such a poll."""
    return len(hidden_voters(state, poll)) < len(poll["voters"] or ())


def option_in(poll: Question, written: str) -> Words:
    if not poll["options"]:
        return in_every_language(written)
    found = (
        one for one in poll["options"] if as_compared(written) in map(as_compared, one.values())
    )
    option = next(found, None)
    require(option, "invalid.choice", value=shorten(written), choices=poll["options"])
    return option or {}


def counted(state: HouseState, poll: Poll) -> Counted:
    """As it would close now."""
    scope, voters = Scope(state), voters_of(state, poll)
    weights = {
        t: max(0, min(limits.TRACK_NUMBER, scope.of(t).value(poll["weight"]))) for t in voters
    }
    found = {as_compared(o[ENGLISH]): Tally(option=o, weight=0, teams=[]) for o in poll["options"]}
    for team in (team for team in voters if team in poll["ballots"]):
        choice = poll["ballots"][team]
        blank = Tally(option=in_every_language(choice), weight=0, teams=[])
        tally = found.setdefault(as_compared(choice), blank)
        tally["weight"] += weights[team]
        tally["teams"].append(team)
    tallies = list(found.values())
    if not poll["options"]:
        tallies.sort(key=lambda tally: (-tally["weight"], as_compared(tally["option"][ENGLISH])))
    result = Counted(
        tallies=tallies,
        whole=sum(weights.values()),
        winner=None,
        why="silence",
        turn=state["turn"],
        had_hidden=bool(hidden_voters(state, poll)),
        weighed_secrets=bool(unseen_weights(state, poll)),
    )
    if best := leaders(poll, result):
        result["why"] = "tie" if best[1:] else "share" if poll["needs"] else "most"
        result["winner"] = None if best[1:] else best[0]
    elif any(tally["weight"] for tally in tallies):
        result["why"] = "short"
    return result


def needed(poll: Question, result: Counted) -> int:
    return max(1, math.ceil(Fraction(poll["needs"] or 0) * result["whole"]))


def leaders(poll: Question, result: Counted) -> list[Words]:
    """Those with the most, if that is what they need."""
    most = max([needed(poll, result), *(tally["weight"] for tally in result["tallies"])])
    return [tally["option"] for tally in result["tallies"] if tally["weight"] == most]


def verdict(poll: Question, result: Counted, with_numbers: bool = True) -> Message:
    """The result, and its reason."""
    about = {"winner": result["winner"], "needs": poll["needs"]}
    if not with_numbers:
        return msg("house.poll.wins" if result["winner"] else "house.poll.none", **about)
    most = max((tally["weight"] for tally in result["tallies"]), default=0)
    numbers = {"most": most, "whole": result["whole"], "needed": needed(poll, result)}
    return msg(f"house.poll.{result['why']}", tied=leaders(poll, result), **about, **numbers)


def revealed(state: HouseState, poll: Poll, result: Counted) -> PollResult:
    is_open = poll["shown"] == "totals" and not (result["had_hidden"] or hidden_voters(state, poll))
    tallies = {tally["option"][ENGLISH]: tally for tally in result["tallies"] if is_open}
    is_plain = is_open and not result["weighed_secrets"]  # or a name and a sum would tell a stock
    chosen_by = {option: list(tally["teams"]) for option, tally in tallies.items()}
    return PollResult(
        question=poll["question"][ENGLISH],
        asked=poll["question"],
        turn=result["turn"],
        totals={option: tally["weight"] for option, tally in tallies.items()} if is_open else None,
        chosen_by=chosen_by if is_plain and not poll["secret"] else None,
        labels={option: tally["option"] for option, tally in tallies.items()},
        winner=result["winner"][ENGLISH] if result["winner"] else None,
        verdict=verdict(poll, result, is_plain),
    )


def ballots_of(state: HouseState, team: str) -> list[OwnBallot]:
    return [
        only(OwnBallot, poll, id=key, choice=poll["ballots"].get(team))
        for key, poll in still_open(state).items()
        if team in (poll["voters"] or ())
    ]


class OpenPoll(PollTable, HouseAction):
    """Ask some teams a question. The `id` of one that the scenario has ready is enough."""

    code = "open_poll"

    def decide(self, books: HouseBooks) -> None:
        state, given = books.state, self.model_dump(exclude_unset=True, exclude={"override"})
        ready: dict[str, Any] = dict(state["ready_polls"].get(self.id or "", {}))
        asked = built(state, PollTable(**ready | given))
        key = self.id or id_for(asked["question"])[:40]
        if key in state["polls"]:
            is_again = not self.id or (ready and key not in still_open(state))
            check(is_again, "id", "house.error.twice", value=key)
            key = books.new_id(key[:40])
        voters = voters_of(state, asked)
        check(voters, "voters", "house.invalid.no_voters")
        poll: Poll = {
            **asked,
            "voters": voters,
            "turn": state["turn"],
            "ballots": {},
            "result": None,
            "shown": "nothing",
        }
        books.set(f"polls.{key}", poll, "start")
        books.tell("house.poll.opened", question=asked["question"], count=len(voters))


class _AboutAPoll(HouseAction):
    poll: Name

    def key(self, state: HouseState) -> str:
        """One that is ready can be asked again, and its id then means the latest."""
        again = (key for key in still_open(state) if key.rpartition("-")[0] == self.poll.lower())
        is_closed = self.poll in state["polls"] and self.poll not in still_open(state)
        return (is_closed and next(again, None)) or find(named(state["polls"]), self.poll, "poll")

    def open_poll(self, state: HouseState) -> tuple[str, Poll]:
        poll = state["polls"][key := self.key(state)]
        require(not poll["result"], "house.error.poll_closed", question=poll["question"])
        return key, poll


class CastBallot(_AboutAPoll):
    """A team's answer. A later one replaces it."""

    code = "cast_ballot"
    team: Name
    choice: Text

    def decide(self, books: HouseBooks) -> None:
        key, poll = self.open_poll(books.state)
        team = find(playing(books.state), self.team, "team")
        name = books.state["teams"][team]["name"]
        require(
            team in (poll["voters"] or ()), "house.error.not_for", name=poll["question"], team=name
        )
        option = option_in(poll, self.choice)
        books.set(f"polls.{key}.ballots.{team}", option[ENGLISH])
        books.tell("house.poll.cast", team=name, choice=option)


class CastOthers(_AboutAPoll):
    """For a show of hands: every voter that has not answered gives this answer."""

    code = "cast_others"
    choice: Text

    def decide(self, books: HouseBooks) -> None:
        key, poll = self.open_poll(books.state)
        missing = [team for team in voters_of(books.state, poll) if team not in poll["ballots"]]
        require(missing, "house.error.all_answered")
        option = option_in(poll, self.choice)
        for team in missing:
            books.set(f"polls.{key}.ballots.{team}", option[ENGLISH])
        books.tell("house.poll.cast", team=groups.said(books.state, missing), choice=option)


class _Showing(_AboutAPoll):
    reveal: bool = True
    totals: bool = True
    """Without them, the room gets only the winner."""

    def show(self, books: HouseBooks, key: str) -> None:
        shown = "totals" if self.totals else "winner"
        books.set(f"polls.{key}.shown", shown if self.reveal else "nothing")


class ClosePoll(_Showing):
    """Count it, with the weights as they are now. `winner` breaks a tie."""

    code = "close_poll"
    winner: Text | None = None

    def decide(self, books: HouseBooks) -> None:
        key, poll = self.open_poll(books.state)
        result = counted(books.state, poll)
        if self.winner:
            options = [tally["option"] for tally in result["tallies"]] or [{ENGLISH: ""}]
            winner = option_in(poll | {"options": options}, self.winner)
            is_tied = winner in leaders(poll, result) or result["why"] == "silence"
            books.rule(is_tied, "house.rule.not_leading", option=winner)
            if winner != result["winner"]:
                result["winner"], result["why"] = winner, "ruled"
        books.set(f"polls.{key}.result", result)
        self.show(books, key)
        # A helper is not read the first: by closing and undoing, it could tell each new ballot.
        line = "house.told.counted" if poll["secret"] and not self.reveal else "house.poll.closed"
        books.tell(line, question=poll["question"], verdict=verdict(poll, result))


class RevealPoll(_Showing):
    """Show the room the result of a poll that is closed, or take it down."""

    code = "reveal_poll"
    after_the_end = True

    def decide(self, books: HouseBooks) -> None:
        poll = books.state["polls"][key := find(named(books.state["polls"]), self.poll, "poll")]
        require(poll["result"], "house.error.poll_open", question=poll["question"])
        self.show(books, key)
        books.tell(f"house.poll.{'shown' if self.reveal else 'kept'}", question=poll["question"])


class Voting(Ask[HouseState, CastBallot]):
    action, job, fields, subject = CastBallot, "council", ("choice",), ("poll",)

    def is_open(self, state: HouseState, team: str) -> bool:
        return any(team in (poll["voters"] or ()) for poll in state["polls"].values())

    def real_ids(self, state: HouseState, team: str, asked: CastBallot) -> RealIds:
        own = {key: poll for key, poll in state["polls"].items() if team in (poll["voters"] or ())}
        key, poll = asked.open_poll(state | {"polls": own})
        return {"poll": key, "choice": option_in(poll, asked.choice)[ENGLISH]}

    def say(self, state: HouseState, reader: str, asked: CastBallot) -> Message:
        poll = asked.open_poll(state)[1]
        choice = option_in(poll, asked.choice)
        return msg("house.poll.closed", question=poll["question"], verdict=choice)

    def at_once(self, state: HouseState, team: str, asked: CastBallot) -> bool:
        return True
