"""A whole game of Battlestar Galactica on a phone, with the projector watching."""

import pytest
from playwright.sync_api import expect

import megakit
from tests.browser.rig import LAPTOP, PHONE, PROJECTOR

CLIPPED = """[...document.querySelectorAll('.board .panel, .bsg-area')]
  .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map(box => box.className)"""


def play_turn(phone, turn, *losses):
    """A crisis with a jump icon, then the end of the turn. Returns the taps that it took."""
    before = phone.taps
    for resource in losses:
        phone.tap(phone.page.locator(f'[data-card="{resource}"] button').first)
    phone.tap("play_crisis jump_icon=True")
    phone.tap(f"end_turn {turn}")
    return phone.taps - before


def jump_from_the_last_space(phone, destination=None):
    phone.open("jump")
    for _ in range(5):
        phone.tap("advance_jump")
    if destination:
        phone.tap(phone.page.get_by_role("button", name=destination))
    phone.tap("jump")


def test_a_game_from_set_up_to_kobol(serve, device):
    server = serve()
    phone = device(server.control)
    phone.choose("Battlestar Galactica")
    phone.choose("4")
    phone.page.locator('[data-card="seat 0"] input').fill("Inés <b>")
    phone.tap("create galactica")
    phone.sees("Roslin · Inés <b>")
    phone.choose("Go to how the table is laid")
    phone.sees("1 Cylon (picked unseen) and 6 not-Cylon")
    projector = device(server.projector, PROJECTOR)

    phone.open("turn")
    assert play_turn(phone, 1, "morale") == 3
    assert play_turn(phone, 2, "food", "morale") == 4
    projector.sees("8", '.bsg-dial[data-card="morale"]')

    phone.open("check")
    for label in ("Politics", "Tactics", "8", "Politics 5", "Tactics 4", "Piloting 1"):
        phone.choose(label)
    phone.sees("Pass: 8 against 8")
    phone.tap("skill_check")
    phone.sees("This turn's check: Pass")
    assert play_turn(phone, 3) == 2

    phone.open("jump")
    phone.sees("loses 3 population on a roll of 1 to 6: 3/4")
    phone.tap(phone.page.get_by_role("button", name="Asteroid Field"))
    phone.tap("jump die=2")
    phone.choose("−2 population")
    projector.sees("7", '.bsg-dial[data-card="population"]')

    jump_from_the_last_space(phone, "Deep Space")
    projector.sees("Sleeper phase")
    phone.choose("Adama")
    phone.tap("sleeper_phase")
    expect(projector.page.locator(".bsg-seat", has_text="Adama")).to_contain_text("Cylon")
    expect(projector.page.locator(".bsg-seat", has_text="Starbuck")).to_contain_text("Admiral")

    jump_from_the_last_space(phone, "Desolate Moon")
    jump_from_the_last_space(phone)
    projector.sees("The humans win")
    phone.choose("Tyrol")
    phone.tap("enter_loyalties")
    phone.sees("On the Cylon side: Adama, Tyrol")
    assert not phone.overflows()[0]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_crowded_board_fits_every_screen(tmp_path, serve, device, lang):
    characters = ["roslin", "adama", "apollo", "tyrol", "baltar", "helo"]
    names = ["María de los Ángeles Fernández"] * 6
    path = tmp_path / "full.megakit"
    session = megakit.create(path, "galactica", characters=characters, names=names, depth="full")
    session.submit({"action": "place_ships", "ship": "basestar", "area": 5})
    for ship in ("raider", "heavy_raider", "civilian"):
        session.submit({"action": "place_ships", "ship": ship, "area": 5, "count": 4})
    screen = device(serve(path).audience, PROJECTOR, lang)
    for width, height in (PROJECTOR, LAPTOP, PHONE):
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.wait_for_charts()
        assert screen.overflows() == [False, (width, height) == PHONE]
        assert screen.page.evaluate(CLIPPED) == []
