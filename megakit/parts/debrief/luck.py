"""Luck against the odds: good results rolled, less those that the odds promised."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from megakit.core.text import Translator
from megakit.parts.debrief.chapters import decimal
from megakit.parts.debrief.rows import Rolled
from megakit.ui.nodes import Node, table


class Luck(NamedTuple):
    rolls: int
    good: int
    expected: float
    deviation: float

    @property
    def verdict(self) -> str:
        """Within two standard deviations, it is what dice do."""
        ahead = self.good - self.expected
        if abs(ahead) <= 2 * self.deviation:
            return "ordinary"
        return "lucky" if ahead > 0 else "unlucky"


def luck_by(rolls: list[Rolled], group: Callable[[Rolled], str]) -> dict[str, Luck]:
    groups: dict[str, list[Rolled]] = defaultdict(list)
    for roll in rolls:
        groups[group(roll)].append(roll)
    return {
        name: Luck(
            len(found),
            sum(roll.good for roll in found),
            sum(roll.good_chance for roll in found),
            math.sqrt(sum(roll.good_chance * (1 - roll.good_chance) for roll in found)),
        )
        for name, found in groups.items()
    }


def luck_table(found: dict[str, Luck], t: Translator) -> Node | None:
    luckiest_first = sorted(found.items(), key=lambda item: item[1].expected - item[1].good)
    headings = ["", *(t(f"report.luck.{n}") for n in ("rolls", "good", "expected", "ahead")), ""]
    rows = [
        (
            name,
            luck.rolls,
            luck.good,
            decimal(luck.expected, t),
            decimal(luck.good - luck.expected, t, "+z"),
            t(f"report.luck.{luck.verdict}"),
        )
        for name, luck in luckiest_first
    ]
    return table(headings, rows) if rows else None
