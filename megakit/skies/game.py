"""Watch the Skies: all that it supplies. Each part is imported when a page first needs it."""

from pathlib import Path
from typing import TYPE_CHECKING

from megakit.core.rules import actions_in
from megakit.house.rules.timing import phase
from megakit.parts.board import Board
from megakit.parts.forms import Forms
from megakit.parts.game import Game
from megakit.parts.paper import Paper
from . import actions
from .rules.facts import withheld
from .rules.private import private
from .rules.public import glimpse, public
from .rules.setup import set_up
from .rules.state import State
from .rules.upgrades import UPGRADES
from .view import View

if TYPE_CHECKING:
    from megakit.parts.bots import Bots
    from megakit.parts.debrief.part import Debrief
    from megakit.reading.workbook import Worksheet


def _board() -> Board[View]:
    from megakit.house.board import pinned_clock
    from . import board, room

    return Board(
        draw=board.draw,
        summary=board.summary,
        headline=board.headline,
        moments=room.moments,
        charts=room.charts_of,
        pinned={"clock": pinned_clock, "council": room.pinned_council},
        readings={"council": room.council_record},
    )


def _forms() -> Forms[State]:
    from megakit.house import forms as house
    from . import forms
    from .forms import alone, jobs, opinion, team_page

    return Forms(
        by_name=forms.FORMS,
        status=house.status,
        in_use=house.in_use,
        waiting=house.waiting,
        jobs=jobs.JOBS,
        team_forms=team_page.FORMS,
        notices=house.due_reminders,
        audiences=house.audiences,
        as_typed=house.as_typed,
        superseded=opinion.replaced_by,
        new_game=forms.new_game,
        choices=alone.choices,
        cards=alone.CARDS,
    )


def _paper() -> Paper[State]:
    from megakit.house.paper import handouts, has_handout
    from . import paper, starting

    return Paper(
        control_sheet=paper.control_sheet,
        team_sheets=paper.team_sheets,
        preview=starting.preview,
        handouts=handouts(paper.team_sheets),
        offers=has_handout,
    )


def _workbook() -> "list[Worksheet]":
    from .starting import SHEETS

    return SHEETS


def _debrief() -> "Debrief[State, View]":
    from megakit.house.debrief import hidden as house
    from megakit.parts.debrief.part import Debrief
    from .debrief import hidden, slides, story, tables

    return Debrief(
        tell=story.tell,
        secret_chapters=hidden.secret_chapters,
        team_secrets=hidden.team_secrets,
        team_figures=house.team_figures,
        turn_secrets=hidden.turn_secrets,
        glimpse=glimpse,
        slides=slides.slides,
        tables=tables.TABLES,
        subjects=tables.subjects,
    )


def _bots() -> "Bots[State]":
    from megakit.parts.bots import Bots, Demo
    from .bots import assumptions, moves, outcomes

    return Bots(
        play=moves.play,
        outcome=outcomes.outcome,
        findings=outcomes.findings,
        assumptions=assumptions.Assumptions,
        demo=Demo(seed=10, stops_before="cast_rest"),
    )


GAME = Game(
    name="watch-the-skies",
    folder=Path(__file__).parent,
    actions=actions_in(actions),
    set_up=set_up,
    public=public,
    private=private,
    phase=phase,
    subject_fields=("nation", "country", "team"),
    withheld=withheld,
    upgrades=UPGRADES,
    careful=False,  # its tests look for those slips instead
    board=_board,
    forms=_forms,
    paper=_paper,
    debrief=_debrief,
    bots=_bots,
    workbook=_workbook,
)
