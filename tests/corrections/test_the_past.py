"""The past is never rewritten or misstated, and nothing becomes public as a side effect."""

import json

import pytest

from megakit import RuleError, Session, analysis
from megakit.analysis import plenary
from megakit.core.text import Translator
from megakit.session import load, record_of, write_first
from megakit.ui.nodes import text_in
from tests.corrections.plays import undo_with_all
from tests.debrief.plays import page
from tests.galactica.play import table
from tests.support import (
    ANYTHING,
    Phone,
    Table,
    desk_of,
    receipt,
    refused,
    says,
    team_view,
    worded,
)

COIN = {"id": "coin", "name": "Coin", "per": "team", "start": 2, "each_turn": 2, "seen_by": "room"}


@pytest.fixture
def play():
    return Table("megagame", {"tracks": [COIN], "rolls": []})


def slides(play):
    dropped, t = play.state["plenary"]["dropped"], Translator("en")
    deck = plenary.deck(record_of(Session(play.engine)), "en", dropped)
    return {s.id: text_in(plenary.drawn(s, False, t)) for s in deck if s.id not in dropped}


def report(play, secrets=False):
    return page(Session(play.engine), secrets=secrets)


def charted(view, team):
    past = view["gauges"]["coin"]["past"]
    return {point["turn"]: point["values"][team] for point in past if team in point["values"]}


def test_correcting_a_start_keeps_the_chart_and_the_story(play):
    play.end_turn(3)
    play("edit_track", id="coin", start=3)
    assert charted(play.public, "town") == {0: 2, 1: 2, 2: 4, 3: 6}
    for told in (report(play), slides(play)["team-town"]):
        assert "Coin: from 2 to 9." in told


@pytest.mark.parametrize("secret", ["track", "team"])
def test_what_is_revealed_says_from_when_and_the_secret_report_has_it_all(play, secret):
    def show(shown):
        if secret == "team":
            return play("edit_team", id="town", hidden=not shown)
        return play("edit_track", id="coin", seen_by="room" if shown else "team")

    play.end_turn()
    show(False)
    play.end_turn(2)
    show(True)
    assert charted(play.public, "town") == {0: 2, 1: 2}
    assert len(charted(team_view(play, "town"), "town")) == (4 if secret == "track" else 2)
    assert charted(team_view(play, "farms"), "town") == {0: 2, 1: 2}
    gap = worded("house.report.gaps", turns="2–3")
    assert f"Coin: from 2 to 8. {gap}" in report(play)
    assert "[2,2,null,null,8]" in report(play).replace(" ", "")
    assert "[2,2,4,6,8]" in report(play, secrets=True).replace(" ", "")


def test_a_team_that_is_revealed_late_has_no_made_up_beginning(play):
    play.end_turn(3)
    play("edit_team", id="cellar", hidden=False)
    assert "Coin: 8 in turn 4." in report(play)
    assert "Coin: from 2 to 8." in slides(play)["team-cellar"]


def test_what_is_hidden_late_is_in_no_public_report_or_replay(play):
    play.end_turn()
    play("edit_team", id="abbey", hidden=True)
    play("edit_track", id="coin", seen_by="control")
    play("remove_track", track="coin")
    seen = report(play) + json.dumps(record_of(Session(play.engine)).views)
    assert "Coin" not in seen
    assert "Abbey" not in seen


def test_a_dropped_team_keeps_the_turns_that_it_played(play):
    play.end_turn(2)
    play("drop_team", team="abbey")
    play.end_turn()
    told = slides(play)["team-abbey"]
    assert "Coin: 2 at the start, and 4 in turn 2." in told
    assert "Coin: 2 at the start, and 4 in turn 2." in report(play)
    assert worded("house.report.left") in told


def test_changing_whose_a_track_is_asks_before_it_wipes(play):
    play("edit_track", id="coin", per="world")
    play("change_track", track="coin", amount=3)
    with refused("house.rule.wipes", RuleError):
        play("edit_track", id="coin", per="team")
    play("edit_track", id="coin", per="team", override="It was each team's")
    assert set(play.public["tracks"]["coin"].values()) == {2}


def test_no_two_get_one_name_and_another_name_gets_another_id(winter):
    for code, fields in [
        ("edit_track", {"id": "hope", "name": "grain"}),
        ("add_track", {"id": "other", "name": "Grain"}),
        ("edit_team", {"id": "town", "name": winter.state["teams"]["cellar"]["name"]["es"]}),
        ("add_team", {"id": "other", "name": winter.state["teams"]["town"]["name"]["en"]}),
        ("edit_roll", {"id": "dig", "name": winter.state["rolls"]["forage"]["name"]["en"]}),
    ]:
        with refused("house.error.twice"):
            winter(code, **fields)
    names = ["Squad α", "Squad β", "Дом 1", "Флот 1", "C++", "C#", "Año", "Ano"]
    for name in names:
        winter("add_team", name=name)
    winter("drop_team", team="C++")
    winter("add_team", name="C")
    assert [team["name"]["en"] for team in winter.state["teams"].values()][-9:] == [*names, "C"]


