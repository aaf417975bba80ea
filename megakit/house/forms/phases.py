"""Which form goes with which of the scenario's phases."""

import math
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from megakit.core import clock
from megakit.core.countries import fold
from megakit.core.text import LANGUAGES, Translator
from ..rules import timetable
from .common import HouseForm

_STEM = 5


def numbers(form: HouseForm, names: Sequence[str], usual: Sequence[str]) -> dict[str, int]:
    """By form, its phase. `usual` are the forms of the game's own phases, in their order."""
    folder = form.host.engine.rules.folder
    speakers = [Translator(lang, folder) for lang in LANGUAGES]
    called = (" ".join(t.say(n) for t in speakers) for n in timetable.of(form.state)["names"])
    return _numbers(tuple(called), tuple(names), tuple(usual), folder)


@lru_cache(maxsize=16)
def _numbers(
    called: tuple[str, ...], names: tuple[str, ...], usual: tuple[str, ...], folder: Path
) -> dict[str, int]:
    """A phase that is named like a form has it. The usual phases may also be just renamed."""
    phases, found = list(map(_stems, called)), {}
    for name in names:
        own = set[str]()
        for t in (Translator(lang, folder) for lang in LANGUAGES):
            first_word = t(f"phase.{usual.index(name) + 1}").split()[2] if name in usual else ""
            own |= _stems(f"{t(f'form.{name}')} {first_word}")
        if alike := [number for number, stems in enumerate(phases, 1) if stems & own]:
            found[name] = alike[0]
    as_usual = {name: number for number, name in enumerate(usual, 1)}
    if len(usual) == len(phases) and found.items() <= as_usual.items():
        return as_usual
    return found


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in map(fold, text.split()) if len(word) >= _STEM}


def present(form: HouseForm) -> int:
    """The page is drawn again as the clock leaves it."""
    running, now = form.state["clock"], time.time()
    left = clock.left_in_phase(running, now) if running["since"] is not None else 0
    form.redraw_at(now + left if left > 0 else math.inf)
    return max(1, clock.phase_at(running, now))
