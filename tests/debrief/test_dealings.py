"""The tables of what the teams wrote, asked for and gave, and of where the time went."""

from megakit import analysis
from tests.debrief.plays import SKIES, page, session_of
from tests.support import Table, accept, ask


def rows(play, name, *columns):
    frame = analysis.table(session_of(play), name)[list(columns)]
    return [tuple(row) for row in frame.astype(object).where(frame.notna(), None).to_numpy()]


def test_a_request_is_followed_to_what_went_in():
    play = Table("megagame")
    gift = ask(play, "farms", "transfer", track="grain", to="town", amount=5)
    play("request", team="town", text="Ring the bells")
    play.time += 90
    accept(play, gift, changes={"amount": 2}, reply="Only two")
    assert rows(play, "requests", "team", "asks", "text", "status", "reply", "waited") == [
        ("farms", "transfer", None, "accepted", "Only two", 90),
        ("town", None, "Ring the bells", "waiting", None, None),
    ]
    assert rows(play, "transfers", "team", "to", "what", "amount") == [
        ("farms", "town", "grain", 2)
    ]
    assert rows(play, "log", "subject", "amount")[-1] == ("farms", 2)
    assert not any(path.startswith("requests") for (path,) in rows(play, "ledger", "path"))
    session = session_of(play)
    assert ["Ring the bells" in page(session, "en", secrets=s) for s in (False, True)] == [
        False,
        True,
    ]


def test_a_story_has_its_last_words_and_its_team():
    play = Table("megagame")
    play("news", text="Snow")
    accept(play, ask(play, "bell", "news", text="Wolfs"))
    play("retract_news", text="Snow")
    play("edit_news", text="Wolfs", new_text="Wolves")
    assert rows(play, "news", "text", "team", "withdrawn") == [
        ("Snow", None, True),
        ("Wolves", "bell", False),
    ]


def test_a_pause_and_an_overrun_count_as_time_taken():
    play = Table("megagame", {"clock": {"phases": [1, 2]}})
    for action, seconds in (("start_clock", 30), ("pause_clock", 100), ("start_clock", 200)):
        play(action)
        play.time += seconds
    play.end_turn()
    found = rows(play, "phases", "turn", "phase", "planned", "taken")
    assert found[:2] == [(1, "1", 60, 160), (1, "2", 120, 170)]


def test_units_are_where_each_turn_left_them():
    play = Table(SKIES)
    unit = "USA-agent-1"
    play("deploy", unit=unit, country="CAN")
    play("deploy", unit="USA-interceptor-1", country="MEX")
    play.end_turn()
    assert ("USA-interceptor-1", 1, "MEX") in rows(play, "units", "unit", "turn", "place")
    found = [row[1:] for row in rows(play, "units", "unit", "turn", "place") if row[0] == unit]
    assert found == [(0, None), (1, "CAN"), (2, "CAN")]
