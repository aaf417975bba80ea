import pytest

from megakit.skies.rules import allocation
from tests.skies.helpers import breaks, card, impossible, spent
from tests.support import Table


def give_temporary(play, nation, amount):
    play("adjust", path=f"nations.{nation}.temporary", amount=amount, reason="test")


def last_accounts(play, nation):
    return play.state["history"][-1]["nations"][nation]


def test_an_allocation_is_within_the_income_and_fixed(play):
    breaks("over_budget", play, "allocate", nation="USA", media=3, research=7)
    breaks("media_most", play, "allocate", nation="USA", media=4)
    play("allocate", nation="USA", media=3, research=6)
    breaks("allocation_fixed", play, "allocate", nation="USA", media=1)


def test_rolls_read_their_tokens_from_the_allocation_and_the_rest_vanish(play):
    play("allocate", nation="USA", diplomacy=3, research=2)
    play("diplomacy", nation="USA", country="EGY", die=3)
    assert "EGY-USA" in play.state["alliances"]
    breaks("box_short", play, "diplomacy", nation="USA", country="PER", tokens=1)
    play.end_turn()
    assert (last_accounts(play, "USA")["spent"], last_accounts(play, "USA")["wasted"]) == (
        {"diplomacy": 3},
        6,
    )
    assert play.state["nations"]["USA"]["income"] == 9


def test_temporary_tokens_are_kept_traded_and_gone_once_used(play):
    play("sell_card", card=card(play, "frame", "USA"))  # level 2
    play.end_turn()
    play("trade_temporary", nation="USA", to="GBR", tokens=1)
    play("allocate", nation="USA", research=11)
    play("add_temporary", nation="USA", box="diplomacy", tokens=1)
    assert [play.state["nations"][n]["temporary"] for n in ("USA", "GBR")] == [0, 1]
    impossible("too_few_temporary", play, "trade_temporary", nation="USA", to="GBR", tokens=1)
    play("diplomacy", nation="USA", country="EGY", die=1)


def test_temporary_tokens_never_go_to_the_media(play):
    give_temporary(play, "USA", 5)
    play("adjust", path="nations.USA.income", amount=-7, reason="test")
    breaks("media_temporary", play, "allocate", nation="USA", media=3)
    play("allocate", nation="USA", media=2)
    breaks("no_temporary_media", play, "add_temporary", nation="USA", box="media", tokens=1)


def test_a_corrected_allocation_gives_temporary_tokens_back(play):
    give_temporary(play, "USA", 3)
    play("allocate", nation="USA", research=12)
    play("allocate", nation="USA", research=10, override="Misheard")
    assert play.state["nations"]["USA"]["temporary"] == 2


def test_next_turn_is_suggested_from_this_one_with_running_costs(play):
    play("set_relation", nation="USA", country="DEU", relation="allied")
    play("allocate", nation="USA", media=1, operations=5, building=2, repairs=1)
    play("deploy", unit="USA-infantry-1", country="DEU")
    play("sail", unit="USA-fleet-1", area="EU")
    play("start_building", nation="USA", kind="factory")
    play.end_turn()
    boxes = {box: n for box, n in allocation.suggested(play.state, "USA").items() if n}
    assert boxes == {"media": 1, "operations": 3, "upkeep": 1 + 2, "building": 2}


@pytest.mark.parametrize(
    ("unit", "country", "cost"),
    [
        ("infantry", "MEX", 1),
        ("infantry", "DEU", 3),
        ("interceptor", "JPN", 1),
        ("squad", "MEX", 1),
        ("agent", "EGY", 1),
    ],
)
def test_deployment_costs(play, unit, country, cost):
    play("set_relation", nation="USA", country=country, relation="allied")
    play("deploy", unit=f"USA-{unit}-1", country=country)
    assert spent(play, "USA") == {"operations": cost}


def test_an_advanced_unit_pays_once_a_turn_and_a_fleet_the_difference(play):
    play("deploy", unit="USA-interceptor-1", country="MEX")
    play("deploy", unit="USA-interceptor-1", country="CAN")
    play("sail", unit="USA-fleet-1", area="NA")
    assert spent(play, "USA") == {"operations": 2}
    play("sail", unit="USA-fleet-1", area="AS")
    assert spent(play, "USA") == {"operations": 3}


