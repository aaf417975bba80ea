"""Tracks, rolls, teams and memory, by example."""

import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import megakit
from megakit import Session, analysis
from megakit.core import describe
from megakit.core.text import Translator
from megakit.pages import paper
from tests.saved import guard
from tests.support import Table, refused

BY_GUARDS = {"team": "guards", "amount": 1}


def values(play, track):
    return play.state["tracks"][track]["values"]


def test_a_change_by_hand_is_refused_at_a_bound_and_a_roll_stops_there(play):
    with refused("house.error.past_bound", value=2, bound=0):
        play("change_track", track="Unrest", amount=-3, override="even so")
    with refused("house.error.past_bound", value=5, bound=0):
        play("transfer", track="coin", team="dockers", to="guards", amount=6)
    entry = play("house_roll", roll="raid", team="dockers", faces=[3, 4])
    assert play.public["tracks"] == {"unrest": 0}
    assert describe.details(entry, Translator("en"))[1:] == [
        "Dice: 3, 4",
        "Total 7: repelled",
        "unrest: -2 and not -3, since it stops at 0",
    ]


@pytest.mark.parametrize(
    ("code", "action", "fields"),
    [
        ("house.error.whose", "change_track", {"track": "coin", "amount": 1}),
        ("house.error.press", "change_track", {"track": "coin", "team": "herald", "amount": 1}),
        ("house.error.not_per_team", "change_track", {"track": "unrest"} | BY_GUARDS),
        ("house.error.unknown", "change_track", {"track": "coins", "amount": 1}),
        ("house.error.same_team", "transfer", {"track": "coin", "to": "Guards"} | BY_GUARDS),
        ("house.error.whose", "house_roll", {"roll": "raid"}),
        ("house.error.faces", "house_roll", {"roll": "raid", "team": "guards", "faces": [3]}),
        ("error.die", "house_roll", {"roll": "raid", "team": "guards", "faces": [3, 7]}),
        ("house.error.twice", "add_track", {"name": "COIN"}),
        ("house.error.in_use", "remove_track", {"track": "coin"}),
        ("house.error.no_such_turn", "remind", {"text": "Late", "turn": 5}),
    ],
)  # fmt: skip
def test_the_impossible_is_refused(play, code, action, fields):
    with refused(code):
        play(action, **fields)


def test_each_turn_is_added_after_the_table_is_read_and_not_after_the_last(play):
    play.end_turn(2)
    table = analysis.table(Session(play.engine), "tracks")
    assert list(table.columns) == ["turn", "track", "team", "value"]
    assert table.query("team == 'guards'")[["turn", "value"]].values.tolist() == [[1, 5], [2, 7]]
    play.end_turn(2)
    assert values(play, "coin") == {"dockers": 11, "guards": 11, "smugglers": 11}
    assert analysis.table(Session(play.engine), "tracks")["turn"].max() == 4


def test_a_standing_modifier_counts_in_the_odds_until_it_expires(play):
    def loot(team):
        action = {"action": "house_roll", "roll": "raid", "team": team}
        return Session(play.engine).odds(action)["loot"]

    play("add_modifier", label="Map", roll="raid", amount=1, team="dockers", turns=2)
    play.end_turn()
    assert (loot("dockers"), loot("guards")) == (Fraction(21, 36), Fraction(15, 36))  # 7+ and 8+
    play.end_turn()
    assert loot("dockers") == Fraction(15, 36)


def test_the_largest_roll_is_exact(play):
    results = [{"id": "less"}, {"id": "all", "from": 2000}]
    play("add_roll", id="huge", dice="20d100", results=results)
    odds = Session(play.engine).odds({"action": "house_roll", "roll": "huge"})
    assert odds["all"] == Fraction(1, 100**20)


def test_a_mistaken_track_is_corrected_and_keeps_what_happened_since(play):
    play("add_track", name="Fish stocks", per="team", start=50)
    play("change_track", track="Fish stocks", team="guards", amount=2)
    play("edit_track", id="fish-stocks", start=5, name="Fish")
    assert values(play, "fish-stocks") == {"dockers": 5, "guards": 7, "smugglers": 5}
    play("edit_track", id="Fish", high=4)
    play("add_team", id="late")
    assert set(values(play, "fish-stocks").values()) == {4}


