"""Battlestar Galactica: all that it supplies."""

from pathlib import Path

from megakit.core.rules import actions_in
from megakit.core.upgrades import new_field
from megakit.parts.board import Board
from megakit.parts.bots import Bots, Demo
from megakit.parts.debrief.part import Debrief
from megakit.parts.forms import Forms
from megakit.parts.game import Game
from megakit.parts.paper import Paper
from . import actions, board, bots, forms, paper
from .debrief import hidden, story, tables
from .forms import alone
from .rules.corrections import withheld
from .rules.public import public
from .rules.setup import set_up
from .rules.state import Rota, State
from .view import View

GAME: Game[State, View] = Game(
    name="galactica",
    folder=Path(__file__).parent,
    actions=actions_in(actions),
    set_up=set_up,
    public=public,
    phase=lambda state, now: "after_sleeper" if state["sleeper_done"] else "before_sleeper",
    subject_fields=("character", "resource"),
    withheld=withheld,
    # Format 3 has the same state, but events and entries that an older release would misread.
    upgrades=[new_field("rota", Rota(played=[], admitted=[], hit=[])), lambda entry: entry],
    careful=False,  # its tests look for those slips instead
    board=lambda: Board(draw=board.draw, summary=board.summary, moments=board.moments),
    forms=lambda: Forms(
        by_name=forms.FORMS,
        status=forms.status,
        new_game=forms.setup.new_game,
        choices=alone.choices,
        cards=alone.CARDS,
    ),
    paper=lambda: Paper(control_sheet=paper.control_sheet, team_sheets=paper.team_sheets),
    debrief=lambda: Debrief(
        tell=story.tell,
        secret_chapters=hidden.secret_chapters,
        team_secrets=hidden.team_secrets,
        turn_secrets=hidden.turn_secrets,
        slides=hidden.slides,
        tables=tables.TABLES,
        subjects=tables.subjects,
    ),
    bots=lambda: Bots(
        play=bots.play,
        outcome=bots.outcome,
        findings=bots.findings,
        demo=Demo(seed=17, options={"depth": "full"}),
    ),
)
