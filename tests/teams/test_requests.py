"""A team asks, and Control decides."""

import pytest

import megakit
from megakit.core import limits
from megakit.core.errors import RuleError
from megakit.core.events import clone
from tests.support import Phone, Table, accept, ask, linked, refused, worded
from tests.support import team_view as view

OIL = {"id": "oil", "per": "team", "start": 4, "low": 0, "high": 5, "seen_by": "team"}


@pytest.fixture
def play():
    return Table("watch-the-skies", {"tracks": [OIL, {"id": "guilt", "per": "team"}]})


def test_a_request_changes_nothing_until_it_is_accepted_and_undo_puts_it_back(play):
    before = clone(play.state)
    key = ask(play, "USA", "allocate", media=2, research=3)
    assert play.state | {"requests": {}} == before
    answer = accept(play, key, reply="Done")
    assert view(play, "USA")["nation"]["allocation"] == {"media": 2, "research": 3}
    assert [(r["status"], r["reply"]) for r in view(play, "USA")["requests"]] == [
        ("accepted", "Done")
    ]
    with refused("house.error.answered"):
        accept(play, key)
    play.engine.undo(answer.id)
    assert view(play, "USA")["requests"][0]["status"] == "waiting"
    assert view(play, "USA")["nation"]["allocation"] is None


@pytest.mark.parametrize(
    ("code", "team", "asks"),
    [
        ("house.error.not_yours", "USA", {"action": "allocate", "nation": "RUS"}),
        ("house.error.cannot_ask", "USA", {"action": "opinion_roll", "nation": "USA"}),
        ("house.error.cannot_ask", "USA", {"action": "news", "text": "We won"}),
        ("house.error.cannot_ask", "gnn", {"action": "allocate", "nation": "USA"}),
        ("house.error.cannot_ask", "aliens", {"action": "end_turn", "turn": 1}),
        ("house.error.controls_field", "USA", {"action": "allocate", "override": "Please"}),
        ("invalid.unknown_field", "USA", {"action": "allocate", "die": 6}),
        ("skies.rule.over_budget", "USA", {"action": "allocate", "research": 40}),
        (
            "house.error.controls_field",
            "aliens",
            {"action": "alien_mission", "kind": "decoy", "country": "PER", "succeeded": True},
        ),
        (
            "house.error.controls_field",
            "USA",
            {"action": "laser_message", "direction": "from_aliens", "text": "Surrender"},
        ),
        (
            "house.error.too_little",
            "USA",
            {"action": "transfer", "track": "oil", "to": "RUS", "amount": 5},
        ),
        (
            "house.error.unknown",
            "USA",
            {"action": "transfer", "track": "guilt", "to": "RUS", "amount": 1},
        ),
        ("house.error.not_your_story", "gnn", {"action": "retract_news", "text": "Control's"}),
    ],
)
def test_what_a_team_cannot_ask_for(play, code, team, asks):
    play("news", text="Control's")
    with refused(code):
        play("request", team=team, asks=asks, override="Not even so")
    assert play.state["requests"] == {}


def test_it_is_checked_again_with_what_the_team_could_not_know(play):
    key = ask(play, "USA", "transfer", track="oil", to="RUS", amount=2)
    with refused("house.error.past_bound"):
        accept(play, key)
    accept(play, key, changes={"amount": 1})
    assert view(play, "USA")["tracks"] == {"oil": {"USA": 3}}
    (edited,), (received,) = view(play, "USA")["requests"], view(play, "RUS")["results"]
    assert (edited["edited"], edited["said"]["amount"]) == (True, 1)
    assert received["text"]["what"]["amount"] == 1


def test_a_gift_from_a_hidden_team_does_not_name_it_and_one_by_control_is_not_told():
    play = Table("megagame")
    accept(play, ask(play, "cellar", "transfer", track="standing", to="town", amount=1))
    play("transfer", track="grain", team="town", to="abbey", amount=1)
    assert len(view(play, "town")["results"]) == 1
    assert "cellar" not in str(view(play, "town")).lower()
    assert view(play, "abbey")["results"] == []


def test_one_from_an_earlier_turn_needs_saying_so(play):
    key = ask(play, "USA", "allocate", media=1)
    play.end_turn()
    for action in ({"request": key, "accept": True}, {"requests": [key]}):
        with refused("house.rule.late", RuleError, turn=1):
            play("answer_request" if "accept" in action else "accept_requests", **action)
    accept(play, key, late=True)


def test_a_card_goes_by_an_alias_and_only_while_the_team_holds_it(play):
    play("add_technology", name="Warp")
    play("give_card", technology=list(play.state["technologies"])[-1], to="USA")
    (stored,) = (key for key, card in play.state["cards"].items() if card["holder"] == "USA")
    assert [card["id"] for card in view(play, "USA")["nation"]["cards"]] == ["warp-1"]
    with refused("error.no_such"):
        ask(play, "USA", "sell_card", card=stored)
    gift, sale = (
        ask(play, "USA", "move_card", card="warp-1", to="RUS"),
        ask(play, "USA", "sell_card", card="warp-1"),
    )
    assert stored not in str(view(play, "USA"))
    accept(play, gift)
    with refused("skies.error.card_gone"):
        accept(play, sale)


