"""The example game, and one that leaves out all it can. Installing is in browser/test_installed."""

import json
from fractions import Fraction
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Literal

import pytest
from tiny_game import GAME as TINY
from tiny_megagame import GAME as HARBOURS
from tiny_megagame import Tithe

import megakit
from megakit import analysis, forms, kit, registry
from megakit.cli import main
from megakit.core import text
from megakit.core.text import LANGUAGES, Translator
from megakit.pages import board, paper
from megakit.session import record_of
from megakit.ui.nodes import to_html
from tests.debrief.plays import page
from tests.saved import guard
from tests.support import Phone, Table, ask, desk_of, linked, refused, slow_except

WITHOUT_A_TEXT = Translator._missing


class Bid(kit.Action):
    code = "raise_bid"
    amount: kit.Positive
    suit: Literal["red", "black"] = "red"
    share: float | None = None
    extras: list[int] = []

    def decide(self, books):
        books.add("vault", self.amount, "bid")
        books.tell("bid_raised", by=self.amount)


BARE = kit.Game(
    name="bare",
    folder=Path(__file__).parent / "nothing-here",
    actions=[Bid],
    set_up=lambda tables, options: {"vault": 4000},
)


@pytest.fixture(autouse=True)
def installed(monkeypatch, tmp_path):
    """Entry points, by name. A test may change them."""
    points = {"tiny": "tiny_game:GAME", "bare": f"{__name__}:BARE"}
    points["tiny-megagame"] = "tiny_megagame:GAME"

    def entry_points(group):
        return [EntryPoint(name, value, group) for name, value in points.items()]

    monkeypatch.setattr(registry, "entry_points", entry_points)
    monkeypatch.setattr(text, "_games_from_outside", lambda searched: entry_points(""))
    monkeypatch.chdir(tmp_path)
    registry.find.cache_clear()
    yield points
    registry.find.cache_clear()


@pytest.fixture
def textless(monkeypatch):
    monkeypatch.setattr(Translator, "_missing", WITHOUT_A_TEXT)


COMMANDS = """
scenario NAME -o mine.toml
new own.megakit --scenario mine.toml
new day.megakit --scenario NAME
simulate NAME --games 4 --chart chart.html -o bots.megakit
show bots.megakit
show bots.megakit --json
paper bots.megakit -o sheet.html
paper bots.megakit -o sheet.html --teams
check bots.megakit
report bots.megakit -o report.html
report bots.megakit -o report.html --secrets
export bots.megakit -o log.csv
export bots.megakit -o log.xlsx
export bots.megakit -o log.jsonl
import log.jsonl -o imported.megakit
copy bots.megakit --turn 2 -o again.megakit
restore bots.megakit day.megakit
"""


@pytest.mark.parametrize("lang", slow_except(LANGUAGES, "es"))
@pytest.mark.parametrize("name", slow_except(["tiny", "bare", "tiny-megagame"], "tiny"))
def test_every_command_and_page_takes_it(name, lang, request, installed):
    if name == "bare":
        request.getfixturevalue("textless")
    else:
        del installed["bare"]
    for line in COMMANDS.replace("NAME", name).strip().splitlines():
        assert main([*line.split(), "--lang", lang]) == 0, line
    played = megakit.load("day.megakit")
    assert megakit.load("imported.megakit").entries() == played.entries()
    assert played.public()["turn"] >= 5
    assert analysis.turns(played)["value"].max() > 0
    for session in (played, megakit.load("again.megakit")):
        guard.draws_every_page(session, lang)


def test_control_plays_the_example_on_generated_forms():
    session = megakit.create("day.megakit", "tiny", turns=1)
    phone = Phone(session.path)
    phone.fill({"dive/boat": "tern", "dive/site": "trench"})
    assert "Success:  1/3 (33%)" in phone.text
    phone.fill({"move_shark/site": "trench"})
    phone.press("move_shark")
    assert "Failure:  100%" in phone.text
    phone.fill({"dive/site": "wreck"})
    phone.press("dive die=4")
    assert "Tern, Wreck: 2 pearls." in phone.answer
    phone.press("ask end_turn 1")
    phone.press("end_turn 1")
    assert (session.public()["over"], session.public()["pearls"]["tern"]) == (True, 2)
    session.submit({"action": "adjust", "path": "pearls.tern", "amount": 1, "reason": "Slip"})
    assert session.public()["pearls"]["tern"] == 3
    assert list(session.log()["subject"].dropna()) == ["tern"]


@pytest.mark.parametrize(
    ("name", "secret"),
    [
        ("tiny", {"action": "move_shark", "site": "reef"}),
        ("bare", {"action": "raise_bid", "amount": 7}),
    ],
)
def test_a_secret_changes_no_public_page(name, secret, textless):
    session, t = megakit.create("day.megakit", name), Translator("en")

    def seen():
        public, state = session.public(), record_of(session).state
        drawn = [to_html(board.draw(public, t)), paper.team_pages(state, t), page(session)]
        return [json.dumps(public), *drawn], paper.control_page(state, t)

    public, control = seen()
    session.submit(secret)
    assert seen()[0] == public
    assert seen()[1] != control


