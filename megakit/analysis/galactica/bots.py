"""Galactica's own bots, as a rehearsal runs them. They have no settings."""

import random
from collections.abc import Iterator

from megakit.analysis.parts import Demo
from megakit.core.fields import Model
from megakit.core.text import Translator
from megakit.galactica.bots import Move, next_action
from megakit.galactica.state import State

DEMO = Demo(seed=17, stops_before="end_turn", options={"depth": "full"})


class Assumptions(Model):
    pass


def play(state: State, rng: random.Random, assume: Assumptions, t: Translator) -> Iterator[Move]:
    return iter(lambda: next_action(state, rng) or {}, {})
