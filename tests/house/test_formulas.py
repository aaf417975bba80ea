"""Formulas, groups, upkeep and the richer rolls."""

import itertools
import math
import operator
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from megakit import RuleError, Session
from megakit.core.events import clone
from tests.house.fleet import FLEET, fleet, own, values
from tests.support import Table, desk_of, linked, receipt, refused, team_view

seeds = st.integers(0, 2**32)
SIGNS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda a, b: a / b if b else 0,
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "<>": operator.ne, ">=": operator.ge,
}  # fmt: skip


def formula(rng, known, depth=3):
    """A text, and its exact value."""
    if not depth or rng.random() < 0.2:
        return rng.choice([*known.items(), ("7", 7), ("0", 0), ("2.5", Fraction(5, 2))])
    (a, x), (b, y), (c, z) = (formula(rng, known, depth - 1) for _ in range(3))
    sign, comma = rng.choice(list(SIGNS)), rng.choice(",;")
    text, value = rng.choice(
        [
            *[(f"({a} {sign} {b})", SIGNS[sign](Fraction(x), y))] * 4,
            (f"({a} - {b} * {c})", x - y * z),
            (f"(-{a})", -x),
            (f"MIN({a}{comma} {b})", min(x, y)),
            (f"max({a}{comma} {b})", max(x, y)),
            (f"floor({a})", math.floor(x)),
            (f"ceil({a})", math.ceil(x)),
            (f"if({a}{comma} {b}{comma} {c})", y if x else z),
        ]
    )
    return text, Fraction(value)


@given(seeds)
def test_a_formula_agrees_with_exact_arithmetic(seed):
    rng = random.Random(seed)
    a, b = rng.randint(-5, 5), rng.randint(-5, 5)
    known = {"COIN": a, "[Road cleared]": b, "turn": 1, "sum(coin)": a + 4}
    text, exact = formula(rng, known)
    tracks = [
        {"id": "out", "per": "team", "each_turn": text},
        {"id": "coin", "per": "team", "start": {"tern": a, "skua": 4, "spy": 9}},
        {"id": "road", "name": "Road cleared", "start": b},
    ]
    teams = [{"id": "tern"}, {"id": "skua"}, {"id": "spy", "hidden": True}]
    if len(text) <= 500 and abs(exact) < 10**6:
        play = Table("megagame", {"teams": teams, "tracks": tracks})
        play.end_turn()
        assert values(play, "out")["tern"] == int(exact)


@given(seeds)
def test_the_order_of_rows_changes_nothing(seed):
    rng, keys = random.Random(seed), ["a", "b", "c", "d"]
    tracks = [
        own(key, rng.randint(0, 9), each_turn=formula(rng, dict.fromkeys(keys, 1), 1)[0])
        for key in keys
    ]
    games = [Table("megagame", {"tracks": rows}) for rows in (tracks, rng.sample(tracks, 4))]
    for play in games:
        play.end_turn(2)
    assert games[0].state["tracks"] == games[1].state["tracks"]


def test_a_receipt_shows_the_working_and_a_renamed_track_keeps_it_going():
    play = fleet()
    play("edit_track", id="income", name="Takings")
    said = receipt(play, play("end_turn", turn=1))
    assert "coin · Tern +4: Takings 3, crew 4" in said
    assert values(play, "coin") == {"tern": 12, "skua": 6, "petrel": 6, "port": 6}
    with refused("house.error.in_use"):
        play("remove_track", track="income")


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("incom + 1", "house.error.unknown", {"nearest": "income", "place": 1}),
        ("crew * (2", "house.formula.unfinished", {}),
        ("crew crew", "house.formula.unexpected", {"place": 6}),
        ("__import__(1)", "house.formula.function", {}),
        ("target.crew", "house.formula.no_target", {}),
        ("max(crew * 2,5; 1)", "workbook.decimal_comma", {}),
        ("max(crew * 0,5)", "workbook.decimal_comma", {}),
        ("crew * 1,5", "workbook.decimal_comma", {}),
        ("total", "house.formula.no_total", {}),
        ("1+" * 250 + "1", "house.formula.too_long", {}),
        ("(" * 21 + "1" + ")" * 21, "house.formula.too_deep", {}),
    ],
)
def test_a_bad_formula_is_refused_with_its_place(text, code, said):
    with refused(code, **said):
        fleet(tracks=[*FLEET["tracks"], own("new", 0, each_turn=text)])


def test_a_cost_may_read_only_what_its_team_sees():
    with refused("house.invalid.cost_unseen"):
        fleet(moves=[{"id": "bribe", "cost": {"coin": "doom"}}])


def test_no_result_stops_a_turn_from_ending():
    huge, by_zero = (
        own("huge", 0, each_turn="*".join(["999999"] * 9)),
        own("odd", 1, each_turn="1/0"),
    )
    play = fleet(tracks=[*FLEET["tracks"], huge, by_zero])
    said = receipt(play, play("end_turn", turn=1))
    assert "is left as it is" in said and "division by zero" in said
    assert (play.state["turn"], values(play, "huge")["tern"]) == (2, 0)


