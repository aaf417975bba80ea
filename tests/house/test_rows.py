"""Forms that list phases, bands and results, in a game that has both languages."""

import pytest

from megakit.core import clock
from megakit.core.text import Translator
from megakit.house.rules import timetable
from tests.support import Table, boxes, desk_of


@pytest.fixture
def winter():
    return Table("megagame")


def opened(play, form, lang="en", **view):
    desk = desk_of(play, form, lang)
    desk.fill({f"view/{name}": value for name, value in view.items()})
    desk.unfold_all()
    return desk


def names(rows, lang):
    return [row["name"][lang] for row in rows]


def phases(play, lang):
    return [Translator(lang).say(name) for name in play.public["phases"]]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_phase_retyped_a_row_down_takes_its_translation_and_its_time_along(winter, lang):
    winter("next_phase")
    first, second, third = winter.public["phases"]
    desk = opened(winter, "clock", lang)
    typed = ["Parley", "5", second[lang], "15", third[lang].upper(), "7"]
    desk.fill(dict(zip(boxes(desk, "change_schedule phases/")[2:], typed, strict=True)))
    desk.press("change_schedule phases")
    parley, shouted = {"en": "Parley", "es": "Parley"}, third | {lang: third[lang].upper()}
    assert winter.public["phases"] == [first, parley, second, shouted]
    assert timetable.of(winter.state)["minutes"]["1"] == [15, 5, 20, 10]


def test_a_new_phase_goes_before_the_one_chosen_and_the_receipt_names_them(winter):
    first, *rest = phases(winter, "es")
    desk = opened(winter, "clock", "es")
    keys = boxes(desk, "change_schedule phases/")
    desk.fill({keys[-2]: "Tregua", keys[-1]: "5"})
    desk.fill({boxes(desk, "change_schedule phases/before")[0]: keys[2].split()[-1]})
    desk.press("change_schedule phases")
    assert phases(winter, "es") == [first, "Tregua", *rest]
    assert f"Fases: {first}, Tregua" in desk.answer


def test_a_reworded_phase_keeps_its_translation(winter):
    spanish, desk = phases(winter, "es"), opened(winter, "clock")
    desk.fill({boxes(desk, "change_schedule phases/")[0]: "Huddle"})
    assert f"In Spanish it stays “{spanish[0]}”" in desk.text.replace("\u2068", "")
    desk.press("change_schedule phases")
    assert (phases(winter, "en")[0], phases(winter, "es")) == ("Huddle", spanish)


@pytest.mark.parametrize(
    "typed",
    [["The pass is open", "15", "Blocked", "0"], ["Blocked", "0", "The pass is open", "15"]],
)
def test_bands_find_their_order_and_keep_their_translations(winter, typed):
    desk = opened(winter, "tracks", track="pass")
    desk.fill(dict(zip(boxes(desk, "edit_track pass/band"), typed, strict=True)))
    desk.press("edit_track pass")
    assert names(winter.state["tracks"]["pass"]["bands"], "es") == ["Blocked", "Paso abierto"]
    assert "Bands: Blocked" in desk.answer


def test_a_result_is_removed_from_the_middle_and_one_is_added_there(winter):
    worst, _, best = winter.state["rolls"]["forage"]["results"]
    desk = opened(winter, "rolls", roll="forage")
    keys = boxes(desk, "edit_roll forage/result")
    desk.fill({keys[1]: "", keys[-1]: "Roots"})
    desk.fill({"edit_roll forage/from 0": best["from"] - 1})
    desk.press("edit_roll forage")
    first, added, last = winter.state["rolls"]["forage"]["results"]
    assert (first, added["name"]["es"], last) == (worst, "Roots", best)


def test_a_new_lowest_result_goes_first_once_the_old_one_has_a_total(winter):
    before = winter.state["rolls"]["forage"]["results"]
    spanish, desk = names(before, "es"), opened(winter, "rolls", roll="forage")
    desk.fill({boxes(desk, "edit_roll forage/result")[-1]: "Lost"})
    desk.press("edit_roll forage")
    assert "“Lost”, or to “Nothing" in desk.answer
    desk.fill({boxes(desk, "edit_roll forage/from")[0]: "−1"})
    desk.press("edit_roll forage")
    after = winter.state["rolls"]["forage"]["results"]
    assert (names(after, "es"), after[1]["from"]) == (["Lost", *spanish], -1)


def test_emptying_a_new_row_keeps_the_new_rows_below_it(winter):
    desk = opened(winter, "rolls")
    desk.fill(
        {"add_roll/name": "Hunt", "add_roll/modifier 0": "Dog", "add_roll/modifier 1": "Snow"}
    )
    desk.fill({"add_roll/modifier 0": ""})
    desk.press("add_roll")
    assert names(winter.state["rolls"]["hunt"]["modifiers"], "en") == ["Snow"]


@pytest.mark.parametrize(
    ("name", "es"), [("Fields", "Por el valle"), ("Team time", "Tiempo de equipo")]
)
def test_the_phase_under_way_goes_on_when_renamed_with_one_put_before_it(winter, name, es):
    winter("next_phase")
    desk = opened(winter, "clock")
    keys = boxes(desk, "change_schedule phases/")
    desk.fill({keys[2]: name, keys[-2]: "Trading", keys[-1]: "6"})
    desk.fill({"change_schedule phases/before 0": keys[2].split()[-1]})
    desk.press("change_schedule phases")
    assert winter.public["phases"][2] == {"en": name, "es": es}
    assert clock.phase_at(winter.state["clock"], winter.time) == 3
    assert winter.state["clock"]["lengths"] == [900, 360, 1200, 600]


def test_numbered_phases_that_are_swapped_keep_their_spanish_and_the_one_under_way():
    play = Table("watch-the-skies")
    play("next_phase")
    spanish, desk = phases(play, "es"), opened(play, "clock")
    keys = boxes(desk, "change_schedule phases/")
    desk.fill({keys[2]: "2 · Interception", keys[4]: "3 · Deployment"})
    desk.press("change_schedule phases")
    assert phases(play, "es")[1:3] == [spanish[2], spanish[1]]
    assert clock.phase_at(play.state["clock"], play.time) == 3


def test_what_was_typed_in_a_row_that_another_desk_removes_is_shown(winter):
    desk, other = opened(winter, "clock"), opened(winter, "clock")
    winter("change_schedule", phases=[5, 6, {"name": "Siesta", "minutes": 7}])
    desk.sync()
    other.sync()
    keys = boxes(desk, "change_schedule phases/")
    desk.fill({keys[4]: "Assembly of all"})
    assert "Another desk" not in desk.text
    other.fill({keys[5]: ""})
    other.press("change_schedule phases")
    desk.sync()
    assert "Another desk" in desk.answer and "Assembly of all" in desk.answer
    assert "Another desk" not in other.text
    desk.tap("Discard it")
    assert not desk.answer
    winter.engine.undo(winter.engine.last.id)
    desk.sync()
    assert "Assembly of all" not in desk.values.values()


def test_two_results_with_one_total_are_both_named(winter):
    _, middle, _ = winter.state["rolls"]["forage"]["results"]
    desk = opened(winter, "rolls", roll="forage")
    desk.fill({"edit_roll forage/result 0": "Roots", "edit_roll forage/from 0": middle["from"]})
    desk.press("edit_roll forage")
    assert f"“Roots” begins at {middle['from']}, and “Scraps”" in desk.answer
