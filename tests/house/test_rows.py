"""Forms that list phases, bands and results, in a game that has both languages."""

import pytest

from megakit.core import clock
from megakit.core.text import Translator
from megakit.house.rules import timetable
from tests.support import Table, boxes, desk_of, worded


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


def test_a_name_can_be_typed_in_both_languages_before_one_enter(winter):
    desk = opened(winter, "tracks", track="hope")
    desk.fill({boxes(desk, "edit_track hope/name")[0]: "Faith"})
    desk.lang = "es"
    desk.sync()
    desk.fill({boxes(desk, "edit_track hope/name")[0]: "Fe"})
    assert "sigue siendo" not in desk.text
    desk.press("edit_track hope")
    assert winter.state["tracks"]["hope"]["name"] == {"en": "Faith", "es": "Fe"}


def test_the_other_languages_boxes_follow_a_swap_before_it_is_entered(winter):
    _, second, third = winter.public["phases"]
    desk = opened(winter, "clock")
    keys = boxes(desk, "change_schedule phases/name")
    desk.fill({keys[1]: third["en"], keys[2]: second["en"]})
    desk.lang = "es"
    desk.sync()
    key = boxes(desk, "change_schedule phases/name")[1]
    (box,) = (node for node in desk.nodes if node.attributes.get("data-key") == key)
    assert box.attributes["data-initial"] == third["es"]
    desk.fill({key: "Pleno"})
    desk.press("change_schedule phases")
    assert winter.public["phases"][1:] == [third | {"es": "Pleno"}, second]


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


def without_result(play, place):
    results = play.state["rolls"]["forage"]["results"]
    kept = [{k: v for k, v in row.items() if v is not None} for row in results]
    del kept[place]
    play("edit_roll", id="forage", results=kept)


def test_typing_in_a_row_that_has_gone_is_shown_until_discarded_on_any_connection(winter):
    desk = opened(winter, "rolls", roll="forage")
    keys = boxes(desk, "edit_roll forage/result")
    desk.fill({keys[1]: "Alpha", keys[2]: "Beta"})
    assert not desk.answer
    desk.open("clock")
    without_result(winter, 1)
    desk.open("rolls")
    assert "Alpha" in desk.answer and "Beta" not in desk.answer
    without_result(winter, 1)
    reconnected = opened(winter, "rolls", roll="forage")
    reconnected.fill(desk.values)
    assert "Alpha" in reconnected.answer and "Beta" in reconnected.answer
    winter.engine.undo(winter.engine.last.id)
    desk.sync()
    assert "Beta" not in desk.answer  # it is back in its box
    desk.tap("Discard it")
    winter.engine.undo(winter.engine.last.id - 2)
    desk.sync()
    assert "Alpha" not in desk.values.values()
    desk.fill({keys[1]: "Again"})
    assert not desk.answer


def test_a_tap_that_crosses_with_the_removal_of_its_row_enters_nothing(winter):
    desk = opened(winter, "rolls", roll="forage")
    desk.fill({boxes(desk, "edit_roll forage/result")[1]: "Alpha", "edit_roll forage/dice": "4d6"})
    without_result(winter, 1)
    desk.press("edit_roll forage")
    assert worded("desk.button_went") in desk.answer and "Alpha" in desk.answer
    desk.press("edit_roll forage without")
    assert winter.state["rolls"]["forage"]["dice"] == "4d6"
    assert "Alpha" not in desk.text


def test_two_desks_change_different_boxes_of_one_row(winter):
    desk, other = (opened(winter, "tracks", track="pass") for _ in range(2))
    name, least = boxes(desk, "edit_track pass/band")[:2]
    desk.fill({name: "Clear"})
    other.fill({least: "11"})
    other.press("edit_track pass")
    desk.press("edit_track pass")
    band = winter.state["tracks"]["pass"]["bands"][0]
    assert (band["name"]["en"], band["from"]) == ("Clear", 11)


def test_typing_in_one_of_two_rows_with_one_name_never_moves_to_the_other(winter):
    breaks = [{"after": 1, "minutes": 5}, {"after": 2, "minutes": 5}]
    winter("change_schedule", breaks=breaks)
    desk = opened(winter, "clock")
    desk.fill({boxes(desk, "change_schedule breaks/minutes")[0]: "47"})
    winter("change_schedule", breaks=breaks[1:])
    desk.sync()
    assert "47" in desk.answer


