import pytest

from megakit.skies.rules import interception, science
from tests.skies.helpers import breaks, card, impossible, lines, mission, newest, spent


def status(play, key):
    return play.state["now"]["missions"][key]["status"]


def held(play, holder):
    return len(science.cards_of(play.state, holder))


def test_one_attempt_by_air_then_one_on_the_ground(play):
    key = mission(play, "terror_raid", "USA")
    play("intercept", mission=key, unit="USA-interceptor-1", intercepted=False, damaged=True)
    assert (status(play, key), play.state["units"]["USA-interceptor-1"]["hits"]) == ("open", 1)
    breaks(
        "one_attempt", play, "intercept", mission=key, unit="GBR-interceptor-1", intercepted=True
    )
    play("intercept", mission=key, unit="USA-squad-1", intercepted=False)
    assert (status(play, key), spent(play, "USA")) == ("succeeded", {"operations": 2})
    impossible(
        "mission_settled", play, "intercept", mission=key, unit="USA-squad-2", intercepted=True
    )


def test_priority_is_country_then_area_then_the_rest(play):
    play("deploy", unit="JPN-interceptor-2", country="ARG")
    order = interception.by_priority(play.state, "ARG", "interceptor")
    assert order[:3] == ["JPN-interceptor-2", "BRA-interceptor-1", "BRA-interceptor-2"]


@pytest.mark.parametrize(("kind", "hits"), [("terror_raid", 1), ("abduction", 0), ("decoy", 0)])
def test_on_the_ground_only_a_raid_does_damage(play, kind, hits):
    play(
        "intercept",
        mission=mission(play, kind, "USA"),
        unit="USA-squad-1",
        intercepted=True,
        damaged=True,
    )
    assert play.state["units"]["USA-squad-1"]["hits"] == hits


def test_a_squad_wins_cards_and_infantry_loses_them_to_the_grey_market(play):
    market = held(play, None)
    play(
        "intercept",
        mission=mission(play, "abduction", "USA"),
        unit="USA-squad-1",
        intercepted=True,
        extra_card=True,
        technologies=["drive"],
    )
    play(
        "intercept",
        mission=mission(play, "abduction", "RUS"),
        unit="RUS-infantry-1",
        intercepted=True,
        extra_card=True,
    )
    assert (held(play, "USA"), held(play, "RUS"), held(play, None)) == (2, 0, market + 1)
    assert next(iter(science.cards_of(play.state, "USA").values()))["technology"] == "drive"
    assert spent(play, "RUS") == {}


def test_a_wreck_is_recovered_by_a_squad_or_lost_to_the_grey_market(play):
    market, keys = held(play, None), [mission(play, "abduction", "USA") for _ in range(2)]
    for n, key in enumerate(keys, 1):
        play(
            "intercept", mission=key, unit=f"USA-interceptor-{n}", intercepted=True, shot_down=True
        )
    breaks("only_squads_recover", play, "recover", mission=keys[0], unit="USA-infantry-1")
    play("recover", mission=keys[0], unit="USA-squad-1")
    play.end_turn()
    assert (held(play, "USA"), held(play, None)) == (1, market + 1)


def test_a_decoy_is_no_victory_and_yields_nothing(play):
    key = mission(play, "decoy", "USA")
    play("intercept", mission=key, unit="USA-interceptor-1", intercepted=True, shot_down=True)
    assert not play.state["now"]["missions"][key]["wreck"]
    assert lines(play("opinion_roll", nation="USA", die=1)) == {}


def test_who_cannot_intercept(play):
    key = mission(play, "terror_raid", "MEX")
    breaks("out_of_reach", play, "intercept", mission=key, unit="USA-infantry-1", intercepted=True)
    breaks(
        "troops_intercept", play, "intercept", mission=key, unit="USA-troops-1", intercepted=True
    )
    impossible(
        "cannot_intercept", play, "intercept", mission=key, unit="USA-fleet-1", intercepted=True
    )
    play("hit_unit", unit="USA-interceptor-1")
    breaks(
        "out_of_action", play, "intercept", mission=key, unit="USA-interceptor-1", intercepted=True
    )