def test_a_track_or_team_that_is_revealed_does_not_bring_its_past(play):
    play("change_track", track="coin", team="smugglers", amount=900)
    play.end_turn()
    play("change_track", track="coin", team="smugglers", amount=-900)
    play("edit_track", id="coin", seen_by="room")
    play("change_track", track="coin", team="smugglers", amount=900)
    play.end_turn()
    play("change_track", track="coin", team="smugglers", amount=-900)
    play("edit_team", id="smugglers", hidden=False)
    assert play.public["tracks"]["coin"]["smugglers"] == 9
    assert "90" not in str(play.public["gauges"])


def test_a_team_is_renamed_dropped_and_comes_back_as_it_left(play):
    play("change_track", track="coin", team="guards", amount=4)
    play("edit_team", id="guards", name={"en": "Watch", "es": "Ronda"})
    play("drop_team", team="Ronda")
    play.end_turn()
    assert list(play.public["teams"]) == ["dockers", "herald"]
    play("add_team", id="GUARDS")
    assert play.public["teams"]["guards"]["name"]["en"] == "Watch"
    assert values(play, "coin")["guards"] == 9


def test_a_teams_sheet_has_its_own_numbers_and_no_others(play):
    play("change_track", track="coin", team="guards", amount=72)
    play("edit_team", id="guards", briefing="Arrest them all")
    for html in (paper.team_pages, lambda *given: paper.handout("briefings", *given)):
        dockers, guards = html(play.state, Translator("en")).split('class="sheet"')[1:3]
        assert "77" in guards
        assert not any(secret in dockers for secret in ("77", "Arrest", "Smugglers"))
    assert "Arrest them all" in guards


def test_watch_the_skies_has_its_aliens_and_press_and_a_panic_limit_that_moves():
    play = Table("watch-the-skies", {"tracks": [{"id": "oil", "per": "team", "start": {"usa": 4}}]})
    assert list(play.public["teams"])[-3:] == ["IND", "aliens", "gnn"]
    play("transfer", track="oil", team="United States", to="aliens", amount=3)
    assert [values(play, "oil")[team] for team in ("USA", "aliens", "BRA")] == [1, 3, 0]
    play("change_paranoia", amount=40)
    with refused("skies.error.panic_limit", value=40):
        play("change_panic_limit", panic=39)
    play("change_panic_limit", panic=40)
    assert play.public["panic"]
    with refused("house.error.own_roll"):
        play("add_roll", id="opinion", dice="d6", results=[{"id": "any"}])
    with refused("house.error.nation"):
        play("edit_team", id="USA", hidden=True)


@pytest.mark.parametrize("name", ["skies-first-turn", "skies-mid-turn"])
def test_a_game_of_the_first_release_gains_a_track_a_roll_and_a_team(name, tmp_path):
    saved = Path(__file__).parents[1] / "saved" / f"{name}.megakit"
    session = megakit.load(shutil.copy(saved, tmp_path))
    first, *others = session.public()["nations"]
    assert list(session.public()["teams"]) == [first, *others]
    results = [{"id": "dry"}, {"id": "gusher", "from": 4, "changes": {"oil": 2}}]
    session.submit_all(
        [
            {"action": "add_team", "id": "aliens", "name": "Aliens", "kind": "aliens"},
            {"action": "add_track", "id": "oil", "per": "team", "seen_by": "room", "each_turn": 1},
            {"action": "add_roll", "id": "drill", "dice": "d6", "results": results},
            {"action": "house_roll", "roll": "drill", "team": first, "faces": [6]},
            {"action": "end_turn", "turn": session.public()["turn"]},
        ]
    )
    oil = megakit.load(session.path).public()["tracks"]["oil"]
    assert (oil[first], oil["aliens"]) == (3, 1)
    guard.has_todays_shape(session)
    guard.draws_every_page(session, "es")
