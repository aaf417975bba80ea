"""The start page: a new game, an earlier one, or a demo."""

import re
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from megakit import backups, registry
from megakit.analysis import demo
from megakit.core import limits
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.text import Translator
from megakit.desks.desk_form import DeskForm
from megakit.desks.shared import notebooks
from megakit.pages import paper
from megakit.reading.scenario import Tables
from megakit.session import write_first
from megakit.ui.form import columns, item, notice, section
from megakit.ui.nodes import Child, Node, h, table

SUFFIX = ".megakit"
LISTED = 20
DEMO_STAGES = ("mid_game", "finished")
_FILE_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)$)\w[\w .,()'+-]{0,79}")


def draw(form: DeskForm) -> Child:
    new, earlier = _new_game(form), _resume(form)
    more = [notebooks.own(form), notebooks.calculators(form)]
    if any(form.hall.folder.glob(f"*{SUFFIX}")):
        return columns([earlier, _demos(form)], [new, more])
    return columns([new, more], [_demos(form), earlier])


def switch_to(form: DeskForm, path: Path, scope: str = "") -> None:
    """Put a game on for every desk, the projector and the audience."""
    form.hall.open_game(path)
    form.host.finish(scope, {"view/form": ""})


def switch_button(
    form: DeskForm, label: str, name: str, to: str, run: Callable[[], None], css: str = ""
) -> Node:
    """For a command that changes the hall's game to the one called `to`. If one is on, it asks."""
    now, run = form.hall.get("game"), partial(form.host.slowly, run)
    if not now:
        return form.command(label, name, run, css)
    question = form.t("start.switch_question", now=Path(now).stem, to=to)
    yes = (form.t("start.switch"), f"confirm {name}", run, "primary")
    return form.confirm(label, name, question, lambda answer: answer.command(*yes), css)


def free_name(folder: Path, stem: str) -> str:
    names = (stem if n == 1 else f"{stem}-{n}" for n in range(1, limits.AMOUNT))
    return next(name for name in names if not (folder / f"{name}{SUFFIX}").exists())


def _titles(t: Translator) -> dict[str, str]:
    return {game.name: t(f"game.{game.name}") for game in registry.installed()}


def _file_word(game: str, t: Translator) -> str:
    return t(key) if t.has(key := f"start.file.{game}") else game


def _new_game(form: DeskForm) -> Node:
    t, folder = form.t, form.hall.folder
    game, tabs = form.tabs("new game", list(_titles(t).items()))
    card = form.inputs("new", game=game)
    card.add(tabs)
    card.t = registry.translator(game, t.lang)
    options = registry.find(game).forms().new_game(card)
    if card.t.has(hint := f"start.hint.{game}"):
        card.add(h("p.hint", card.t(hint)))
    uploaded = card.upload(
        "scenario", t("start.scenario"), ".xlsx,.ods,.toml,.txt", limits.SCENARIO_BYTES
    )
    if registry.find(game).workbook():
        make = partial(registry.scenario_workbook, game, t.lang)
        card.add(form.download(t("start.workbook"), f"{_file_word(game, t)}.xlsx", make))
    title = card.text("title", "", t("start.title")).strip()
    suggested = free_name(folder, f"{_file_word(game, t)}-{date.today()}")
    name = card.text("file_name", suggested).strip().removesuffix(SUFFIX)

    def tables() -> Tables:
        found = registry.scenario_in(*uploaded) if uploaded else registry.scenario(game)
        found.update({"title": title} if title else {})
        return found

    def create() -> None:
        require(_FILE_NAME.fullmatch(name), "start.bad_name")
        path = folder / f"{name}{SUFFIX}"
        write_first(path, tables(), options)
        switch_to(form, path, card.scope)

    if any(key.startswith(f"{card.scope}/") for key in form.host.uploads):
        files = tuple(form.host.uploads.items())
        read = partial(_understood, tables, options, t)
        understood = form.host.worked_out(f"preview {hash(files)}", (game, title, t.lang), read)
        card.add(understood or h("p.hint", t("start.reading"), role="status"))
    card.add(switch_button(form, t("start.create"), f"create {game}", name, create, "primary"))
    return card.node(t("action.create"))


def _understood(tables: Callable[[], Tables], options: dict[str, Any], t: Translator) -> Child:
    try:
        state = registry.first_state(found := tables(), options)
        preview = paper.preview(state, found, options, t)
    except MegakitError as error:
        return notice(error.text(t.lang), "bad")
    shown = h(".preview", table(preview.headings, preview.rows)) if preview.rows else None
    facts = [h("p", h("b", label, ": "), text) for label, text in preview.facts]
    title = h("h3", t("start.understood"), ": ", t.say(state["title"]))
    return [title, map(notice, preview.notes), shown, facts]


def _demos(form: DeskForm) -> Node:
    t, folder = form.t, form.hall.folder

    def start(game: str, stage: str) -> None:
        name = free_name(folder, f"demo-{_file_word(game, t)}-{t(f'debrief.file.{stage}')}")
        path = folder / f"{name}{SUFFIX}"
        demo(game, path, finished=stage == "finished", lang=t.lang)
        switch_to(form, path)

    def button(game: str, stage: str) -> Node:
        label = t(f"debrief.{stage}")
        name, to = f"demo {game} {stage}", f"{t(f'game.{game}')}: {label}"
        return switch_button(form, label, name, to, partial(start, game, stage))

    rows = [
        [h("b", title), h(".row.fill", (button(game, stage) for stage in DEMO_STAGES))]
        for game, title in _titles(t).items()
    ]
    return section(t("debrief.demo"), h("p.hint", t("debrief.demo_hint")), rows)


def _resume(form: DeskForm) -> Node:
    t, folder = form.t, form.hall.folder
    saved = [(path.stat().st_mtime, path) for path in folder.glob(f"*{SUFFIX}") if path.is_file()]
    rows = []
    for modified, path in sorted(saved, reverse=True)[:LISTED]:
        when = h("p.hint", time.strftime("%Y-%m-%d %H:%M", time.localtime(modified)))
        name, run = f"resume {path.name}", partial(switch_to, form, path)
        if str(path) == form.hall.get("game"):
            button = form.command(t("start.playing"), name, run)
        else:
            button = switch_button(form, t("start.open"), name, path.stem, run)
        rows.append(item([h("b", path.stem), when], button))
    hint = t("start.folder" if rows else "start.no_games", folder=str(folder))
    restore = form.fold("restore", t("backups.restore"), lambda: _restore(form))
    return section(t("start.resume"), h("p.hint", hint), rows, restore)


def _restore(form: DeskForm) -> Child:
    t, folder = form.t, form.hall.folder
    found = backups.newest_first(folder, *backups.stick.folders(form.hall))

    def row(backup: backups.Backup) -> Node:
        name = free_name(folder, f"{backup.game_name}-{t('backups.restored')}")

        def go_on() -> None:
            backups.restore(backup.path, target := folder / f"{name}{SUFFIX}")
            switch_to(form, target)

        what, where = t.say(backup.described), h("p.hint", str(backup.path.parent))
        to = f"{backup.game_name}, {what}"
        button = switch_button(form, t("start.open"), f"restore {backup.path}", to, go_on)
        return item([h("b", backup.game_name), h("p", what), where], button)

    rows = [row(backup) for backup in found[: 2 * LISTED]]  # most are in both folders
    return [h("p.hint", t("backups.restore_hint")), rows or h("p", t("card.nothing"))]
