"""Votes, what is held or placed, and one player's secrets."""

import json
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from megakit import MegakitError, Session, analysis, create, registry
from megakit.core.text import Translator
from megakit.pages import board
from megakit.ui.nodes import to_html
from tests.debrief.plays import page
from tests.house.fleet import FLEET, SHIPS, fleet, own, random_action, values
from tests.house.moves import attempt
from tests.support import ask, desk_of, linked, receipt, refused, team_view, text_of

seeds = st.integers(0, 2**32)
WOLF = {"id": "wolf", "name": "The Wolf", "part_of": "tern", "briefing": "Sink them."}


@given(seeds)
def test_a_polls_result_equals_a_count_by_hand(seed):
    rng, play, teams = random.Random(seed), fleet(), [*SHIPS, "port"]
    needs, given = rng.choice([None, "1/2", "5/7"]), {}
    play("open_poll", id="q", question="Q", options=["A", "B", "C"], weight="coin", needs=needs)
    for team in rng.choices(teams, k=rng.randint(0, 7)):
        given[team] = rng.choice("ABC")
        ask(play, team, "cast_ballot", poll="q", choice=given[team].lower())
        play("change_track", track="coin", team=team, amount=rng.choice([1, 4]))
    assert play.public["polls"] == {}
    play("close_poll", poll="q")
    coin = values(play, "coin")
    count = {option: sum(coin[t] for t in given if given[t] == option) for option in "ABC"}
    (best, most), (_, second), _ = Counter(count).most_common()
    wins = most > second and most >= Fraction(needs or 0) * sum(coin.values())
    result = play.public["polls"]["q"]
    assert (result["totals"], result["winner"]) == (count, best if wins else None)


def test_free_answers_are_grouped_and_a_kept_result_stays_off_the_board():
    play = fleet()
    play("open_poll", id="jump", question="Coordinates")
    for team, choice in zip(SHIPS, ["4 4 B", " 4  4 b", "<i>9"], strict=True):
        play("cast_ballot", poll="jump", team=team, choice=choice)
    assert "Missing: Port" in desk_of(play, "polls").text
    play("close_poll", poll="jump", reveal=False)
    assert "4 4" not in json.dumps(play.public)
    play("reveal_poll", poll="jump")
    assert play.public["polls"]["jump"]["totals"] == {"4 4 B": 2, "<i>9": 1}
    with refused("house.error.poll_closed"):
        play("cast_ballot", poll="jump", team="port", choice="late")


def test_a_hidden_voter_is_never_given_away_by_a_count():
    play = fleet(teams=[*FLEET["teams"], WOLF])
    play("open_poll", id="pack", question="Whom?", voters=["wolf"])
    play("open_poll", id="all", question="Go?", options=["Y", "N"], voters=["wolf", "ships"])
    play("cast_others", poll="all", choice="Y")
    for poll in ("pack", "all"):
        play("close_poll", poll=poll)
    [result] = play.public["polls"].values()
    assert (result["totals"], result["chosen_by"], result["winner"]) == (None, None, "Y")


def test_a_councils_helper_runs_a_poll():
    play = fleet()
    phone = linked(play, "job", "council")
    phone.press("open_poll course")
    phone.unfold_all()
    phone.press("cast_ballot course tern choice=South")
    phone.press("cast_others course North")
    phone.press("close_poll course reveal=True")
    assert play.public["polls"]["course"]["totals"] == {"North": 3, "South": 1}


@pytest.mark.parametrize(
    ("code", "action", "fields"),
    [
        ("house.invalid.option_twice", "open_poll", {"question": "Q", "options": ["A", " a"]}),
        ("invalid.max_length", "open_poll", {"question": "Q", "options": list(range(21))}),
        ("house.error.unknown", "add_thing", {"name": "X", "kind": "unit", "holder": "turn"}),
        ("house.error.unknown", "move_thing", {"thing": "gunboat", "at": "west"}),
        ("house.error.inside_itself", "move_thing", {"thing": "north", "at": "gunboat"}),
        ("house.error.not_held", "discard", {"thing": "gunboat", "team": "skua"}),
        ("house.error.too_few_left", "draw", {"kind": "chart", "team": "skua", "count": 4}),
    ],
)
def test_the_impossible_is_refused_with_its_cause(code, action, fields):
    with refused(code):
        fleet()(action, **fields)


def hand(play, team):
    return sorted(t["id"] for t in team_view(play, team)["things"] if t["holder"] == team)


def test_an_empty_deck_takes_its_discards_back_and_a_hand_is_its_teams_alone():
    play = fleet()
    play("draw", thing="wreck", team="skua")
    play("draw", kind="chart", team="port", count=2)
    play("discard", thing="wreck", team="skua")
    play("draw", kind="chart", team="port")
    assert (hand(play, "port"), hand(play, "skua")) == (["reef", "reef", "wreck"], [])
    assert "Keep to the west." in linked(play, "team", "port").text
    assert "reef" not in json.dumps([play.public, team_view(play, "skua")])


