"""Banners, stars and slides."""

import json
import random
import shutil
from pathlib import Path

import pytest

import megakit
from megakit import analysis
from megakit.analysis import plenary
from megakit.cli import main
from megakit.core.text import LANGUAGES, Translator
from megakit.desks.projector import slide_on_show
from megakit.pages import board
from megakit.parts.debrief import slides
from megakit.session import open_engine, record_of
from megakit.ui.nodes import text_in, walk
from tests.debrief.plays import GAMES
from tests.support import Phone, Table, linked, refused, slow_except, worded

CAPTION = "<b>The mole</b> did it"


@pytest.fixture
def session(tmp_path):
    made = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    raid = made.submit({"action": "alien_mission", "kind": "infiltration", "country": "MNG"})
    made.submit({"action": "end_turn", "turn": 1})
    made.submit({"action": "star", "entry": raid.id, "caption": CAPTION})
    return made


def on_show(session):
    slide = slide_on_show(open_engine(session.path), "en")
    return slide and text_in(slide)


@pytest.mark.parametrize("name", ["skies-first-turn", "galactica"])
def test_a_banner_goes_up_and_comes_down_even_in_a_game_of_the_first_release(name, tmp_path):
    saved = Path(__file__).parents[1] / "saved" / f"{name}.megakit"
    session = megakit.load(shutil.copy(saved, tmp_path))
    assert session.public()["announcement"] is None
    session.submit({"action": "announce", "text": "Lunch"})
    for look in ("phone", "projector", *board.screens(session.public())):
        assert "Lunch" in text_in(board.screen(session.public(), Translator("es"), None, look))
    session.submit({"action": "announce", "text": ""})
    assert session.public()["announcement"] is None


def test_a_star_is_secret_until_the_debrief_shows_secrets(session, tmp_path):
    assert "mole" not in str([session.public(), session.team_view("USA")])
    for secrets in (False, True):
        analysis.report(session, tmp_path / "day.html", secrets=secrets)
        assert ("The mole&lt;/b&gt;" in (tmp_path / "day.html").read_text("utf-8")) == secrets
    with refused("error.no_entry"):
        session.submit({"action": "star", "entry": 99})


def test_a_secret_goes_public_only_with_its_slide_and_no_later_one_gets_onto_it(session):
    assert on_show(session) is None
    for slide, shown in (("opening", ""), ("paranoia", CAPTION), ("map-1", "Mongolia")):
        session.submit({"action": "show_slide", "slide": slide})
        assert [secret for secret in (CAPTION, "Mongolia") if secret in on_show(session)] == [
            shown
        ] * bool(shown)
    session.submit({"action": "show_slide", "slide": "map-2"})
    before = on_show(session)
    session.submit({"action": "alien_mission", "kind": "decoy", "country": "PER"})
    assert on_show(session) == before
    session.submit({"action": "show_slide"})
    assert on_show(session) is None


def test_control_stars_arranges_and_steps_from_a_phone(session, tmp_path):
    phone = Phone(session.path, "log")
    phone.press("ask to star 3 from log")
    phone.fill({"star 3/caption": "The first quarter ends"})
    phone.press("star 3")
    phone.open("plenary")
    for button in ("drop opening", "earlier map-1", "earlier map-1", "drop opinion"):
        phone.press(button)
    phone.press("ask show_slide paranoia")
    assert on_show(session) is None
    phone.press("show_slide paranoia")
    assert "The first quarter ends" in on_show(session)
    phone = Phone(session.path, "plenary")  # as after a restart
    phone.press("show_slide map-1")
    phone.press("show_slide income")
    assert "Resources" in on_show(session)
    phone.press("drop income")
    assert on_show(session) is None
    phone.press("keep income")
    phone.press("show_slide")
    assert on_show(session) is None
    assert main(["slides", str(session.path), "-o", str(tmp_path / "slides.html")]) == 0
    html = (tmp_path / "slides.html").read_text("utf-8")
    assert (
        html.index("Global paranoia")
        < html.index("The secret map, turn 1")
        < html.index("Resources")
    )
    assert "<b>The mole" not in html
    assert len(html) < 300_000


