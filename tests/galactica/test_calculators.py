"""Expected numbers are the printed game's (attack table, loyalty table, lines of succession)."""

from fractions import Fraction
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from megakit import MegakitError, galactica
from megakit.galactica.rules import attack_cards, destinations
from megakit.galactica.rules.characters import balanced_choices
from megakit.galactica.rules.state import CHARACTERS, SKILLS

LETTERS = {
    ".": "miss",
    "d": "damaged",
    "2": "damaged_twice",
    "X": "destroyed",
    "R": "destroyed_with_raiders",
}


@pytest.mark.parametrize(
    ("attacker", "target", "faces"),
    [
        ("viper", "raider", "..XXXXXX"),
        ("galactica", "raider", "..XXXXXX"),
        ("viper", "heavy_raider", "......XX"),
        ("galactica", "heavy_raider", "......XX"),
        ("armory", "centurion", "......XX"),
        ("raider", "viper", "....dddX"),
        ("raider", "civilian", "XXXXXXXX"),
        ("raider", "galactica", ".......d"),
        ("basestar", "galactica", "...ddddd"),
        ("viper", "basestar", ".......d"),
        ("galactica", "basestar", "....dddd"),
        ("nuke", "basestar", "22XXXXRR"),
    ],
)
def test_the_attack_table(attacker, target, faces):
    results = [galactica.attack(attacker, target, die) for die in range(1, 9)]
    assert results == [LETTERS[face] for face in faces]
    assert galactica.attack_odds(attacker, target) == {
        LETTERS[face]: Fraction(faces.count(face), 8) for face in faces
    }


def test_a_modified_roll_stays_between_1_and_8():
    assert galactica.attack("nuke", "basestar", 1, modifier=-2) == "damaged_twice"
    assert galactica.attack("viper", "basestar", 8, modifier=2) == "damaged"
    assert galactica.attack("viper", "raider", 4, modifier=-2) == "miss"


@pytest.mark.parametrize(
    ("difficulty", "partial", "outcome"),
    [(6, None, "pass"), (7, None, "fail"), (9, 6, "partial"), (9, 7, "fail")],
)
def test_a_check_adds_its_skills_and_takes_off_the_rest(difficulty, partial, outcome):
    cards = [("leadership", 3), ("politics", 5), ("piloting", 2)]
    result = galactica.skill_check(cards, {"leadership", "politics"}, difficulty, partial)
    assert (result.total, result.outcome) == (6, outcome)


@pytest.mark.parametrize("contribution", [0, 7, 9, 14])
def test_the_odds_of_a_check_match_dealing_every_possible_pair(contribution):
    """Counted afresh: two of the ten places in the destiny deck, then every card for each."""
    deck = [1] * 8 + [2] * 6 + [3] * 4 + [4] * 2 + [5]
    positive, passes = ["politics", "tactics"], Fraction(0)
    places = list(combinations([*SKILLS, *SKILLS], 2))
    for skills in places:
        same = skills[0] == skills[1]
        pairs = list(permutations(deck, 2)) if same else [(a, b) for a in deck for b in deck]
        signs = [1 if skill in positive else -1 for skill in skills]
        good = sum(contribution + signs[0] * a + signs[1] * b >= 9 for a, b in pairs)
        passes += Fraction(good, len(pairs) * len(places))
    odds = galactica.check_odds(contribution, positive, 9, partial=5)
    assert odds["pass"] == passes
    assert odds["fail"] == galactica.check_odds(contribution, positive, 5)["fail"]
    assert sum(odds.values()) == 1


@pytest.mark.parametrize(
    ("characters", "deck"),
    [
        ("roslin adama apollo", (1, 5, 0)),
        ("roslin adama apollo tyrol", (1, 6, 1)),
        ("baltar adama apollo tyrol zarek", (2, 9, 0)),
        ("baltar adama boomer tyrol zarek helo", (2, 11, 1)),
    ],
)
def test_the_loyalty_deck(characters, deck):
    found = galactica.loyalty_deck(characters.split())
    assert (found.cylon, found.not_cylon, found.sympathizer) == deck


@given(st.lists(st.sampled_from(CHARACTERS), min_size=3, max_size=6, unique=True), st.booleans())
def test_two_deals_empty_the_loyalty_deck(characters, sympathizer):
    dealt = 2 * len(characters) + ("baltar" in characters) + ("boomer" in characters)
    assert sum(galactica.loyalty_deck(characters, sympathizer)) == dealt


@pytest.mark.parametrize(
    ("title", "line"),
    [
        ("president", "roslin baltar zarek apollo adama helo tyrol boomer tigh starbuck"),
        ("admiral", "adama tigh helo apollo starbuck boomer tyrol zarek baltar roslin"),
    ],
)
def test_the_lines_of_succession(title, line):
    names = line.split()
    assert [galactica.successor(title, sorted(names[n:])) for n in range(10)] == names


@pytest.mark.parametrize(
    ("area", "civilians", "to"),
    [
        (0, [3], 1),
        (0, [4], 5),
        (0, [2, 4], 1),
        (0, [2, 5], 5),
        (5, [1], 0),
        (2, [2, 3], 2),
        (2, [], 2),
    ],
)
def test_a_raider_heads_for_the_nearest_civilian_and_clockwise_on_a_tie(area, civilians, to):
    assert galactica.raider_step(area, civilians) == to


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("attack", ("viper", "raider", 9)),
        ("attack", ("viper", "raider", True)),
        ("attack", ("heavy_raider", "galactica", 8)),
        ("attack", ("viper", ["raider"], 8)),
        ("skill_check", ([("treachery", 1)], ["politics"], 5)),
        ("skill_check", ([("politics", 6)], ["politics"], 5)),
        ("skill_check", ([], "politics", 5)),
        ("skill_check", ([], ["politics"], 5, 6)),
        ("check_odds", ("many", ["politics"], 5)),
        ("loyalty_deck", (["roslin", "adama"],)),
        ("loyalty_deck", (["roslin", "adama", "adama"],)),
        ("successor", ("cag", ["apollo"])),
        ("successor", ("admiral", [])),
        ("raider_step", (6, [1])),
        ("raider_step", (0, None)),
    ],
)
def test_bad_input_is_refused_in_both_languages(name, arguments):
    with pytest.raises(MegakitError) as refusal:
        getattr(galactica, name)(*arguments)
    assert refusal.value.text("en") != refusal.value.text("es")


def test_a_balanced_choice_is_from_the_kinds_with_most_left():
    assert len(balanced_choices([])) == 10
    assert balanced_choices(["roslin", "adama"]) == ["apollo", "starbuck", "boomer", "tyrol"]


def test_the_decks_have_their_printed_sizes():
    assert sum(card.copies for card in destinations.CARDS.values()) == 22
    assert [card.ships.count("|") for card in attack_cards.CARDS.values()] == [5] * 11
