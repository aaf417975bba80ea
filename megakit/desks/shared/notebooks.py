"""Links to the notebooks that the server has: the calculators, and the organiser's own."""

from urllib.parse import quote

from megakit.desks.desk_form import DeskForm
from megakit.hall import notebooks
from megakit.ui.form import section
from megakit.ui.nodes import Child, Node, h


def calculators(form: DeskForm) -> Node | None:
    if not form.hall.get("addresses"):
        return None
    names = [name for name in notebooks.shipped() if notebooks.about(name).calculator]
    by_game: dict[str | None, list[str]] = {}
    for name in names:
        by_game.setdefault(notebooks.about(name).game, []).append(name)
    t = form.t
    rows = [[h("b", t(f"game.{game}")), _shipped(form, found)] for game, found in by_game.items()]
    return section(t("notebook.calculators"), h("p.hint", t("notebook.calculators_hint")), rows)


def own(form: DeskForm) -> Node | None:
    names = notebooks.own(form.hall.notebooks) if form.hall.get("addresses") else []
    links = h(".row.fill", (_link(form, _path(name), name) for name in names))
    return section(form.t("notebook.own"), links) if names else None


def dashboards(form: DeskForm) -> Child:
    t, hall = form.t, form.hall
    found = notebooks.dashboards(hall.notebooks, form.host.engine.public(), t.lang)
    query = f"?token={hall.get('projector_token')}"
    links = (_link(form, f"dashboard/{name}", title, query) for name, title in found.items())
    return [h("h3", t("notebook.dashboards")), h(".row.fill", links)] if found else None


def of_this_game(form: DeskForm) -> Child:
    game = form.state["game"]
    names = [name for name in notebooks.shipped() if notebooks.about(name).game == game]
    names = [name for name in names if not name.startswith(notebooks.FOR_THE_ROOM)]
    if not names:
        return None
    return form.fold("notebooks", form.t("notebook.shipped"), lambda: _shipped(form, names))


def _shipped(form: DeskForm, names: list[str]) -> Node:
    titles = {name: notebooks.about(name).title(form.t.lang) for name in names}
    return h(".row.fill", (_link(form, _path(name), title) for name, title in titles.items()))


def _path(name: str) -> str:
    is_a_dashboard = notebooks.is_a_dashboard(name)
    return f"dashboard/{name.partition('/')[2]}" if is_a_dashboard else f"notebook/{name}"


def _link(form: DeskForm, path: str, label: str, query: str = "") -> Node:
    return form.page_link(label, f"/{quote(path, errors='replace')}{query}")
