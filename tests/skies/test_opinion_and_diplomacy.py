from tests.skies.helpers import breaks, impossible, lines, mission, newest, roll_of, spent
from tests.support import Table


def test_income_follows_the_level_at_the_start_of_the_turn(play):
    play("opinion_roll", nation="USA", die=6, control=1)
    usa = play.public["nations"]["USA"]
    assert (usa["opinion"], usa["income"], usa["next_income"]) == (6, 9, 11)
    play.end_turn()
    assert play.public["nations"]["USA"]["income"] == 11


def test_one_roll_a_turn_unless_control_gives_a_reason(play):
    play("opinion_roll", nation="USA", die=3)
    breaks("one_opinion_roll", play, "opinion_roll", nation="USA", die=3)
    breaks("one_opinion_roll", play, "opinion_roll", nation="USA", die=3, override="  ")
    assert (
        play("opinion_roll", nation="USA", die=3, override="Speech").fields["override"] == "Speech"
    )
    impossible("die", play, "opinion_roll", nation="RUS", die=9)
    impossible("die", play, "opinion_roll", nation="RUS", die=0)


def test_the_top_level_is_a_ceiling(play):
    play("adjust", path="nations.USA.opinion", amount=4, reason="x")
    play("opinion_roll", nation="USA", die=6, control=5)
    assert play.public["nations"]["USA"]["opinion"] == 9


def test_a_government_falls_below_level_one_and_control_installs_another(play):
    play("adjust", path="nations.FRA.opinion", amount=-4, reason="x")
    play("opinion_roll", nation="FRA", die=1, control=-9)
    assert play.public["nations"]["FRA"]["fallen"]
    assert play.state["now"]["unrest"] == {"fallen_government": 10}
    impossible("no_government", play, "opinion_roll", nation="FRA")
    play("install_government", nation="FRA", level=3)
    play.end_turn()
    assert play.public["nations"]["FRA"]["income"] == 5


def test_modifiers_come_from_the_turn_and_name_their_entries(play):
    allocation = play("allocate", nation="USA", media=2, operations=2)
    play("set_relation", nation="USA", country="GBR", relation="allied")
    raids = [
        play("alien_mission", kind="terror_raid", country=c, succeeded=True)
        for c in ("USA", "USA", "GBR")
    ]
    wins = [
        play(
            "intercept",
            mission=mission(play, "abduction", "MEX"),
            unit=f"USA-interceptor-{n}",
            intercepted=True,
        )
        for n in (1, 2)
    ]
    entry = play("opinion_roll", nation="USA", die=1)
    assert lines(entry) == {
        "media": 2,
        "victories": 2,
        "alien_action": -1,
        "terror_at_home": -2,
        "terror_at_ally": -1,
    }
    sources = {line["code"]: line["sources"] for line in roll_of(entry)["modifiers"]}
    assert sources["media"] == [allocation.id]
    assert sources["victories"] == [win.id for win in wins]
    assert sources["terror_at_ally"] == [raids[2].id]
    play.end_turn()
    assert lines(play("opinion_roll", nation="USA", die=1)) == {}


def test_control_can_replace_a_derived_line_and_add_a_standing_one(play):
    play("alien_mission", kind="abduction", country="USA", succeeded=True)
    play("add_modifier", label="Mind shield", roll="opinion", amount=2, team="USA")
    key = newest(play.state["modifiers"])
    assert lines(play("opinion_roll", nation="USA", die=1, modifiers={"alien_action": 0})) == {
        key: 2
    }
    assert lines(play("opinion_roll", nation="RUS", die=1)) == {}
    impossible("no_such", play, "opinion_roll", nation="CHN", modifiers={"luck": 1})


def test_media_can_be_given_on_the_spot(play):
    assert lines(play("opinion_roll", nation="USA", die=1, media=2)) == {"media": 2}
    assert spent(play, "USA") == {"media": 2}
    breaks("media_most", play, "opinion_roll", nation="RUS", media=4)


def test_the_first_to_go_public_pays_six_and_later_ones_three_each_once(play):
    play("opinion_roll", nation="USA", die=3)
    play("go_public", nation="USA")
    play("go_public", nation="RUS")
    assert lines(play("opinion_roll", nation="RUS", die=6)) == {"later_disclosure": -3}
    assert lines(play("opinion_roll", nation="CHN", die=6)) == {}
    play.end_turn()
    assert lines(play("opinion_roll", nation="USA", die=6)) == {"first_disclosure": -6}
    assert lines(play("opinion_roll", nation="RUS", die=6)) == {}
    assert play.public["paranoia"] == 25
    impossible("already_public", play, "go_public", nation="USA")


def test_the_other_reading_of_going_public():
    play = Table("watch-the-skies", {"rules": {"disclosure": "all_at_once"}})
    play("go_public", nation="USA")
    assert lines(play("opinion_roll", nation="USA", die=6)) == {"first_disclosure": -6}
    assert lines(play("opinion_roll", nation="CHN", die=6)) == {"later_disclosure": -3}
    play.end_turn()
    play("go_public", nation="RUS")
    assert lines(play("opinion_roll", nation="RUS", die=6)) == {}


def test_a_scenario_can_hide_opinion():
    games = [Table("watch-the-skies", {"public": {"opinion": False}}) for _ in range(2)]
    games[0]("opinion_roll", nation="USA", die=6, control=3)
    assert games[0].public == games[1].public


def test_diplomacy_records_an_ally_or_a_marker_and_a_six_always_fails(play):
    play("diplomacy", nation="USA", country="EGY", tokens=2, die=2)
    play("diplomacy", nation="USA", country="PER", tokens=1, die=1, goal="defend")
    play("diplomacy", nation="RUS", country="EGY", tokens=8, die=6)
    assert (list(play.state["alliances"]), list(play.state["defended"])) == (["EGY-USA"], ["PER"])


def test_diplomacy_needs_a_country_with_no_team_and_a_token(play):
    breaks("npc_only", play, "diplomacy", nation="USA", country="FRA", tokens=1)
    breaks("at_least_one", play, "diplomacy", nation="USA", country="EGY", tokens=0)
    impossible("how_many_tokens", play, "diplomacy", nation="USA", country="EGY")


def test_diplomacy_works_out_all_six_modifiers(play):
    play("alien_mission", kind="infiltration", country="MEX", succeeded=True)
    for nation, country, relation in [
        ("USA", "RUS", "hostile"),
        ("USA", "MEX", "hostile"),
        ("RUS", "MEX", "allied"),
        ("USA", "GBR", "allied"),
        ("GBR", "MEX", "allied"),
    ]:
        play("set_relation", nation=nation, country=country, relation=relation)
    play("deploy", unit="RUS-agent-1", country="MEX")
    play("deploy", unit="USA-agent-1", country="MEX")
    assert lines(play("diplomacy", nation="USA", country="MEX", tokens=3, die=1)) == {
        "infiltrated": 3,
        "hostile_agent": 1,
        "hostile": 2,  # once, though Mexico is both hostile and allied to an enemy
        "ally_of_ally": -1,
        "shared_border": -1,
        "own_agent": -2,
    }
    assert "MEX-USA" in play.state["alliances"]
    assert "MEX-USA" not in play.state["hostilities"]


def test_a_raid_entered_after_the_roll_says_so(play):
    play("opinion_roll", nation="USA", die=3)
    entry = play("alien_mission", kind="terror_raid", country="USA", succeeded=True)
    assert {"msg": "skies.told.after_the_roll", "nations": ["USA"]} in [
        e.value for e in entry.events
    ]
