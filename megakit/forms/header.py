"""The top of every Control page: turn and clock, the navigation bar, and standing warnings."""

from megakit import games
from megakit.forms.desk_form import DeskForm
from megakit.ui.form import notice
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import language_buttons


def header(form: DeskForm, names: list[str], open_name: str) -> Node:
    t, engine = form.t, form.current.engine
    if engine is None:
        return h("header", h(".status", h(".now", h("b", "megakit")), language_buttons(t)))
    now = games.of(engine.state).forms().status(form)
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
    return h("header", h(".status", h(".now", now), language_buttons(t)), h("nav", tabs))


def warnings(form: DeskForm) -> Child:
    t, current = form.t, form.current
    found: list[Child] = [notice(current.problem.text(t.lang), "bad")] if current.problem else []
    if current.left_behind:
        found.append(notice(t("notebook.left_behind"), "bad"))
    if current.engine and (form.host.has_navigation or form.host.is_dashboard):
        report = form.hall.get("backup_report") or {}
        found += [notice(t.say(problem)) for problem in report.get("problems", [])]
        if form.hall.get("lan") and not form.host.name:
            found.append(form.link(t("room.name_this_desk"), "room"))
    if current.engine and current.engine.state["simulated"]:
        found.append(h("p", h("span.tag.warn", t("board.simulated"))))
    return h(".stack", found, data_card="warnings") if any(found) else None