def test_a_game_with_no_texts_is_worded_from_its_keys(textless):
    phone = Phone(megakit.create("day.megakit", "bare").path)
    phone.fill({"raise_bid/amount": 3, "raise_bid/share": "0.5"})
    phone.press("raise_bid")
    assert "Raise bid" in phone.answer
    assert "Bid raised: by 3" in phone.answer
    assert megakit.load("day.megakit").entries()[-1].fields["share"] == 0.5


def test_the_start_page_offers_it_and_its_demo(textless):
    phone = Phone(megakit.create("day.megakit", "galactica").path)
    phone.open("start")
    assert "Pearl Divers" in phone.text
    phone.press("demo tiny mid_game")
    phone.press("confirm demo tiny mid_game")
    assert "Move the shark" in phone.text


def test_without_its_package_its_file_is_refused_by_name(installed):
    analysis.export(megakit.create("day.megakit", TINY.name), "log.jsonl")
    installed.clear()
    registry.find.cache_clear()
    for attempt in (
        lambda: megakit.load("day.megakit"),
        lambda: analysis.import_jsonl("log.jsonl", "new"),
    ):
        with refused("error.unknown_game", name="tiny"):
            attempt()


@pytest.mark.parametrize(
    ("value", "code"),
    [("no_such_module:GAME", "error.broken_game"), ("tiny_game:GAME", "error.not_that_game")],
)
def test_a_broken_package_is_named_and_stops_no_other_game(installed, value, code, textless):
    installed["faulty"] = value
    with refused(code):
        megakit.create("faulty.megakit", "faulty")
    assert "Pearl Divers" in Phone(megakit.create("day.megakit", "tiny").path, "start").text


def test_two_actions_of_one_code_are_refused():
    with refused("error.action_code"):
        kit.Game(name="twice", folder=Path(), actions=[Bid, Bid], set_up=BARE.set_up)


def test_a_notebooks_parts_take_it():
    session = megakit.create("day.megakit", "tiny")
    phone = Phone(session.path)
    phone.desk = forms.action(session, "dive", boat="heron", site="trench")._new_page()
    phone.sync()
    odds = session.odds({"action": "dive", "boat": "heron", "site": "trench"})
    assert sorted(odds.values()) == [Fraction(1, 3), Fraction(2, 3)]
    chart = forms.chart(session, lambda public: {"data": [{"y": [public["pearls"]["heron"]]}]})
    phone.press(next(name for name in phone.buttons if name.endswith("die=6")))
    chart.refresh()
    assert chart.figure["data"] == [{"y": [4]}]


def test_a_megagame_from_outside_has_the_house_rules_and_its_own():
    play = Table("tiny-megagame")
    key = ask(play, "north", "transfer", track="fish", to="south", amount=1)
    phone = desk_of(play, "inbox")
    phone.press(f"accept {key}")
    phone.open("tithe")
    phone.fill({"set_tithe/amount": 3})
    phone.press("set_tithe")
    assert "3" in [node.attributes.get("data-initial") for node in phone.nodes]
    ended = play.end_turn()
    assert play.public["tracks"]["fish"] == {"north": 5, "south": 6, "island": 5}
    assert (play.public["tithe"], play.public["turns"]) == (3, 5)
    page = linked(play, "team", "island")
    page.open("ours")
    assert "Fish" in page.text
    assert ("Tithe", "3") in board.summary(play.public, Translator("en"))
    for shown in (
        board.as_html(play.public, Translator("en")),
        paper.control_page(play.state, Translator("en")),
    ):
        assert "Tithe" in shown
    play.engine.undo(ended.id)
    assert play.public["tracks"]["fish"] == {"north": 8, "south": 6, "island": 2}
    with refused("invalid.unknown_field", nearest=["tithe"]):
        Table("tiny-megagame", {"tith": 1})


def test_its_own_upgrades_and_the_houses_are_counted_apart(installed, monkeypatch):
    megakit.create("day.megakit", "tiny-megagame")

    class Deck(kit.Concept):
        upgrades = {3: kit.new_field("deck", [])}

    def install(*concepts):
        steps = [kit.new_field("storms", 0)]
        later = kit.megagame("tiny-megagame", HARBOURS.folder, Tithe, *concepts, upgrades=steps)
        monkeypatch.setattr("tiny_megagame.GAME", later)
        registry.find.cache_clear()
        return megakit.load("day.megakit")

    install().submit({"action": "set_tithe", "amount": 4})
    state = record_of(session := install(Deck)).state
    assert (state["storms"], state["deck"], state["tithe"]) == (0, [], 4)
    session.submit({"action": "set_tithe", "amount": 5})
    with refused("error.newer_format"):
        install()
