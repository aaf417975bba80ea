"""House rules from a phone, and on the projector."""

import json

import pytest
from playwright.sync_api import expect

import megakit
from megakit import analysis
from tests.browser.hall import fetch
from tests.browser.rig import LAPTOP, PROJECTOR
from tests.house.moves import crowded
from tests.support import worded

CUT_OFF = """() => [...document.querySelectorAll(".screen .panel")].filter(
  (box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2
).map((box) => box.className)"""


def test_changes_take_four_taps_and_a_track_is_invented_on_the_spot(serve, device, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "megagame")
    server = serve("day.megakit")
    phone, projector = device(server.control), device(server.projector, LAPTOP)
    phone.open("tracks")

    def taps(*labels):
        before = phone.taps
        for label in labels:
            phone.tap(phone.page.locator("main").get_by_role("button", name=label).last)
        return phone.taps - before

    assert taps("Standing", "Miners", "The Abbey", "→ 2") == 4
    phone.sees("The Abbey", ".answer")
    assert taps("Town Hall", "+3") == 2
    phone.sees("Town Hall", ".answer")
    assert session.public()["tracks"]["standing"] == {
        "town": 6,
        "miners": 1,
        "farms": 3,
        "abbey": 5,
    }

    phone.choose("Invent a track")
    phone.page.get_by_label("Name", exact=True).fill("Wolves")
    phone.choose("The whole room")
    phone.tap("add_track")
    phone.tap("change_track wolves amount=4")
    projector.sees("4", '[data-card="wolves"]')

    phone.open("rolls")
    phone.choose("Miners")
    phone.sees("5/18")
    phone.choose("6", phone.page.locator('[data-card="die 1"]'))
    phone.tap("house_roll dig die=5")
    projector.sees("3", '[data-card="pass"]')
    assert phone.overflows()[0] is False


def test_typing_outlasts_another_desks_removal_of_any_row(serve, device, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "megagame")
    phone = device(serve("day.megakit").control)
    phone.choose("Timetable")
    phone.choose("Phases")
    boxes = phone.page.locator('[data-key^="change_schedule phases/minutes"]')
    boxes.nth(2).fill("2")
    kept = zip(session.public()["phases"][1:], (15, 7), strict=True)
    phases = [{"name": name, "minutes": minutes} for name, minutes in kept]
    session.submit({"action": "change_schedule", "phases": phases})
    expect(boxes).to_have_count(3)
    phone.page.keyboard.type("5")
    expect(boxes.nth(1)).to_have_value("25")
    session.submit({"action": "change_schedule", "phases": phases[:1]})
    said = f"Phases · {phases[1]['name']['en']} · Minutes: 25"
    phone.sees(said, "footer")
    phone.page.reload()
    phone.sees(said, "footer")
    phone.choose("Discard it", phone.page.locator("footer"))
    expect(phone.page.locator("footer")).to_be_empty()


def test_a_correction_keeps_its_language_and_a_box_set_back_undoes_nothing(serve, device, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "megagame")
    phone = device(serve("day.megakit").control)
    phone.open("tracks")
    phone.choose("Hope")
    phone.choose("Correct this track")
    card = phone.card("edit_track hope").first
    card.get_by_label("Highest").fill("13")
    phone.choose("Only Control", card)
    phone.choose("The whole room", card)
    card.locator('[data-key="edit_track hope/name en"]').fill("Faith")
    session.submit({"action": "edit_track", "id": "hope", "high": 20, "seen_by": "control"})
    clash = worded("card.clash").replace("…", "20")
    expect(card.locator("[data-changed]")).to_have_attribute("data-changed", clash)
    card.get_by_label("Highest").fill("20")
    expect(card.locator("[data-changed]")).to_have_count(0)
    phone.tap(phone.page.locator('[data-lang="es"]'))
    expect(card.get_by_label("Nombre", exact=True)).to_have_value("Esperanza")
    phone.tap("edit_track hope")
    hope = analysis.state_at(session)["tracks"]["hope"]
    assert (hope["high"], hope["seen_by"]) == (20, "control")
    assert hope["name"] == {"en": "Faith", "es": "Esperanza"}


@pytest.mark.parametrize(("teams", "tracks"), [(3, 1), (20, 12)])
def test_the_projector_shows_every_row(serve, device, tmp_path, teams, tracks):
    (tmp_path / "mine.toml").write_text(crowded(teams, tracks))
    megakit.create(tmp_path / "day.megakit", tmp_path / "mine.toml")
    server = serve("day.megakit")
    for size in (LAPTOP, PROJECTOR):
        projector = device(server.projector, size)
        projector.sees(f"Adventurers {teams - 1}")
        assert projector.overflows() == [False, False]
        assert projector.page.evaluate(CUT_OFF) == []
    phone = device(server.audience, (360, 640))
    assert phone.page.evaluate(CUT_OFF) == []
    assert phone.page.locator(".standings tbody th").first.bounding_box()["width"] > 100


def test_teams_trade_move_and_vote_on_their_phones(serve, device, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "megagame")
    server = serve("day.megakit")
    links = json.loads(fetch(server.url("/links.json"))[1])["teams"]
    farms, miners = device(links["farms"], lang="es"), device(links["miners"])
    control, projector = device(server.control), device(server.projector, LAPTOP)

    farms.choose("Ofrecer un intercambio")
    farms.choose("Mineros")
    farms.page.get_by_label("Da", exact=True).select_option("grain")
    farms.page.get_by_label("Cantidad").fill("4")
    farms.page.get_by_label("Recibe", exact=True).select_option("mule")
    farms.choose("Hacer la oferta")
    farms.sees("das 4 de Grano y recibes Mula")
    miners.choose("Accept")
    control.open("inbox")
    control.choose("Accept")
    miners.sees("Grain 7")
    miners.tap("make_move soup")
    projector.sees("9", '[data-card="hope"]')

    control.open("polls")
    control.tap("open_poll share")
    projector.sees("A poll is open")
    miners.choose("Yes")
    control.sees("Missing: Town Hall, Upper Farms, The Abbey")
    control.choose("Enter a show of hands")
    control.tap("cast_others share No")
    control.tap("close_poll share reveal=True")
    projector.sees("“No” wins, with 9 of 13")
    assert session.team_view("farms")["tracks"]["grain"] == {"farms": 10}
    assert not any(page.overflows()[0] for page in (farms, miners, control))
