"""Control must be able to finish the day from the sheet, so any change to the state changes it."""

import random
import re
from collections import defaultdict
from contextlib import suppress

import pytest

from megakit import MegakitError
from megakit.core.events import clone
from megakit.core.text import Translator
from megakit.pages import paper
from tests.galactica.play import moves, random_table
from tests.house import fleet
from tests.house.moves import WORKBOOK, attempt
from tests.skies.moves import random_action
from tests.support import Table

KEYED_BY_ID = (
    "nations|units|technologies|cards|projects|gone_public|modifiers|seats|resolutions|crises|aid|"
    "purses|paid|used|missions|opinion_changes|pledges|unrest|retired|incomes|spent|allocated|"
    "alliances|hostilities|defended|infiltrated|clauses|vote.votes|players|basestars|"
    "teams|tracks|rolls|requests|reminders|values|changes|minutes|each_turn|"
    "moves|things|copies|numbers|polls|ballots|offers|on_the_way|made|cost|gain|give|take"
)
NOT_NEEDED = re.compile(
    r"(game|over|history|votes|news|clock)\b"  # the past, and a clock that paper cannot run
    r"|(results|statements|announcement|plenary|press_unedited)\b"  # for the screens
    r"|trades_wait|letters|ready_polls"
    r"|scenario\.(public|team_defaults|council\.elected|paranoia\.start|clock\.first_year)"
    r"|nations\.\*\.(last_allocation|units_numbered)|resolutions\.\*\.turn|gone_public\.\*\.turn"
    r"|.*\.entry$|(alliances|hostilities|defended|infiltrated)\.\*$"  # ids in the log
    r"|.*\.es$"  # the sheet is read in English here
    r"|tracks\.\*\.(past|start)|scenario\.clock\.planned|teams\.\*\.briefing|.*\.(id|msg)$"
    r"|tracks\.\*\.per$"  # it cannot change without the values, which are shown
    r"|bylines|now\.rolls|gone_public\.\*\.paranoia|crises\.\*\.resolved_in"  # for corrections
    r"|requests\.\*\.(first|asks|enters|edited|reply|text|said\.(?!text))"  # `said` tells it
    r"|requests\.\*\.answered"
)

NOT_NEEDED_ON_GALACTICA = re.compile(
    r"(game|over|history|route|checks|news|setup|rota|loyalties|winner|ending)\b"  # the past
    r"|announcement|plenary|raptors\.destroyed|pending\.\*\.(id|order)|.*\.es$"
)


def leaves(value, pattern=""):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        by_id = isinstance(key, int) or pattern == "now.pledges.*"
        by_id = by_id or re.search(rf"(^|\.)({KEYED_BY_ID})$", pattern)
        path = f"{pattern}.{'*' if by_id else key}".lstrip(".")
        if isinstance(item, dict | list):
            yield from leaves(item, path)
        elif item is not None:
            yield path, value, key


def others(value, seen):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return [
            *sorted(seen - {value}, key=str)[:3],
            "NZL",
            "no",
            "crisis-1",
            "ground",
            "sickbay",
            "all_at_once",
            "USA",
            "hull",
            "tissue",
            "south",
            "South",
            "board",
        ]
    return [value + 20, value - 1]


@pytest.mark.slow
def test_no_part_of_the_state_is_left_off_controls_sheet():
    rng, play, states = random.Random(3), Table("watch-the-skies"), []
    left_out = ["end_game", *WORKBOOK]  # the next test has those
    for step in range(1500):
        with suppress(MegakitError):
            if (action := random_action(play.state, rng))["action"] not in left_out:
                play.engine.submit(action)
        if step % 75 == 74:
            states.append(clone(play.state))
    play = Table("watch-the-skies")  # random play seldom leaves a mission open after an attempt
    play("alien_mission", kind="abduction", country="USA")
    (mission,) = play.state["now"]["missions"]
    play("intercept", mission=mission, unit="USA-interceptor-1", intercepted=False)
    for direction in ("to_aliens", "from_aliens"):
        play("laser_message", nation="USA", text="Hello", direction=direction)
    play("request", team="USA", text="A moon base")
    play("deploy_aid", kind="peacekeepers", country="PER", until=3, override="No mandate")
    for title in ("Flood", "Famine"):
        play("add_crisis", title=title, country="PER")
    for key in list(play.state["crises"])[-2:]:
        play("open_vote", title="Aid", crisis=key)
        states.append(clone(play.state))
        play("withdraw_vote")
    found, missing = left_off(states, NOT_NEEDED, rng)
    assert {"messages.*.text", "crises.*.paranoia", "projects.*.paused"} < found
    assert not missing, missing


@pytest.mark.slow
def test_nor_off_galacticas():
    states = []
    for seed in range(1, 8):
        game = random_table(seed)
        for move in moves(game, seed):
            game.engine.submit(move)
            if game.engine.last.id % 5 == 0:
                states.append(clone(game.state))
    found, missing = left_off(states, NOT_NEEDED_ON_GALACTICA, random.Random(1))
    assert {"pending.*.kind", "civilians_lost.*", "basestars.*.damage.*"} < found
    assert missing == []


def left_off(states, not_needed, rng):
    found, t = defaultdict(list), Translator("en")
    for state in states:
        for path, parent, key in leaves(state):
            if not not_needed.match(path):
                found[path].append((state, parent, key))

    def shows(state, parent, key, seen):
        before, was = paper.control_page(state, t), parent[key]
        for parent[key] in others(was, seen):
            # Some values make no sense there, such as a country for a kind of unit.
            with suppress(KeyError, ValueError, MegakitError, pytest.fail.Exception):
                if paper.control_page(state, t) != before:
                    parent[key] = was
                    return True
        parent[key] = was
        return False

    missing = []
    for path, places in found.items():
        seen = {parent[key] for _, parent, key in places}
        tried = [places[-1], *rng.sample(places, min(25, len(places)))]
        if not any(shows(*place, seen) for place in tried):
            missing.append(path)
    return set(found), missing


def test_nor_is_any_move_offer_thing_or_open_poll():
    rng, play, states = random.Random(3), fleet.fleet(), []
    for step in range(300):
        attempt(play, fleet.random_action(play.state, rng))
        states += [clone(play.state)] if step % 4 == 0 else []
    for state in states:
        state["polls"] = {key: poll for key, poll in state["polls"].items() if not poll["result"]}
    others = r"(?!moves|offers|things|polls|on_the_way)"
    past = r"|polls\.\*\.(shown|turn)|offers\.\*\.turn|.*\.(es|msg|seen)$"
    found, missing = left_off(states, re.compile(others + past), rng)
    assert {"offers.*.give.*", "polls.*.ballots.*", "things.*.copies.*.at"} < found
    assert missing == []
