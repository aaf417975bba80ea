"""What a jump would do, for a table that keeps no game."""

from fractions import Fraction
from random import Random
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from megakit.core.books import Books
from megakit.core.dice import Dice
from megakit.core.fields import Count, Model, Whole
from megakit.core.text import Message, chance, msg
from ..view import AT_RISK, KOBOL, LAST_JUMP_SPACE, SLEEPER_DISTANCE
from . import destinations
from .dice import SIDES
from .jumps import EARLY_RISK, SAFE_FROM, Jump, early_outcome
from .setup import Choices, first_table

_SAID_OTHERWISE = ("galactica.told.resource", "galactica.told.distance", "galactica.told.jumped")


class JumpOutlook(NamedTuple):
    """`reasons` are messages, to be worded with `megakit.translator("galactica").say`."""

    at_risk: int
    """The population that a die decides on."""
    chance: Fraction
    """Of losing it."""
    ready: bool
    """Whether the fleet may jump, and all that the jump needs has been given."""
    distance: int
    """After the jump."""
    changes: dict[str, int]
    reasons: list[Message]
    effects: list[Message]
    """Those of the reasons that still hold once the fleet has jumped."""


class _Question(Model):
    track: Annotated[Whole, Field(ge=0, le=LAST_JUMP_SPACE)]
    distance: Count
    destination: destinations.Destination | None
    die: Annotated[Whole, Field(ge=1, le=SIDES)] | None


def jump_outlook(
    track: int, distance: int = 0, destination: str | None = None, die: int | None = None
) -> JumpOutlook:
    """A jump from that space of the track. The die counts only where population is at risk."""
    asked = _Question(**locals())
    risked, final = AT_RISK.get(asked.track, 0), asked.distance >= KOBOL
    allowed = bool(risked) or asked.track == LAST_JUMP_SPACE
    place = None if final else asked.destination
    after, changes, effects = _tried(asked, place) if final or place else (distance, {}, [])
    if not allowed:
        reasons = [msg("galactica.calc.too_early", spaces=min(AT_RISK) - asked.track)]
    elif not risked:
        reasons = [msg("galactica.todo.jump")]
    elif asked.die:
        reasons = [msg(f"outcome.{early_outcome(asked.die)}")]
    else:
        reasons = [msg("galactica.ask.at_risk", population=risked, odds=chance(EARLY_RISK))]
    reasons += [msg("galactica.ask.final")] if final else effects
    if allowed and not (final or place):
        reasons.append(msg("galactica.calc.choose"))
    elif risked and not asked.die:
        reasons.append(msg("galactica.calc.roll"))
    ready = allowed and bool(final or place) and bool(asked.die or not risked)
    odds = EARLY_RISK if risked else Fraction(0)
    return JumpOutlook(risked, odds, ready, after, changes, reasons, effects)


def _tried(asked: _Question, place: str | None) -> tuple[int, dict[str, int], list[Message]]:
    """The game's own jump, on a table with enough of everything to lose or to mend."""
    state: Any = {**first_table(Choices(characters=["roslin", "adama", "starbuck"])), "turn": 1}
    state |= {"jump_track": asked.track, "distance": asked.distance, "over": False}
    state |= {"sleeper_done": asked.distance >= SLEEPER_DISTANCE}
    state["vipers"] |= {"reserve": 4, "destroyed": 3}
    state["raptors"] |= {"reserve": 2, "destroyed": 1}
    dials, books = dict(state["resources"]), Books(state, 1, 0, Dice(Random(0)), lenient=True)
    Jump(destination=place, die=asked.die or SAFE_FROM).decide(books)
    changes = {name: n - dials[name] for name, n in state["resources"].items() if n != dials[name]}
    effects = [line for line in books.told if place and line["msg"] not in _SAID_OTHERWISE]
    gamble = [destinations.offer(place)] if place in destinations.STAKES else []
    return state["distance"], changes, [*gamble, *effects]
