"""Numbers that Control must be able to trust, and forms that show what will then happen."""

import random
from contextlib import suppress

import pytest

import megakit
from megakit import MegakitError, RuleError, analysis
from megakit.skies.rules import allocation, bases, tokens, turn
from megakit.skies.rules.state import nations_in
from tests.skies.moves import random_action
from tests.support import Phone, Table, refused, worded


def told(entry):
    return [event.value["msg"].rpartition(".")[2] for event in entry.events if event.op == "tell"]


def give_temporary(play, amount, nation="USA"):
    play("adjust", path=f"nations.{nation}.temporary", amount=amount, reason="A sale")


@pytest.fixture
def session(tmp_path):
    return megakit.create(tmp_path / "day.megakit", "watch-the-skies")


def enter(session, code, **fields):
    return session.submit({"action": code, **fields})


def key_of(phone, name):
    keys = (node.attributes.get("data-key", "") for node in phone.nodes)
    return next(key for key in keys if key.startswith(name))


def test_a_corrected_allocation_refunds_what_was_added_to_it(play):
    give_temporary(play, 3)
    play("allocate", nation="USA", research=5, operations=4)
    play("add_temporary", nation="USA", box="research", tokens=2)
    play("allocate", nation="USA", research=5, operations=4, override="Misheard")
    assert play.state["nations"]["USA"]["temporary"] == 3


@pytest.mark.parametrize("seed", range(3))
def test_every_temporary_token_is_held_or_in_a_box(seed):
    play, rng = Table("watch-the-skies"), random.Random(seed)
    for nation in nations_in(play.state):
        give_temporary(play, 6, nation)
    codes, made = ("allocate", "add_temporary", "trade_temporary", "diplomacy", "deploy"), []
    for _ in range(120):
        with suppress(MegakitError):
            if made and rng.random() < 0.15:
                play.engine.undo(rng.choice(made[-3:]), made)
            else:
                made.append(play.engine.submit(random_action(play.state, rng, codes)).id)
        held = 0
        for code, purse in play.state["now"]["purses"].items():
            nation, boxed = play.state["nations"][code], purse["temporary"] + purse["topped_up"]
            held += nation["temporary"] + boxed
            assert tokens.committed(purse) <= nation["income"] + boxed + purse["overdraft"]
            assert purse["topped_up"] <= sum((purse["allocated"] or {}).values())
        assert held == 6 * len(nations_in(play.state))
    assert len(made) > 20


def test_the_form_counts_what_has_been_spent_from_a_box_that_is_emptied(session):
    enter(session, "adjust", path="nations.USA.temporary", amount=3, reason="A sale")
    enter(session, "allocate", nation="USA", diplomacy=4, operations=5)
    enter(session, "diplomacy", nation="USA", country="MEX", tokens=3, die=1)
    phone = Phone(session.path, "resources")
    phone.fill({"view/open allocation USA": True, "allocate USA/diplomacy": 0})
    phone.fill({"allocate USA/research": 4})
    assert worded("skies.form.uses_temporary", tokens=3) in phone.text
    assert worded("skies.form.stays_spent", box="diplomacy", tokens=3) in phone.text


def test_the_suggested_allocation_fits(play):
    income = play.state["nations"]["RUS"]["income"]
    play("allocate", nation="RUS", operations=3, research=income - 3)
    play("sail", unit="RUS-fleet-1", area="SA")
    play.end_turn()
    boxes = allocation.suggested(play.state, "RUS")
    assert (boxes["upkeep"], boxes["operations"], sum(boxes.values())) == (2, 1, income)
    assert "upkeep_paid" in told(play("allocate", nation="RUS", **boxes))


def test_what_will_go_unpaid_is_shown_first(session):
    enter(session, "start_building", nation="USA", kind="laboratory")
    enter(session, "end_turn", turn=1)
    phone = Phone(session.path, "resources")
    phone.fill({"allocate USA/building": 0})
    warning = worded("skies.told.unpaid", nation="USA", kind="laboratory")
    assert warning in phone.text
    phone.press("allocate USA")
    phone.open("clock")
    phone.press("ask to end turn 2 from list")
    assert warning in phone.answer


