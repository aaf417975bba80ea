"""Reminders, standing modifiers and crises."""

from megakit.ui.form import Card, item, section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import turn_tag
from ..rules import crises, modifiers
from ..rules.reminders import described, due
from ..rules.state import Reminder
from .common import MOST_BUTTONS, HouseForm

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


def standing_modifiers(form: HouseForm, hint: str) -> Node | None:
    t, state = form.t, form.state
    if not form.host.choices(form, "add_modifier")["roll"]:
        return None
    listed = [
        item(
            t.say(modifiers.described(state, line)),
            form.enter(t("house.form.remove"), "remove_modifier", modifier=key),
        )
        for key, line in state["modifiers"].items()
    ]
    return section(
        t("house.modifiers"), h("p.hint", hint), listed, form.folded("add_modifier", add_modifier)
    )


def add_modifier(card: Card) -> None:
    t, known = card.t, card.form.host.choices(card.form, card.code)
    card.text("label")
    card.choice("roll", known["roll"], most=MOST_BUTTONS)
    card.stepper("amount", 0, -100)
    card.optional("team", t("house.form.every_team"), known["team"])
    if card.stepper("turns", 0, label=t("house.form.lasts")) == 0 and card.values["turns"] == 0:
        card.values["turns"] = None
    card.finish()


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
