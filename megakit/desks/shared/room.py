"""Running the room: this desk's name, joining, backups and paper."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from megakit import backups, registry
from megakit.core import limits
from megakit.core.books import require
from megakit.core.text import Translator
from megakit.desks import answers
from megakit.desks.desk_form import DeskForm
from megakit.desks.shared import links, notebooks
from megakit.hall.links import Links
from megakit.pages import board, paper
from megakit.session import open_engine
from megakit.ui.form import Form, notice, section
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import qr_code


def draw(form: DeskForm) -> Child:
    first = h(".stack", _this_desk(form), notebooks.own(form), _screens(form))
    return h(".columns", first, _joining(form), h(".stack", _backups(form), _paper(form)))


def _this_desk(form: DeskForm) -> Node:
    card = form.inputs("view")
    card.text("desk", form.host.name)
    card.add(h("p.hint", form.t("room.desk_hint")))
    if form.hall.get("addresses"):
        card.add(h("a.button", form.t("server.log_out"), href=f"/logout?lang={form.t.lang}"))
    return card.node(form.t("room.this_device"))


def _screens(form: DeskForm) -> Node | None:
    if not form.hall.get("addresses"):
        return None
    t = form.t
    pages = {"projector": form.hall.projector_path, "audience": "/", "overview": "/overview"}
    buttons = [form.page_link(t(f"room.open_{name}"), path) for name, path in pages.items()]
    screens = board.screens(form.host.engine.public())
    pinned = [form.page_link(t(f"screen.{name}"), f"/?show={name}") for name in screens]
    hint = h("p.hint", t("room.second_screen_hint"))
    second = form.fold(
        "second screen",
        t("room.second_screen"),
        lambda: [h(".row.fill", pinned), hint, notebooks.dashboards(form)],
    )
    private = form.link(t("link.all"), "links")
    return section(
        t("room.screens"), h(".row.fill", buttons), second, private, notebooks.of_this_game(form)
    )


def _joining(form: DeskForm) -> Node | None:
    t, hall = form.t, form.hall
    addresses = hall.get("addresses")
    if not addresses:
        return None

    def control_code() -> Child:
        url = f"{addresses[0]}/control?token={hall.get('token')}"
        return [notice(t("room.keep_secret")), qr_code(url, t("room.control_code")), h("p", url)]

    def other_networks() -> Child:
        def button(address: str) -> Node:
            chosen = list(dict.fromkeys([address, *addresses]))
            label = t("room.use_address", address=address.removeprefix("http://"))
            return form.command(label, f"use {address}", lambda: hall.set("addresses", chosen))

        return [h("p.hint", t("room.address_hint")), map(button, addresses[1:])]

    def replace_token(keep_links: bool) -> None:
        shown = "room" if keep_links else "links"
        form.host.finish("", goto=f"/control?token={hall.offer_token(keep_links)}&form={shown}")

    def ways(answer: Form[Any]) -> Child:
        whole = partial(replace_token, keep_links=False)
        if not has_links:
            return answer.command(label, "replace token", whole, "primary")
        alone = partial(replace_token, keep_links=True)
        return h(
            ".stack",
            answer.command(t("room.replace_with_links"), "replace token", whole, "primary"),
            answer.command(t("room.keep_links"), "replace token alone", alone),
        )

    if hall.get("lan"):
        how: Child = [
            h("p", t("room.audience_address"), " ", h("b", hall.audience_url)),
            form.fold("control code", t("room.control_code"), control_code),
            form.fold("networks", t("room.networks"), other_networks) if addresses[1:] else None,
        ]
    else:
        how = h("p.hint", t("room.not_on_lan"))
    label, has_links = t("room.replace_token"), bool(Links(hall, form.host.engine).keys())
    warnings = ["room.replace_warning", *(["room.links_warning"] if has_links else [])]
    question = [h("p", t(key)) for key in warnings]
    button = form.confirm(label, "ask to replace token", question, ways, "danger")
    return section(t("room.joining"), how, button)


def _backups(form: DeskForm) -> Node | None:
    t, hall, card = form.t, form.hall, form.inputs("backups")
    if hall.home is None:  # a notebook on its own has no server to make them
        return None
    report = form.current.reports.get("backups")
    card.add(h("p.hint", t("backups.beside", folder=str(backups.folder_beside(form.path)))))
    if report and not report["problems"]:
        card.add(h("p.good", t("backups.latest", **report["latest"])))
    # Windows puts quotes around a copied path.
    folder = card.text("folder", hall.get("backup_folder") or "", t("backups.second")).strip(' "')

    def use() -> None:
        path = hall.folder / Path(folder).expanduser()
        exists = len(folder) <= limits.NAME_LENGTH * 2 and path.is_dir()
        require(exists, "error.no_folder", path=folder[:200])
        backups.stick.choose(hall, path if folder else None)
        form.host.answer = answers.done(
            t("backups.saved", folder=str(path)) if folder else t("backups.none")
        )
        form.host.finish(card.scope)

    card.add(form.command(t("backups.use"), "use backup folder", use))
    return card.node(t("backups.title"))


def _paper(form: DeskForm) -> Node:
    t, path = form.t, form.path

    def button(name: str, page: Callable[[Any, Translator], str]) -> Node:
        file_name = f"{path.stem}-{t(f'paper.file.{name}')}-{form.state['turn']}.html"
        return form.download(
            t(f"paper.{name}"), file_name, lambda: page(open_engine(path).state, t).encode()
        )

    own, urls = registry.of(form.state).paper(), links.team_urls(form)
    pages: dict[str, Callable[[Any, Translator], str]]
    pages = {"control": paper.control_page, "teams": partial(paper.team_pages, urls=urls)}
    pages |= {
        n: partial(paper.handout, n, urls=urls) for n in own.handouts if own.offers(form.state, n)
    }
    buttons = h(".row.fill", (button(name, page) for name, page in pages.items()))
    return section(t("paper.title"), buttons, h("p.hint", t("paper.hint")))
