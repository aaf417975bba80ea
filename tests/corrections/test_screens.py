"""What is on the screen is what goes in, and what was typed is never dropped."""

import pytest

from megakit.core.text import msg
from tests.galactica.play import table
from tests.support import (
    ANYTHING,
    accept,
    ask,
    desk_of,
    linked,
    receipt,
    refused,
    says,
    team_view,
    worded,
)


def said(play, team):
    t = play.engine.rules.translator("en")
    return t.say(team_view(play, team)["requests"][-1]["said"])


def heard(play, team):
    t = play.engine.rules.translator("en")
    return [t.say(told["text"]) for told in team_view(play, team)["results"]]


@pytest.mark.parametrize(
    ("team", "code", "fields", "box", "edit"),
    [
        ("USA", "allocate", {"media": 2}, "media", 1),
        ("aliens", "alien_mission", {"kind": "decoy", "country": "PER"}, "country", "CHL"),
    ],
)
def test_accepting_all_enters_each_edit_and_reply(skies, team, code, fields, box, edit):
    other = ask(skies, "RUS" if team == "USA" else team, code, **fields)
    key, phone = ask(skies, team, code, **fields), desk_of(skies, "inbox")
    phone.fill({f"answer_request {key}/{box}": edit, f"answer_request {key}/reply": "So"})
    assert says(phone.text, "house.inbox.goes_in_as", said=ANYTHING)
    phone.press(f"accept_requests {code}")
    edited, plain = (skies.state["requests"][k] for k in (key, other))
    assert (edited["enters"][box], edited["reply"], edited["status"]) == (edit, "So", "accepted")
    assert (plain["enters"][box], plain["reply"], plain["status"]) == (fields[box], "", "accepted")
    assert not [name for name in phone.values if name.startswith("answer_request")]


def test_an_edit_that_the_team_could_not_have_asked_for_is_told_in_its_new_words(skies):
    accept(skies, ask(skies, "USA", "allocate", media=2), changes={"research": 30}, override="Gift")
    assert "Research 30" in said(skies, "USA")
    skies("adjust", path="nations.RUS.temporary", amount=3, reason="Found")
    accept(
        skies,
        ask(skies, "RUS", "trade_temporary", to="USA", tokens=1),
        changes={"tokens": 3, "to": "FRA"},
    )
    assert said(skies, "RUS") == worded("skies.asked.trade", tokens=3, to="FRA")
    assert (len(heard(skies, "FRA")), heard(skies, "USA")) == (1, [])


def test_an_edited_gift_names_no_secret(winter):
    winter("add_track", id="guilt", per="team", start=5)
    gift = {"track": "grain", "to": "farms", "amount": 1}
    accept(winter, ask(winter, "town", "transfer", **gift), changes={"to": "cellar", "amount": 2})
    assert said(winter, "town") == worded(
        "house.asked.transfer", amount=2, track="Grain", to=msg("house.another_team")
    )
    assert "2 of Grain" in heard(winter, "cellar")[0]
    accept(winter, ask(winter, "town", "transfer", **gift), changes={"track": "guilt"})
    assert "guilt" not in str([team_view(winter, team) for team in ("town", "farms")])
    assert heard(winter, "farms") == []


def test_a_draft_stays_with_its_request_through_an_undo_and_a_rewording(winter):
    first = winter("request", team="town", text="One")
    (key,), phone = winter.state["requests"], desk_of(winter, "inbox")
    phone.fill({f"answer_request {key}/reply": "For the first"})
    undone = winter.engine.undo(first.id)
    winter("request", team="town", text="Another")
    phone.sync()
    assert "For the first" not in phone.text
    winter.engine.put_back(undone.id)
    winter("request", team="town", text="One, reworded", replaces=key)
    phone.sync()
    assert worded("house.inbox.changed") in phone.text
    phone.press(f"accept {list(winter.state['requests'])[-1]}")
    assert [(r["text"], r["reply"]) for r in team_view(winter, "town")["requests"]] == [
        ("Another", ""),
        ("One, reworded", "For the first"),
    ]


def test_a_tap_on_the_old_words_does_not_accept_the_new(winter):
    winter("request", team="town", text="Dig")
    (key,), phone = winter.state["requests"], desk_of(winter, "inbox")
    winter("request", team="town", text="Burn it all", replaces=key)
    phone.press(f"accept {key}")
    assert worded("desk.button_went") in phone.answer


