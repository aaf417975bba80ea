"""The Council's elected seats: elections, rotation and corrections."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, WrapValidator

from megakit.core.books import require
from megakit.core.fields import Count, Country, Positive, problem
from .state import Seat, SkiesAction, SkiesBooks, State


def seats_to_fill(state: State) -> list[str]:
    """Members whose term ends with this turn, or has ended, and who have no successor yet."""
    return [
        member
        for member, seat in state["seats"].items()
        if seat["ends"] is not None and seat["ends"] <= state["turn"] and not seat["successor"]
    ]


def rotate(books: SkiesBooks, ended_turn: int) -> None:
    """Successors take their seats. A member with none stays on until one is elected."""
    for member, seat in list(books.state["seats"].items()):
        ends, successor = seat["ends"], seat["successor"]
        if successor and ends is not None and ends <= ended_turn:
            _hand_over(books, member, successor, ends + books.state["scenario"]["council"]["term"])
            books.set(f"retired.{member}", ends)


def _hand_over(books: SkiesBooks, member: str, successor: str, ends: int) -> None:
    books.remove(f"seats.{member}")
    books.set(f"seats.{successor}", Seat(ends=ends, successor=None))
    books.tell("skies.told.seat", leaving=member, joining=successor, ends=ends)


def _term_end(state: State, member: str) -> int:
    seat = require(state["seats"].get(member), "skies.error.no_seat", country=member)
    return require(seat["ends"], "skies.error.permanent_seat", country=member)


def _check_free(state: State, country: str, seat: str) -> None:
    others = {member: held for member, held in state["seats"].items() if member != seat}
    taken = country in others or any(held["successor"] == country for held in others.values())
    require(not taken, "skies.error.has_seat", country=country)


def _each_once(written: Any, check: Callable[[Any], dict[str, int]]) -> dict[str, int]:
    if len(ballots := check(written)) < len(written):
        raise problem("skies.error.candidate_twice")
    return ballots


class Elect(SkiesAction):
    """One round for one seat. The winner needs two thirds of the votes cast."""

    code = "elect"
    seat: Country
    ballots: Annotated[
        dict[Country, Count], Field(min_length=1, max_length=20), WrapValidator(_each_once)
    ]

    def decide(self, books: SkiesBooks) -> None:
        state, cast = books.state, sum(self.ballots.values())
        ends = _term_end(state, self.seat)
        require(cast > 0, "skies.error.no_ballots")
        books.rule(
            not state["seats"][self.seat]["successor"], "skies.rule.seat_filled", country=self.seat
        )
        for candidate in self.ballots:
            _check_free(state, candidate, self.seat)
            outgoing = candidate == self.seat or state["retired"].get(candidate) == ends
            books.rule(not outgoing, "skies.rule.no_reelection", country=candidate)
        leader = max(self.ballots, key=lambda candidate: self.ballots[candidate])
        needed = -(-2 * cast // 3)
        if self.ballots[leader] < needed:
            books.tell("skies.told.another_round", needed=needed, cast=cast)
            return
        books.set(f"seats.{self.seat}.successor", leader)
        books.tell(
            "skies.told.elected",
            country=leader,
            seat=self.seat,
            votes=self.ballots[leader],
            cast=cast,
        )
        rotate(books, state["turn"] - 1)


class ChangeSeat(SkiesAction):
    """Mend a seat that was set up wrongly."""

    code = "change_seat"
    seat: Country
    country: Country
    ends: Positive | None = None

    def decide(self, books: SkiesBooks) -> None:
        ends = _term_end(books.state, self.seat)
        _check_free(books.state, self.country, self.seat)
        successor = books.state["seats"][self.seat]["successor"]
        _hand_over(books, self.seat, self.country, self.ends or ends)
        if successor not in (None, self.country):
            books.set(f"seats.{self.country}.successor", successor)
