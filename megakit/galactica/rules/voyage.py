"""What a jump would do, for a table that keeps no game."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from megakit.core.fields import Count, Model, Whole
from megakit.core.text import Message, msg
from ..view import AT_RISK, KOBOL, LAST_JUMP_SPACE, SLEEPER_DISTANCE
from . import destinations
from .dice import SIDES
from .jumps import EARLY_RISK, early_outcome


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
    card = None if final else destinations.CARDS.get(asked.destination or "")
    changes, reached = (
        dict(card.cost if card else {}),
        asked.distance + (card.distance if card else 0),
    )
    lost = bool(risked and asked.die and early_outcome(asked.die) == "left_behind")
    if lost:
        changes["population"] = -risked
    if not allowed:
        reasons = [msg("galactica.calc.too_early", spaces=min(AT_RISK) - asked.track)]
    elif not risked:
        reasons = [msg("galactica.todo.jump")]
    elif asked.die:
        reasons = [msg("outcome.left_behind" if lost else "outcome.all_jumped")]
    else:
        odds = f"{EARLY_RISK} ({float(EARLY_RISK):.0%})"
        reasons = [msg("galactica.ask.at_risk", population=risked, odds=odds)]
    if final:
        reasons.append(msg("galactica.ask.final"))
    elif reached >= KOBOL:
        reasons.append(msg("galactica.calc.then_final"))
    elif asked.distance < SLEEPER_DISTANCE <= reached:
        reasons.append(msg("galactica.calc.then_sleeper"))
    if allowed and not (final or card):
        reasons.append(msg("galactica.calc.choose"))
    elif risked and not asked.die:
        reasons.append(msg("galactica.calc.roll"))
    ready = allowed and bool(final or card) and bool(asked.die or not risked)
    return JumpOutlook(
        risked, EARLY_RISK if risked else Fraction(0), ready, reached, changes, reasons
    )
