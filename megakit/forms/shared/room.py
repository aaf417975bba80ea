"""Running the room: this desk's name, joining, backups and paper."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from megakit import backups, paper
from megakit.core import limits
from megakit.core.books import require
from megakit.core.text import Translator
from megakit.forms import sheets
from megakit.forms.form import Form, notice, section
from megakit.session import open_keeper
from megakit.ui.nodes import Child, Node, h
from megakit.ui.qr import qr_code


def draw(form: Form[Any]) -> Child:
    first = h(".stack", _this_desk(form), _screens(form))
    return h(".columns", first, _joining(form), h(".stack", _backups(form), _paper(form)))


def _this_desk(form: Form[Any]) -> Node:
    card = form.card("view")
    card.text("desk", form.desk.name)
    card.add(h("p.hint", form.t("room.desk_hint")))
    return card.node(form.t("room.this_device"))


def _screens(form: Form[Any]) -> Node | None:
    if not form.hall.get("addresses"):
        return None
    t = form.t
    pages = {"projector": "/projector", "audience": "/", "overview": "/overview"}
    links = [
        h("a.button", t(f"room.open_{name}"), href=f"{path}?lang={t.lang}", target="_blank")
        for name, path in pages.items()
    ]
    return section(t("room.screens"), h(".row.fill", links))


def _joining(form: Form[Any]) -> Node | None:
    t, hall = form.t, form.hall
    addresses = hall.get("addresses")
    if not addresses:
        return None

    def control_code() -> Child:
        address, tabs = form.tabs("address", [(a, a.removeprefix("http://")) for a in addresses])
        url = f"{address}/control?token={hall.get('token')}"
        choice = tabs if len(addresses) > 1 else None
        return [
            notice(t("room.keep_secret")),
            choice,
            qr_code(url, t("room.control_code")),
            h("p", url),
        ]

    def replace_token() -> None:
        form.desk.finish("", goto=f"/control?token={hall.offer_token()}")

    def ask() -> None:
        form.desk.sheet = sheets.confirm(
            t("room.replace_warning"),
            lambda sheet: sheet.command(
                t("room.replace_token"), "replace token", replace_token, "primary"
            ),
        )

    if hall.get("lan"):
        how: Child = [
            h("p", t("room.audience_address"), " ", h("b", hall.audience_url)),
            form.fold("control code", t("room.control_code"), control_code),
        ]
    else:
        how = h("p.hint", t("room.not_on_lan"))
    button = form.command(t("room.replace_token"), "ask to replace token", ask, "danger")
    return section(t("room.joining"), how, button)


def _backups(form: Form[Any]) -> Node | None:
    t, hall, card = form.t, form.hall, form.card("backups")
    if hall.home is None:  # a notebook on its own has no server to make them
        return None
    report = hall.get("backup_report") or {}
    card.add(
        h("p.hint", t("backups.beside", folder=str(backups.folder_beside(Path(hall.get("game"))))))
    )
    if report.get("turn") and not report["problems"]:
        card.add(h("p.good", t("backups.latest", turn=report["turn"])))
    # Windows puts quotes around a copied path.
    folder = card.text("folder", hall.get("backup_folder") or "", t("backups.second")).strip(' "')

    def use() -> None:
        path = hall.folder / Path(folder).expanduser()
        exists = len(folder) <= limits.NAME_LENGTH * 2 and path.is_dir()
        require(exists, "error.no_folder", path=folder[:200])
        hall.set("backup_folder", str(path) if folder else None)
        form.desk.sheet = sheets.done(
            t("backups.saved", folder=str(path)) if folder else t("backups.none")
        )
        form.desk.finish(card.scope)

    card.add(form.command(t("backups.use"), "use backup folder", use))
    return card.node(t("backups.title"))


def _paper(form: Form[Any]) -> Node:
    t, path = form.t, Path(form.hall.get("game"))

    def button(name: str, page: Callable[[Any, Translator], str]) -> Node:
        file_name = f"{path.stem}-{t(f'paper.file.{name}')}-{form.state['turn']}.html"
        return form.download(
            t(f"paper.{name}"), file_name, lambda: page(open_keeper(path).state, t).encode()
        )

    buttons = h(
        ".row.fill", button("control", paper.control_page), button("teams", paper.team_pages)
    )
    return section(t("paper.title"), buttons, h("p.hint", t("paper.hint")))
