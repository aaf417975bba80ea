"""Running the room: this desk's name, joining, backups, paper and downloads."""

from typing import Any

from megakit.forms import sheets
from megakit.forms.form import Form, notice, section
from megakit.ui.nodes import Child, Node, h
from megakit.ui.qr import qr_code


def draw(form: Form[Any]) -> Child:
    return h(".columns", h(".stack", _this_desk(form), _screens(form)), _joining(form))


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
        form.desk.finish("", goto=f"/control?token={hall.new_token()}")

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
