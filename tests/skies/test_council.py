import pytest

from megakit.core.text import Translator
from tests.skies.helpers import breaks, impossible, newest, spent

say = Translator("en").say


def crisis(play, paranoia=5):
    play("add_crisis", title="Flood", country="BGD", paranoia=paranoia)
    return newest(play.state["crises"])


def vote(play, rest="yes", ballots=None, **opening):
    play("open_vote", title="Draft", **opening)
    for country, ballot in (ballots or {}).items():
        play("cast_vote", country=country, vote=ballot)
    play("cast_rest", vote=rest)
    play("close_vote")
    return play.public["votes"][-1]


def test_the_room_sees_who_is_pending_and_whether_it_can_still_pass(play):
    play("open_vote", title="Draft")
    play("cast_vote", country="CHL", vote="yes")
    shown = play.public["vote"]
    assert list(shown["votes"].values()).count("pending") == 14
    assert "still needed: 8" in say(shown["explanation"])
    play("cast_vote", country="CHN", vote="no")
    assert "blocked by China" in say(play.public["vote"]["explanation"])
    play("cast_rest", vote="abstain")
    assert "out of reach" in say(play.public["vote"]["explanation"])


def test_a_lost_vote_says_why(play):
    assert say(vote(play, "yes", {"RUS": "no"})["explanation"]) == "Vetoed by Russia, 14-1-0."
    few = vote(play, "no", dict.fromkeys(["CHL", "NZL", "NLD"], "yes"))
    assert "3-12-0: too few votes" in say(few["explanation"])


def test_resolutions_are_numbered_with_their_year_and_procedure_gets_no_number(play):
    vote(play)
    vote(play, matter="procedural")
    vote(play, "no")
    play.end_turn(4)
    vote(play)
    assert [(r["number"], r["year"]) for r in play.public["resolutions"]] == [
        (2499, 2020),
        (2500, 2021),
    ]


def test_a_crisis_raises_paranoia_each_turn_until_it_is_resolved(play):
    key = crisis(play, 7)
    vote(play, "no", crisis=key)
    play.end_turn(2)
    vote(play, crisis=key)
    play.end_turn()
    assert (play.public["paranoia"], play.public["crises"]) == (14, [])


def test_a_planned_crisis_is_secret_until_it_is_announced(play):
    assert play.public["crises"] == []
    play("open_crisis", crisis="crisis-1")
    assert len(play.public["crises"]) == 1


@pytest.mark.parametrize(("rest", "used"), [("yes", {"council": 2}), ("no", {})])
def test_a_pledge_is_used_or_lost_but_never_kept(play, rest, used):
    key = crisis(play)
    play("pledge", nation="USA", crisis=key, tokens=2)
    vote(play, rest, crisis=key)
    play.end_turn()
    assert play.state["history"][-1]["nations"]["USA"]["spent"] == used
    assert play.state["now"]["pledges"] == {}


def test_two_deployments_are_free_and_a_third_costs_a_token_a_turn(play):
    for country in ("TCD", "NER"):
        play("deploy_aid", kind="wfp", country=country)
    play("deploy_aid", kind="unhcr", country="TCD")
    breaks("needs_sponsor", play, "deploy_aid", kind="wfp", country="MLI")
    play("deploy_aid", kind="wfp", country="MLI", sponsor="FRA")
    play.end_turn()
    play("allocate", nation="FRA", upkeep=1)
    assert (spent(play, "FRA"), len(play.state["aid"])) == ({"upkeep": 1}, 4)
    play.end_turn()
    play("allocate", nation="FRA")
    assert len(play.state["aid"]) == 3


def test_a_mandate_admits_forces_and_peacekeepers_until_it_ends(play):
    breaks("no_mandate", play, "deploy_aid", kind="peacekeepers", country="BGD", sponsor="IND")
    vote(play, crisis=crisis(play))
    play("write_resolution", number=2499, mandate="Guard the convoys", mandate_until=2)
    play("deploy_aid", kind="peacekeepers", country="BGD", sponsor="IND")
    play("deploy", unit="IND-infantry-1", country="BGD")
    assert spent(play, "IND") == {"council": 1, "operations": 1}
    play.end_turn()
    assert len(play.state["aid"]) == 1
    play.end_turn()
    assert play.state["aid"] == {}
    breaks("no_permission", play, "deploy", unit="IND-infantry-2", country="BGD")


def test_an_election_needs_two_thirds_and_the_seat_changes_after_turn_four(play):
    play.end_turn(3)
    breaks("no_reelection", play, "elect", seat="CHL", ballots={"CHL": 9})
    impossible("has_seat", play, "elect", seat="CHL", ballots={"BRA": 9})
    play("elect", seat="CHL", ballots={"CUB": 13, "COL": 7})
    assert play.state["seats"]["CHL"]["successor"] is None
    play("elect", seat="CHL", ballots={"MEX": 14, "COL": 7})
    assert "CHL" in play.public["seats"]
    play.end_turn()
    assert (play.public["seats"]["MEX"], "CHL" in play.public["seats"]) == (12, False)
    breaks("no_reelection", play, "elect", seat="NZL", ballots={"CHL": 9})
    play("elect", seat="NZL", ballots={"AUS": 9})  # late, so it takes effect at once
    assert (play.public["seats"]["AUS"], len(play.public["seats"])) == (12, 15)


def test_a_seat_can_be_corrected_even_during_a_vote(play):
    play("open_vote", title="Draft")
    play("cast_rest", vote="yes")
    play("change_seat", seat="CHL", country="ARG")
    impossible("permanent_seat", play, "change_seat", seat="USA", country="MEX")
    play("close_vote")
    assert say(play.public["votes"][-1]["explanation"]) == "Adopted, 14-0-0."