def test_a_team_withdraws_or_replaces_only_its_own_and_has_a_cap(play):
    first = ask(play, "USA", "allocate", media=1)
    with refused("house.error.not_waiting"):
        play("withdraw_request", team="RUS", request=first)
    play("request", team="USA", text="Instead", replaces=first)
    assert [r["text"] for r in view(play, "USA")["requests"]] == ["Instead"]
    for _ in range(limits.WAITING_REQUESTS - 1):
        play("request", team="USA", text="More")
    with refused("house.error.too_many_waiting"):
        play("request", team="USA", text="One too many")
    play("request", team="RUS", text="Still heard")


def test_the_aliens_send_missions_and_see_how_their_own_went(play):
    play("add_team", id="greys", name="Greys", kind="aliens", hidden=True)
    accept(play, ask(play, "aliens", "alien_mission", kind="abduction", country="PER"))
    accept(play, ask(play, "greys", "alien_mission", kind="decoy", country="USA"))
    accept(play, ask(play, "greys", "laser_message", nation="USA", text="Hello"))
    play("settle_missions")
    assert view(play, "aliens")["missions"] == [
        {"kind": "abduction", "country": "PER", "status": "succeeded"}
    ]
    assert (view(play, "USA")["missions"], view(play, "aliens")["messages"]) == ([], [])
    assert "Hello" in linked(play, "team", "USA").text
    assert "grey" not in str(view(play, "USA")).replace("grey_market", "")
    play.end_turn()
    assert [told["text"]["msg"] for told in view(play, "greys")["results"]] == [
        "skies.told.mission_decoy"
    ]


def test_the_press_reads_statements_and_edits_its_stories(play):
    accept(play, ask(play, "USA", "statement", text="No comment"))
    assert "No comment" in linked(play, "team", "gnn").text
    assert view(play, "RUS")["statements"] == []
    ask(play, "gnn", "news", text="Waits")
    play("trust_press", unedited=True)
    ask(play, "gnn", "news", text="Lihgts")
    play("news", text="Later")
    ask(play, "gnn", "edit_news", text="Lihgts", new_text="Lights")
    assert [item["text"] for item in play.public["news"]] == ["Lights", "Later"]
    assert view(play, "gnn")["stories"] == ["Lights"]


def test_a_house_roll_is_told_to_its_team_only_when_control_says_so():
    play = Table("megagame")
    play("house_roll", roll="dig", team="town", faces=[6, 6])
    assert view(play, "town")["results"] == []
    play("house_roll", roll="dig", team="town", faces=[1, 1], inform_team=True)
    (page := linked(play, "team", "town")).open("ours")
    assert "The snow slides back" in page.text
    assert "Avalanche" not in page.text


def test_one_tap_accepts_the_valid_allocations_that_were_on_screen(tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")

    def send(team, media):
        session.submit(
            {"action": "request", "team": team, "asks": {"action": "allocate", "media": media}}
        )

    for team, media in (("USA", 1), ("USA", 2), ("RUS", 1), ("CHN", 1)):
        send(team, media)
    session.submit({"action": "allocate", "nation": "CHN"})
    one, other = Phone(session.path, "inbox"), Phone(session.path, "inbox")
    assert worded("inbox.accept_all.allocate", count=2) in one.text
    assert worded("skies.form.not_sent", countries=["GBR", "FRA", "JPN", "BRA", "IND"]) in one.text
    send("FRA", 3)
    one.press("accept_requests allocate")
    other.press("accept_requests allocate")
    assert worded("desk.button_went") in other.answer
    held = [session.team_view(team)["nation"]["allocation"] for team in ("usa", "RUS", "FRA")]
    assert held == [{"media": 2}, {"media": 1}, None]


def test_control_edits_a_request_before_accepting_it(tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    session.submit({"action": "request", "team": "gnn", "asks": {"action": "news", "text": "Rude"}})
    assert worded("house.inbox.unanswered", count=1) in Phone(session.path, "clock").text
    phone = Phone(session.path, "inbox")
    phone.unfold_all()
    (key,) = phone.desk.state["requests"]
    phone.fill(
        {f"answer_request {key}/text": "Polite", f"answer_request {key}/reply": "Toned down"}
    )
    phone.fill({f"view/open {key}": False})  # what was typed counts, though its fold is shut
    phone.press(f"accept {key}")
    assert session.public()["news"][-1]["text"] == "Polite"
    assert session.team_view("gnn")["requests"][0]["reply"] == "Toned down"


def test_a_game_without_teams_says_so(tmp_path):
    with refused("error.no_team_pages"):
        megakit.create(tmp_path / "day.megakit", "galactica").team_view("adama")


def test_sent_does_not_outlast_its_turn(play):
    phone = linked(play, "team", "USA")
    phone.press("allocate")
    assert worded("link.done.request") in phone.answer
    play.end_turn()
    phone.sync()
    assert phone.answer == ""


def test_the_inbox_gives_an_allocation_once(tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    asks = {"action": "allocate", "nation": "USA", "media": 2}
    session.submit({"action": "request", "team": "USA", "asks": asks})
    assert Phone(session.path, "inbox").text.count("Media 2") == 1
