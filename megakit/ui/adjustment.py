"""The cards that correct what is too old to undo: a number, or a fact."""

from typing import Any

from megakit.core import limits
from megakit.core.actions import Dial, Fact
from megakit.core.events import value_at
from megakit.ui.form import Form
from megakit.ui.nodes import Node


def adjustment(form: Form[Any], dials: dict[str, Dial]) -> Node:
    t, card = form.t, form.card("adjust")
    options = [
        (path, f"{t.say(dial.label)} ({value_at(form.state, path)})")
        for path, dial in dials.items()
    ]
    card.about(path := card.menu("path", options))
    card.stepper("amount", 0, -limits.AMOUNT)
    adjust: Any = form.host.engine.rules.by_code["adjust"]
    for name, default in (adjust.switches(form.state, path) if path else {}).items():
        card.toggle(name, default)
    card.text("reason")
    card.finish()
    return card.node()


def facts_of(form: Form[Any]) -> dict[str, Fact]:
    action: Any = form.host.engine.rules.by_code.get("take_back")
    return dict(action.facts(form.state)) if action else {}


def taking_back(form: Form[Any]) -> Node:
    card, facts = form.card("take_back"), facts_of(form)
    card.about(path := card.menu("fact", [(k, form.t.say(f.label)) for k, f in facts.items()]))
    if path and facts[path].numbers:
        card.toggle("numbers", True, form.t("field.take_back.numbers"))
    card.text("reason")
    card.finish()
    return card.node()
