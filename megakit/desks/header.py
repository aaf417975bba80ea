"""The top of every Control page: turn and clock, and the navigation bar."""

from collections.abc import Mapping
from typing import Any

from megakit import registry
from megakit.core.text import Translator
from megakit.desks.desk_form import DeskForm
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import language_buttons

UNLISTED = ("links", "plenary")
"""Reached from another form."""


NEAR = 3
_MENU = "view/menu"


def header(form: DeskForm, names: list[str], open_name: str) -> Node:
    t, engine = form.t, form.current.engine
    if engine is None:
        return bar(t, h("b", "megakit"), None)
    own, state = registry.of(engine.state).forms(), engine.state
    shown = [n for n in names if n == open_name or (n not in UNLISTED and own.in_use(state, n))]
    counts, phases, near = own.navigation(form)
    near = [name for name in near or shown if name in shown][:NEAR]
    in_order = iter(sorted((name for name in shown if name in phases), key=phases.__getitem__))
    tabs = []
    for name in [next(in_order) if name in phases else name for name in shown]:
        label = f"{phases.get(name, '')} {t(f'form.{name}')}".strip()
        tabs.append(tab(label, name, name == open_name, counts.get(name, 0), {_MENU: None}))
        tabs[-1].attributes["class"] = "near" if name in near else "far"
    is_open = bool(form.draft.get(_MENU))
    menu = h(
        "button.all-forms",
        "☰ ",
        t("desk.all_forms") if is_open or open_name in near else t(f"form.{open_name}"),
        aria_expanded=is_open or "false",
        aria_current=None if open_name in near else "true",
        data_change={"toggle": {"key": _MENU, "from": False}},
    )
    return bar(t, own.status(form), h("nav.open" if is_open else "nav", tabs, menu))


def tab(label: str, name: str, is_open: bool, count: int, also: Mapping[str, Any]) -> Node:
    """A tap sets `also` in the draft."""
    return h(
        "button",
        label,
        h("b.count", count) if count else None,
        aria_current="page" if is_open else None,
        data_change={"set": {"view/form": name, **also}},
        data_form=name,
    )


def bar(t: Translator, now: Child, tabs: Node | None) -> Node:
    return h("header", h(".status", h(".now", now), language_buttons(t)), tabs)
