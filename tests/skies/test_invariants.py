import random
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import megakit
from megakit import DependentEntriesError, MegakitError
from megakit.core.text import Translator
from megakit.pages import board, paper
from megakit.session import open_engine
from megakit.skies.game import GAME
from megakit.skies.rules import tokens
from tests.skies.moves import SECRET, random_action
from tests.support import Table

seeds = st.integers(0, 2**32)


def assert_tokens_are_conserved(state, entries):
    """Every token that was paid out, earned or granted is held, spent or wasted."""
    closed = [a for past in state["history"] for a in past["nations"].values()]
    now = [tokens.accounts(state, code) for code in state["now"]["purses"]]
    assert all(a["wasted"] >= 0 and min(a["spent"].values(), default=0) >= 0 for a in closed + now)
    events = [event for entry in entries for event in entry.events if event.op == "add"]
    earned = sum(
        e.value for e in events if e.path.endswith(".temporary") and e.why in ("sale", "adjustment")
    )
    held = [nation["temporary"] for nation in state["nations"].values()]
    assert min(held) >= 0
    assert earned == sum(held) + sum(a["temporary"] for a in closed + now)
    paid = sum(e.value for e in events if ".spent." in e.path)
    assert paid == sum(sum(a["spent"].values()) for a in closed + now)


class OneDay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "day.megakit"
        megakit.create(self.path, "watch-the-skies")
        self.writer, self.reader = open_engine(self.path), open_engine(self.path)

    def teardown(self):
        self.folder.cleanup()

    @rule(seed=seeds)
    def submit(self, seed):
        rng = random.Random(seed)
        for _ in range(8):
            with suppress(MegakitError):
                self.writer.submit(random_action(self.writer.state, rng))

    @rule(seed=seeds)
    def submit_secrets(self, seed):
        rng, before = random.Random(seed), GAME.public(self.writer.state)
        for _ in range(8):
            with suppress(MegakitError):
                self.writer.submit(random_action(self.writer.state, rng, SECRET))
        assert GAME.public(self.writer.state) == before

    @rule(seed=seeds)
    def undo_one(self, seed):
        if entries := list(filter(self.writer.can_undo, self.writer.entries)):
            target = random.Random(seed).choice(entries).id
            try:
                self.writer.undo(target)
            except DependentEntriesError as error:
                self.writer.undo(target, error.entries)

    @rule()
    def reopen(self):
        live, self.writer = self.writer, open_engine(self.path)
        assert repr(self.writer.state) == repr(live.state)  # the order of keys counts too

    @invariant()
    def another_desk_sees_the_same(self):
        self.reader.catch_up()
        assert self.reader.state == self.writer.state

    @invariant()
    def tokens_are_conserved(self):
        assert_tokens_are_conserved(self.writer.state, self.writer.standing)


TestOneDay = pytest.mark.slow(OneDay.TestCase)
TestOneDay.settings = settings(max_examples=15, stateful_step_count=30)


@pytest.mark.slow
def test_random_play_reaches_every_action_and_conserves_tokens():
    accepted = set()
    for seed in range(100):
        if seed >= 8 and accepted == set(GAME.by_code):
            break
        rng, play = random.Random(seed), Table("watch-the-skies")
        for _ in range(900):
            action = random_action(play.state, rng)
            with suppress(MegakitError):
                accepted.add(play(action.pop("action"), **action).action)
        assert_tokens_are_conserved(play.state, play.engine.standing)
    assert set(GAME.by_code) - accepted == set()


@settings(max_examples=15)
@given(seeds)
def test_secrets_change_neither_the_public_view_nor_the_board(seed):
    rng, t = random.Random(seed), Translator("es")
    plain, secretive = Table("watch-the-skies"), Table("watch-the-skies")
    for turn in range(3):
        for _ in range(60):
            with suppress(MegakitError):
                secretive.engine.submit(random_action(secretive.state, rng, SECRET))
        for game, reason in ((plain, ""), (secretive, "A secret reason")):
            game("change_paranoia", amount=3, reason=reason)
            game("news", text=f"Headline {turn}")
            game.end_turn()
    assert len(secretive.engine.entries) > len(plain.engine.entries) + 20
    assert secretive.public == plain.public
    assert board.screen(secretive.public, t, None) == board.screen(plain.public, t, None)


def test_a_turn_sheet_holds_nothing_of_other_teams_or_the_aliens():
    t, plain, secretive = Translator("en"), Table("watch-the-skies"), Table("watch-the-skies")
    secretive("allocate", nation="RUS", media=2, operations=3)
    secretive("deploy", unit="RUS-agent-1", country="USA")
    secretive("give_card", technology="drive", to="RUS")
    secretive("place_base", nation="RUS", country="MNG", place="Gobi")
    secretive("detect_base", nation="USA", by="RUS")
    secretive("set_relation", nation="RUS", country="USA", relation="hostile")
    secretive("alien_mission", kind="infiltration", country="USA", succeeded=True)
    secretive("note", text="The president is a clone")
    usa, russia = zip(
        *(paper.team_pages(g.state, t).split('class="sheet"')[1:3] for g in (plain, secretive)),
        strict=True,
    )
    assert usa[0] == usa[1]
    assert "Gobi" in russia[1]
    control = paper.control_page(secretive.state, t)
    assert all(secret in control for secret in ("Gobi", "Silent drive", "Infiltrated", "clone"))
