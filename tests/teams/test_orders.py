"""Deployments, rolls and ballots from a nation's page, and how Control's desks share them out."""

import pytest

from megakit import RuleError, analysis
from megakit.core.events import clone
from tests.debrief.plays import session_of
from tests.skies.helpers import card, mission
from tests.support import Table, accept, ask, desk_of, linked, refused, text_of, worded
from tests.support import team_view as view

MOVES = [
    {"action": "deploy", "unit": "USA-interceptor-1", "country": "MEX"},
    {"action": "deploy", "unit": "USA-agent-1", "country": "PER"},
    {"action": "sail", "unit": "USA-fleet-1", "area": "AS"},
]


@pytest.fixture
def play():
    return Table("watch-the-skies")


def send(play, asks, team="USA"):
    play("request", team=team, asks=asks)
    return view(play, team)["requests"][-1]["id"]


def places(play):
    return [play.state["units"][move["unit"]]["place"] for move in MOVES]


def counts(phone):
    tabs = (node for node in phone.nodes if "data-form" in node.attributes)
    return {n.attributes["data-form"]: int(text_of(n.children[1])) for n in tabs if n.children[1:]}


def test_a_list_goes_in_as_the_same_entries_would_and_is_undone_as_one(play):
    by_hand, before = Table("watch-the-skies"), clone(play.state["units"])
    by_hand.engine.submit_all(MOVES)
    answer = accept(play, send(play, MOVES))
    assert (play.state["units"], play.state["now"]) == (
        by_hand.state["units"],
        by_hand.state["now"],
    )
    play.engine.undo(answer.id)
    assert play.state["units"] == before


def test_a_list_is_checked_in_order_and_goes_in_whole_or_not_at_all(play):
    with refused("skies.rule.box_short", left=1, needed=2):  # 1 + 1 + 2, of 3
        send(play, [{"action": "allocate", "operations": 3}, *MOVES])
    key = send(play, MOVES)
    play("allocate", nation="USA", operations=3)
    with refused("skies.rule.box_short", RuleError):
        accept(play, key)
    assert places(play) == [None] * 3
    with refused("house.error.as_many", count=3):
        accept(play, key, changes={"area": "NA"})
    accept(play, key, changes=[{}, {}, {"area": "NA"}])
    assert places(play) == ["MEX", "PER", "NA"] and view(play, "USA")["requests"][0]["edited"]


@pytest.mark.parametrize(
    ("code", "asks"),
    [
        ("error.no_such", {"action": "recall", "unit": "RUS-agent-1"}),
        ("house.error.controls_field", {"action": "grey_market", "tokens": 1, "die": 1}),
        ("house.error.controls_field", {"action": "grey_market", "tokens": 1, "control": -3}),
        ("house.error.controls_field", {"action": "grey_market", "card": "hull-0-0"}),
        ("house.error.not_yours", {"action": "cast_vote", "country": "RUS", "vote": "no"}),
        ("skies.error.no_vote", {"action": "cast_vote", "vote": "no"}),
        ("invalid.max_length", MOVES * 21),
    ],
)
def test_what_a_nation_cannot_send(play, code, asks):
    with refused(code):
        send(play, asks)


def test_a_roll_is_one_tap_on_its_form_and_its_die_is_no_edit(play):
    card(play, "cell", "USA")
    research = ask(play, "USA", "research", card="cell-1", tokens=3)
    courting = ask(play, "FRA", "diplomacy", country="BEL", tokens=2)
    desk_of(play, "science").press(f"accept {research} die=3")
    desk_of(play, "diplomacy").press(f"accept {courting} die=3")  # a shared border takes 1 off
    assert view(play, "USA")["nation"]["reports"][0]["text"]["en"] in linked_text(play, "ours")
    assert view(play, "FRA")["nation"]["allies"] == ["BEL"]
    assert not view(play, "USA")["requests"][0]["edited"]
    session = session_of(play)
    assert analysis.table(session, "science")["researched"].all()
    assert analysis.table(session, "alliances")["by_diplomacy"].all()


def linked_text(play, form):
    (phone := linked(play, "team", "USA")).open(form)
    return phone.text


def test_a_ballot_counts_at_once_and_only_in_its_own_vote(play):
    play("open_vote", title="Aid")
    phone = linked(play, "team", "RUS")
    [no] = [name for name in phone.buttons if name.endswith("vote=no")]
    phone.press(no)
    assert play.public["vote"]["votes"]["RUS"] == "no"
    play("cast_vote", country="RUS", vote="abstain")
    play("close_vote")
    play("open_vote", title="Aid")
    phone.press(no)
    assert play.state["vote"]["votes"] == {} and play.state["votes"][0]["votes"] == {
        "RUS": "abstain"
    }


def test_a_deployment_reopens_if_declined_and_starts_the_next_turns(play):
    play("answer_request", request=send(play, MOVES), accept=False, reply="Not yet")
    phone = linked(play, "team", "USA")
    phone.press("deploy")
    assert sorted(map(str, view(play, "USA")["requests"][-1]["asks"])) == sorted(map(str, MOVES))
    accept(play, view(play, "USA")["requests"][-1]["id"])
    phone.sync()
    assert phone.text.index(worded("house.status.accepted")) < phone.text.index("Not yet")
    play.end_turn()
    phone.fill({"view/open deploy": True})
    phone.press("deploy")
    assert view(play, "USA")["requests"][-1]["asks"] == MOVES[:1]  # the others have stayed out


