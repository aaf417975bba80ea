"""Control's busiest jobs, at 390 px: how many taps they take, and that none needs a scroll."""

import random

import pytest

import megakit
from megakit import analysis

NATIONS = ["USA", "RUS", "CHN", "GBR", "FRA", "JPN", "BRA", "IND", "EGY", "AUS"]
UNDER_THE_THUMB = """(button) => {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const at = (y) => document.elementFromPoint((left + right) / 2, y);
  return scrollY === 0 && [top + 2, bottom - 2].every((y) => button.contains(at(y)));
}"""


@pytest.fixture
def game(tmp_path):
    (roster := tmp_path / "teams.csv").write_text("\n".join(["nation", *NATIONS]))
    return megakit.create(tmp_path / "day.megakit", "watch-the-skies", roster=roster)


@pytest.fixture
def desk(game, serve, device):
    """In Spanish, whose labels are the longer."""
    return lambda form: device(f"{serve('day.megakit').control}&form={form}", lang="es")


def tap_in_view(phone, target):
    button = phone.page.locator(f'[data-id="{target}"]') if isinstance(target, str) else target
    assert button.evaluate(UNDER_THE_THUMB), target
    phone.tap(button)


def named(phone, label):
    return phone.page.locator("main").get_by_role("button", name=label, exact=True)


def test_ten_fresh_allocations(game, desk):
    phone = desk("resources")
    for nation in NATIONS:
        for box in ("Operaciones 3", "Medios 2", "Diplomacia 1", "Investigación 1", "ONU 1"):
            phone.choose(box, phone.card(f"allocate {nation}").first)
        phone.tap(f"allocate {nation}")
    assert phone.taps == 60
    assert all(sum(game.team_view(n)["nation"]["allocation"].values()) == 8 for n in NATIONS)


def test_ten_allocations_from_the_teams_pages(game, desk):
    asks = {"action": "allocate", "media": 2, "operations": 6}
    game.submit_all({"action": "request", "team": nation, "asks": asks} for nation in NATIONS)
    tap_in_view(desk("inbox"), "accept_requests allocate")
    assert all(game.team_view(nation)["nation"]["allocation"] for nation in NATIONS)


def test_twelve_missions_and_then_eight_interceptions_in_any_order(game, desk):
    phone, t = desk("aliens"), megakit.translator(lang="es")
    for number, country in enumerate([*NATIONS, "MEX", "PER"]):
        if country in NATIONS:
            tap_in_view(phone, named(phone, t.country(country)))
        else:  # a menu takes two taps
            phone.page.locator("main select").select_option(country)
            phone.taps += 2
        tap_in_view(phone, f"alien_mission kind={('abduction', 'terror_raid')[number % 2]}")
    assert phone.taps == 26
    phone.taps, missions = 0, list(analysis.state_at(game)["now"]["missions"])
    for number in random.Random(1).sample(range(12), 8):
        tap_in_view(phone, phone.page.locator(".mission-tiles:not(.units) button").nth(number))
        tap_in_view(phone, f"intercept {missions[number]} air intercepted=True shot_down=True")
    assert phone.taps == 16
    assert len(analysis.table(game, "interceptions")) == 8


def test_a_turn_of_science(game, desk):
    for nation in NATIONS[:8]:
        game.submit({"action": "allocate", "nation": nation, "research": 3, "grey_market": 2})
        for technology, to in (("hull", nation), ("cell", nation), ("hull", None)):
            game.submit({"action": "give_card", "technology": technology, "to": to})
    phone, t = desk("science"), megakit.translator(lang="es")
    for nation in reversed(NATIONS[:8]):
        tap_in_view(phone, named(phone, f"{t.country(nation)} ●"))
        for roll in ("research", "grey_market"):
            tap_in_view(phone, f"{roll} {nation} die=2")
    assert phone.taps == 24
    assert len(analysis.rolls(game)) == 16