def test_a_reply_outlasts_another_desks_answer(winter):
    winter("request", team="town", text="Dig")
    (key,), phone = winter.state["requests"], desk_of(winter, "inbox")
    phone.fill({f"answer_request {key}/reply": "Half typed"})
    accept(winter, key)
    phone.sync()
    assert "Half typed" in phone.text
    phone.tap(worded("card.discard"))
    assert "Half typed" not in phone.text


@pytest.mark.parametrize(("team", "code"), [("town", "statement"), ("bell", "news")])
def test_a_teams_rewording_outlasts_controls_answer(winter, team, code):
    key, phone = ask(winter, team, code, text="Old"), linked(winter, "team", team)
    phone.fill({f"reword {key}/text": "New"})
    accept(winter, key)
    phone.sync()
    assert worded("house.own.unsent") in phone.text
    phone.press(f"reword {key} anew")
    assert worded("house.own.unsent") not in phone.text
    accept(winter, list(winter.state["requests"])[-1])
    assert "New" in said(winter, team)
    assert [story["text"] for story in winter.public["news"]] == ["New"] * (code == "news")


def test_a_teams_change_of_boxes_outlasts_controls_answer(skies):
    key, phone = ask(skies, "USA", "allocate", media=2), linked(skies, "team", "USA")
    phone.fill({"allocate/media": 3})
    accept(skies, key)
    phone.sync()
    phone.press("ask to allocate again")
    assert "Media 3" in said(skies, "USA")


def test_allow_it_enters_the_boxes_as_they_now_stand(skies):
    phone = desk_of(skies, "resources")
    phone.fill({"allocate USA/research": 30})
    phone.press("allocate USA")
    phone.fill({"allocate USA/research": 2})
    assert worded("desk.no_reason_now") in phone.answer
    phone.fill({"allocate USA/research": 20, "allocate USA/override": "A loan"})
    assert "11 RT over" in phone.answer
    phone.press("allocate USA allow")
    assert skies.state["now"]["purses"]["USA"]["allocated"] == {"research": 20}


def test_the_question_of_the_turn_enters_the_words_as_they_now_stand(winter):
    phone = desk_of(winter, "news")
    phone.fill({"news/text": "Tpyo"})
    winter.end_turn()
    phone.press("news")
    phone.fill({"news/text": "Typo"})
    phone.press("news in turn 2")
    assert winter.public["news"] == [{"turn": 2, "text": "Typo"}]


def test_the_next_mission_waits_for_a_tap_when_another_desk_settles_the_one_in_view(skies):
    for country in ("PER", "EGY"):
        skies("alien_mission", kind="abduction", country=country)
    (first, second), phone = skies.state["now"]["missions"], desk_of(skies, "aliens")
    skies("settle_mission", mission=first)
    phone.sync()
    assert not [name for name in phone.buttons if second in name]
    assert says(phone.text, "skies.form.mission_elsewhere", mission=ANYTHING, status="succeeded")
    phone.press("go on")
    phone.press(f"settle_mission {second}")


def test_the_next_step_of_galactica_waits_likewise():
    play = table(depth="full")
    play("reveal_cylon", character="adama", power="damage")
    phone = desk_of(play, "turn")
    play("resolve_step", token="armory")
    phone.sync()
    assert not [name for name in phone.buttons if name.startswith("resolve_step")]
    phone.press("go on")
    assert [name for name in phone.buttons if name.startswith("resolve_step")]


def test_a_replaced_roll_keeps_controls_own_modifiers(skies):
    skies("opinion_roll", nation="USA", die=1, control=2, modifiers={"victories": 1})
    phone = desk_of(skies, "opinion")
    phone.unfold_all()
    phone.press("opinion_roll USA die=4")
    assert skies.public["nations"]["USA"]["opinion"] == 6
    skies("opinion_roll", nation="USA", die=4, replaces=True, control=0)
    assert skies.public["nations"]["USA"]["opinion"] == 5


def test_a_recount_is_promised_exactly_when_it_is_offered(skies):
    phone, promise = desk_of(skies, "opinion"), worded("skies.told.after_the_roll", nations=["USA"])
    phone.press("opinion_roll USA die=6")
    assert promise in receipt(skies, skies("allocate", nation="USA", media=2))
    phone.sync()
    phone.press("opinion_roll USA recount")
    assert skies.public["nations"]["USA"]["opinion"] == 6
    raid = {"kind": "terror_raid", "country": "USA", "succeeded": True}
    assert promise in receipt(skies, skies("alien_mission", **raid))
    phone.sync()
    phone.press("opinion_roll USA recount")
    assert promise not in receipt(skies, skies("alien_mission", **raid))  # raids count once
    phone.sync()
    assert "opinion_roll USA recount" not in phone.buttons


