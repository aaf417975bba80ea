"""Watch the Skies: the house rules, and where it differs from them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from megakit.core.rules import actions_in
from megakit.core.text import Translator
from megakit.core.upgrades import Upgrade
from megakit.house import concepts
from megakit.house.board import pinned_clock
from megakit.house.concept import Concept
from megakit.house.concepts import requests
from megakit.house.forms.team_page import Fill
from megakit.house.forms.timetable import lateness
from megakit.house.game import LISTS, House
from megakit.house.rules.cast import roster_in
from megakit.house.rules.turn import Chore
from megakit.parts.board import Board
from megakit.parts.bots import Bots, Demo
from megakit.parts.debrief.part import Debrief
from megakit.parts.forms import Forms
from megakit.parts.paper import Preview
from megakit.ui.form import Card, Draw, Form
from megakit.ui.nodes import Child
from . import actions, board, forms, paper, room, starting, team_sheet
from .bots import budget, moves, outcomes
from .debrief import hidden, story, tables
from .forms import alone, jobs, opinion, overview, paranoia, resources, team_page
from .forms.common import UNPAID
from .forms.covering import covering
from .rules import asking, corrections, setup, upgrades
from .rules.holdings import private
from .rules.public import glimpse, public
from .rules.scenario import checked
from .rules.state import OWN_TEAMS, ROLLS, State
from .rules.turn import still_to_do
from .view import Secrets, View


class SixPhases(concepts.Schedule):
    usual_phases = setup.PHASE_NAMES
    foretold = (
        *concepts.Schedule.foretold,
        *UNPAID,
        "skies.told.paranoia",
        "skies.told.after_the_roll",
    )
    done_at_the_end = ("paranoia",)

    def ending_card(self, form: Form[Any], turn: int) -> Card:
        card = super().ending_card(form, turn)
        card.values |= {"post_paranoia": True, "paranoia_edits": paranoia.edits(form) or None}
        card.after = {"post_paranoia/_turn": turn + 1}  # its edits have gone in with this entry
        return card


class CouncilsCrises(concepts.Crises):
    """They come up on the Council's form, and stand with the world's other facts."""

    def notices(self, form: Form[Any]) -> None:
        return None

    def chores(self, state: object) -> list[Chore]:
        return []

    def understood(self, state: object, t: Translator) -> list[tuple[str, str]]:
        return []


class Orders(concepts.Requests):
    def forms(self) -> dict[str, Draw[Any]]:
        return {"inbox": partial(requests.draw, missing=resources.missing)}


class Handbook(Concept[State]):
    actions = actions_in(actions)
    worksheets = starting.SHEETS
    upgrades = {2: upgrades.for_corrections}
    asks = asking.ASKS
    job_forms = {j: j for j in ("resources", "map", "aliens", "science", "diplomacy", "council")}
    jobs = jobs.JOBS
    fills = {"add_team": forms.teams.new_team}
    withheld = staticmethod(corrections.withheld)
    chores = staticmethod(still_to_do)
    dials = staticmethod(corrections.dials)
    facts = staticmethod(corrections.facts)
    choices = staticmethod(alone.choices)

    def forms(self) -> dict[str, Draw[State]]:
        return forms.FORMS

    def cards(self) -> dict[str, Draw[State]]:
        return super().cards() | alone.CARDS


class WatchTheSkies(House[State]):
    own_rolls, own_teams, crisis_told = ROLLS, OWN_TEAMS, "skies.told.crisis"
    phase_forms = ("resources", "map", "aliens", "agents", "diplomacy", "opinion")
    tabs = ("clock", "inbox", "news", "paranoia", *LISTS, "overview", "teams")

    def upgrades(self) -> list[Upgrade]:
        """Its first format had no house rules."""
        return [upgrades.with_house_rules, *super().upgrades()]

    def set_up(self, tables: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
        scenario = checked(tables)
        playing, strengths, _ = setup.line_up(scenario, roster_in(options))
        return setup.first_state(scenario, strengths, self.first_state(scenario, playing))

    def public(self, state: State) -> View:
        return public(state, super().public(state))

    def private(self, state: State, team: str) -> Secrets:
        return private(state, team, super().private(state, team))

    def board(self) -> Board[View]:
        return Board(
            draw=board.draw,
            summary=board.summary,
            headline=board.headline,
            moments=room.moments,
            charts=room.charts_of,
            pinned={"clock": pinned_clock, "council": room.pinned_council},
            readings={"council": room.council_record},
        )

    def forms(self) -> Forms[State]:
        usual = super().forms()
        by_name = {**usual.by_name, "aliens": covering(usual.by_name["aliens"])}
        return replace(
            usual,
            by_name=by_name,
            superseded=opinion.replaced_by,
            team_items=team_page.items,
            new_game=forms.new_game,
        )

    def overview(self, form: Form[State]) -> Child:
        schedule = next(one for one in self.concepts if isinstance(one, SixPhases))
        state, to_do = form.state, schedule.to_do(form, lateness(form))
        return overview.draw(form, self.public(state), self.sections(state, form.t), to_do)

    def team_forms(self, cards: Mapping[str, Fill]) -> dict[str, Draw[Any]]:
        return team_page.forms(cards, self.for_the_team, self.team_sections)

    def control_sheet(self, state: State, t: Translator) -> Child:
        return paper.control_sheet(state, self.public(state), t, self.sections(state, t))

    def team_sheet(self, view: Any, t: Translator) -> Child:
        return [team_sheet.to_print(view, t), self.team_sections(view, t)]

    def preview(
        self, state: State, tables: Mapping[str, Any], options: Mapping[str, Any], t: Translator
    ) -> Preview:
        return self.with_the_rules(starting.preview(state, tables, options, t), state, t)

    def debrief(self) -> Debrief[State, View]:
        return replace(
            super().debrief(),
            tell=story.tell,
            secret_chapters=hidden.secret_chapters,
            team_secrets=hidden.team_secrets,
            turn_secrets=hidden.turn_secrets,
            glimpse=glimpse,
            slides=hidden.slides,
            tables=tables.TABLES,
        )

    def bots(self) -> Bots[State]:
        return Bots(
            play=moves.play,
            outcome=outcomes.outcome,
            findings=outcomes.findings,
            assumptions=budget.Assumptions,
            demo=Demo(seed=10, stops_before="cast_rest"),
        )


GAME = WatchTheSkies(SixPhases, CouncilsCrises, Orders, Handbook).game(
    "watch-the-skies",
    Path(__file__).parent,
    subject_fields=("nation", "country", "team"),
    careful=False,  # its tests look for those slips instead
)
