import json
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from megakit import analysis
from megakit.cli import main
from megakit.core.text import LANGUAGES, Translator
from megakit.parts.debrief import plots
from megakit.parts.debrief.luck import Luck
from tests.debrief.plays import GAMES, MARKUP, SKIES, finished, page, session_of, untidy
from tests.support import Table, slow_except

SECRETS = [
    {"action": "note", "text": "The mole is in Lima"},
    {"action": "allocate", "nation": "USA", "research": 4, "override": "Late"},
    {"action": "place_base", "nation": "BRA", "country": "BOL", "place": "Uyuni"},
    {"action": "alien_mission", "kind": "decoy", "country": "FRA"},
    {"action": "alien_mission", "kind": "infiltration", "country": "PER", "succeeded": True},
    {"action": "laser_message", "nation": "CHN", "text": "We accept"},
    {"action": "give_card", "technology": "hull", "to": "IND"},
    {"action": "set_relation", "nation": "GBR", "country": "RUS", "relation": "allied"},
    {"action": "add_unit", "nation": "JPN", "kind": "agent"},
    {"action": "change_paranoia", "amount": 0, "reason": "A rumour"},
]
HOUSE_SECRETS = [
    {"action": "change_track", "track": "grain", "team": "town", "amount": 2},
    {"action": "change_track", "track": "standing", "team": "cellar", "amount": 1},
    {"action": "house_roll", "roll": "forage", "team": "cellar"},
    {"action": "remind", "text": "Bury the mill", "turn": 6},
]
PUBLIC = {
    SKIES: [
        {"action": "go_public", "nation": "FRA"},
        {"action": "opinion_roll", "nation": "FRA", "die": 1, "control": -9},
        {"action": "end_turn", "turn": 1},
        {"action": "open_vote", "title": "Aid"},
        {"action": "cast_rest"},
        {"action": "close_vote"},
        {"action": "news", "text": "Lights over Lima"},
        {"action": "end_turn", "turn": 2},
    ],
    "megagame": [
        {"action": "change_track", "track": "hope", "amount": -5},
        {"action": "end_turn", "turn": 1},
        {"action": "transfer", "track": "standing", "team": "town", "to": "abbey", "amount": 2},
        {"action": "add_crisis", "title": "No candles"},
        {"action": "end_turn", "turn": 2},
    ],
    "galactica": [
        {"action": "change_resource", "resource": "fuel", "amount": -5},
        {"action": "skill_check", "positive": ["tactics"], "difficulty": 3}
        | {"cards": [["tactics", 5], ["politics", 1]]},
        {"action": "end_turn", "turn": 1},
        {"action": "reveal_cylon", "character": "adama"},
        {"action": "end_turn", "turn": 2},
    ],
}


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes


def turning_points(html):
    listed = re.search(r'<ol class="moments">(.*?)</ol>', html)[1]
    return re.findall(r"<b>Turn (\d+)</b><span>(.*?)</span>", listed)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(data=st.data())
def test_games_that_differ_only_in_secrets_have_the_same_public_report(game, data):
    plain, secretive = Table(game), Table(game, seed=2)
    secretive.time += 86_400
    possible = {SKIES: SECRETS, "megagame": HOUSE_SECRETS}.get(game, SECRETS[:1])
    secrets = st.lists(st.sampled_from(possible), max_size=3)
    for action in PUBLIC[game]:
        for secret in [SECRETS[0], *data.draw(secrets)]:
            secretive.engine.submit(secret, desk="Aliens")
        secretive.engine.undo(secretive("news", text="Published by mistake").id)
        plain.engine.submit(action)
        secretive.engine.submit(action)
    assert page(session_of(plain)) == page(session_of(secretive))
    assert "The mole is in Lima" in page(session_of(secretive), secrets=True)


@pytest.mark.slow
def test_the_secret_report_says_so_and_the_public_one_does_not(tmp_path):
    game = str(analysis.demo(SKIES, tmp_path / "day.megakit").path)
    for flags in ([], ["--secrets"]):
        assert main(["report", game, "-o", str(tmp_path / "day.html"), *flags]) == 0
        html = (tmp_path / "day.html").read_text("utf-8")
        assert ("This report holds secrets" in html) == bool(flags)
        assert ("Where the tokens went" in html) == bool(flags)
        assert "Simulated game" in html


def test_numbers_that_the_scenario_hides_stay_out():
    hidden = {"public": {"opinion": False, "income": False}}
    calm, stormy = Table(SKIES, hidden), Table(SKIES, hidden)
    stormy("opinion_roll", nation="USA", die=1, control=-9)
    for table in (calm, stormy):
        table.end_turn()
    assert page(session_of(calm)) == page(session_of(stormy))