def test_a_repeated_allocation_says_what_was_cut(skies):
    skies("allocate", nation="USA", media=3, research=6)
    skies("adjust", path="nations.USA.opinion", amount=-2, reason="Slump")
    skies.end_turn()
    income = skies.state["nations"]["USA"]["income"]
    cut = msg("skies.form.cut_box", box="research", was=6, now=income - 3)
    for phone in (desk_of(skies, "resources"), linked(skies, "team", "USA")):
        assert worded("skies.form.cut_to_fit", boxes=[cut]) in phone.text


def test_an_abandoned_correction_is_named_and_can_be_dropped(skies):
    skies("allocate", nation="USA", media=3)
    phone = desk_of(skies, "resources")
    phone.fill({"allocate USA/media": 1})
    skies.end_turn()
    phone.sync()
    assert worded("skies.form.left_over", turn=1, boxes="Media 1") in phone.text
    phone.tap(worded("skies.form.drop_changes"))
    phone.press("allocate USA")
    assert skies.state["now"]["purses"]["USA"]["allocated"] == {"media": 3}


def test_a_helper_waives_no_rule(skies):
    seat = next(member for member, held in skies.state["seats"].items() if held["ends"])
    skies("end_game")
    phone = linked(skies, "desk", "council")
    phone.fill({"open_vote/override": "Control's reason"})
    phone.press("open_vote")
    assert phone.answer.startswith(worded("link.only_control_allows", rule=msg("rule.game_over")))
    with refused("link.not_this_job"):
        phone.desk.enter(
            {"action": "elect", "seat": seat, "ballots": {seat: 9}, "override": "x"}, "", {}
        )


def test_showing_or_removing_a_track_or_a_team_asks_first(winter):
    phone = desk_of(winter, "tracks")
    phone.fill({"view/track": "avalanche", "view/open edit_track": True})
    phone.fill({"edit_track avalanche/seen_by": "room"})
    assert not {"edit_track avalanche", "remove_track avalanche"} & set(phone.buttons)
    phone.press("ask edit_track avalanche")
    phone.press("edit_track avalanche")
    assert "avalanche" in winter.public["tracks"]
    phone.fill({"view/form": "teams", "view/open edit_team": True})
    phone.fill({"edit_team/id": "cellar", "edit_team/hidden cellar": False})
    phone.press("ask edit_team")
    assert "cellar" not in winter.public["teams"]
    phone.press("edit_team")
    assert "cellar" in winter.public["teams"]


@pytest.mark.parametrize(
    ("action", "fields", "name"),
    [
        ("edit_track", {"id": "hope", "seen_by": "control"}, "Hope"),
        ("edit_team", {"id": "abbey", "hidden": True}, "The Abbey"),
    ],
)
def test_an_undo_that_would_show_a_secret_asks_first(winter, action, fields, name):
    shown, hiding = winter.public, winter(action, **fields)
    hidden, phone = winter.public, desk_of(winter, "log")
    phone.press(f"undo {hiding.id} from log")
    assert worded("house.form.show_to.room", name=name) in phone.answer
    assert winter.public == hidden
    phone.press("show it all the same")
    assert winter.public == shown
    phone.press(f"put back {hiding.id + 1} from receipt")
    assert winter.public == hidden


def test_so_does_a_put_back(winter):
    showing = winter("edit_team", id="cellar", hidden=False)
    assert worded("house.told.shown_team", text="The Cellar Club") in receipt(winter, showing)
    phone = desk_of(winter, "log")
    phone.press(f"undo {showing.id} from log")
    phone.press(f"put back {showing.id + 1} from receipt")
    assert "cellar" not in winter.public["teams"]
    phone.press("show it all the same")
    assert "cellar" in winter.public["teams"]


def test_undoing_an_answer_gives_back_its_reply_and_changes(skies):
    key = ask(skies, "USA", "allocate", media=2)
    phone = desk_of(skies, "inbox")
    phone.fill({f"answer_request {key}/media": 1, f"answer_request {key}/reply": "Only one"})
    phone.press(f"accept {key}")
    phone.press(f"undo {skies.engine.last.id} from receipt")
    phone.press(f"accept {key}")
    found = skies.state["requests"][key]
    assert (found["enters"]["media"], found["reply"]) == (1, "Only one")
