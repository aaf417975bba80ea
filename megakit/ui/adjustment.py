"""The card that corrects a number which is too old to undo."""

from typing import Any

from megakit.core import limits
from megakit.core.actions import Dial
from megakit.core.events import locate
from megakit.ui.form import Form
from megakit.ui.nodes import Node


def adjustment(form: Form[Any], dials: dict[str, Dial]) -> Node:
    t, card = form.t, form.card("adjust")
    options = []
    for path, dial in dials.items():
        parent, key = locate(form.state, path)
        options.append((path, f"{t.say(dial.label)} ({parent[key]})"))
    card.about(path := card.menu("path", options))
    card.stepper("amount", 0, -limits.AMOUNT)
    adjust: Any = form.host.engine.rules.by_code["adjust"]
    for name, default in (adjust.switches(form.state, path) if path else {}).items():
        card.toggle(name, default)
    card.text("reason")
    card.finish()
    return card.node()
