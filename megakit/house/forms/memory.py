"""Reminders, standing modifiers and crises."""

from megakit.ui.form import item
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import turn_tag
from ..rules.reminders import described, due
from ..rules.state import Reminder
from .common import HouseForm

MOST_ON_TOP = 2


def due_reminders(form: HouseForm) -> list[Child]:
    """Above every form, until they are dismissed."""
    found = {} if form.state["over"] else due(form.state)
    lines: list[Child] = [
        h(
            ".reminder.notice.warn",
            h("", form.t.say(reminder["text"])),
            _buttons(form, key, reminder),
            data_card=key,
        )
        for key, reminder in list(found.items())[:MOST_ON_TOP]
    ]
    if len(found) > MOST_ON_TOP:
        label = form.t("house.form.more_reminders", count=len(found) - MOST_ON_TOP)
        lines.append(form.link(label, "clock", {"view/open reminders": True}))
    return lines


def _buttons(form: HouseForm, key: str, reminder: Reminder, place: str = "") -> list[Node]:
    def button(name: str, news: str | None = None) -> Node:
        card = form.card("dismiss_reminder", reminder=key)
        card.scope += f" {name}{place}"
        card.values["news"] = news
        return card.button(form.t(f"house.form.{name}"))

    if key not in due(form.state):
        return [button("remove")]
    announce = [] if reminder["secret"] else [button("announce", form.t.say(reminder["text"]))]
    return [*announce, button("done")]


def reminders(form: HouseForm) -> Child:
    t, state = form.t, form.state
    listed = [
        item(
            [turn_tag(found["turn"], t), t.say(found["text"])],
            h(".stack", _buttons(form, key, found, " listed")),
        )
        for key, found in sorted(state["reminders"].items(), key=lambda pair: pair[1]["turn"])
    ]
    listed += (
        item(
            t.say(described(state, watch)),
            form.enter(t("house.form.remove"), "dismiss_reminder", reminder=key),
        )
        for key, watch in state["watches"].items()
    )
    return [remind_card(form), listed]


def remind_card(form: HouseForm) -> Node:
    card, turn = form.card("remind"), form.state["turn"]
    last = form.state["scenario"]["clock"]["turns"]
    card.text("text", label=form.t("house.form.remind_of"), lines=2)
    if not (form.state["tracks"] and card.text("when").strip()):
        card.values["when"] = None
        card.choice("turn", [(n, n) for n in range(turn, last + 1)], min(turn + 1, last))
    card.submit()
    return card.node()
