"""A megagame: all that it supplies. Each part is imported when a page first needs it."""

from pathlib import Path
from typing import TYPE_CHECKING

from megakit.core.rules import actions_in
from megakit.house.rules.private import private
from megakit.house.rules.public import public, withheld
from megakit.house.rules.state import HouseState
from megakit.house.rules.timing import phase
from megakit.house.rules.upgrades import lasting_ids
from megakit.house.view import HouseView
from megakit.parts.board import Board
from megakit.parts.forms import Forms
from megakit.parts.game import Game
from megakit.parts.paper import Paper
from . import actions
from .rules import set_up

if TYPE_CHECKING:
    from megakit.parts.bots import Bots
    from megakit.parts.debrief.part import Debrief
    from megakit.reading.workbook import Worksheet


def _board() -> Board[HouseView]:
    from megakit.house import board as house
    from . import board

    return Board(
        draw=board.draw,
        summary=board.summary,
        moments=house.ending,
        charts=house.charts_of,
        pinned={"clock": house.pinned_clock},
    )


def _forms() -> Forms[HouseState]:
    from .forms import FORMS

    return FORMS


def _paper() -> Paper[HouseState]:
    from megakit.house.paper import handouts, has_handout
    from . import paper

    return Paper(
        control_sheet=paper.control_sheet,
        team_sheets=paper.team_sheets,
        preview=paper.preview,
        handouts=handouts(paper.team_sheets),
        offers=has_handout,
    )


def _workbook() -> "list[Worksheet]":
    from .paper import SHEETS

    return SHEETS


def _debrief() -> "Debrief[HouseState, HouseView]":
    from megakit.house.debrief import hidden, slides, tables
    from megakit.parts.debrief.part import Debrief
    from . import story

    return Debrief(
        tell=story.tell,
        secret_chapters=hidden.chapters,
        team_secrets=hidden.team_secrets,
        team_figures=hidden.team_figures,
        turn_secrets=hidden.turn_secrets,
        slides=slides.slides,
        tables=[tables.turns, tables.tracks],
        subjects=lambda state: state["teams"],
    )


def _bots() -> "Bots[HouseState]":
    from megakit.parts.bots import Bots, Demo
    from . import bots

    return Bots(play=bots.play, outcome=bots.outcome, findings=bots.findings, demo=Demo(seed=3))


GAME = Game(
    name="megagame",
    folder=Path(__file__).parent,
    actions=actions_in(actions),
    set_up=set_up,
    public=public,
    private=private,
    phase=phase,
    subject_fields=("team", "track"),
    withheld=withheld,
    upgrades=[lasting_ids],
    careful=False,  # its tests look for those slips instead
    board=_board,
    forms=_forms,
    paper=_paper,
    debrief=_debrief,
    bots=_bots,
    workbook=_workbook,
)
