"""Reports and exports to download, the replay, and a copy from an earlier turn."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from megakit.analysis import copy_from_turn, pages, saving
from megakit.backups.missing import carry_on
from megakit.core.text import Translator
from megakit.desks.desk_form import DeskForm
from megakit.desks.shared.start import SUFFIX, free_name, switch_button, switch_to
from megakit.parts.debrief.record import Record
from megakit.session import load, record_of
from megakit.ui.form import section
from megakit.ui.nodes import Child, Node, h

_Maker = Callable[[Record[Any], Translator], bytes]
_EXPORTS = {".xlsx": "Excel", ".csv": "CSV", ".jsonl": "JSONL"}


def draw(form: DeskForm) -> Child:
    t, game = form.t, form.path

    def download(label: str, kind: str, suffix: str, make: _Maker) -> Node:
        name = f"{game.stem}-{t(f'debrief.file.{kind}')}{suffix}"
        return form.download(label, name, lambda: make(record_of(load(game)), t))

    reports = [
        download(t("debrief.public_report"), "report", ".html", partial(_report, False)),
        download(t("debrief.secret_report"), "secret_report", ".html", partial(_report, True)),
    ]
    exports = [download(name, "log", end, saving.EXPORTS[end]) for end, name in _EXPORTS.items()]
    replay = form.page_link(t("debrief.open_replay"), "/replay")
    cards: dict[str, Child] = {
        "plenary": form.link(t("plenary.open"), "plenary"),
        "reports": reports,
        "replay": replay if form.hall.get("addresses") else h("p", t("debrief.replay_in_lab")),
        "exports": exports,
    }
    sections = [
        section(t(f"debrief.{name}"), h("p.hint", t(f"debrief.{name}_hint")), h(".row.fill", row))
        for name, row in cards.items()
    ]
    going_back = form.fold("go back", t("debrief.go_back"), lambda: _copy_card(form, game))
    return h(".columns.two", sections, going_back)


def _report(secrets: bool, record: Record[Any], t: Translator) -> bytes:
    return pages.report_page(record, t, secrets=secrets).encode()


def _copy_card(form: DeskForm, game: Path) -> Node:
    t, card = form.t, form.inputs("copy")
    card.add(h("p.hint", t("debrief.go_back_hint")))
    turn = card.choice("turn", [(n, n) for n in range(1, form.state["turn"] + 1)])

    def copy() -> None:
        name = free_name(game.parent, f"{game.stem}-{t('debrief.file.copy', turn=turn)}")
        path = game.with_name(f"{name}{SUFFIX}")
        copy_from_turn(load(game), path, turn)
        carry_on(path)  # a deleted copy of this name may have gone further
        switch_to(form, path, card.scope)

    if turn:
        label, to = t("debrief.copy", turn=turn), t("debrief.file.copy", turn=turn)
        card.add(switch_button(form, label, f"copy from {turn}", to, copy, "primary"))
    return card.node(css="bare")
