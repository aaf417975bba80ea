"""Undo takes only what rests on an entry, and Put back restores it as it was."""

import shutil
from pathlib import Path

import pytest

import megakit
from megakit import DependentEntriesError, Session, analysis
from megakit.core.events import clone
from megakit.session import engine_of
from tests.corrections.plays import undo_with_all
from tests.corrections.test_the_past import report
from tests.support import Table, accept, ask, desk_of, refused, team_view, worded


def headlines(public):
    return [story["text"] for story in public["news"]]


def hold_vote(play, title, close=True):
    opened = play("open_vote", title=title)
    steps = [("cast_vote", {"country": "USA", "vote": "yes"}), ("cast_rest", {})]
    steps += [("close_vote", {})] * close
    return [opened, *(play(code, draft=opened.id, **fields) for code, fields in steps)]


def test_a_roll_comes_back_with_its_first_result(skies):
    roll = skies("opinion_roll", nation="USA", die=6, media=1)
    skies("go_public", nation="USA")
    undone = undo_with_all(skies, roll)
    assert skies.public["nations"]["USA"]["opinion"] == 5
    skies.engine.put_back(undone.id)
    assert skies.public["nations"]["USA"]["opinion"] == 6


def test_an_alliance_and_a_card_come_back_as_they_were(skies):
    alliance = skies("diplomacy", nation="USA", country="MEX", tokens=2, die=2)
    search = skies("grey_market", nation="RUS", tokens=5, die=1)
    cards = clone(skies.state["cards"])
    undos = [skies.engine.undo(entry.id) for entry in (alliance, search)]
    skies("mark_country", country="MEX", marker="infiltrated")
    skies("give_card", technology="hull")
    for undone in undos:
        skies.engine.put_back(undone.id)
    assert "MEX-USA" in skies.state["alliances"]
    assert cards.items() <= skies.state["cards"].items()


def test_a_refusal_names_what_is_in_the_way(skies):
    undone = skies.engine.undo(skies("opinion_roll", nation="USA", die=6).id)
    skies("note", text="Unrelated")
    again = skies("opinion_roll", nation="USA", die=1)
    with refused("error.in_the_way") as caught:
        skies.engine.put_back(undone.id)
    assert caught.value.message["entries"] == [again.id]
    phone = desk_of(skies, "log", "es")
    phone.press(f"put back {undone.id} from log")
    assert worded("desk.in_the_way", "es") in phone.answer
    assert f"#{again.id} " in phone.answer


def test_a_later_ballot_is_in_the_way_of_the_first(skies):
    skies("open_vote", title="Aid")
    undone = skies.engine.undo(skies("cast_vote", country="USA", vote="yes").id)
    skies("cast_vote", country="RUS", vote="no")
    second = skies("cast_vote", country="USA", vote="no")
    with refused("error.in_the_way") as caught:
        skies.engine.put_back(undone.id)
    assert caught.value.message["entries"] == [second.id]


def test_a_whole_vote_returns(skies):
    opened, *_ = hold_vote(skies, "Aid")
    before = clone(skies.state)
    undone = undo_with_all(skies, opened)
    assert skies.public["resolutions"] == []
    skies.engine.put_back(undone.id)
    assert skies.state == before


@pytest.mark.parametrize("second_is_closed", [True, False])
def test_a_ballot_takes_only_its_own_vote_with_it(skies, second_is_closed):
    _, ballot, *rest = hold_vote(skies, "First")
    hold_vote(skies, "Second", close=second_is_closed)
    assert undo_with_all(skies, ballot).voids == [ballot.id, *(entry.id for entry in rest)]
    if not second_is_closed:
        assert worded("skies.form.adjourned", titles=["First"]) in desk_of(skies, "council").text
        skies("close_vote")
    assert skies.public["vote"]["title"] == "First"
    skies("cast_rest")
    skies("close_vote")
    numbers = {r["title"]: r["number"] - 2499 for r in skies.public["resolutions"]}
    assert numbers == {"First": int(not second_is_closed), "Second": int(second_is_closed)}
    assert skies.public["vote"] is None


def test_a_mission_and_its_result_both_return_but_only_in_that_order(skies):
    mission = skies("alien_mission", kind="abduction", country="PER")
    result = skies("settle_mission", mission=next(iter(skies.state["now"]["missions"])))
    before = clone(skies.state)
    other = skies("note", text="Unrelated")
    of_result, _, of_mission = (skies.engine.undo(e.id) for e in (result, other, mission))
    with refused("error.in_the_way") as caught:
        skies.engine.put_back(of_result.id)
    assert caught.value.message["entries"] == [of_mission.id]
    for undone in (of_mission, of_result):
        skies.engine.put_back(undone.id)
    assert skies.state == before