def test_a_withdrawn_headline_is_not_brought_back():
    table = Table(SKIES)
    table("news", text="The base is in Uyuni")
    table.end_turn()
    assert "Uyuni" in page(session_of(table))
    table("retract_news", text="The base is in Uyuni")
    assert "Uyuni" not in page(session_of(table))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("lang", slow_except(LANGUAGES, "es"))
@pytest.mark.parametrize("length", slow_except([0, 12, 150, None], 0, None))
def test_a_game_at_any_stage_has_a_report_that_needs_nothing_else(game, lang, length):
    session = finished(game) if length is None else session_of(untidy(game, 3, length))
    html = page(session, lang, secrets=True)
    assert not re.search(r"\b(None|nan)\b", html.split("<main")[1].split("</main>")[0])
    links = [value for name, value in Parsed(html).attributes if name in ("src", "href")]
    assert links == ["data:,"]
    assert bool(re.search("Simulated game|Partida simulada", html)) == (length is None)


def test_an_empty_game_says_that_there_is_nothing_to_tell():
    html = page(session_of(Table(SKIES)))
    assert "Turn 1 is being played" in html
    assert "Nothing to tell yet" in html


def test_the_turning_points_come_from_the_data():
    table = Table(SKIES)
    table.end_turn()
    table("go_public", nation="BRA")
    table.end_turn()
    table("adjust", path="nations.IND.opinion", amount=-4, reason="Scandal")
    table("opinion_roll", nation="IND", die=1, control=-2)
    table("install_government", nation="IND", level=5)  # within the turn, so no chart shows it
    table("end_turn", turn=3, post_paranoia=True)
    table("change_paranoia", amount=214)
    table("alien_mission", kind="abduction", country="PER")  # panic comes as the turn ends
    table("end_turn", turn=4, post_paranoia=True)
    points = turning_points(page(session_of(table)))
    assert [turn for turn, _ in points] == ["2", "3", "4", "4"]
    for (_, text), words in zip(
        points, ["Brazil", "India falls", "35 to 250", "Panic"], strict=True
    ):
        assert words in text


@pytest.mark.parametrize("game", GAMES)
def test_markup_stays_text(game):
    options = {"names": [MARKUP]} if game == "galactica" else {}
    table = Table(game, {"title": MARKUP}, **options)
    table("news", text=MARKUP)
    table("note", text=MARKUP)
    if game != "galactica":
        table("add_team", id="odd", name=MARKUP)
        bands = [{"from": 0, "name": MARKUP}]
        table("add_track", id="odd", name=MARKUP, per="team", seen_by="room", bands=bands)
        table("add_roll", id="odd", name=MARKUP, dice="d6", results=[{"name": MARKUP}])
        table("house_roll", roll="odd", team="odd")
    if game == SKIES:
        table("add_modifier", label=MARKUP, roll="opinion", amount=1)
        table("opinion_roll", nation="USA", die=3)
        table("add_crisis", title=MARKUP, country="PER")
        table("open_vote", title=MARKUP)
        table("close_vote")
    table.end_turn()
    html = page(session_of(table), secrets=True)
    parsed = Parsed(html)
    assert html.count("&lt;img") >= 5
    assert "img" not in parsed.tags
    assert parsed.tags.count("script") == 2
    for name, value in parsed.attributes:
        assert name != "data-figure" or "<" not in value


def test_markup_stays_text_in_chart_labels():

    t = Translator("en")
    figures = [
        plots.ranking({MARKUP: 1}),
        plots.stacked({MARKUP: {1: 1}}, t),
        plots.with_ceiling(plots.lines({MARKUP: {1: 1}}, t), 5, MARKUP),
    ]
    for drawn in map(json.dumps, figures):
        assert "&lt;img" in drawn
        assert not re.search(r"<|%\{y\}", drawn)


@pytest.mark.parametrize(("good", "verdict"), [(14, "ordinary"), (15, "lucky"), (5, "unlucky")])
def test_only_a_large_gap_is_called_luck(good, verdict):
    assert Luck(20, good, 10, 5**0.5).verdict == verdict  # twenty coins: two deviations are 4.47


def test_a_game_that_was_set_up_again_is_told_from_its_new_start():
    cast = {"characters": ["zarek", "tigh", "boomer", "helo"], "variant": "harder"}
    corrected = Table("galactica")
    corrected("set_up_again", **cast)
    tables = [corrected, Table("galactica", **cast)]
    for table in tables:
        table.end_turn()
    assert len({page(session_of(table), secrets=True) for table in tables}) == 1
