"""Every link of the hall, to show, print or replace."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from megakit.desks import answers
from megakit.desks.desk_form import DeskForm
from megakit.hall.links import Link, Links
from megakit.ui.assets import printable, secret_stamp, sheet
from megakit.ui.form import notice, section
from megakit.ui.nodes import Child, h
from megakit.ui.panels import qr_code


class _Listed(NamedTuple):
    name: str
    label: str
    url: str
    replace: Callable[[], None]


def team_urls(form: DeskForm) -> dict[str, str]:
    """For the teams' sheets, where a phone could open them."""
    urls = Links(form.hall, form.host.engine).urls() if form.hall.get("lan") else {}
    return {link.name: url for link, url in urls.items() if link.kind == "team"}


def draw(form: DeskForm) -> Child:
    t, hall = form.t, form.hall
    if not (addresses := hall.get("addresses")):
        return notice(t("link.no_server"))
    links = Links(hall, form.host.engine)
    groups: dict[str, list[_Listed]] = {"team": [], "desk": []}
    for link, url in links.urls().items():
        listed = _Listed(" ".join(link), _label(form, link), url, partial(links.replace, link))
        groups[link.kind].append(listed)
    projector = addresses[0] + hall.projector_path
    groups["screen"] = [
        _Listed("projector", t("room.open_projector"), projector, hall.replace_projector_token)
    ]
    page = partial(_to_print, form, [*groups["team"], *groups["desk"]])
    file_name = f"{form.path.stem}-{t('link.file')}.html"
    sections = [
        section(
            t(f"link.group.{kind}"),
            h("p.hint", t(f"link.hint.{kind}")),
            (form.fold(f"link {i.name}", i.label, partial(_shown, form, i)) for i in listed),
            form.link(t("form.inbox"), "inbox") if kind == "team" else None,
        )
        for kind, listed in groups.items()
        if listed
    ]
    return [
        None if hall.get("lan") else notice(t("room.not_on_lan")),
        form.download(t("link.print"), file_name, page) if sections[1:] else None,
        h(".columns", sections),
        h("p.hint", t("link.others", url=f"{addresses[0]}/")),
    ]


def _label(form: DeskForm, link: Link) -> str:
    if link.kind == "desk":
        return form.t(f"job.{link.name}")
    return form.t.say(form.state["teams"][link.name]["name"])


def _shown(form: DeskForm, listed: _Listed) -> Child:
    t = form.t

    def replace() -> None:
        listed.replace()
        form.host.answer = answers.done(t("link.replaced", name=listed.label))

    button = form.command(t("link.replace"), f"replace {listed.name}", replace, "danger")
    return [
        qr_code(listed.url, listed.label),
        h("a", listed.url, href=listed.url, target="_blank", rel="noreferrer"),
        form.asking(button, t("link.replace_question", name=listed.label)),
    ]


def _to_print(form: DeskForm, listed: list[_Listed]) -> bytes:
    t = form.t
    slips = [
        h(".badge", h("h2", i.label), qr_code(i.url, i.label), h("small", i.url)) for i in listed
    ]
    body = [secret_stamp(t), h("p", t("link.cut_apart")), h("section.badges.slips", slips)]
    return printable(t("form.links"), t, sheet(form.state, t, t("form.links"), body)).encode()