def test_only_an_agent_in_place_stops_or_removes_an_infiltration(play):
    key = mission(play, "infiltration", "EGY")
    breaks(
        "infiltration_needs_agent",
        play,
        "intercept",
        mission=key,
        unit="USA-interceptor-1",
        intercepted=True,
    )
    breaks(
        "agent_elsewhere",
        play,
        "counter_infiltration",
        unit="USA-agent-1",
        country="EGY",
        succeeded=True,
    )
    for n in (1, 2):
        play("deploy", unit=f"USA-agent-{n}", country="EGY")
    play(
        "counter_infiltration", unit="USA-agent-1", country="EGY", succeeded=False, agent_lost=True
    )
    assert list(play.state["infiltrated"]) == ["EGY"]
    assert "USA-agent-1" not in play.state["units"]
    play("counter_infiltration", unit="USA-agent-2", country="EGY", succeeded=True)
    assert play.state["infiltrated"] == {}


def test_radio_is_public_and_laser_is_not(play):
    before = play.public
    play("laser_message", nation="USA", text="We come in peace")
    assert play.public == before
    play("radio_broadcast", nation="USA", text="Go home")
    assert play.public["news"] == [{"turn": 1, "text": "Go home", "radio": "USA"}]


def test_research_needs_its_prerequisite_and_a_free_laboratory(play):
    hull, frame, cell = (card(play, name, "USA") for name in ("hull", "frame", "cell"))
    breaks("prerequisites", play, "research", card=frame, tokens=1)
    play("research", card=hull, tokens=6, die=6)
    assert play.state["nations"]["USA"]["reports"] == ["hull"]
    breaks("laboratories", play, "research", card=cell, tokens=1)
    play.end_turn()
    play("research", card=frame, tokens=2, die=3)
    assert play.state["nations"]["USA"]["reports"] == ["hull"]


def test_a_shared_report_counts_as_a_prerequisite_and_a_researched_card_sells_for_one(play):
    hull = card(play, "hull", "USA")
    breaks("no_report", play, "share_report", nation="USA", technology="hull", to="GBR")
    play("research", card=hull, tokens=1, die=2, control=-1)
    play("share_report", nation="USA", technology="hull", to="GBR")
    play("research", card=card(play, "frame", "GBR"), tokens=1, die=1)
    play("sell_card", card=hull)
    assert play.state["nations"]["GBR"]["reports"] == ["hull", "frame"]
    assert (play.state["nations"]["USA"]["temporary"], play.state["nations"]["USA"]["reports"]) == (
        1,
        ["hull"],
    )


def test_the_grey_market(play):
    market = held(play, None)
    play("grey_market", nation="USA", tokens=9, die=6)
    breaks("one_roll_a_turn", play, "grey_market", nation="USA", tokens=1)
    play("grey_market", nation="RUS", tokens=2, die=2)
    assert (held(play, "USA"), held(play, "RUS"), held(play, None)) == (0, 1, market - 1)


def test_an_upgrade_needs_a_report_and_a_workshop_that_is_not_repairing(play):
    breaks("no_upgrade_report", play, "upgrade", unit="USA-interceptor-1", tokens=1)
    play("add_technology", name="Plasma", upgrades="interceptor")
    play("research", card=card(play, newest(play.state["technologies"]), "USA"), tokens=1, die=1)
    play("hit_unit", unit="USA-squad-1")
    play("repair", unit="USA-squad-1")
    breaks("workshops", play, "upgrade", unit="USA-interceptor-1", tokens=1)
    play.end_turn()
    play("upgrade", unit="USA-interceptor-1", tokens=6, die=6)
    assert play.state["units"]["USA-interceptor-1"]["ultra"]


def test_a_unit_takes_six_paid_turns_and_an_unpaid_turn_pauses_it(play):
    play("start_building", nation="FRA", kind="squad")
    breaks("assembly_lines", play, "start_building", nation="FRA", kind="interceptor")
    play.end_turn()
    play("allocate", nation="FRA", building=0)
    play.end_turn(5)
    assert "FRA-squad-2" not in play.state["units"]
    play.end_turn()
    assert "FRA-squad-2" in play.state["units"]


def test_a_factory_takes_two_turns_and_adds_a_line_until_the_base_is_full(play):
    play("start_building", nation="USA", kind="factory")
    assert spent(play, "USA") == {"building": 2}
    play.end_turn(2)
    for _ in range(2):
        play("start_building", nation="USA", kind="squad")
    play("adjust", path="nations.USA.factories", amount=1, reason="test")
    breaks("base_full", play, "start_building", nation="USA", kind="squad")


def test_pausing_one_project_lets_the_box_pay_for_the_other(play):
    play("start_building", nation="USA", kind="laboratory")
    play("start_building", nation="USA", kind="workshop")
    play.end_turn()
    play("change_project", project=next(iter(play.state["projects"])), status="paused")
    play("allocate", nation="USA", building=2)
    play.end_turn()
    assert [play.state["nations"]["USA"][name] for name in ("laboratories", "workshops")] == [1, 2]