def test_a_teams_page_follows_the_show():
    play = Table("megagame")
    play("show_slide", slide="track-avalanche")
    assert "Avalanche risk" in linked(play, "team", "town").text


@pytest.mark.parametrize("game", slow_except(GAMES, "megagame"))
@pytest.mark.parametrize("played", [False, True])
def test_every_slide_is_drawn_without_plotly(game, played, tmp_path):
    session = analysis.demo(game) if played else megakit.create(tmp_path / "new.megakit", game)
    for entry in random.Random(1).choices(session.entries(), k=12):
        session.submit({"action": "star", "entry": entry.id})
    for lang in LANGUAGES:
        slides = plenary.deck(record_of(session), lang)
        ids = [slide.id for slide in slides]
        drawn = [plenary.drawn(slide, True, Translator(lang)) for slide in slides]
        assert not any("data-figure" in node.attributes for tree in drawn for node in walk(tree))
    wanted = {"watch-the-skies": "team-USA", "galactica": "cylons", "megagame": "team-cellar"}
    assert wanted[game] in ids
    assert len(set(ids)) == len(ids)
    phone = board.screen(session.public(), Translator("en"), None, "phone")
    assert not any("data-figure" in node.attributes for node in walk(phone))


def test_a_search_is_made_apart_and_says_so_meanwhile(session):
    session.submit_all({"action": "note", "text": "Filler"} for _ in range(250))
    phone, waiting = Phone(session.path, "log"), []
    phone.desk.apart = waiting.append
    phone.fill({"view/search": "mongolia"})
    assert worded("log.searching") in phone.text
    waiting.pop()()
    phone.sync()
    assert "Infiltration in Mongolia" in phone.text and not waiting
    del phone.desk.apart
    phone.fill({"view/search": "nowhere"})
    assert worded("log.nothing_found") in phone.text


def test_a_star_sits_on_a_single_line_and_clear_of_several():
    def height(**series):
        stars = [slides.StarredMoment(1, "x")]
        [slide] = slides.lines_over_time("k", "K", series, stars, Translator("en"))
        layout = json.loads(slide.picture.attributes["data-figure"])["layout"]
        return next(mark["y"] for mark in layout["annotations"] if mark["text"] == "1")

    assert height(a={1: 2, 2: 10}) == 2
    assert 2 < height(a={1: 2, 2: 10}, b={1: 1, 2: 1}) < 10


def test_the_councils_screen_tells_a_vote_once(session):
    session.submit_all([{"action": "open_vote", "title": "Blue helmets"}, {"action": "close_vote"}])
    screen = board.screen(session.public(), Translator("en"), None, "council")
    assert text_in(screen).count("Blue helmets") == 1


def deck_of(session):
    return {slide.id: slide for slide in plenary.deck(record_of(session), "en")}


def test_a_track_made_in_mid_game_is_drawn_from_that_turn(session):
    session.submit({"action": "add_track", "id": "ice", "name": "Ice", "start": 4})
    session.submit({"action": "change_track", "track": "ice", "amount": 3})
    [line] = json.loads(deck_of(session)["track-ice"].picture.attributes["data-figure"])["data"]
    assert (line["x"], line["y"]) == ([2], [7])


def test_the_slides_say_what_the_aliens_did_and_to_whom(session):
    for kind in ("terror_raid", "terror_raid", "infiltration"):
        session.submit({"action": "alien_mission", "kind": kind, "country": "FRA"})
    session.submit({"action": "end_turn", "turn": 2})
    told = {
        key: text_in(plenary.drawn(s, False, Translator("en")))
        for key, s in deck_of(session).items()
    }
    assert "Terror raid × 2, Infiltration" in told["team-FRA"]
    assert "infiltrated" in told["team-FRA"]
    assert "infiltrated" not in told["team-USA"]
    assert "Mongolia, France" in told["team-aliens"]


def test_the_plenarys_form_offers_to_take_a_banner_down(session):
    session.submit({"action": "announce", "text": "Lunch"})
    phone = Phone(session.path, "plenary")
    phone.press("announce ")
    assert not session.public()["announcement"]