def test_an_agent_tries_once_a_turn_and_is_warned_of_if_late(play):
    for country in ("MEX", "ARG"):
        play("alien_mission", kind="infiltration", country=country)
    attempt = {"unit": "USA-agent-1", "succeeded": True}
    assert "agent_late" in told(play("deploy", unit="USA-agent-1", country="MEX"))
    assert "agent_late" in told(play("counter_infiltration", country="MEX", **attempt))
    play("deploy", unit="USA-agent-1", country="ARG")
    with refused("skies.rule.agent_tried", RuleError):
        play("counter_infiltration", country="ARG", **attempt)


def test_an_agent_is_shown_before_an_infiltration_succeeds(session):
    enter(session, "deploy", unit="USA-agent-1", country="MEX")
    enter(session, "alien_mission", kind="infiltration", country="MEX")
    assert "agents" in [chore.form for chore in turn.still_to_do(analysis.state_at(session))]
    phone = Phone(session.path, "aliens")
    phone.press("ask settle_missions")
    assert "Agents" in phone.answer and "Mexico" not in phone.answer  # the players may be looking
    assert len(session.entries()) == 3
    phone.press("settle_missions")
    assert "agent_idle" in told(session.entries()[-1])


def test_a_victory_after_the_roll_is_counted_in_one_tap(session):
    enter(session, "opinion_roll", nation="USA", die=6)
    enter(session, "alien_mission", kind="abduction", country="MEX")
    (mission,) = analysis.state_at(session)["now"]["missions"]
    won = enter(session, "intercept", mission=mission, unit="USA-interceptor-1", intercepted=True)
    assert "after_the_roll" in told(won)
    phone = Phone(session.path, "opinion")
    phone.press("opinion_roll USA recount")
    assert session.public()["nations"]["USA"]["opinion"] == 6
    assert "opinion_roll USA recount" not in phone.buttons


def test_a_roll_stands_when_one_of_two_raids_is_undone(play):
    raid = {"kind": "terror_raid", "country": "USA", "succeeded": True}
    first, _ = play("alien_mission", **raid), play("alien_mission", **raid)
    play("opinion_roll", nation="USA", die=2)
    assert play.engine.undo(first.id).voids == [first.id]


def test_a_second_roll_replaces_the_first_and_keeps_its_penalty(play):
    play("go_public", nation="USA")
    play("opinion_roll", nation="USA", die=1)
    assert play.state["nations"]["USA"]["opinion"] == 3
    play("opinion_roll", nation="USA", die=6, replaces=True)
    assert play.state["nations"]["USA"]["opinion"] == 4
    with refused("skies.error.no_roll"):
        play("opinion_roll", nation="BRA", die=6, replaces=True)


def test_the_paranoia_that_the_form_shows_is_what_is_posted(session):
    raid = {"kind": "terror_raid", "country": "MEX", "succeeded": True}
    enter(session, "alien_mission", **raid)
    phone = Phone(session.path, "paranoia")
    phone.fill({key_of(phone, "post_paranoia/terror_raid"): 1})
    phone.open("clock")
    phone.press("ask to end turn 1 from list")
    assert worded("skies.told.paranoia", amount=1, why="terror_raid", value=1) in phone.answer
    phone.press("end_turn 1")
    assert session.public()["paranoia"] == 1
    session.submit_all([{"action": "alien_mission", **raid}] * 2)
    phone.open("paranoia")
    phone.press("post_paranoia")
    assert session.public()["paranoia"] == 11


