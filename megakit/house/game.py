"""A whole megagame, from the house's concepts and any of its own."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from megakit.core.text import Translator
from megakit.core.upgrades import Upgrade
from megakit.parts.board import Board, beyond
from megakit.parts.bots import Bots, Demo
from megakit.parts.debrief.part import Debrief
from megakit.parts.forms import Forms, Navigation
from megakit.parts.game import Game
from megakit.parts.paper import Paper, Preview, TeamSheet, plain_sheet
from megakit.reading.workbook import Worksheet
from megakit.ui import news
from megakit.ui.form import Draw, Form
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from . import board, bots, handouts, paper, room
from .concept import Concept
from .concepts import requests, schedule
from .concepts.teams import roster_upload
from .debrief import hidden, story, tables
from .forms import phases, team_page
from .forms.timetable import lateness
from .rules import cast, timing
from .rules.state import NATION, H, HouseState, playing
from .together import HouseRules, merged
from .view import TeamView

LISTS = ("moves", "tracks", "rolls", "things", "polls")
_FIRST_ON_THE_SHEET = ("house.tracks", "house.rolls")


def megagame(
    name: str, folder: Path, *concepts: type[Concept[Any]], upgrades: Sequence[Upgrade] = ()
) -> Game[Any, Any]:
    """A game with all the house rules, and these concepts too. `upgrades` are its own steps."""
    return House[HouseState](*concepts).game(name, folder, own_upgrades=upgrades)


def _with_requests(job: str, draw: Draw[Any], form: Form[Any]) -> Child:
    return [requests.above(form, [job]), draw(form)]


class House(HouseRules[H]):
    """A game that differs in more than its concepts overrides these methods."""

    tabs: Sequence[str] = ("clock", "inbox", *LISTS, "news", "teams", "overview")
    """Any other goes before the news."""
    phase_forms: Sequence[str] = ()
    """The form of each of the game's usual phases."""

    def game(self, name: str, folder: Path, **differences: Any) -> Game[H, Any]:
        usual: dict[str, Any] = {"subject_fields": ("team", "track"), "upgrades": self.upgrades()}
        return Game(
            name=name,
            folder=folder,
            actions=self.actions(),
            set_up=self.set_up,
            public=self.public,
            private=self.with_its_crew,
            afterwards=self.afterwards,
            phase=timing.phase,
            withheld=self.withheld,
            board=cache(self.board),
            forms=cache(self.forms),  # each tap asks for them
            paper=self.paper,
            debrief=self.debrief,
            bots=self.bots,
            workbook=self.workbook,
            **usual | differences,
        )

    def board(self) -> Board[Any]:
        return Board(
            draw=room.draw,
            summary=room.summary,
            moments=board.moments,
            charts=board.charts_of,
            pinned={"clock": board.pinned_clock},
        )

    def forms(self) -> Forms[H]:
        owners = {name: concept for concept in self.concepts for name in concept.forms()}
        drawn = {"overview": self.overview} | merged(c.forms() for c in self.concepts)
        places = {name: float(place) for place, name in enumerate(self.tabs)}
        for job, name in merged(c.job_forms for c in self.concepts).items():
            drawn[name] = partial(_with_requests, job, drawn[name])
        order = sorted(drawn, key=lambda name: places.get(name, places["news"] - 0.5))
        return Forms(
            by_name={name: drawn[name] for name in order},
            status=schedule.status,
            in_use=lambda state, name: name not in owners or owners[name].in_use(state),
            navigation=partial(self._navigation, {n: owners[n] for n in order if n in owners}),
            notices=lambda form: [n for c in self.concepts if (n := c.notices(form))],
            audiences=lambda state: merged(c.audiences(state) for c in self.concepts),
            as_typed=lambda state, entry: merged(c.as_typed(state, entry) for c in self.concepts),
            jobs=merged(concept.jobs for concept in self.concepts),
            cards=merged(concept.cards() for concept in self.concepts),
            choices=self.choices,
            team_forms=self.team_forms(merged(c.team_cards for c in self.concepts)),
            team_items=team_page.items,
            new_game=partial(roster_upload, key="house.cast"),
        )

    def _navigation(self, owners: Mapping[str, Concept[H]], form: Form[H]) -> Navigation:
        used = [name for name, concept in owners.items() if concept.in_use(form.state)]
        at_hand = ("clock", "inbox")
        rest = [name for name in used if name not in (*at_hand, "teams")]
        numbers, phase = phases.numbers(form, rest, self.phase_forms), phases.present(form)
        now = [name for name, number in numbers.items() if number == phase]
        counts = {name: owners[name].waiting(form) for name in used}
        return Navigation(counts, numbers, [*at_hand, *(now or rest)[:1]])

    def choices(self, form: Form[H], code: str) -> dict[str, Options]:
        fields = form.host.engine.rules.by_code[code].model_fields
        found = merged(concept.choices(form, code) for concept in self.concepts)
        return {name: options for name, options in found.items() if name in fields}

    def overview(self, form: Form[H]) -> Child:
        parts = (h(".card", part.children) for part in self.sections(form.state, form.t))
        return [lateness(form), h(".columns.two.parts", parts), news.notes(form), form.board()]

    def team_forms(self, cards: Mapping[str, team_page.Fill]) -> Mapping[str, Draw[Any]]:
        return team_page.team_forms(self.team_facts, cards, self.for_the_team)

    def for_the_team(self, form: Form[Any]) -> Child:
        return [concept.for_the_team(form) for concept in reversed(self.concepts)]

    def team_sections(self, view: Any, t: Translator) -> list[Node]:
        found = merged(concept.team_sheet(view, t) for concept in self.concepts)
        return [h("section.card", h("h2", t(key)), part) for key, part in found.items() if part]

    def paper(self) -> Paper[H]:
        return Paper(
            control_sheet=self.control_sheet,
            team_sheets=self.team_sheets,
            preview=self.preview,
            handouts=handouts.of(self.team_sheets),
            offers=handouts.is_offered,
        )

    def sections(self, state: H, t: Translator) -> list[Node]:
        """One for each thing that the game uses."""
        found = merged(concept.sheet(state, t) for concept in self.concepts)
        keys = dict.fromkeys([*_FIRST_ON_THE_SHEET, *found])
        return [h("section", h("h2", t(key)), found[key]) for key in keys if found[key]]

    def control_sheet(self, state: H, t: Translator) -> Child:
        own = beyond(state, HouseState)
        return [plain_sheet(own, t) if own else None, self.sections(state, t)]

    def team_facts(self, view: Any, t: Translator) -> Child:
        """On its page and its sheet. This is given the team's view, and so has nothing else."""
        crises = "; ".join(t.say(crisis["title"]) for crisis in view["crises"])
        own = beyond(view, TeamView)
        parts = [paper.own_numbers(view, t), paper.lines([(t("house.crises"), crises)])]
        cards = (h("section.card", part) for part in (*parts, own and plain_sheet(own, t)) if part)
        return [*cards, self.team_sections(view, t)]

    team_sheet = team_facts

    def team_sheets(self, state: H, t: Translator) -> list[TeamSheet]:
        public, found = self.public(state), []
        # A role has only its folded sheet, since an open one would betray it in the pile.
        crews = {key: team for key, team in playing(state).items() if not team["part_of"]}
        for key, team in sorted(crews.items(), key=lambda k: k[1]["kind"] != NATION):
            view: Any = {**public, **self.private(state, key)}
            others = paper.lines(paper.others_numbers(view, t))
            body = [
                self.team_sheet(view, t),
                paper.moves_of(view, t),
                h("section", others) if others else None,
            ]
            found.append(TeamSheet(t.say(team["name"]), body, key))
        return found

    def preview(
        self, state: H, tables: Mapping[str, Any], options: Mapping[str, Any], t: Translator
    ) -> Preview:
        troupes, notes = cast.read(options["roster"]) if options.get("roster") else ([], [])
        said, listed = list(map(t.say, notes)), list(state["teams"].values())
        if troupes and (
            uncast := [team["name"] for team in listed if not (team["players"] or team["part_of"])]
        ):
            said.append(t("house.uncast", teams=uncast))
        nobodys = [team["name"] for team in listed if team["part_of"] and not team["players"]]
        if troupes and nobodys:
            said.append(t("house.role_uncast", roles=nobodys))
        listed = [
            team
            for n, team in enumerate(listed)
            if not team["part_of"] or n < len(tables.get("teams", ()))
        ]
        if tables.get("teams") and (added := listed[len(tables["teams"]) :]):
            said.append(t("house.added", teams=[team["name"] for team in added]))
        return self.with_the_rules(Preview([], [], said), state, t)

    def with_the_rules(self, preview: Preview, state: H, t: Translator) -> Preview:
        odd = dict.fromkeys(line for c in self.concepts for line in c.oddities(state, t))
        facts = [fact for c in self.concepts for fact in c.understood(state, t) if fact[1]]
        return preview._replace(notes=[*preview.notes, *odd], facts=facts)

    def workbook(self) -> list[Worksheet]:
        """One that shares a table with a sheet of the house's goes just before it."""
        sheets = {sheet.name: sheet for c in self.concepts for sheet in c.worksheets}.values()
        paths = [sheet.path for sheet in sheets]
        return sorted(sheets, key=lambda sheet: (paths.index(sheet.path), sheet.name == sheet.path))

    def debrief(self) -> Debrief[H, Any]:
        return Debrief(
            tell=story.tell,
            secret_chapters=hidden.chapters,
            team_secrets=hidden.team_secrets,
            team_figures=hidden.team_figures,
            turn_secrets=hidden.turn_secrets,
            slides=hidden.slides,
            tables=[tables.turns, *tables.SHARED],
            subjects=lambda state: state["teams"],
        )

    def bots(self) -> Bots[H]:
        return Bots(play=bots.play, outcome=bots.outcome, findings=bots.findings, demo=Demo(seed=3))
