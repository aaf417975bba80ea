"""The forms of a megagame: those of the house rules, with the news and an overview."""

from typing import Any

from megakit.core import limits
from megakit.core.text import msg
from megakit.house import forms as house
from megakit.house.forms import inbox, jobs, memory, rolls, team_page, teams, tracks
from megakit.house.forms.clock import ClockForm
from megakit.house.forms.common import HouseForm, choices
from megakit.house.forms.timetable import lateness
from megakit.house.paper import lines, team_line
from megakit.house.rules import crises
from megakit.house.rules.state import HouseState, playing
from megakit.house.rules.turn import Chore
from megakit.parts.forms import Forms
from megakit.ui import news
from megakit.ui.form import Card, section
from megakit.ui.nodes import Child, h
from . import paper


def _chores(state: HouseState) -> list[Chore]:
    waiting = crises.due(state["crises"], state["turn"]).values()
    return [Chore("news", msg("house.form.crisis_due", title=c["title"])) for c in waiting]


CLOCK = ClockForm(chores=_chores)


def _news(form: HouseForm) -> Child:
    public = h(".stack", news.news_card(form), news.announcement(form), memory.crises_card(form))
    return h(".columns.two", public, h(".stack", news.note_card(form), news.notes(form)))


def _overview(form: HouseForm) -> Child:
    parts = (h(".card", part.children) for part in paper.control_sheet(form.state, form.t))
    return [lateness(form), h(".columns.two", parts), news.notes(form), form.board()]


def _teams(form: HouseForm) -> Child:
    t = form.t
    listed = lines(
        (t.say(team["name"]), team_line(team, t)) for team in playing(form.state).values()
    )
    changes = [
        form.folded("add_team", teams.add_team),
        form.folded("edit_team", teams.edit_team),
        form.folded("drop_team", teams.drop_team),
    ]
    modifiers = memory.standing_modifiers(form, t("megagame.modifiers_hint"))
    rules = h(".stack", teams.new_rules(form), modifiers)
    return h(".columns.two", rules, section(t("house.teams"), changes, listed))


def _notices(form: HouseForm) -> Child:
    return [*house.due_reminders(form), *memory.crises_due(form)[:1]]


def _new_game(card: Card) -> dict[str, Any]:
    roster = card.upload(
        "roster", card.t("megagame.cast"), ".csv,.tsv,.txt,.xlsx,.ods", limits.TABLE_BYTES
    )
    card.add(h("p.hint", card.t("megagame.cast_hint")))
    return {"roster": roster} if roster else {}


FORMS = Forms[HouseState](
    by_name={
        "clock": CLOCK.draw,
        "inbox": inbox.draw,
        "tracks": tracks.draw,
        "rolls": rolls.draw,
        "news": _news,
        "teams": _teams,
        "overview": _overview,
    },
    status=house.status,
    in_use=house.in_use,
    waiting=house.waiting,
    audiences=house.audiences,
    as_typed=house.as_typed,
    jobs={"media": jobs.MEDIA, "clock": jobs.CLOCK},
    team_forms=team_page.team_forms(paper.team_facts, team_page.CARDS),
    notices=_notices,
    new_game=_new_game,
    choices=choices,
    cards={
        **teams.CARDS,
        "add_team": teams.alone("add_team", teams.add_team),
        "end_turn": CLOCK.end_turn_button,
        "end_game": CLOCK.end_game_button,
    },
)
