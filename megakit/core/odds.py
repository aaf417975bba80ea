"""The exact odds of an action's roll, from trying the action with every way the dice can fall."""

from fractions import Fraction
from typing import Any

from megakit.core.books import require
from megakit.core.dice import Throw, read_roll
from megakit.core.engine import Engine
from megakit.core.rules import ActionLike


def odds_of(engine: Engine, action: ActionLike) -> dict[str, Fraction]:
    parsed = engine.rules.parse(action)
    unthrown: Any = parsed.model_copy(update={"die": None}) if isinstance(parsed, Throw) else parsed
    found: dict[str, Fraction] = {}

    def follow(draws: list[int], chance: Fraction) -> None:
        """A token that is drawn before the die can change the roll, so it branches too."""
        books = engine.preview(unthrown, draws, lenient=False)
        rolls = books.rolls
        require(len(rolls) == 1, "error.no_odds", action=parsed.code, rolls=len(rolls))
        if len(draws) < books.draws_at_roll:
            sides = books.dice.sides[len(draws)]
            for face in range(1, sides + 1):
                follow([*draws, face], chance / sides)
            return
        outcome, odds = read_roll(rolls[0])
        # Several dice fall in too many ways to try, so their record holds the odds.
        for code, share in ({outcome: Fraction(1)} if "faces" in rolls[0] else odds).items():
            found[code] = found.get(code, 0) + chance * share

    with engine.lock:
        engine.catch_up()
        follow([], Fraction(1))
    return found
