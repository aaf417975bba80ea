from megakit.core import clock
from megakit.house.rules import timetable
from megakit.skies.rules import turn
from tests.skies.helpers import impossible, mission
from tests.support import Table, refused


def reading(play):
    running = play.state["clock"]
    return clock.phase_at(running, play.time), clock.left_in_phase(running, play.time)


def test_phases_roll_over_by_themselves_and_the_last_runs_into_overtime(play):
    play("start_clock")
    for seconds, expected in [(59, (1, 1)), (1, (2, 240)), (870, (6, 870)), (900, (6, -30))]:
        play.time += seconds
        assert reading(play) == expected
    assert play("note", text="late").phase == "6"


def test_a_paused_clock_shows_the_same_an_hour_later(play):
    play("start_clock")
    play.time += 350
    play("pause_clock")
    play.time += 3600
    assert reading(play) == (3, 250)  # 4:10


def test_a_skip_and_added_time_while_paused_both_hold(play):
    play("start_clock")
    play("pause_clock")
    play("next_phase")
    play("add_time", seconds=300)
    play.time += 500
    play("start_clock")
    play.time += 10
    assert reading(play) == (2, 240 + 300 - 10)


def test_cutting_time_ends_the_phase_and_no_more(play):
    play("start_clock")
    play.time += 40
    play("add_time", seconds=-60)
    assert reading(play) == (2, 240)


def test_back_in_the_first_phase_stays(play):
    before = play.public
    play("previous_phase")
    assert play.public == before


def test_two_desks_skipping_at_once_skip_one_phase(play):
    play("next_phase", phase=1)
    impossible("phase_changed", play, "next_phase", phase=1)
    assert reading(play)[0] == 2


def test_the_day_runs_behind_by_pauses_added_time_and_overtime(play):
    play("start_clock")
    play("pause_clock")
    play.time += 120
    play("start_clock")
    play("add_time", seconds=60)
    assert timetable.seconds_behind(play.state, play.time) == 180
    play.time += 1860 + 45
    play.end_turn()
    assert timetable.seconds_behind(play.state, play.time) == 225
    assert reading(play) == (1, 60)


def test_ending_turn_twelve_ends_the_game(play):
    play.end_turn(12)
    assert [play.public[key] for key in ("turn", "over", "year", "quarter")] == [12, True, 2022, 4]
    assert [point["turn"] for point in play.public["history"]] == list(range(13))
    impossible("game_ended", play, "end_turn", turn=12)
    with refused("rule.game_over"):
        play("change_paranoia", amount=1)


def test_control_can_end_the_game_early_and_take_that_back(play):
    ending = play("end_game")
    assert play.public["over"]
    impossible("game_ended", play, "end_game")
    play.engine.undo(ending.id)
    assert not play.public["over"]


def test_only_the_open_turn_can_be_ended(play):
    play.end_turn()
    impossible("turn_ended", play, "end_turn", turn=1)
    impossible("turn_not_open", play, "end_turn", turn=3)


def test_paranoia_stays_on_its_gauge_and_play_goes_on_after_panic(play):
    play("change_paranoia", amount=-5)
    assert play.public["paranoia"] == 0
    play("change_paranoia", amount=999, reason="Riots")
    assert (play.public["paranoia"], play.public["panic"]) == (250, True)
    play.end_turn()
    assert play.public["turn"] == 2


def test_a_secret_event_moves_the_gauge_only_when_it_is_posted():
    play = Table("watch-the-skies", {"paranoia": {"abduction": 2, "terror_raid": 5}})
    play("alien_mission", kind="abduction", country="PER", succeeded=True)
    play("alien_mission", kind="terror_raid", country="PER", succeeded=True)
    assert play.public["paranoia"] == 0
    play("post_paranoia", amounts={"terror_raid": 8})
    assert play.public["paranoia"] == 10
    mission(play, "abduction", "CHL")
    play.end_turn()
    assert play.public["paranoia"] == 10
    play.end_turn(post_paranoia=True)
    assert play.public["paranoia"] == 12


def test_the_list_of_things_to_do_empties(play):
    assert {chore.form for chore in turn.still_to_do(play.state)} >= {"resources", "opinion"}
    for nation in play.public["nations"]:
        play("allocate", nation=nation, media=0)
        play("opinion_roll", nation=nation, die=3)
    assert {chore.form for chore in turn.still_to_do(play.state)} <= {"council"}


def test_teams_can_be_added_dropped_and_corrected(play):
    play.end_turn()
    play("add_team", nation="Argentina", opinion=7, squads=2)
    play("drop_team", team="IND")
    play("adjust", path="nations.ARG.incomes.7", amount=3, reason="Briefing")
    impossible("not_a_team", play, "opinion_roll", nation="IND")
    play.end_turn()
    assert "IND" not in play.public["nations"]
    assert play.public["nations"]["ARG"]["income"] == 13
    assert "ARG-squad-2" in play.state["units"]
    impossible("returning_team", play, "add_team", nation="IND", opinion=8)
    play("add_team", nation="IND")
    play("allocate", nation="IND", media=1)
    impossible("off_the_dial", play, "adjust", path="nations.IND.opinion", amount=5, reason="x")


def test_a_returning_team_is_paid_for_its_opinion(play):
    play("adjust", path="nations.IND.opinion", amount=4, reason="x")
    play("drop_team", team="IND")
    play.end_turn()
    play("add_team", nation="IND")
    assert play.public["nations"]["IND"]["income"] == 12