def test_income_follows_what_a_team_holds():
    play = fleet()
    play("move_thing", thing="north", to="port")
    play("move_thing", thing="south", to="port")
    play.end_turn()
    assert values(play, "coin") == {"tern": 9, "skua": 6, "petrel": 6, "port": 10}


def secret_action(state, rng):
    wolf = {"action": "request", "team": "wolf"}
    return rng.choice(
        [
            wolf | {"text": "Sink them"},
            wolf | {"asks": {"action": "make_move", "move": "howl"}},
            wolf | {"asks": {"action": "cast_ballot", "poll": "pack", "choice": "Skua"}},
            {"action": "open_poll", "id": "pack", "question": "Whom?", "voters": ["wolf"]},
            {"action": "close_poll", "poll": "pack"},
            {"action": "change_track", "track": "fangs", "team": "wolf", "amount": 2},
            {"action": "change_track", "track": "luck", "team": "tern", "amount": 1},
            {"action": "change_track", "track": "doom", "amount": 1},
            {"action": "add_thing", "name": "Awl", "kind": "x", "holder": "wolf", "at": "north"},
            {"action": "message", "to": "wolf", "text": "Tonight"},
            {"action": "add_team", "name": "The Cub", "part_of": "tern"},
        ]
    )  # fmt: skip


def seen_by_the_crew(play):
    phone = linked(play, "team", "tern")
    phone.unfold_all()
    return json.dumps([play.public, team_view(play, "tern")]), phone.text


def outcome(play, action, tap):
    try:
        return bool(play.engine.submit(action, submission=f"tap {tap}"))
    except MegakitError as error:
        return error.text("en")


@settings(max_examples=10)
@given(seeds)
def test_a_roles_secrets_change_no_byte_for_its_team_or_the_room(seed):
    rng, t = random.Random(seed), Translator("en")
    moves = [move for move in FLEET["moves"] if move["id"] != "invest"]  # its luck comes to light
    plain = fleet(moves=moves)
    haunted = fleet(
        teams=[WOLF, *FLEET["teams"]],
        tracks=[own("fangs", 1, **{"for": ["wolf"]}), *FLEET["tracks"]],
        moves=[{"id": "howl", "for": ["wolf"], "cost": {"fangs": 1}, "approval": False}, *moves],
    )
    for tap in range(40):
        action = random_action(plain.state, rng)
        found, also = outcome(plain, action, tap), outcome(haunted, action, tap)
        is_told = action["action"] == "request"
        assert found == also if is_told else (found is True) == (also is True)
        attempt(haunted, secret_action(haunted.state, rng))
    assert seen_by_the_crew(haunted) == seen_by_the_crew(plain)
    assert board.screen(haunted.public, t, None) == board.screen(plain.public, t, None)
    assert "Wolf" not in page(Session(haunted.engine))
    assert "Sink them." in page(Session(haunted.engine), secrets=True)
    assert "coin" in team_view(haunted, "wolf")["gauges"]


def test_a_cast_lists_briefing_makes_a_role_that_no_badge_or_folded_sheet_betrays(tmp_path):
    printed = []
    for briefing in ("", "Sink them."):
        (cast := tmp_path / "cast.csv").write_text(
            f"player,team,briefing\nAna,Miners,{briefing}\nLuz,Miners,\n"
        )
        state = analysis.state_at(
            create(tmp_path / f"{len(printed)}.megakit", "megagame", roster=cast)
        )
        printed.append(state)
    roles = [team for team in printed[1]["teams"].values() if team["part_of"] == "miners"]
    assert [role["briefing"]["en"] for role in roles] == ["Sink them."]
    badges = registry.of(state).paper().handouts["badges"]
    assert len({to_html(badges(state, Translator("en"))[0][1]) for state in printed}) == 1


def test_a_secret_weight_changes_no_byte_for_the_room_until_control_asks_for_the_totals():
    seen = set()
    for more in (0, 5):
        play = fleet()
        play("change_track", track="coin", team="tern", amount=more)
        play("open_poll", id="q", question="Q", options=["A", "B"], weight="coin")
        play("cast_ballot", poll="q", team="tern", choice="A")
        desk = desk_of(play, "polls")
        desk.press("close_poll q reveal=True totals=False")
        seen.add(json.dumps(play.public["polls"]))
    assert len(seen) == 1 and play.public["polls"]["q"]["winner"] == "A"
    desk.press("ask reveal_poll q True True")
    assert play.public["polls"]["q"]["totals"] is None
    desk.press("reveal_poll q True True")
    assert (
        play.public["polls"]["q"]["totals"]["A"] == play.state["tracks"]["coin"]["values"]["tern"]
    )
    assert "tern" not in json.dumps(play.public["polls"])


