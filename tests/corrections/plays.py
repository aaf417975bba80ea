"""Random days in every game, with requests, stars, overrides, undos and put-backs."""

import random
from contextlib import suppress

from megakit import DependentEntriesError, MegakitError, registry
from megakit.core.events import name_of
from megakit.galactica import bots as galactica_bots
from megakit.parts.bots import _at_random
from tests.galactica.play import random_table
from tests.house import moves as house
from tests.skies import moves as skies
from tests.support import Table

GAMES = list(registry.BUILT_IN)


def new_game(game, rng):
    if game == "galactica":
        return random_table(rng.randrange(1000))
    tables = house.scenario(rng)
    tables["teams"].append({"id": "paper", "kind": "press"})
    tables["clock"]["turns"] = 12
    return Table(game, tables, seed=rng.random())


def any_action(play, rng):
    state, rules = play.state, play.engine.rules
    if rng.random() < 0.15:
        return _shared(play, rng)
    if rules.name == "galactica":
        action = galactica_bots.next_action(state, rng) if rng.random() < 0.5 else None
        action = action or _at_random(rng.choice(rules.actions), rng)
        if action["action"] == "take_back":
            action["fact"] = rng.choice([*rules.by_code["take_back"].facts(state), "none"])
    elif rules.name == "megagame" and rng.random() < 0.15:
        action = _at_random(rng.choice(rules.actions), rng)
    else:
        action = (house if rules.name == "megagame" else skies).random_action(state, rng)
    if action["action"] == "end_game":
        return _shared(play, rng)
    return action | ({"override": "Control says so"} if rng.random() < 0.3 else {})


def _shared(play, rng):
    entry, words = rng.randint(1, play.engine.last.id), rng.choice(["Lights", "Peace"])
    story = rng.choice([*map(name_of, play.state["news"]), "none"])
    return rng.choice(
        [
            {"action": "news", "text": words},
            {"action": "retract_news", "text": words},
            {"action": "edit_news", "story": story, "new_text": words},
            {"action": "star", "entry": entry, "caption": words},
            {"action": "announce", "text": words},
            {"action": "arrange_slides", "dropped": [words]},
        ]
    )


def enter_some(play, rng, count):
    """The entries that went in."""
    made = []
    for _ in range(count):
        play.time += 20
        with suppress(MegakitError):
            made.append(play.engine.submit(any_action(play, rng)))
    return made


def undo_with_all(play, entry):
    try:
        return play.engine.undo(entry.id)
    except DependentEntriesError as error:
        return play.engine.undo(entry.id, error.entries)


def undo_any(play, rng):
    recent = [entry for entry in play.engine.entries[-25:] if play.engine.can_undo(entry)]
    return undo_with_all(play, rng.choice(recent)) if recent else None


def corrected_day(game, seed, rounds):
    rng = random.Random(f"{game} {seed}")
    play, undos = new_game(game, rng), []
    for _ in range(rounds):
        enter_some(play, rng, 6)
        undos += filter(None, [undo_any(play, rng)])
        with suppress(MegakitError):
            if undos and rng.random() < 0.5:
                play.engine.put_back(rng.choice(undos[-3:]).id)
            if rng.random() < 0.15:
                play.end_turn()
    return play