def test_teams_that_a_scenario_gave_one_name_each_keep_their_line():
    teams = [{"id": key, "name": "Twins"} for key in "ab"]
    play = Table("megagame", {"teams": teams, "tracks": [COIN], "rolls": []})
    assert "Twins (2)" in slides(play)["track-coin"]
    assert "Twins (2)" in report(play)


def test_the_timetables_receipts_give_the_lengths_that_the_turns_get():
    play = Table("megagame", {"clock": {"turns": 4, "phases": [20, 10], "minutes": {4: [40, 20]}}})
    play("start_clock")
    play.time += 60
    play("add_time", seconds=3600)
    trimmed = receipt(play, play("trim_turns"))
    changed = receipt(play, play("change_schedule", phases=[30, 30]))
    for told in (trimmed, changed):
        assert worded("house.told.turns_last", first=2, last=3, minutes=15) in told
        assert worded("house.told.turn_lasts", turn=4, minutes=30) in told
    assert worded("house.told.own_lengths", turns=[2, 3, 4]) in changed
    play.end_turn()
    assert sum(play.state["clock"]["lengths"]) == 15 * 60


def test_cutting_turns_names_what_will_never_come_up(winter):
    winter("remind", text="The thaw", turn=6)
    told = receipt(winter, winter("change_schedule", turns=5))
    assert worded("house.told.stranded", turn=6, text="The thaw") in told


def take_back(play, fact, **more):
    phone = desk_of(play, "log")
    phone.fill(
        {"view/open take back": True, "take_back/fact": fact, f"take_back/reason {fact}": "Slip"}
    )
    phone.fill({f"take_back/{name} {fact}": value for name, value in more.items()})
    phone.press("take_back")
    assert play.engine.last.action == "take_back", phone.answer
    return phone.answer


def test_a_wrong_disclosure_is_taken_back(skies, tmp_path):
    skies("go_public", nation="BRA")
    skies("opinion_roll", nation="BRA", die=6)
    skies.end_turn(2)
    assert worded("skies.told.rolls_stay", nation="BRA") in take_back(skies, "gone_public.BRA")
    assert (skies.public["paranoia"], skies.public["nations"]["BRA"]["gone_public"]) == (0, False)
    assert not says(report(skies), "report.skies.team.public", turn=ANYTHING)
    copy = analysis.copy_from_turn(Session(skies.engine), tmp_path / "copy.megakit", 2)
    assert not copy.public()["nations"]["BRA"]["gone_public"]
    skies("go_public", nation="USA")
    assert skies.state["gone_public"]["USA"]["owed"] == "first"


def test_a_wrong_report_is_taken_back_and_its_card_researched_again(skies):
    skies("give_card", technology="hull", to="USA")
    card = list(skies.state["cards"])[-1]
    skies("research", card=card, tokens=6, die=1)
    skies.end_turn()
    take_back(skies, "nations.USA.reports.hull")
    assert team_view(skies, "USA")["nation"]["reports"] == []
    assert analysis.table(Session(skies.engine), "science").empty
    skies("research", card=card, tokens=6, die=1)


@pytest.mark.parametrize("numbers", [True, False])
def test_a_crisis_is_opened_again_with_the_paranoia_that_it_would_have_caused(skies, numbers):
    skies("add_crisis", title="Flood", country="PER", paranoia=3)
    key = list(skies.state["crises"])[-1]
    skies("resolve_crisis", crisis=key)
    skies.end_turn(2)
    take_back(skies, f"crises.{key}", numbers=numbers)
    assert skies.public["paranoia"] == 6 * numbers
    assert [crisis["since"] for crisis in skies.public["crises"]] == [1]


def test_a_megagames_crisis_that_was_never_over_is_not_told_as_over(winter):
    winter("add_crisis", title="Flood")
    winter.end_turn()
    winter("resolve_crisis", crisis=(key := list(winter.state["crises"])[-1]))
    winter.end_turn()
    take_back(winter, f"crises.{key}")
    assert worded("house.told.crisis_resolved", title="Flood") not in report(winter)


def test_a_wrong_reveal_of_a_cylon_is_taken_back():
    play = table()
    play("reveal_cylon", character="adama")
    play.end_turn(2)
    take_back(play, "players.adama.cylon")
    assert not any(seat["revealed"] for seat in play.public["players"])
    assert not says(report(play), "report.galactica.team.revealed", turn=ANYTHING)