def test_an_answer_that_is_put_back_reaches_no_other_request(skies):
    first = ask(skies, "USA", "transfer", track="oil", to="RUS", amount=1)
    asked = skies.engine.last
    accept(skies, first)
    undone = undo_with_all(skies, asked)
    second = ask(skies, "USA", "transfer", track="oil", to="RUS", amount=12)
    skies.engine.put_back(undone.id)
    view = team_view(skies, "USA")
    assert {r["id"]: r["status"] for r in view["requests"]} == {
        first: "accepted",
        second: "waiting",
    }
    assert view["tracks"]["oil"] == {"USA": 11}


def test_a_track_stays_secret_when_an_earlier_slip_is_undone(winter):
    slip = winter("change_track", track="hope", amount=-3)
    renamed = winter("edit_track", id="hope", name="Faith")
    phone = desk_of(winter, "tracks")
    phone.unfold_all()
    phone.fill({"edit_track hope/seen_by": "control"})
    phone.press("edit_track hope")
    assert winter.engine.last.fields == {"id": "hope", "seen_by": "control"}
    for entry in (slip, renamed):
        winter.engine.undo(entry.id)
    assert "hope" not in winter.public["tracks"]
    assert winter.state["tracks"]["hope"]["values"] == {"world": 8}


@pytest.mark.parametrize("game", ["megagame", "watch-the-skies", "galactica"])
def test_a_withdrawn_story_stays_withdrawn(game):
    play = Table(game)
    first, _ = play("news", text="A"), play("news", text="B")
    play("retract_news", text="B")
    play.engine.undo(first.id)
    assert play.public["news"] == []


def test_other_requests_corrections_units_and_pledges_stand(skies):
    skies.end_turn()
    skies("open_crisis", crisis=(crisis := next(iter(skies.state["crises"]))))
    slip = {"amount": 1, "reason": "Slip", "last_turn": True}
    firsts = []
    for code in ("USA", "RUS"):
        made = [
            skies("request", team="USA", text=code),
            skies("adjust", path=f"nations.{code}.opinion", **slip),
            skies("add_unit", nation="JPN", kind="agent"),
            skies("pledge", nation=code, crisis=crisis),
        ]
        firsts = firsts or made
    newest = list(skies.state["units"])[-1]
    for entry in firsts:
        skies.engine.undo(entry.id)
    assert [r["text"] for r in team_view(skies, "USA")["requests"]] == ["RUS"]
    assert [skies.public["history"][1]["opinion"][code] for code in ("USA", "RUS")] == [5, 6]
    assert skies.state["now"]["pledges"] == {crisis: {"RUS": 1}}
    count = len(skies.state["units"])
    skies("add_unit", nation="JPN", kind="agent")
    assert (len(skies.state["units"]), list(skies.state["units"])[-2]) == (count + 1, newest)


def test_added_time_is_undone_without_the_pause_that_followed(winter):
    winter("start_clock")
    usual, added = clone(winter.state["clock"]["lengths"]), winter("add_time", seconds=60)
    winter("pause_clock")
    winter.engine.undo(added.id)
    assert (winter.state["clock"]["lengths"], winter.state["clock"]["since"]) == (usual, None)


def test_an_undo_that_a_later_list_would_cancel_is_not_silent(winter):
    lunch, tea = {"after": 1, "minutes": 30}, {"after": 4, "minutes": 10}
    first = winter("change_schedule", breaks=[lunch])
    winter("change_schedule", breaks=[lunch, tea])
    with refused("error.dependents", DependentEntriesError):
        winter.engine.undo(first.id)


def test_a_star_stays(winter):
    entry = winter("news", text="Wolves")
    winter("star", entry=entry.id, caption="The night of the wolves")
    winter.engine.put_back(winter.engine.undo(entry.id).id)
    assert "★  The night of the wolves" in desk_of(winter, "log").text
    assert entry in winter.engine.standing


def test_requests_and_stars_after_an_end_of_turn_are_kept_as_that_turns(skies, tmp_path):
    skies("trust_press", unedited=True)
    allocation, ended = skies("allocate", nation="USA", media=1), skies.end_turn()
    key = ask(skies, "USA", "allocate", media=2)  # which the turn before would have refused
    ask(skies, "gnn", "news", text="Straight to the board")
    skies("star", entry=allocation.id, caption="Thrift")
    session = Session(skies.engine)
    undone = session.undo(ended.id)
    assert skies.public["news"][0]["turn"] == skies.state["turn"] == 1
    assert {name: skies.state["requests"][key][name] for name in ("turn", "status")} == {
        "turn": 1,
        "status": "waiting",
    }
    assert str(allocation.id) in skies.state["plenary"]["stars"]
    assert set(session.log()["turn"]) == {1}
    analysis.export(session, tmp_path / "day.jsonl")
    analysis.import_jsonl(tmp_path / "day.jsonl", tmp_path / "day.megakit")
    session.put_back(undone.id, desk="Map")
    assert skies.state["requests"][key]["turn"] == skies.state["turn"] == 2
    skies("note", text="A move of the new turn")
    with refused("error.too_old"):
        session.undo(ended.id)


