"""Security Council votes."""

from collections.abc import Mapping
from itertools import count
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from megakit.core import limits
from megakit.core.books import look_up, require
from megakit.core.fields import Count, Country, Id, Model, Name, Positive
from megakit.core.text import Message, msg
from megakit.house.rules.crises import resolve
from ..view import PERMANENT, Resolution
from . import crises
from .state import ClosedVote, SkiesAction, SkiesBooks, State, Vote, year_and_quarter

ELECTED_SEATS = 10
NEEDED = 9

Ballot = Literal["yes", "no", "abstain"]
Matter = Literal["substantive", "procedural", "charter", "admission"]


class VoteResult(NamedTuple):
    """How a vote came out: `adopted`, `vetoed` or `failed`, and its count."""

    outcome: str
    vetoed_by: tuple[str, ...]
    yes: int
    no: int
    abstain: int

    @property
    def explanation(self) -> Message:
        """Why it passed or fell, to be worded with a translator's `say`."""
        tally, by = f"{self.yes}-{self.no}-{self.abstain}", list(self.vetoed_by)
        return msg(f"skies.vote.{self.outcome}", tally=tally, by=by, needed=NEEDED)


class _Question(Model):
    votes: Annotated[dict[Country, Ballot], Field(max_length=limits.LIST_LENGTH)]
    matter: Matter
    concerns_permanent: bool
    elected: dict[Ballot, Count]


def council_vote(
    votes: Mapping[str, str],
    matter: str = "substantive",
    concerns_permanent: bool = False,
    *,
    elected: Mapping[str, int] | None = None,
) -> VoteResult:
    """Whether a draft is adopted, vetoed or fails. A member left out is absent.

    `concerns_permanent` marks a substantive matter that bears directly on a permanent member,
    which cannot be vetoed. `elected` counts members that need no name, as `{"yes": 6, "no": 1}`.
    """
    asked = _Question(
        votes=votes, matter=matter, concerns_permanent=concerns_permanent, elected=elected or {}
    )
    require(len(asked.votes) == len(votes), "skies.error.voted_twice")
    seats = len(asked.votes.keys() - set(PERMANENT)) + sum(asked.elected.values())
    require(seats <= ELECTED_SEATS, "skies.error.too_many_voters", found=seats, most=ELECTED_SEATS)
    unnamed = {
        f"{ballot} {n}": ballot for ballot, many in asked.elected.items() for n in range(many)
    }
    return _count({**asked.votes, **unnamed}, asked.matter, asked.concerns_permanent)


def _count(votes: Mapping[str, str], matter: str, concerns_permanent: bool) -> VoteResult:
    yes, no, abstain = (list(votes.values()).count(ballot) for ballot in ("yes", "no", "abstain"))
    if matter in ("charter", "admission"):
        vetoes = [member for member in PERMANENT if votes.get(member) != "yes"]
    elif matter == "substantive" and not concerns_permanent:
        vetoes = [member for member in PERMANENT if votes.get(member) == "no"]
    else:
        vetoes = []
    if yes < NEEDED:
        return VoteResult("failed", (), yes, no, abstain)
    return VoteResult("vetoed" if vetoes else "adopted", tuple(sorted(vetoes)), yes, no, abstain)


def ballots(state: State, vote: Vote) -> dict[str, str]:
    """Only those of present members: a seat can change hands while a vote is open."""
    return {member: vote["votes"][member] for member in state["seats"] if member in vote["votes"]}


def pending(state: State, vote: Vote) -> list[str]:
    return [member for member in state["seats"] if member not in vote["votes"]]


def result(state: State, vote: Vote, rest: str = "absent") -> VoteResult:
    """How the vote ends if those who have not voted all do `rest`."""
    votes = ballots(state, vote) | dict.fromkeys(pending(state, vote), rest)
    return _count(votes, vote["matter"], vote["concerns_permanent"])


def outlook(state: State, vote: Vote) -> Message:
    best, worst = result(state, vote, "yes"), result(state, vote, "no")
    if best.outcome == "vetoed":
        return msg("skies.vote.will_be_vetoed", by=list(best.vetoed_by))
    if best.outcome == "failed":
        return msg("skies.vote.cannot_pass", needed=NEEDED)
    if worst.outcome == "adopted":
        return msg("skies.vote.will_pass")
    short = NEEDED - result(state, vote).yes
    return msg("skies.vote.can_pass", short=short) if short > 0 else msg("skies.vote.barring_veto")


def verdict(vote: ClosedVote) -> Message:
    """Why it passed or fell."""
    counted = _count(vote["votes"], vote["matter"], vote["concerns_permanent"])
    return counted._replace(outcome=vote["outcome"], vetoed_by=tuple(vote["vetoed_by"])).explanation