def test_correcting_an_opinion_says_what_it_leaves_as_it_was(skies):
    skies.end_turn(2)
    slip = {"path": "nations.USA.opinion", "amount": 1, "reason": "Slip"}
    assert says(receipt(skies, skies("adjust", **slip)), "skies.told.past_stays", income=9)
    told = receipt(skies, skies("adjust", **slip, last_turn=True))
    assert worded("skies.told.earlier_stays", turn=2) in told
    table = analysis.turns(Session(skies.engine)).query("nation == 'USA'")
    assert list(table["opinion"]) == [past["opinion"]["USA"] for past in skies.public["history"]]


def test_luck_tells_a_1_from_a_6_when_the_top_result_is_out_of_reach(skies):
    results = [{"id": "bad"}, {"id": "fair", "from": 4}, {"id": "great", "from": 9}]
    skies("add_roll", id="try", dice="d6", results=results)
    for die, nation in ((1, "USA"), (6, "RUS")):
        skies("house_roll", roll="try", faces=[die])
        skies("opinion_roll", nation=nation, die=die, control=-3)
    assert list(analysis.rolls(Session(skies.engine))["luck"]) == [-0.5, -0.5, 0.5, 0.5]


def test_going_back_keeps_off_the_screens_what_has_been_taken_off(tmp_path):
    play = Table("megagame")
    play("news", text="Withdrawn")
    reworded = play("news", text="A leak")
    play("news", text="Kept")
    play("announce", text="A banner")
    play("star", entry=reworded.id, caption="Unstarred")
    play("show_slide", slide="track-avalanche")
    play.end_turn()
    play("retract_news", text="Withdrawn")
    play("edit_news", text="A leak", new_text="Reworded")
    play("announce")
    play("unstar", entry=reworded.id)
    play("edit_track", id="hope", seen_by="control")
    play("edit_track", id="standing", seen_by="team")
    play("edit_team", id="abbey", hidden=True)
    copy = analysis.copy_from_turn(Session(play.engine), tmp_path / "copy.megakit", 2)
    public = copy.public()
    assert [story["text"] for story in public["news"]] == ["Reworded", "Kept"]
    assert (public["announcement"], list(public["tracks"])) == (None, ["pass"])
    assert "abbey" not in public["teams"]
    assert analysis.state_at(copy)["plenary"] | {"order": []} == {
        "stars": {},
        "order": [],
        "dropped": [],
        "showing": None,
    }


def test_going_back_follows_what_was_undone_while_the_turn_was_open_again(winter, tmp_path):
    leak, ended = winter("note", text="Wrong"), winter.end_turn()
    undone = undo_with_all(winter, ended)
    winter.engine.undo(leak.id)
    winter.engine.put_back(undone.id)
    copy = analysis.copy_from_turn(Session(winter.engine), tmp_path / "copy.megakit", 2)
    assert analysis.state_at(copy) == winter.state


@pytest.mark.parametrize("game", ["megagame", "watch-the-skies"])
def test_a_hidden_team_is_named_on_no_slide_but_its_own(game):
    roll = {"id": "try", "dice": "d6", "results": [{"id": "no"}, {"id": "yes", "from": 4}]}
    play = Table(game, {"tracks": [COIN], "rolls": [roll]})
    play("add_team", id="cabal", name="The Cabal", hidden=True)
    play("house_roll", roll="try", team="cabal")
    play("house_roll", roll="try")
    play.end_turn()
    shown = slides(play)
    assert [key for key, text in shown.items() if "Cabal" in text] == ["team-cabal"]
    assert {"track-coin", "house-luck"} <= shown.keys()
    assert "Coin: 2 in turn 1, and 4 in turn 2." in shown["team-cabal"]


def test_a_secret_track_whose_slide_is_dropped_is_on_no_teams_slide(winter):
    assert "Grain" in slides(winter)["team-town"]
    winter("arrange_slides", dropped=["track-grain"])
    assert "Grain" not in slides(winter)["team-town"]


def test_a_star_with_no_caption_stays_off_the_slides_and_waits_for_one(tmp_path):
    write_first(tmp_path / "day.megakit", {"game": "megagame", "tracks": [{"id": "doom"}]}, {})
    session = load(tmp_path / "day.megakit")
    entry = session.submit(
        {"action": "change_track", "track": "doom", "amount": 1, "reason": "The mole"}
    )
    session.submit({"action": "star", "entry": entry.id})
    analysis.slides(session, tmp_path / "slides.html")
    assert "The mole" not in (tmp_path / "slides.html").read_text("utf-8")
    assert "The mole" in page(session, secrets=True)
    assert f"ask to star {entry.id} from plenary" in Phone(session.path, "plenary").buttons