def test_a_team_that_is_dropped_is_said_to_leave_its_things_and_roles():
    play = fleet(teams=[*FLEET["teams"], WOLF])
    told = receipt(play, play("drop_team", team="tern"))
    assert "It still holds: north" in told and "play on until you drop them: The Wolf" in told


@pytest.mark.parametrize("alike", ["Ｙｅｓ\u00a0sir", "yes  SIR"])
def test_options_are_the_same_whatever_their_width_case_and_spaces(alike):
    with refused("house.invalid.option_twice"):
        fleet()("open_poll", question="Q", options=["Yes sir", alike])


def test_no_open_sheet_is_a_roles_and_the_preview_names_a_slip_in_a_kind():
    slips = [
        {"id": "east", "kind": "regoin"},
        {"id": "west", "kind": "region", "numbers": "rents = 1"},
    ]
    state = fleet(teams=[*FLEET["teams"], WOLF], things=[*FLEET["things"], *slips]).state
    paper, t = registry.of(state).paper(), Translator("en")
    assert [sheet.team for sheet in paper.team_sheets(state, t)] == [*SHIPS, "port"]
    notes = " ".join(paper.preview(state, {}, {}, t).notes)
    assert "“regoin”" in notes and "“rents” and “rent”" in notes


def test_a_roles_link_and_its_own_things_are_inside_its_folded_sheet():
    awl = {"id": "awl", "kind": "tool", "holder": "wolf"}
    state = fleet(teams=[*FLEET["teams"], WOLF], things=[*FLEET["things"], awl]).state
    sheets = registry.of(state).paper().handouts["briefings"](state, Translator("en"))
    [own] = (sheet for sheet in sheets if sheet.team == "wolf")
    outside, inside = map(text_of, own.body.children)
    assert "What you hold: awl" in " ".join(inside.split()).replace(" :", ":")
    assert outside in {text_of(s.body.children[0]) for s in sheets[4:] if s.team == "tern"}


def test_the_board_lists_what_nobody_holds_but_not_what_is_discarded():
    play, t = fleet(), Translator("en")
    assert "No team south" in text_of(board.screen(play.public, t, None))
    play("discard", thing="south")
    assert "south" not in text_of(board.screen(play.public, t, None))


def test_a_roles_place_in_the_pile_tells_nothing_and_it_outlasts_its_team():
    def pile(play):
        sheets = registry.of(play.state).paper().handouts["briefings"](play.state, Translator("en"))
        return [sheet.team for sheet in sheets if not sheet[0]]

    plays = [fleet(teams=[*FLEET["teams"], WOLF | {"briefing": f"Plan {n}"}]) for n in range(20)]
    assert {pile(play).index("wolf") for play in plays} == {0, 1, 2, 3}
    plays[0]("drop_team", team="tern")
    assert "wolf" in pile(plays[0])
    assert "tern" not in json.dumps(plays[0].public["things"])


def test_a_helper_cannot_count_a_secret_ballot_before_the_room_does():
    screens = set()
    for second in ("A", "B"):
        play = fleet()
        play("open_poll", id="q", question="Q", options=["A", "B"], secret=True)
        for team, choice in zip(SHIPS, ("A", second), strict=False):
            play("cast_ballot", poll="q", team=team, choice=choice)
        before = (helper := linked(play, "desk", "council")).text
        helper.press("close_poll q reveal=False")
        screens.add((before, helper.text))
    assert len(screens) == 1 and "Missing" in before
    assert not any(name.startswith("undo") for name in helper.buttons)
    with refused("link.not_this_job"):
        helper.desk.undo(play.engine.last.id)
    assert play.state["polls"]["q"]["result"]


def test_a_team_that_changes_its_vote_is_shown_only_the_one_that_counts():
    play = fleet()
    play("open_poll", id="q", question="Whither", options=["Port", "Starboard"])
    for choice in ("Port", "Starboard"):
        ask(play, "tern", "cast_ballot", poll="q", choice=choice)
    sent = linked(play, "team", "tern").text.partition("Sent to Control")[2]
    assert "Whither · Starboard" in sent and "Whither · Port" not in sent


def test_an_offer_says_that_it_was_accepted_and_a_team_that_left_is_named_as_gone():
    play = fleet()
    ask(play, "tern", "trade", to="skua", give={"coin": 1})
    [offer] = team_view(play, "tern")["offers_made"]
    key = ask(play, "skua", "answer_trade", offer=offer["id"], accept=True)
    assert (offer["agreed"], team_view(play, "tern")["offers_made"][0]["agreed"]) == (False, True)
    play("drop_team", team="tern")
    with refused("house.error.team_left"):
        play("answer_request", request=key, accept=True)
