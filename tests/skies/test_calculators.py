"""Expected values are worked by hand from the handbook's tables."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from megakit import MegakitError, skies

P5 = ["USA", "GBR", "FRA", "CHN", "RUS"]
ELECTED = ["ARG", "CHL", "NZL", "NLD", "TCD", "VNM", "JPN", "BRA", "ZAF", "NGA"]
REAL_VOTES = Path(__file__).parents[3] / "shared" / "data" / "council-votes-1966-1999.csv"


@pytest.mark.parametrize(
    ("total", "change"), [(7, 1), (12, 1), (6, 0), (1, 0), (0, -1), (-3, -1), (-4, -2), (-9, -2)]
)
def test_opinion_thresholds(total, change):
    assert skies.opinion_roll(3, control=total - 3) == (total, change)


@pytest.mark.parametrize(
    ("line", "amount"),
    [
        ({"media": 3}, 3),
        ({"victories": 2}, 2),
        ({"alien_action": True}, -1),
        ({"terror_at_home": True}, -2),
        ({"terror_at_ally": True}, -1),
        ({"disclosure": "first"}, -6),
        ({"disclosure": "later"}, -3),
    ],
)
def test_each_opinion_flag_counts_for_its_own_line(line, amount):
    assert skies.opinion_roll(4, **line).total == 4 + amount


def test_opinion_odds():
    assert skies.opinion_odds(media=2) == {0: Fraction(2, 3), 1: Fraction(1, 3)}  # 5 or 6 reach 7
    assert skies.opinion_odds(disclosure="first") == {-2: Fraction(1, 3), -1: Fraction(2, 3)}


@given(st.integers(0, 3), st.integers(0, 9), st.booleans(), st.integers(-12, 12))
def test_opinion_odds_add_up_to_one(media, victories, raid, control):
    assert (
        sum(skies.opinion_odds(media, victories, terror_at_home=raid, control=control).values())
        == 1
    )


@pytest.mark.parametrize(
    ("tokens", "lines", "sixths"),
    [
        (1, {}, 1),
        (9, {}, 5),
        (4, {"infiltrated": True}, 1),
        (3, {"infiltrated": True}, 0),
        (3, {"hostile_agent": True}, 2),
        (3, {"hostile": True}, 1),
        (1, {"ally_of_ally": True, "shared_border": True}, 3),
        (1, {"own_agent": True}, 3),
        (2, {"control": -1}, 3),
        (5, {"own_agent": True}, 5),
    ],
)
def test_diplomacy_odds(tokens, lines, sixths):
    assert skies.diplomacy_odds(tokens, **lines) == Fraction(sixths, 6)


def test_research_is_certain_with_six_tokens_and_the_grey_market_never_is():
    assert [skies.research_odds(n) * 6 for n in (0, 1, 5, 6, 9)] == [0, 1, 5, 6, 6]
    assert [skies.grey_market_odds(n) * 6 for n in (0, 1, 5, 6, 9)] == [0, 1, 5, 5, 5]


def ballots(yes, no, abstain, against=()):
    """Permanent members not in `against` vote no only if the numbers leave no other way."""
    others = [member for member in P5 + ELECTED if member not in against]
    cast = ["yes"] * yes + ["abstain"] * abstain + ["no"] * (no - len(against))
    return dict.fromkeys(against, "no") | dict(zip(others, cast, strict=False))


ALL_YES = ballots(15, 0, 0)


@pytest.mark.parametrize(
    ("votes", "matter", "outcome", "vetoed_by"),
    [
        (ballots(8, 0, 7), "substantive", "failed", ()),
        (ballots(9, 0, 6), "substantive", "adopted", ()),
        (ballots(9, 0, 0), "substantive", "adopted", ()),
        (ballots(9, 6, 0), "substantive", "adopted", ()),
        (ballots(14, 1, 0, ["USA"]), "substantive", "vetoed", ("USA",)),
        (ballots(12, 3, 0, ["USA", "GBR", "FRA"]), "substantive", "vetoed", ("FRA", "GBR", "USA")),
        (ballots(3, 12, 0, P5), "substantive", "failed", ()),
        (ballots(8, 1, 6, ["RUS"]), "substantive", "failed", ()),
        (dict.fromkeys(ELECTED, "yes"), "substantive", "adopted", ()),
        (ALL_YES | dict.fromkeys(P5, "abstain"), "substantive", "adopted", ()),
        (ballots(10, 5, 0, P5), "procedural", "adopted", ()),
        (ballots(8, 0, 0), "procedural", "failed", ()),
        (ALL_YES | {"CHN": "abstain"}, "charter", "vetoed", ("CHN",)),
        ({m: v for m, v in ALL_YES.items() if m != "FRA"}, "admission", "vetoed", ("FRA",)),
        (ballots(9, 6, 0), "admission", "adopted", ()),
        ({}, "charter", "failed", ()),
    ],
)
def test_council_vote(votes, matter, outcome, vetoed_by):
    assert skies.council_vote(votes, matter)[:2] == (outcome, vetoed_by)


def test_there_is_no_veto_on_a_matter_that_concerns_a_permanent_member():
    assert (
        skies.council_vote(ballots(14, 1, 0, ["USA"]), concerns_permanent=True).outcome == "adopted"
    )


def test_a_permanent_member_keeps_its_veto_however_it_is_written():
    assert skies.council_vote(dict.fromkeys(ELECTED, "yes") | {"uk": "no"}).vetoed_by == ("GBR",)


@pytest.mark.skipif(
    not REAL_VOTES.exists(), reason="The table of real votes is not part of megakit."
)
def test_the_rule_agrees_with_the_real_council():
    with REAL_VOTES.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 1088
    for row in rows:
        vetoes = row["vetoed_by"].split()
        result = skies.council_vote(
            ballots(*(int(row[n]) for n in ("yes", "no", "abstain")), vetoes)
        )
        assert (result.outcome, list(result.vetoed_by)) == (row["outcome"], vetoes), row


@pytest.mark.parametrize(
    "call",
    [
        lambda: skies.opinion_roll(9),
        lambda: skies.opinion_roll(True),
        lambda: skies.opinion_roll(2.5),
        lambda: skies.opinion_odds(media=4),
        lambda: skies.opinion_odds(disclosure="second"),
        lambda: skies.diplomacy_odds(0),
        lambda: skies.research_odds(-1),
        lambda: skies.council_vote({"USA": "maybe"}),
        lambda: skies.council_vote({"Atlantis": "yes"}),
        lambda: skies.council_vote({"GBR": "yes", "UK": "yes"}),
        lambda: skies.council_vote(ALL_YES | {"IND": "yes"}),
        lambda: skies.council_vote(ALL_YES, "urgent"),
    ],
)
def test_nonsense_is_refused(call):
    with pytest.raises(MegakitError):
        call()