def test_each_tab_counts_what_is_new_and_the_last_answer_is_on_top(play):
    phone = linked(play, "team", "USA")
    first, second = (ask(play, "USA", "laser_message", text=text) for text in ("One", "Two"))
    accept(play, second)
    play("answer_request", request=first, accept=False)
    play("laser_message", nation="USA", direction="from_aliens", text="Hello")
    play("news", text="Lights")
    phone.sync()
    assert counts(phone) == {"ours": 1, "news": 1} and view(play, "USA")["last_answered"] == first
    phone.tap("Our team 1")
    play("give_card", technology="hull", to="RUS")
    phone.tap("News 1")
    accept(play, ask(play, "RUS", "move_card", card="hull-1", to="USA"))
    phone.sync()
    assert counts(phone) == {"ours": 1}


def test_a_desk_counts_and_lists_only_its_own_jobs(play):
    send(play, MOVES)
    ask(play, "FRA", "allocate", media=1)
    play("request", team="JPN", text="A moon base")
    desk = desk_of(play, "inbox")
    assert counts(desk) == {"inbox": 3}
    desk.fill({"view/kept job map": True})
    assert counts(desk) == {"inbox": 1} and "Mexico" in desk.text and "moon" not in desk.text


def test_a_missions_kind_is_covered_until_it_is_uncovered_or_settled(play):
    def shown(kind):
        play = Table("watch-the-skies")
        play("deploy", unit="USA-agent-1", country="PER")
        key, desk = mission(play, kind, "PER"), desk_of(play, "aliens")
        ask(play, "aliens", "alien_mission", kind=kind, country="CHL")
        desk.sync()
        return play, key, desk

    screens = set()
    for kind in ("infiltration", "terror_raid", "abduction", "decoy"):
        play, key, desk = shown(kind)
        before = desk.text
        desk.fill({f"intercept {key} air/damaged": True})
        desk.press(f"intercept {key} air intercepted=False")
        after = desk.text
        desk.press("ask settle_missions")
        asked, other = desk.text, mission(play, "abduction", "MEX")
        tried = next(
            k for k, unit in play.state["units"].items() if unit["place"] == "PER" and "int" in k
        )
        desk.fill({"view/mission": other, f"intercept {other} air/unit": tried})
        desk.press(f"intercept {other} air intercepted=False")
        assert "already" in desk.answer
        refusal = desk.text
        desk.fill({f"intercept {other} air/override": "Why not"})
        desk.press(f"intercept {other} air allow")
        assert "Why not" in desk.answer
        screens.add((before, after, asked, refusal, desk.text))
    assert len(screens) == 1 and "uncover the mission to see the damage" in after
    play, key, desk = shown("decoy")
    desk.fill({f"intercept {key} air/damaged": True})
    desk.press(f"intercept {key} air intercepted=False")
    desk.fill({f"view/uncovered {key}": True})
    assert "Decoy in Peru" in desk.text and "Decoy in Chile" not in desk.text
    assert "takes no damage" in desk.text


def test_a_second_miss_at_an_infiltration_goes_in_and_leaves_it_covered_for_the_agents(play):
    key, desk = mission(play, "infiltration", "IND"), desk_of(play, "aliens")
    for way in ("air", "ground"):
        desk.press(f"intercept {key} {way} intercepted=False")
    found = play.state["now"]["missions"][key]
    assert (found["tried"], found["status"]) == (["air", "ground"], "open")
    assert "nfiltration" not in desk.text and "First uncover" in desk.text


def test_the_tabs_follow_the_scenarios_phases():
    phases = [{"name": name, "minutes": 5} for name in ("Diplomacia", "Lunch", "Deployment")]
    desk = desk_of(Table("watch-the-skies", {"clock": {"phases": phases, "minutes": {}}}), "log")
    tabs = {text_of(n): n.attributes["class"] for n in desk.nodes if "data-form" in n.attributes}
    assert [tab for tab in tabs if tab[0].isdigit()] == ["1 Diplomacy", "3 Map"]
    assert [tab for tab, where in tabs.items() if where == "near"] == ["Clock", "1 Diplomacy"]


def test_a_roll_can_be_edited_or_declined_in_the_inbox(play):
    play("allocate", nation="USA", grey_market=2, diplomacy=1)
    send(play, {"action": "grey_market", "tokens": 2})
    key = send(play, {"action": "diplomacy", "country": "MEX", "goal": "ally", "tokens": 1})
    phone = desk_of(play, "inbox")
    phone.unfold_all()
    phone.press(next(name for name in phone.buttons if name.endswith(f"decline {key}")))
    assert view(play, "USA")["requests"][-1]["status"] == "declined"


def test_the_clock_lists_the_house_rules_chores_beside_the_handbooks(play):
    play("open_poll", question="Ceasefire?", options="Yes; No")
    desk = desk_of(play, "clock")
    assert worded("house.error.poll_open", question="Ceasefire?") in desk.text
    assert worded("skies.chore.opinion", countries=list(play.state["nations"])) in desk.text