def test_nothing_is_put_back_into_another_turn(winter):
    ended = winter.end_turn()
    of_change = winter.engine.undo(winter("change_track", track="hope", amount=1).id)
    of_end = winter.engine.undo(ended.id)
    with refused("error.in_the_way") as caught:
        winter.engine.put_back(of_change.id)
    assert caught.value.message["entries"] == [of_end.id]
    note = winter("note", text="Still turn 1")
    with refused("error.in_the_way") as caught:
        winter.engine.put_back(of_end.id)
    assert caught.value.message["entries"] == [note.id]


@pytest.mark.parametrize("wrong", [1, 2, 99, "2", None])
def test_only_an_undo_is_put_back(winter, wrong):
    winter("news", text="A")
    with pytest.raises(megakit.MegakitError):
        Session(winter.engine).put_back(wrong)


def test_another_process_follows_a_put_back(tmp_path):
    one = megakit.create(tmp_path / "day.megakit", "megagame")
    other, first = megakit.load(one.path), one.submit({"action": "news", "text": "First"})
    undone = one.undo(first.id)
    one.submit_all([{"action": "note", "text": "Padding"}] * 320)
    assert other.public()["news"] == []
    one.put_back(undone.id)
    assert headlines(other.public()) == ["First"]
    with refused("error.cannot_put_back"):
        other.put_back(undone.id)


def released(name, tmp_path):
    return megakit.load(
        shutil.copy(Path(__file__).parents[1] / "saved" / f"{name}.megakit", tmp_path)
    )


def test_in_a_game_of_format_2_nothing_old_is_resurrected_or_accepted_twice(tmp_path):
    game = released("megagame-corrected", tmp_path)
    entries = game.entries()
    assert game.team_view("bell")["stories"] == ["Lights over the bay"]
    slip = next(e for e in entries if e.fields.get("amount") == -3)
    with refused("error.dependents", DependentEntriesError):  # its edit stored the whole track
        game.undo(slip.id)
    *_, of_gift, of_change = (entry for entry in entries if entry.voids)
    with refused("error.in_the_way"):  # a later request has its id
        game.put_back(of_gift.id)
    game.put_back(of_change.id)
    assert not engine_of(game).can_put_back(next(entry for entry in entries if entry.voids))
    asks = {"action": "edit_news", "text": "Lights over the bay", "new_text": "Dark"}
    game.submit({"action": "request", "team": "bell", "asks": asks})
    game.submit(
        {"action": "accept_requests", "requests": [game.team_view("bell")["requests"][-1]["id"]]}
    )
    assert game.team_view("bell")["stories"] == ["Dark"]


def test_in_a_game_of_format_2_votes_and_corrections_come_apart(tmp_path):
    game = released("skies-corrected", tmp_path)
    entries = game.entries()
    game.undo(next(e for e in entries if e.fields.get("path") == "nations.GBR.opinion").id)
    assert [game.public()["history"][2]["opinion"][code] for code in ("GBR", "FRA")] == [5, 4]
    ballot = next(e for e in entries if e.action == "cast_vote")
    game.undo(ballot.id, also=[ballot.id + 1, ballot.id + 2])
    game.submit({"action": "withdraw_vote"})
    assert game.public()["vote"]["title"] == "First"
    *_, of_result, of_mission = (entry for entry in entries if entry.voids)
    for undone in (of_mission, of_result):
        game.put_back(undone.id)
    game.submit({"action": "retract_news", "text": "Peace"})
    assert [story["radio"] for story in game.public()["news"] if story["text"] == "Peace"] == [
        "BRA"
    ]
    again = game.submit({"action": "opinion_roll", "nation": "JPN", "die": 1, "replaces": True})
    assert analysis.rolls(game).set_index("id")["modifier"][again.id] == -2


def test_a_number_that_was_announced_is_not_given_to_a_later_vote(skies):
    _, ballot, *_ = hold_vote(skies, "First")
    hold_vote(skies, "Second")
    undo_with_all(skies, ballot)
    skies("cast_vote", country="USA", vote="no")
    skies("close_vote")
    hold_vote(skies, "Third")
    assert [found["number"] for found in skies.public["resolutions"]] == [2500, 2501]


def test_taking_back_the_first_disclosure_makes_the_next_one_first(skies):
    skies("go_public", nation="FRA")
    skies("go_public", nation="JPN")
    alarmed = skies.state["paranoia"]
    skies("take_back", fact="gone_public.FRA", reason="A slip")
    assert (skies.state["paranoia"], skies.state["gone_public"]["JPN"]["owed"]) == (
        alarmed,
        "first",
    )
    skies("take_back", fact="gone_public.JPN", reason="Another")
    assert skies.state["paranoia"] == 0 < alarmed


def test_a_dropped_team_keeps_its_name(winter):
    winter("drop_team", team="abbey")
    with refused("house.error.twice"):
        winter("edit_team", id="town", name="The Abbey")


def test_the_report_has_a_crisis_that_was_over_within_its_turn(winter):
    winter("open_crisis", crisis="crisis-1")
    winter("resolve_crisis", crisis="crisis-1")
    winter.end_turn()
    assert "Fever" in report(winter)
