from datetime import datetime

import pytest

from megakit.core import clock
from megakit.house.rules import timetable
from tests.support import Table, boxes, desk_of, receipt, refused


def reading(play):
    running = play.state["clock"]
    return clock.phase_at(running, play.time), clock.left_in_phase(running, play.time)


def behind(play):
    return round(timetable.seconds_behind(play.state, play.time) / 60)


def play_turn(play, extra=0):
    play.time += sum(play.state["clock"]["lengths"]) - play.state["clock"]["elapsed"] + extra * 60
    play.end_turn()


def test_each_turn_has_its_own_lengths_and_a_break_runs_on_into_the_next(play):
    assert play.public["clock"]["lengths"] == [1200, 900]
    play("start_clock")
    play_turn(play)
    assert play.public["clock"]["lengths"] == [600, 900]
    play_turn(play)
    assert (reading(play), play.public["break_before"]["en"]) == ((0, 2700), "Lunch")
    play("add_time", seconds=300)
    assert (reading(play), behind(play)) == ((0, 3000), 5)
    play.time += 3060
    assert reading(play) == (1, 540)


def test_ending_a_break_early_puts_the_day_ahead(play):
    play.end_turn(2)
    play("start_clock")
    play.time += 1500
    play("next_phase", phase=0)
    assert (reading(play), behind(play)) == ((1, 600), -20)


@pytest.mark.parametrize(("start", "hour", "minute"), [("10:30", 10, 42), ("23:55", 0, 7)])
def test_a_late_start_is_measured_by_the_laptops_clock(play, start, hour, minute):
    play("change_schedule", start=start)
    play.time = datetime(2024, 6, 1, hour, minute).timestamp()
    play("start_clock")
    assert behind(play) == 12


def test_a_trim_ends_the_day_on_time(play):
    play("start_clock")
    planned = timetable.planned_end(play.state, play.time)
    play_turn(play, extra=15)
    play.time += 1
    assert behind(play) == 15
    play("trim_turns")
    assert behind(play) == 0
    assert play.public["clock"]["lengths"] == [600, 900]  # the turn under way is left alone
    play.time -= 1
    for _ in range(3):
        play_turn(play)
    assert play.public["clock"]["lengths"] == [420, 630]  # 15 of the last 50 minutes are gone
    assert play.time == pytest.approx(planned)


def test_a_trim_that_cannot_fit_is_refused_and_fewer_turns_catch_up(play):
    play("start_clock")
    play_turn(play, extra=80)
    with refused("house.error.no_fit"):
        play("trim_turns")
    play("change_schedule", turns=2)
    assert (behind(play), play.public["turns"]) == (80 - 45 - 50, 2)
    with refused("house.error.turns_played", turn=2):
        play("change_schedule", turns=1)
    play.end_turn()
    assert play.public["over"]


def test_new_phases_hold_at_once_and_the_phase_under_way_goes_on():
    play = Table("watch-the-skies")
    play("start_clock")
    play.time += 90
    play("change_schedule", phases=[2, 8, {"name": "Summit", "minutes": 5}])
    assert reading(play) == (2, 450)
    for _ in range(4):
        play("next_phase")
    assert (reading(play), play.public["phases"][2]["es"]) == ((3, 300), "Summit")


TALK, ACT, NIGHT = (
    {"name": name, "minutes": minutes}
    for name, minutes in [("Talk", 10), ("Act", 15), ("Night", 5)]
)


@pytest.mark.parametrize(
    ("phases", "own", "now"),
    [
        ([ACT], [14], (1, 840)),
        ([ACT, NIGHT], [14, 5], (1, 840)),
        ([NIGHT, TALK, ACT], [5, 20, 14], (3, 840)),
        ([ACT, TALK], [14, 20], (1, 840)),
        ([TALK, ACT | {"name": "Deeds"}, NIGHT], [20, 14, 5], (2, 840)),
        ([TALK], [20], (1, 0)),
    ],
)
def test_a_phase_keeps_its_own_length_and_its_time_whatever_comes_and_goes(play, phases, own, now):
    play("change_schedule", minutes={1: [20, 14]})
    for action in ("start_clock", "next_phase"):
        play(action)
    play("add_time", seconds=60)
    play.time += 60
    entry = play("change_schedule", phases=phases)
    assert (timetable.of(play.state)["minutes"], reading(play)) == ({"1": own}, now)
    assert "lengths of their own" not in receipt(play, entry)


def test_when_the_phase_under_way_is_removed_the_next_begins(play):
    play("start_clock")
    play.time += 60
    entry = play("change_schedule", phases=[ACT])
    assert reading(play) == (1, 900) and "“Talk” was under way" in receipt(play, entry)


def phase_boxes(desk):
    """Each row's name, and then its minutes."""
    desk.unfold_all()
    return boxes(desk, "change_schedule phases/")


def test_one_tap_removes_a_phase_and_renames_the_one_under_way(play):
    play("next_phase")
    play("add_time", seconds=300)
    keys = phase_boxes(desk := desk_of(play, "clock"))
    desk.fill({keys[1]: "", keys[2]: "Deeds"})
    desk.press("change_schedule phases")
    assert (play.public["phases"][0]["en"], reading(play)) == ("Deeds", (1, 1200))
    assert timetable.of(play.state)["minutes"] == {"1": [15]}


def test_what_is_typed_stays_with_its_row_when_another_desk_removes_one_above(play):
    desk = desk_of(play, "clock")
    desk.fill({phase_boxes(desk)[3]: "9"})
    play("change_schedule", phases=[ACT])
    desk.sync()
    desk.press("change_schedule phases")
    assert timetable.of(play.state)["phases"] == [9]


def test_changing_minutes_at_a_spanish_desk_leaves_the_phases_their_english_names():
    play = Table("watch-the-skies")
    desk = desk_of(play, "clock", "es")
    desk.fill({phase_boxes(desk)[3]: "9"})
    desk.press("change_schedule phases")
    assert timetable.of(play.state)["phases"][1] == 9
    assert play.public["phases"][0] == {"en": "1 · Allocation", "es": "1 · Asignación"}


def test_a_question_about_ending_a_turn_that_another_desk_has_ended_says_so(play):
    desk = desk_of(play, "clock")
    desk.press("ask to end turn 1 from list")
    play.end_turn()
    desk.sync()
    assert "already been ended" in desk.answer and "End turn" not in desk.answer
