"""Commands that make, read and look after game files."""

import json
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from os.path import isdir, isfile
from pathlib import Path
from typing import Any

from megakit import backups, registry
from megakit.cli.parser import Commands
from megakit.core.books import require
from megakit.core.files import save
from megakit.core.text import Translator
from megakit.pages import board, paper
from megakit.session import load, open_engine, write_first

HANDOUTS = ("briefings", "badges", "cards")


def register(commands: Commands) -> None:
    argument = commands.add("new", new)
    argument("--scenario", required=True, metavar="NAME_OR_PATH")
    add_game_options(argument)
    argument("--dry-run", action="store_true")

    argument = commands.add("scenario", write_scenario, on_a_file=False)
    argument("name", metavar="NAME")
    argument("-o", "--output", metavar="OUT.toml|OUT.xlsx")

    argument = commands.add("show", show)
    argument("--json", action="store_true")

    argument = commands.add("paper", write_paper)
    argument("-o", "--output", required=True, metavar="OUT.html", type=Path)
    argument("--teams", action="store_true")
    for name in HANDOUTS:
        argument(f"--{name}", action="store_true")

    commands.add("check", check)

    argument = commands.add("restore", restore, on_a_file=False)
    argument("backup", metavar="BACKUP", type=Path)
    argument("file", metavar="FILE", type=Path)

    argument = commands.add("salvage", salvage, on_a_file=False)
    argument("file", metavar="FILE", type=Path)
    argument("-o", "--output", metavar="NEW_FILE", type=Path)
    argument("--backup", action="append", default=[], metavar="FOLDER", type=Path)


def add_game_options(argument: Callable[..., None]) -> None:
    argument("--roster", metavar="TABLE")
    argument("--characters", metavar="A,B,C")


def game_options(args: Namespace) -> dict[str, Any]:
    options = {} if args.roster is None else {"roster": args.roster}
    if args.characters is not None:
        options["characters"] = args.characters.replace(",", " ").lower().split()
    return options


def new(args: Namespace, t: Translator) -> None:
    tables, options = registry.scenario(args.scenario), game_options(args)
    state = registry.first_state(tables, options)
    preview = paper.preview(state, tables, options, t)
    if not args.dry_run:
        write_first(args.file, tables, options)
    print(" ".join(t.say(state["title"]).split()))
    _print_table([row for row in (preview.headings, *preview.rows) if row])
    _print_table(preview.facts)
    for note in preview.notes:
        print(note)
    print(t("cli.new.not_made") if args.dry_run else t("cli.new.done", path=args.file))


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    """A row's last cell runs on, and so widens no column."""
    widths = [max(map(len, cells)) for cells in zip_longest(*(r[:-1] for r in rows), fillvalue="")]
    for *cells, last in rows:
        print(*map(str.ljust, cells, widths), " ".join(last.split()), sep="  ")


def write_scenario(args: Namespace, t: Translator) -> None:
    text, output = registry.scenario_text(args.name), args.output or f"{args.name}.toml"
    if Path(output).suffix.lower() == ".xlsx":
        text = registry.scenario_workbook(args.name, t.lang)
    save(output, text, replace=False)
    print(t("cli.scenario.done", path=output))


def show(args: Namespace, t: Translator) -> None:
    public = load(args.file).public()
    if args.json:
        print(json.dumps(public, indent=2))
        return
    _print_table(board.summary(public, t))


def write_paper(args: Namespace, t: Translator) -> None:
    asked = [name for name in ("teams", *HANDOUTS) if getattr(args, name)]
    require(len(asked) <= 1, "cli.paper.one_kind", flags=[f"--{name}" for name in asked])
    pages = {name: partial(paper.handout, name) for name in HANDOUTS} | {"teams": paper.team_pages}
    html = (pages[asked[0]] if asked else paper.control_page)(open_engine(args.file).state, t)
    # Only an earlier page is replaced, so a slip in the arguments cannot cost a game.
    save(args.output, html.encode(), replace=args.output.suffix.lower() == ".html")
    print(t("cli.paper.done", path=str(args.output)))


def check(args: Namespace, t: Translator) -> None:
    engine = open_engine(args.file)  # checks every page and every row, and replays them
    print(t("cli.check.done", path=args.file, entries=engine.last.id, turn=engine.state["turn"]))


def restore(args: Namespace, t: Translator) -> None:
    backup, skipped, aside, had, has_keys = backups.restore(args.backup, args.file)
    for path in skipped:
        print(t("cli.restore.skipped", path=str(path)))
    print(t("cli.restore.from", path=str(backup.path), what=backup.described))
    print(t("cli.restore.done", path=str(args.file), turn=load(args.file).public()["turn"]))
    if has_keys:
        print(t("cli.restore.keys"))
    if aside:
        print(t("backup.aside", path=str(aside)))
    folder = backup.path.parent
    if aside and had and had._replace(path=aside).goes_on_from(backup):
        print(t("cli.restore.had_more", what=had.described, path=str(aside), backup=str(folder)))


def salvage(args: Namespace, t: Translator) -> None:
    for folder in args.backup:
        require(isdir(folder), "error.no_folder", path=str(folder))  # noqa: PTH112 (never raises)
    require(isfile(args.file), "error.game_missing", path=str(args.file))  # noqa: PTH113
    for line in backups.salvage(args.file, args.output, args.backup).lines:
        print(t.say(line))
    print(t("cli.salvage.done", path=str(args.output or args.file)))