class _OnTheFloor(SkiesAction):
    draft: Positive | None = None
    """The id of the entry that opened the vote, so that a late tap cannot land on the next one."""

    def open_vote(self, books: SkiesBooks) -> Vote:
        vote = require(books.state["vote"], "skies.error.no_vote")
        require(self.draft in (None, vote["entry"]), "skies.error.no_vote")
        books.set("vote.entry", vote["entry"])  # so that no undo can move this to another vote
        return vote

    @staticmethod
    def clear_floor(books: SkiesBooks) -> None:
        books.copy("vote", "adjourned.-1")
        books.remove("adjourned.-1")


class OpenVote(SkiesAction):
    """Put a draft before the Council. Only one can be open."""

    code = "open_vote"
    title: Name
    matter: Matter = "substantive"
    concerns_permanent: bool = False
    crisis: Id | None = None

    def decide(self, books: SkiesBooks) -> None:
        # Once opened, it stands even if an undo reopens an earlier vote. That one then waits.
        require(books.state["vote"] is None or books.recall("vote"), "skies.error.vote_open")
        if self.crisis:
            look_up(crises.open_crises(books.state), self.crisis)
        vote = Vote(
            entry=books.entry_id,
            title=self.title,
            matter=self.matter,
            concerns_permanent=self.concerns_permanent,
            crisis=self.crisis,
            votes={},
        )
        books.append("adjourned", None)
        books.copy("adjourned.-1", "vote")
        books.set("vote", vote)
        books.tell("told.text", text=self.title)


class CastVote(_OnTheFloor):
    """A second ballot from the same member replaces its first."""

    code = "cast_vote"
    country: Country
    vote: Ballot | Literal["absent"]

    def decide(self, books: SkiesBooks) -> None:
        self.open_vote(books)
        require(self.country in books.state["seats"], "skies.error.no_seat", country=self.country)
        books.set(f"vote.votes.{self.country}", self.vote)
        books.tell("skies.told.ballot", countries=[self.country], vote=self.vote)


class CastRest(_OnTheFloor):
    """Every member that has not voted casts this ballot."""

    code = "cast_rest"
    vote: Ballot = "yes"

    def decide(self, books: SkiesBooks) -> None:
        waiting = pending(books.state, self.open_vote(books))
        require(waiting, "skies.error.all_voted")
        for member in waiting:
            books.set(f"vote.votes.{member}", self.vote)
        books.tell("skies.told.ballot", countries=waiting, vote=self.vote)


class WithdrawVote(_OnTheFloor):
    """Drop the open vote with no result."""

    code = "withdraw_vote"

    def decide(self, books: SkiesBooks) -> None:
        books.tell("told.text", text=self.open_vote(books)["title"])
        self.clear_floor(books)


def _resolution_number(books: SkiesBooks, vote: Vote) -> int:
    """The next after those of earlier votes, so that only a reopened vote fills its own gap."""
    state, stored = books.state, books.recall("resolutions.*")
    earlier = [v["resolution"] or 0 for v in state["votes"] if v["entry"] < vote["entry"]]
    first = max([state["scenario"]["council"]["first_resolution"], *earlier])
    first = stored["number"] if stored else first  # one that has been announced is kept
    return next(number for number in count(first) if str(number) not in state["resolutions"])


class CloseVote(_OnTheFloor):
    """Members who have not voted are absent."""

    code = "close_vote"
    resolves_crisis: bool = True

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        vote = self.open_vote(books)
        counted = result(state, vote)
        cast = {member: b for member, b in ballots(state, vote).items() if b != "absent"}
        is_resolution = counted.outcome == "adopted" and vote["matter"] != "procedural"
        number = _resolution_number(books, vote)
        closed: ClosedVote = {
            **vote,
            "votes": cast,
            "turn": state["turn"],
            "outcome": counted.outcome,
            "vetoed_by": list(counted.vetoed_by),
            "absent": [member for member in state["seats"] if member not in cast],
            "resolution": number if is_resolution else None,
        }
        books.append("votes", closed)
        self.clear_floor(books)
        books.tell("skies.told.vote", title=vote["title"], verdict=verdict(closed))
        if is_resolution:
            self._adopt(books, vote, number)

    def _adopt(self, books: SkiesBooks, vote: Vote, number: int) -> None:
        state, year = books.state, year_and_quarter(books.state)[0]
        crisis = crises.open_crises(state).get(vote["crisis"] or "")
        resolution = Resolution(
            number=number,
            year=year,
            turn=state["turn"],
            title=vote["title"],
            country=crisis["country"] if crisis else None,
            clauses={},
            mandate_until=None,
        )
        books.set(f"resolutions.{number}", resolution)
        books.tell("skies.resolution_name", number=number, year=year)
        if crisis and vote["crisis"]:
            crises.use_pledges(books, vote["crisis"])
            if self.resolves_crisis:
                resolve(books, vote["crisis"])
