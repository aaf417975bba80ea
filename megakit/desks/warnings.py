"""What stands above every form while it is so, each with its way out."""

from functools import partial
from pathlib import Path

from megakit import backups, registry
from megakit.core import timekeeping
from megakit.core.log import DAMAGE
from megakit.desks import answers
from megakit.desks.desk_form import DeskForm
from megakit.hall import Reached
from megakit.ui.form import notice
from megakit.ui.nodes import Child, h


def warnings(form: DeskForm) -> Child:
    t, current, host = form.t, form.current, form.host
    found: list[Child] = [_problem(form)]
    if current.left_behind:
        found.append(notice(t("notebook.left_behind"), "bad"))
    if current.engine and (host.has_navigation or host.is_dashboard):
        report = current.reports.get("backups") or {}
        found += [notice(t.say(problem)) for problem in report.get("problems", [])]
    if current.engine and host.has_navigation:
        found.append(_leap(form))
        if form.state["plenary"]["showing"] and form.draft.get("view/form") != "plenary":
            found.append(form.link(t("plenary.is_on"), "plenary"))
        if current.problem is None:
            found.append(registry.of(form.state).forms().notices(form))
        if form.hall.get("lan") and not host.name:
            found.append(form.link(t("room.name_this_desk"), "room"))
    if current.engine and current.engine.state["simulated"]:
        found.append(h("p", h("span.tag.warn", t("board.simulated"))))
    return h(".stack", found, data_card="warnings") if any(found) else None


def _problem(form: DeskForm) -> Child:
    t, problem, hall = form.t, form.current.problem, form.hall
    if problem is None:
        return None
    if problem.code == "error.game_busy":
        return notice(t("desk.file_held", path=problem.message["path"]), "bad")
    if problem.code in backups.missing.MISSING and form.host.has_navigation and hall.home:
        return _missing(form, Path(problem.message["path"]))
    if problem.code not in DAMAGE or not form.host.has_navigation:
        return notice(problem.text(t.lang), "bad")
    game = Path(problem.message["path"])

    def repair() -> None:
        lines = backups.salvage(game, folders=backups.stick.folders(hall)).lines
        hall.report("damaged", None)
        form.host.answer = answers.listing(t("desk.repaired"), [t.say(line) for line in lines])

    run = partial(form.host.slowly, repair)
    button = form.command(t("desk.repair"), "repair the game", run, "primary")
    return [notice(t("desk.damaged", path=game.name), "bad"), button]


def _missing(form: DeskForm, game: Path) -> Child:
    t, backup, reached = form.t, backups.missing.fuller_backup(form.hall, game), Reached.by(game)

    def bring_back(source: backups.Backup) -> None:
        lines = [t.say(source.described)]
        if aside := backups.restore(source.path, game).aside:
            lines.append(t("backup.aside", path=str(aside)))
        if reached and reached.entries > source.entries:
            lines.append(t("desk.in_no_backup", count=reached.entries - source.entries))
        form.host.answer = answers.listing(t("desk.brought_back"), lines)

    is_there, carry_on = game.exists(), partial(backups.missing.carry_on, game)
    found: list[Child] = [
        notice(t("desk.older" if is_there else "desk.gone", path=game.name), "bad")
    ]
    if backup:
        back = partial(form.host.slowly, lambda: bring_back(backup))
        found.append(form.command(t("desk.bring_back"), "bring back", back, "primary"))
        found.append(h("p.hint", t.say(backup.described)))
    else:
        found.append(h("p", t("desk.no_fuller_backup")))
    if is_there:
        button = form.command(t("desk.carry_on"), "carry on", carry_on, "danger")
        found.append(form.asking(button, t("desk.carry_on_question")))
    return found


def _leap(form: DeskForm) -> Child:
    t, leap = form.t, form.current.reports.get("leap")
    if not (leap and leap["run"] and leap["run"] == timekeeping.run_of(form.state)):
        return None
    minutes = max(1, round(leap["seconds"] / 60))

    def keep() -> None:
        form.hall.set("leap", None)

    def take_back() -> None:
        shift = timekeeping.ShiftClock(seconds=leap["seconds"])
        # Under the leap's own id, so that two desks at once take it back once.
        entry = form.host.engine.submit(shift, form.host.name, leap["id"])
        form.host.answer = partial(answers.receipt, entry)
        keep()

    buttons = [
        form.command(t("desk.leap_keep"), "keep the leap", keep),
        form.command(t("desk.leap_undo", minutes=minutes), "take back the leap", take_back),
    ]
    return [notice(t("desk.leap", minutes=minutes)), h(".row.fill", buttons)]
