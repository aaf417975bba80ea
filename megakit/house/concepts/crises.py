"""Crises. Their card is on the form of the news."""

from collections.abc import Iterator
from typing import Any

from megakit.core.actions import Fact
from megakit.core.events import Entry, Event
from megakit.core.text import Translator, msg
from megakit.core.upgrades import each_event
from megakit.reading.workbook import sheet_of
from megakit.ui.form import item, section
from megakit.ui.generated import generated
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..concept import Concept, after_the_end, numbered
from ..forms.common import HouseForm
from ..rules import crises, timetable
from ..rules.state import HouseState, Scheduled
from ..rules.tables import CrisisTable, HouseTables
from ..rules.turn import Chore
from ..view import Announced, Resolved


def _says_when_resolved(entry: Entry, event: Event) -> Iterator[Event]:
    match event.op, event.path.split("."), event.value:
        case "set", ["crises", key, "status"], "resolved":
            yield Event("set", f"crises.{key}.resolved_in", entry.turn)


class Crises(Concept[HouseState]):
    has_tab = False
    heading = "house.crises"
    actions = (crises.OpenCrisis, crises.AddCrisis, crises.ResolveCrisis)
    worksheets = (sheet_of(CrisisTable, "crises"),)
    upgrades = {2: each_event(_says_when_resolved)}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        listed = (Scheduled(title=c.title, turn=c.turn, status="planned") for c in tables.crises)
        return {"crises": numbered("crisis", listed)}

    def public(self, state: HouseState) -> dict[str, Any]:
        return {
            "crises": [
                Announced(title=crisis["title"], since=crisis["turn"])
                for crisis in crises.still_open(state["crises"]).values()
            ],
            "resolved_crises": [
                Resolved(title=crisis["title"], since=crisis["turn"], until=crisis["resolved_in"])
                for crisis in state["crises"].values()
                if crisis["status"] == "resolved"
            ],
        }

    def facts(self, state: HouseState) -> dict[str, Fact]:
        return crises.facts(state)

    def notices(self, form: HouseForm) -> Child:
        return crises_due(form)[:1]

    def chores(self, state: HouseState) -> list[Chore]:
        waiting = crises.due(state["crises"], state["turn"]).values()
        return [Chore("news", msg("house.form.crisis_due", title=c["title"])) for c in waiting]

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        known, turn = form.state["crises"], form.state["turn"]
        shown = crises.due(known, turn) if code == "open_crisis" else crises.still_open(known)
        return {"crisis": [(key, form.t.say(crisis["title"])) for key, crisis in shown.items()]}

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        planned = crises.due(state["crises"], timetable.of(state)["turns"]).values()
        now = (t.say(c["title"]) for c in crises.still_open(state["crises"]).values())
        later = (t("house.reminder_line", turn=c["turn"], text=c["title"]) for c in planned)
        return [(t("house.crises"), "; ".join(now)), (t("house.crises_planned"), "; ".join(later))]

    def oddities(self, state: HouseState, t: Translator) -> list[str]:
        turns = (crisis["turn"] for crisis in state["crises"].values())
        return after_the_end(turns, timetable.of(state)["turns"], t)


def crises_due(form: HouseForm) -> list[Node]:
    t, state = form.t, form.state
    return [
        h(
            ".reminder.notice.warn",
            h("", t("house.form.crisis_due", title=crisis["title"])),
            form.enter(t("house.form.announce"), "open_crisis", crisis=key),
            data_card=key,
        )
        for key, crisis in crises.due(state["crises"], state["turn"]).items()
        if not state["over"]
    ]


def crises_card(form: HouseForm) -> Node:
    t = form.t
    listed = [
        item(
            t.say(crisis["title"]),
            form.enter(t("house.form.resolve"), "resolve_crisis", crisis=key),
        )
        for key, crisis in crises.still_open(form.state["crises"]).items()
    ]
    return section(t("house.crises"), crises_due(form), listed, generated(form, "add_crisis"))