def test_typing_in_a_roll_that_has_gone_is_shown(winter):
    winter("add_roll", name="Hunt", dice="1d6", results=[{"name": "Nothing"}])
    desk = opened(winter, "rolls", roll="hunt")
    desk.fill({boxes(desk, "edit_roll hunt/result")[0]: "Berries"})
    winter("remove_roll", roll="hunt")
    desk.sync()
    assert "Berries" in desk.answer
    desk.tap("Discard it")
    assert not desk.answer


def test_removing_a_roll_takes_ones_own_typing_in_it_along(winter):
    winter("add_roll", name="Hunt", dice="1d6", results=[{"name": "Nothing"}])
    desk = opened(winter, "rolls", roll="hunt")
    desk.fill({"edit_roll hunt/dice": "2d8"})
    desk.press("ask remove_roll hunt")
    desk.press("remove_roll hunt")
    assert "hunt" not in winter.state["rolls"] and "2d8" not in desk.answer


def test_a_briefing_for_a_team_that_is_dropped_is_shown(winter):
    winter("add_team", name="Pedlars")
    desk = opened(winter, "teams")
    desk.fill({"edit_team/id": "pedlars"})
    desk.fill({boxes(desk, "edit_team/briefing")[0]: "Buy low"})
    winter("drop_team", team="pedlars")
    desk.sync()
    assert "Buy low" in desk.answer


def test_a_things_number_with_no_name_is_refused(winter):
    desk, last = opened(winter, "things"), winter.engine.last.id
    key = [key for key in boxes(desk, "edit_thing ") if "/value" in key][-1]
    desk.fill({key: "7"})
    desk.press(key.partition("/")[0])
    assert "Its numbers · Name: this is missing" in desk.answer and winter.engine.last.id == last


def test_a_new_phase_does_not_silently_go_last_when_the_one_it_went_before_is_renamed(winter):
    desk, other = opened(winter, "clock"), opened(winter, "clock")
    keys = boxes(desk, "change_schedule phases/")
    desk.fill({keys[-2]: "Prayers", keys[-1]: "3"})
    desk.fill({"change_schedule phases/before 0": keys[2].split()[-1]})
    other.fill({keys[2]: "Fair"})
    other.press("change_schedule phases")
    desk.press("change_schedule phases")
    assert worded("card.stranded") in desk.answer and "Prayers" not in phases(winter, "en")


@pytest.mark.parametrize(
    ("form", "scope", "box", "place", "typed", "said"),
    [
        ("rolls", "edit_roll forage", "from", 0, "1", "Nothing · From: a total below 1"),
        ("rolls", "edit_roll forage", "from", 2, "", "A full barn · From"),
        ("rolls", "edit_roll forage", "from", -1, "20", "Name: this is missing"),
        ("rolls", "edit_roll forage", "changes", 0, "hpe+1", "Scraps · Changes · Grain: "),
        ("rolls", "edit_roll forage", "adds", -1, "3", "Name: this is missing"),
        ("clock", "change_schedule phases", "name", -1, "", "Nothing in this card has changed"),
        ("tracks", "edit_track pass", "band from", 0, "", "The pass is open · From"),
        ("tracks", "edit_track pass", "band from", -1, "3", "Name: this is missing"),
        ("clock", "change_schedule phases", "name", -1, "Prayers", "Prayers · Minutes"),
    ],
)
def test_a_row_that_cannot_go_in_is_refused_by_name(winter, form, scope, box, place, typed, said):
    desk, last = opened(winter, form, roll="forage", track="pass"), winter.engine.last.id
    keys = boxes(desk, f"{scope}/{box}")
    if box == "changes":
        keys = [key for key in keys if "amount" in key]
    desk.fill({keys[place]: typed})
    desk.press(scope)
    assert said in desk.answer.replace("\u2068", "")
    assert winter.engine.last.id == last


def test_two_results_with_one_total_are_both_named(winter):
    _, middle, _ = winter.state["rolls"]["forage"]["results"]
    desk = opened(winter, "rolls", roll="forage")
    desk.fill({"edit_roll forage/result 0": "Roots", "edit_roll forage/from 0": middle["from"]})
    desk.press("edit_roll forage")
    assert f"“Roots” begins at {middle['from']}, and “Scraps”" in desk.answer
