"""Tokens after a correction or an override, and stories that share their words."""

import random
from contextlib import suppress

import pytest

from megakit import MegakitError, Session, analysis
from megakit.skies.rules import tokens
from tests.support import ANYTHING, accept, ask, desk_of, linked, receipt, refused, says, team_view


@pytest.fixture
def eight_and_two(skies):
    skies(
        "adjust",
        path="nations.USA.income",
        amount=8 - skies.state["nations"]["USA"]["income"],
        reason="x",
    )
    skies("adjust", path="nations.USA.temporary", amount=2, reason="x")
    return skies


def held(play):
    return play.state["nations"]["USA"]["temporary"], play.state["now"]["purses"]["USA"][
        "overdraft"
    ]


def test_controls_leave_is_given_back_before_temporary_tokens(eight_and_two):
    for total, expected in ((12, (0, 2)), (11, (0, 1)), (10, (0, 0)), (9, (1, 0)), (8, (2, 0))):
        entry = eight_and_two("allocate", nation="USA", research=total, override="Control says so")
        assert held(eight_and_two) == expected
        over = {"nation": "USA", "over": ANYTHING, "income": 8}
        assert says(receipt(eight_and_two, entry), "skies.told.overdraft", **over) == (total > 10)


def test_a_token_put_into_an_overspent_box_can_be_spent(eight_and_two):
    play = eight_and_two
    play("allocate", nation="USA", diplomacy=1)
    play("diplomacy", nation="USA", country="MEX", tokens=3, die=6, override="Control says so")
    play("add_temporary", nation="USA", box="diplomacy", tokens=1)
    assert tokens.left_in(play.state, "USA", "diplomacy") == 1
    play("diplomacy", nation="USA", country="CAN", die=6)
    assert held(play) == (1, 0)


@pytest.mark.parametrize("path", ["nations.USA.income", "nations.USA.opinion"])
def test_a_correction_that_leaves_an_allocation_above_the_income_says_so(skies, path):
    skies.end_turn()
    skies("allocate", nation="USA", research=skies.state["nations"]["USA"]["income"])
    entry = skies("adjust", path=path, amount=-2, reason="Slip", last_turn=path.endswith("opinion"))
    over, income = held(skies)[1], skies.state["nations"]["USA"]["income"]
    assert over > 0
    assert says(
        receipt(skies, entry), "skies.told.overdraft", nation="USA", over=over, income=income
    )


@pytest.mark.parametrize("seed", range(8))
def test_under_overrides_no_token_is_made_or_lost(eight_and_two, seed):
    """Leave is had only once the temporary tokens are gone, and a top-up is all there to spend."""
    play, rng, granted = eight_and_two, random.Random(seed), 2
    purse = play.state["now"]["purses"]["USA"]
    for _ in range(60):
        box, n = rng.choice(["diplomacy", "research"]), rng.randint(1, 3)
        code, fields = rng.choice(
            [
                ("allocate", {"nation": "USA", box: rng.randint(0, 14)}),
                ("add_temporary", {"nation": "USA", "box": box, "tokens": n}),
                ("diplomacy", {"nation": "USA", "country": "MEX", "tokens": n, "die": 6}),
                ("adjust", {"path": "nations.USA.temporary", "amount": n, "reason": "Gift"}),
                ("adjust", {"path": "nations.USA.income", "amount": n - 2, "reason": "Slip"}),
            ]
        )
        (temporary, leave), left = held(play), tokens.left_in(play.state, "USA", box)
        with suppress(MegakitError):
            play(code, **fields, override="Control says so")
            granted += n * (fields.get("reason") == "Gift")
            assert code != "add_temporary" or tokens.left_in(play.state, "USA", box) == left + n
            assert held(play)[1] <= leave or held(play)[0] == 0
            freed = held(play)[0] > temporary and fields.get("reason") != "Gift"
            assert not freed or held(play)[1] == 0 or code == "allocate"
        accounts = tokens.accounts(play.state, "USA")
        assert granted == held(play)[0] + accounts["temporary"]
        funds = accounts["income"] + accounts["temporary"] + accounts["overdraft"]
        beyond = purse["temporary"] + purse["overdraft"]
        assert funds == tokens.committed(purse) if beyond else funds >= tokens.committed(purse)


def test_infantry_never_wins_the_extra_card(skies):
    skies("alien_mission", kind="abduction", country="USA")
    (mission,), before = skies.state["now"]["missions"], len(skies.state["cards"])
    phone, card = desk_of(skies, "aliens"), f"intercept {mission}"
    phone.fill(
        {
            f"{card} air/ground": True,
            f"{card}/ground": True,
            f"{card} ground/unit": "USA-infantry-1",
        }
    )
    assert f"{card} ground intercepted=True" in phone.buttons
    assert "extra technology" not in phone.text
    haul = {"extra_card": True, "technologies": ["hull", "cell"]}
    skies("intercept", mission=mission, unit="USA-infantry-1", intercepted=True, **haul)
    assert len(skies.state["cards"]) == before + 1


def test_the_press_touches_only_its_own_story(winter):
    accept(winter, ask(winter, "bell", "news", text="Wolves"))
    winter("news", text="Wolves")
    accept(winter, ask(winter, "bell", "edit_news", text="Wolves", new_text="Dogs"))
    assert [story["text"] for story in winter.public["news"]] == ["Dogs", "Wolves"]
    controls = winter.state["news"][-1]["id"]
    for which in ({"text": "Wolves"}, {"story": controls}):
        with refused("house.error.not_your_story"):
            ask(winter, "bell", "retract_news", **which)
    key = ask(winter, "bell", "retract_news", text="Dogs")
    winter("news", text="Dogs")
    accept(winter, key)
    assert winter.public["news"] == [{"turn": 1, "text": "Wolves"}, {"turn": 1, "text": "Dogs"}]
    assert team_view(winter, "bell")["stories"] == []


def test_one_of_two_equal_broadcasts_is_withdrawn(skies):
    for nation in ("USA", "RUS", "CHN"):
        skies("radio_broadcast", nation=nation, text="Peace")
    skies("retract_news", text="Peace")
    desk_of(skies, "news").press(f"retract_news {skies.state['news'][0]['id']}")
    assert skies.public["news"] == [{"turn": 1, "text": "Peace", "radio": "RUS"}]


def test_any_story_can_be_withdrawn_from_a_form(winter):
    winter("trust_press", unedited=True)
    for number in range(60):
        ask(winter, "bell", "news", text=f"Story {number} ñandú")
    first, second, third = (story["id"] for story in winter.state["news"][:3])
    for phone, key, words in (
        (desk_of(winter, "news"), first, "story 0 Nandu"),
        (linked(winter, "desk", "media"), second, "Story 1 ñ"),
    ):
        phone.fill({"view/open earlier news": True, "view/find story": words})
        phone.press(f"retract_news {key}")
    (phone := linked(winter, "team", "bell")).unfold_all()
    phone.press(f"retract_news {third}")
    assert winter.public["news"][0]["text"] == "Story 3 ñandú"


def test_a_hundred_long_stories_each_reworded_make_a_small_game(winter, tmp_path):
    texts = [f"{number} " + "x" * 4990 for number in range(100)]
    for text in texts:
        winter("news", text=text)
    for text in texts:
        winter("edit_news", text=text, new_text=text.upper())
    analysis.export(Session(winter.engine), tmp_path / "day.jsonl")
    imported = analysis.import_jsonl(tmp_path / "day.jsonl", tmp_path / "day.megakit")
    assert imported.path.stat().st_size < 4 * 3 * sum(map(len, texts))
