"""The top of every Control page: turn and clock, the navigation bar, and standing warnings."""

from typing import Any

from megakit import games
from megakit.board.parts import language_button
from megakit.forms.form import Form, notice
from megakit.ui.nodes import Child, Node, h


def header(form: Form[Any], names: list[str], open_name: str) -> Node:
    t, keeper = form.t, form.desk.current.keeper
    if keeper is None:
        return h("header", h(".status", h(".now", h("b", "megakit")), language_button(t)))
    now = games.part("megakit.forms", keeper.game.name).status(form)
    tabs = [
        h(
            "button",
            t(f"form.{name}"),
            aria_current="page" if name == open_name else None,
            data_change={"set": {"view/form": name}},
            data_form=name,
        )
        for name in names
    ]
    return h("header", h(".status", h(".now", now), language_button(t)), h("nav", tabs))


def warnings(form: Form[Any]) -> Child:
    t, current = form.t, form.desk.current
    found = [notice(current.problem.text(t.lang), "bad")] if current.problem else []
    if current.keeper:
        report = form.hall.get("backup_report") or {}
        found += [notice(t.say(problem)) for problem in report.get("problems", [])]
        if form.hall.get("lan") and not form.desk.name and form.desk.has_navigation:
            found.append(form.link(t("room.name_this_desk"), "room"))
        if current.keeper.state["simulated"]:
            found.append(h("p", h("span.tag.warn", t("board.simulated"))))
    return h(".stack", found, data_card="warnings") if found else None