def test_reach_and_permission(play):
    breaks("no_permission", play, "deploy", unit="USA-infantry-1", country="MEX")
    breaks("no_permission", play, "deploy", unit="USA-squad-1", country="MEX")
    breaks("out_of_reach", play, "deploy", unit="USA-squad-1", country="FRA")
    breaks("out_of_reach", play, "deploy", unit="USA-troops-1", country="MEX")
    impossible("fleet_on_land", play, "deploy", unit="USA-fleet-1", country="MEX")
    impossible("no_such", play, "deploy", unit="USA-dragon-1", country="MEX")


def test_a_scenario_can_move_a_country_to_another_area():
    play = Table("watch-the-skies", {"areas": {"turkey": "eu"}})
    play("deploy", unit="FRA-infantry-1", country="TUR", override="Invasion")
    assert spent(play, "FRA") == {"operations": 1}


@pytest.mark.parametrize(("switch", "cost"), [(1, 1), (3, 3)])
def test_infantry_abroad_is_paid_each_turn_or_goes_home(switch, cost):
    play = Table("watch-the-skies", {"rules": {"distant_infantry_upkeep": switch}})
    play("deploy", unit="USA-infantry-1", country="DEU", override="Invasion")
    play.end_turn(2)  # with no allocation, upkeep comes out of the income
    assert last_accounts(play, "USA")["spent"] == {"upkeep": cost}
    play("allocate", nation="USA", upkeep=cost - 1)
    assert play.state["units"]["USA-infantry-1"]["place"] is None


def test_in_phase_five_only_advanced_units_come_home(play):
    play("deploy", unit="USA-interceptor-1", country="MEX")
    play("deploy", unit="USA-agent-1", country="MEX")
    play("sail", unit="USA-fleet-1", area="NA")
    play("end_operations")
    assert [key for key, unit in play.state["units"].items() if unit["place"]] == [
        "USA-agent-1",
        "USA-fleet-1",
    ]


@pytest.mark.parametrize(
    ("kind", "most", "cost"),
    [("troops", 5, 1), ("infantry", 4, 2), ("fleet", 4, 2), ("squad", 1, 1)],
)
def test_hits_and_repairs(play, kind, most, cost):
    key = f"USA-{kind}-1"
    play("hit_unit", unit=key, hits=9)
    play("repair", unit=key)
    assert (play.state["units"][key]["hits"], spent(play, "USA")) == (most, {"repairs": cost})
    if most > 1:
        breaks("one_hit_a_turn", play, "repair", unit=key)
    play.end_turn()
    assert play.state["units"][key]["hits"] == most - 1


def test_advanced_and_conventional_units_do_not_fight(play):
    breaks("mixed_combat", play, "hit_unit", unit="USA-infantry-1", attacker="RUS-squad-1")


def test_nuclear_strikes_are_free_and_finite(play):
    play("nuclear_strike", nation="IND", country="ATA")
    assert (play.public["paranoia"], spent(play, "IND")) == (50, {})
    breaks("no_nukes", play, "nuclear_strike", nation="IND", country="ATA")


def test_a_base_must_be_found_before_it_is_attacked_and_those_at_home_defend_it(play):
    play("place_base", nation="GBR", country="FLK", place="Under a hill")
    breaks("base_hidden", play, "attack_base", nation="GBR")
    play("detect_base", nation="GBR")
    breaks("base_hidden", play, "attack_base", nation="GBR", by="RUS")
    play("deploy", unit="GBR-interceptor-1", country="ARG")
    entry = play("attack_base", nation="GBR", damage=1)
    defenders = entry.events[0].value["units"]
    assert [(unit["kind"], unit["number"]) for unit in defenders] == [
        ("interceptor", 2),
        ("squad", 1),
    ]
    assert play.state["nations"]["GBR"]["base"]["defence"] == 2
    breaks("out_of_reach", play, "deploy", unit="GBR-squad-1", country="FRA")


@pytest.mark.parametrize("allocated", [True, False])
def test_a_march_abroad_costs_the_same_with_or_without_an_allocation(play, allocated):
    play("deploy", unit="USA-infantry-1", country="DEU", override="Invasion")
    play.end_turn()
    if allocated:
        play("allocate", nation="USA", upkeep=1)
    play("deploy", unit="USA-infantry-1", country="POL", override="Invasion")
    play.end_turn()
    assert sum(last_accounts(play, "USA")["spent"].values()) == 1
