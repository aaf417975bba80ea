"""The house forms, as Control taps them."""

import random

import pytest

import megakit
from megakit import analysis
from tests.support import Phone, boxes, says, worded


def tabs(phone):
    return [node.attributes["data-form"] for node in phone.nodes if "data-form" in node.attributes]


def values(session, track):
    return analysis.state_at(session)["tracks"][track]["values"]


def test_a_transfer_shares_the_choice_of_team_and_leaves_nothing_chosen(session):
    phone = Phone(session.path, "tracks")
    phone.fill({"view/track": "coin", "change_track coin/team": "guards"})
    phone.fill({"change_track coin/to guards": "smugglers"})
    phone.press("change_track coin amount=3 to=smugglers")
    assert values(session, "coin") == {"dockers": 5, "guards": 2, "smugglers": 8}
    phone.press("change_track coin amount=1")
    assert says(phone.answer, "house.error.whose", name="coin")


def test_the_odds_shown_are_those_of_the_roll_and_the_last_die_enters_it(session):
    phone = Phone(session.path, "rolls")
    phone.fill({"house_roll raid/team": "guards"})
    assert "5/12 (42%)" in phone.text
    phone.fill({"house_roll raid/apply night guards": True, "house_roll raid/die 1 guards 2": 3})
    assert "≥ 8 loot coin +3, unrest +1 7/12 (58%)" in phone.text
    phone.press("house_roll raid die=4")
    assert values(session, "coin")["guards"] == 8
    assert "undo 2 from receipt" in phone.buttons


def test_a_track_and_a_roll_are_invented_used_and_corrected_in_watch_the_skies(tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    phone = Phone(session.path, "teams", "es")
    assert not {"tracks", "rolls"} & set(tabs(phone))
    phone.fill({"view/open add_track": True, "add_track/name": "Petróleo"})
    phone.press("add_track")
    phone.press("change_track petroleo amount=2")
    phone.open("teams")
    phone.fill({"view/open add_roll": True, "add_roll/name": "Perforar", "add_roll/dice": "5d10"})
    phone.fill({boxes(phone, "add_roll/changes")[1]: "petroleo"})
    phone.press("add_roll")
    assert {"tracks", "rolls"} <= set(tabs(phone))
    phone.fill({"view/open edit_roll": True})
    phone.fill({next(k for k in boxes(phone, "edit_roll perforar/changes") if "amount" in k): "5"})
    phone.press("edit_roll perforar")
    phone.fill({"house_roll perforar/faces  5": "10 9, 8 7 6"})
    phone.press("house_roll perforar typed")
    assert values(session, "petroleo") == {"world": 7}


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_correction_with_nothing_touched_changes_nothing(tmp_path, lang):
    session = analysis.demo("megagame", tmp_path / "day.megakit", finished=False)
    before, phone = analysis.state_at(session), Phone(session.path, lang=lang)
    for what in ("track", "roll", "move", "thing"):
        for key in before[f"{what}s"]:
            phone.fill(
                {"view/form": f"{what}s", f"view/{what}": key, f"view/open edit_{what}": True}
            )
            phone.press(f"edit_{what} {key}")
            assert worded("card.unchanged", lang) in phone.answer
    phone.open("clock")
    phone.unfold_all()
    for part in ("turns", "phases", "breaks"):
        phone.press(f"change_schedule {part}")
        assert worded("card.unchanged", lang) in phone.answer
    assert analysis.state_at(session) == before


def test_reminders_and_crises_come_up_in_their_turn_and_only_a_public_one_is_announced(session):
    session.submit({"action": "remind", "text": "The spy sails", "turn": 2})
    phone = Phone(session.path, "rolls")
    assert "tide" not in phone.text
    session.submit_all([{"action": "end_turn", "turn": turn} for turn in (1, 2)])
    phone.sync()
    assert [name for name in phone.buttons if "announce" in name] == [
        "dismiss_reminder reminder-1 announce"
    ]
    phone.press("dismiss_reminder reminder-1 announce")
    phone.press("open_crisis crisis-1")
    public = session.public()
    assert (public["news"][0]["text"], public["crises"][0]["since"]) == ("The tide turns", 3)
    phone.press(next(name for name in phone.buttons if name.endswith(" done")))
    phone.press("dismiss")
    assert "spy" not in phone.text


@pytest.mark.slow
def test_no_input_breaks_a_form(session):
    rng, phone = random.Random(1), Phone(session.path)
    for _ in range(150):
        phone.open(rng.choice(["clock", "tracks", "rolls", "teams", "news", "overview"]))
        phone.unfold_all()
        phone.fill_at_random(rng)
        if buttons := [b for b in phone.buttons if not b.startswith(("ask", "remove_"))]:
            phone.press(rng.choice(buttons))
    assert len({entry.action for entry in session.entries()}) > 8
