"""What teams do at a price, and what they exchange."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from megakit import RuleError, Session
from megakit.core.events import clone
from megakit.core.text import Translator
from megakit.pages import board, paper
from tests.debrief.plays import page
from tests.house.fleet import fleet, random_action, values
from tests.house.moves import attempt
from tests.shapes import misfits, state_type
from tests.support import Table, accept, ask, desk_of, linked, refused, team_view

seeds = st.integers(0, 2**32)


def totals(state):
    return {key: sum(track["values"].values()) for key, track in state["tracks"].items()}


def copies(state):
    return {key: len(thing["copies"]) for key, thing in state["things"].items()}


@settings(max_examples=25)
@given(seeds)
def test_nothing_comes_from_nothing_and_undo_and_put_back_hold(seed):
    rng, play = random.Random(seed), fleet(seed)
    for _ in range(80):
        before = clone(play.state)
        entry = attempt(play, random_action(play.state, rng))
        assert entry or play.state == before
        was, now = totals(before), totals(play.state)
        if entry and {event.why for event in entry.events} & {"trade", "transfer"}:
            assert now == was
        if now["fuel"] != was["fuel"]:
            assert (now["fuel"] - was["fuel"]) * 4 == (was["ore"] - now["ore"]) * 3
        assert copies(play.state) == copies(before)
        for copy in (
            c for thing in play.state["things"].values() for c in thing["copies"].values()
        ):
            assert not (copy["discarded"] and (copy["holder"] or copy["at"]))
        if entry and rng.random() < 0.2:
            after, undone = clone(play.state), play.engine.undo(entry.id)
            assert play.state == before
            play.engine.put_back(undone.id)
            assert play.state == after
    assert misfits(play.state, state_type(play.engine.rules)) == []


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_game_that_uses_it_all_can_be_shown_and_its_forms_take_any_input(lang):
    rng, play, t = random.Random(lang), fleet(), Translator(lang)
    for _ in range(200):
        attempt(play, random_action(play.state, rng))
    board.screen(play.public, t, None)
    assert "Keep to the west." in paper.control_page(play.state, t)
    assert "&lt;b&gt;Ahoy" in page(Session(play.engine), lang, secrets=True)
    assert "Ahoy" not in page(Session(play.engine), lang)
    play = fleet()
    play("open_poll", id="course")
    forms = ("moves", "things", "polls", "rolls", "tracks", "teams", "inbox")
    for phone in [linked(play, "team", "tern", lang), *(desk_of(play, f, lang) for f in forms)]:
        for _ in range(6):
            phone.unfold_all()
            phone.fill_at_random(rng)
            phone.press(rng.choice(phone.buttons)) if phone.buttons else None
    assert len(play.engine.entries) > 5


def test_a_move_goes_in_whole_or_not_at_all():
    play = fleet()
    with refused("house.error.cannot_pay"):
        play("make_move", move="refine", team="skua")
    play("make_move", move="refine", team="tern", times=2)
    assert (values(play, "ore")["tern"], values(play, "fuel")) == (
        1, {"tern": 6, "skua": 0, "petrel": 0},
    )  # fmt: skip
    play("change_track", track="ore", team="tern", amount=9)
    with refused("house.rule.per_turn", RuleError):
        play("make_move", move="refine", team="tern")


def test_a_delayed_gain_is_worked_out_now_and_its_secret_part_is_not_shown():
    play = fleet()
    play("change_track", track="luck", team="port", amount=4)
    accept(play, ask(play, "port", "make_move", move="invest"))
    play("change_track", track="luck", team="port", amount=-4)
    assert "invest, in turn 3: coin ?" in linked(play, "team", "port").text
    play.end_turn()
    assert values(play, "coin")["port"] == 5 - 2 + 1
    play.end_turn()
    assert values(play, "coin")["port"] == 5 - 2 + 1 + 1 + 7


def test_a_teams_tap_makes_a_move_and_its_page_says_why_another_cannot_be_made():
    play = fleet()
    phone = linked(play, "team", "skua")
    assert "ore -4, fuel +3 Not enough: ore 0 of 4." in phone.text
    phone.press("make_move scout once")
    assert [t["kind"] for t in team_view(play, "skua")["things"] if t["holder"] == "skua"] == [
        "chart"
    ]


def test_an_offer_is_accepted_on_the_other_page_and_waits_for_control():
    play = fleet()
    ask(play, "tern", "trade", to="skua", give={"ore": 4, "gunboat": 1}, take={"food": 3})
    [offer], phone = team_view(play, "skua")["offers"], linked(play, "team", "skua")
    assert "With Tern: you give 3 of food and get 4 of ore, gunboat" in phone.text
    key = ask(play, "skua", "answer_trade", offer=offer["id"], accept=True)
    assert values(play, "ore")["skua"] == 0
    accept(play, key)
    assert (values(play, "ore")["skua"], values(play, "food")["tern"]) == (4, 13)
    assert not team_view(play, "skua")["offers"]


def test_an_offer_tells_nothing_of_the_others_stock_and_morale_is_not_for_sale():
    views = []
    for held in (0, 90):
        play = fleet(trades_wait=False)
        play("change_track", track="food", team="skua", amount=held + 1)
        offer = {"action": "trade", "to": "skua", "give": {"coin": 1}, "take": {"food": 50}}
        play.engine.submit({"action": "request", "team": "tern", "asks": offer}, submission="tap")
        views.append(json.dumps(team_view(play, "tern")))
    assert views[0] == views[1]
    with refused("house.error.untradable"):
        ask(play, "tern", "transfer", to="skua", track="morale", amount=1)
    ask(play, "tern", "transfer", to="skua", track="coin", amount=1)
    assert values(play, "coin")["skua"] == 6


def test_a_message_reaches_only_its_teams():
    play = fleet()
    play("message", to="ships", text="Fog ahead")
    assert [m["text"] for m in team_view(play, "skua")["messages"]] == ["Fog ahead"]
    assert "Fog" not in json.dumps([team_view(play, "port"), play.public])


def test_watch_the_skies_takes_moves_as_house_rules_and_shows_no_tab_without_them():
    oil = {"id": "oil", "per": "team", "start": 3, "seen_by": "team"}
    play = Table("watch-the-skies", {"tracks": [oil]})
    tabs = {node.attributes.get("data-form") for node in desk_of(play, "clock").nodes}
    assert "clock" in tabs and not tabs & {"moves", "things", "polls"}
    play("add_move", name="Drill", cost={"oil": 1}, gain={"oil": "oil"}, approval=False)
    ask(play, "USA", "make_move", move="drill")
    assert values(play, "oil")["USA"] == 5


def test_accepting_all_takes_a_teams_moves_in_order_and_throws_no_dice():
    play = fleet(
        moves=[{"id": key, "cost": {"coin": 4}} for key in "ab"] + [{"id": "c", "roll": "mood"}]
    )
    for move in "abc":
        ask(play, "skua", "make_move", move=move)
    desk_of(play, "inbox").press("accept_requests make_move")
    found = [request["status"] for request in team_view(play, "skua")["requests"]]
    assert found == ["accepted", "waiting", "waiting"]


def test_a_dropped_teams_offers_go_and_its_things_can_still_be_given():
    play = fleet()
    ask(play, "tern", "trade", to="skua", give={"coin": 1})
    play("drop_team", team="tern")
    assert team_view(play, "skua")["offers"] == []
    assert "gunboat ×3 at north" in desk_of(play, "things").text
    play("move_thing", thing="north", team="tern", to="skua")
    assert play.public["things"][0]["holder"] == "skua"


def test_a_request_for_a_move_that_was_removed_says_so_and_suggests_no_other(play):
    for name in ("Chop", "Shop"):
        play("add_move", name=name, cost={"coin": 1}, approval=True)
    key = ask(play, "guards", "make_move", move="chop")

    def highlighted(desk):
        return [n for n in desk.nodes if "primary" in n.attributes.get("class", "")]

    assert highlighted(desk_of(play, "inbox"))
    play("remove_move", move="chop")
    desk = desk_of(play, "inbox")
    assert "no longer in the game" in desk.text and "Did you mean" not in desk.text
    assert not highlighted(desk)
    with refused("house.inbox.gone"):
        accept(play, key)
