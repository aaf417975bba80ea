"""Control's own messages to the teams."""

from collections.abc import Sequence
from typing import Any

from megakit.core.text import Translator
from megakit.core.upgrades import new_field
from megakit.ui.form import Card, Form, notice
from megakit.ui.nodes import Child, h
from megakit.ui.panels import turn_tag
from .. import paper
from ..concept import Concept
from ..forms.common import with_groups
from ..rules import groups, letters
from ..rules.state import HouseState, playing
from ..rules.tables import HouseTables
from ..view import OwnMessage, TeamView


def message(card: Card) -> None:
    card.choice("to", with_groups(card.form, playing(card.form.state)))
    card.text("text", lines=3)
    card.submit(card.t("house.form.send"))


class Letters(Concept[HouseState]):
    has_tab = False
    actions = (letters.SendMessage,)
    fills = {"message": message}
    upgrades = {2: new_field("letters", [])}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return {"letters": []}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        return {"messages": letters.received(state, team)}

    def for_the_team(self, form: Form[TeamView]) -> Child:
        fresh = [found for found in _own(form.state) if found["turn"] == form.state["turn"]]
        return [notice(form.t("house.told.reply", text=found["text"])) for found in fresh[:2]]

    def team_sheet(self, view: TeamView, t: Translator) -> dict[str, Sequence[Child]]:
        return {
            "house.letters": [h("p.written", turn_tag(m["turn"], t), m["text"]) for m in _own(view)]
        }

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        sent = (
            (t.say(groups.said(state, letter["to"])), t("house.reminder_line", **letter))
            for letter in state["letters"]
        )
        return {"house.letters": paper.lines(sent)}


def _own(view: TeamView) -> list[OwnMessage]:
    """Newest first."""
    return [m for m in reversed(view["messages"]) if m["direction"] == letters.FROM_CONTROL]