def test_a_correction_can_reach_last_turns_opinion_and_this_income(play):
    income = play.state["nations"]["USA"]["income"]
    play("opinion_roll", nation="USA", die=1, control=-1)
    play.end_turn()
    play("adjust", path="nations.USA.opinion", amount=1, reason="Misread", last_turn=True)
    assert play.public["nations"]["USA"]["income"] == income
    assert [past["opinion"]["USA"] for past in play.public["history"]] == [5, 5, 5]


def test_a_government_corrected_to_zero_falls(play):
    play("adjust", path="nations.USA.opinion", amount=-5, reason="A coup")
    assert play.state["now"]["unrest"] == {"fallen_government": 10}
    play("adjust", path="nations.USA.opinion", amount=2, reason="It failed")
    assert play.state["now"]["unrest"] == {}


def test_a_damaged_unit_does_not_defend_its_base(play):
    play("hit_unit", unit="USA-interceptor-1")
    assert "USA-interceptor-1" not in bases.defenders(play.state, "USA")
    assert "out_of_action" in told(play("attack_base", nation="USA", override="Found"))


def test_a_receipt_says_only_what_happened(play):
    play("adjust", path="nations.USA.opinion", amount=4, reason="A triumph")
    assert told(play("opinion_roll", nation="USA", die=6, control=1)) == ["opinion_top"]
    assert play("add_time", seconds=-300).events[-1].value["seconds"] == 59
    clean = play("mark_country", country="MEX", marker="infiltrated", present=False)
    assert told(clean) == ["was_not_marked"]


def test_a_new_vote_is_tied_to_no_crisis_unless_one_is_chosen(session):
    enter(session, "add_crisis", title="A famine", country="NER")
    Phone(session.path, "council").press("open_vote")
    assert analysis.state_at(session)["vote"]["crisis"] is None


def test_another_round_is_for_the_same_seat_and_a_name_given_twice_adds_up(session):
    seat = list(session.public()["seats"])[-1]
    phone = Phone(session.path, "council")
    phone.fill({"view/open elect": True, "elect/seat": seat})
    for number, (candidate, votes) in enumerate((("KEN", 3), ("GHA", 5), ("KEN", 2)), 1):
        phone.fill({key_of(phone, f"elect/candidate {number}"): candidate})
        phone.fill({f"elect/votes {number} {seat}": votes})
    phone.press("elect")
    assert session.entries()[-1].fields["ballots"] == {"KEN": 5, "GHA": 5}
    assert phone.values["elect/seat"] == seat
    with refused("skies.error.candidate_twice"):
        enter(session, "elect", seat=seat, ballots={"KEN": 1, "Kenya": 9})


def test_a_modifier_does_not_move_to_another_country(session):
    phone = Phone(session.path, "diplomacy")
    phone.fill({"view/nation": "GBR", "diplomacy GBR/country": "IRL"})
    phone.unfold_all()
    phone.fill({key_of(phone, "diplomacy GBR/modifier shared_border"): -4})
    phone.fill({"diplomacy GBR/country": "AUS"})
    phone.press("diplomacy GBR die=1")
    assert "modifiers" not in session.entries()[-1].fields


def test_ending_the_game_early_asks_first(session):
    phone = Phone(session.path, "clock")
    phone.unfold_all()
    phone.press("ask end_game")
    assert not session.public()["over"]
    phone.press("end_game")
    assert session.public()["over"]


def test_the_log_finds_countries_words_and_numbers_and_says_what_was_undone(session):
    for nation in ("USA", "JPN"):
        enter(session, "opinion_roll", nation=nation, die=3)
    phone = Phone(session.path, "log")
    for search, wanted in {"USA": 2, "EEUU": 2, "EE. UU.": 2, "Japan opinion": 3, "#3": 3}.items():
        phone.fill({"view/search": search})
        assert phone.buttons == [f"{a} {wanted} from log" for a in ("undo", "ask to star")], search
    phone.press("undo 3 from log")
    assert "Japan" in phone.answer
    phone.fill({"view/search": "zebra"})
    assert worded("log.nothing_found") in phone.text
