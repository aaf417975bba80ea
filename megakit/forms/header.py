"""The top of every Control page: turn and clock, and the navigation bar."""

from megakit import games
from megakit.forms.desk_form import DeskForm
from megakit.ui.nodes import Node, h
from megakit.ui.panels import language_buttons


def header(form: DeskForm, names: list[str], open_name: str) -> Node:
    t, engine = form.t, form.current.engine
    if engine is None:
        return h("header", h(".status", h(".now", h("b", "megakit")), language_buttons(t)))
    own = games.of(engine.state).forms()
    now = own.status(form)
    tabs = [
        h(
            "button",
            t(f"form.{name}"),
            aria_current="page" if name == open_name else None,
            data_change={"set": {"view/form": name}},
            data_form=name,
        )
        for name in names
        if name == open_name or own.in_use(engine.state, name)
    ]
    return h("header", h(".status", h(".now", now), language_buttons(t)), h("nav", tabs))