def test_short_upkeep_is_named_before_the_turn_ends_and_on_its_receipt():
    play = fleet()
    play("change_track", track="food", team="skua", amount=-9)
    assert "Short of food: Skua by 3" in desk_of(play, "clock").text
    assert "Short of food: Skua by 3" in receipt(play, play("end_turn", turn=1))
    assert values(play, "food") == {"tern": 6, "skua": 0, "petrel": 6, "port": 10}


def test_a_group_is_changed_at_once_and_its_track_shows_nowhere_else():
    play = fleet()
    play("change_track", track="ore", team="Ships", amount=-2)
    assert values(play, "ore") == {"tern": 7, "skua": 0, "petrel": 0}
    assert "ore" not in team_view(play, "port")["gauges"]
    assert team_view(play, "port")["moves"] == ["invest", "scout"]
    with refused("house.error.not_for"):
        play("change_track", track="ore", team="port", amount=1)


NOTATIONS = {
    "2d4 - 1d3 + 2": ([4, 4, 3], lambda a, b, c: a + b - c + 2),
    "4d3kh2": ([3] * 4, lambda *faces: sum(sorted(faces)[2:])),
    "3d4kl1": ([4] * 3, min),
    "d66": ([6, 6], lambda tens, units: 10 * tens + units),
    "1d66": ([66], int),
    "d%": ([100], int),
    "(crew / 2)d4 - (target.crew - 3)d6": ([4, 4, 6], lambda a, b, c: a + b - c),
    "(damage - 2)d6 + 1d2": ([2], int),
}


@pytest.mark.parametrize("dice", NOTATIONS)
def test_the_odds_of_each_notation_equal_a_count_of_every_throw(dice):
    sides, total = NOTATIONS[dice]
    steps = [2, 3, 5, 24]
    results = [{"id": "r0"}, *({"id": f"r{n}", "from": n} for n in steps)]
    play = fleet(rolls=[*FLEET["rolls"], {"id": "try", "dice": dice, "results": results}])
    action = {"action": "house_roll", "roll": "try", "team": "tern", "target": "skua"}
    throws, counted = list(itertools.product(*(range(1, n + 1) for n in sides))), Counter()
    for faces in throws:
        result = f"r{max(n for n in [0, *steps] if n <= max(0, total(*faces)))}"
        counted[result] += Fraction(1, len(throws))
        books = play.engine.preview(action | {"faces": list(faces)})
        assert [e.value["outcome"] for e in books.events if e.op == "roll"] == [result]
    assert Session(play.engine).odds(action) == counted


def test_opposed_dice_change_the_target_and_everyone():
    play, faces = fleet(), [6, 5, 5, 1, 6, 1, 1, 1]
    with refused("house.error.no_target"):
        play("house_roll", roll="board", team="tern")
    phone = desk_of(play, "rolls")
    phone.fill({"view/roll": "board", "house_roll board/team": "tern"})
    phone.fill({"house_roll board/target tern": "skua"})
    assert "In this order: 4 for Tern, 4 for Skua" in phone.text
    entry = play("house_roll", roll="board", team="tern", target="skua", faces=faces)
    assert "Tern: [6, 5, 5, 1], Skua: [6, 1, 1, 1]" in receipt(play, entry)
    (phone := linked(play, "team", "skua")).open("ours")
    assert "Done to you: damage +2, morale -1" in phone.text
    assert (values(play, "damage")["skua"], set(values(play, "morale").values())) == (2, {2})
    play("change_track", track="crew", team="tern", amount=40)
    with refused("house.error.too_many_dice", count=48):
        play("house_roll", roll="board", team="tern", target="skua")


def test_a_due_roll_is_one_tap_for_each_team_and_a_second_needs_a_reason():
    play = fleet()
    play("change_track", track="damage", team="skua", amount=3)
    assert "Roll “mood”: Tern, Skua, Petrel" in desk_of(play, "clock").text
    phone = desk_of(play, "rolls")
    for team in ("tern", "skua", "petrel"):
        phone.press(f"house_roll mood {team} die=3")
    assert values(play, "morale") == {"tern": 3, "skua": 2, "petrel": 3, "port": 3}
    with refused("house.rule.rolled", RuleError):
        play("make_move", move="dine", team="tern")
    play.end_turn()
    with refused("house.error.one_of_a_choice"):
        play("house_roll", roll="mood", team="tern", apply=["feast", "scraps"])
    before = clone(play.state)
    with refused("house.error.cannot_pay"):
        play("house_roll", roll="mood", team="tern", apply=["feast"])
    assert play.state == before


def test_a_reminder_comes_up_each_time_that_its_formula_becomes_true():
    play = fleet()
    for amount in (-3, 1, -1):
        play("change_track", track="morale", team="skua", amount=amount)
    t = play.engine.rules.translator("en")
    assert [t.say(r["text"]) for r in play.state["reminders"].values()] == ["Skua · Mutiny"] * 2
