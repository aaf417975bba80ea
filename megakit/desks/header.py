"""The top of every Control page: turn and clock, and the navigation bar."""

from collections.abc import Mapping

from megakit import registry
from megakit.core.text import Translator
from megakit.desks.desk_form import DeskForm
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import language_buttons

UNLISTED = ("links", "plenary")
"""Reached from another form."""


def header(form: DeskForm, names: list[str], open_name: str) -> Node:
    t, engine = form.t, form.current.engine
    if engine is None:
        return bar(t, h("b", "megakit"), {}, open_name)
    own, state = registry.of(engine.state).forms(), engine.state
    shown = [n for n in names if n == open_name or (n not in UNLISTED and own.in_use(state, n))]
    return bar(t, own.status(form), {name: own.waiting(state, name) for name in shown}, open_name)


def bar(t: Translator, now: Child, counts: Mapping[str, int], open_name: str) -> Node:
    tabs = [
        h(
            "button",
            t(f"form.{name}"),
            h("b.count", count) if count else None,
            aria_current="page" if name == open_name else None,
            data_change={"set": {"view/form": name}},
            data_form=name,
        )
        for name, count in counts.items()
    ]
    status = h(".status", h(".now", now), language_buttons(t))
    return h("header", status, h("nav", tabs) if tabs else None)
