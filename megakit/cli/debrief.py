"""Commands for after the day, and for before it: reports, exports, copies and rehearsals."""

import os
import textwrap
from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from megakit import analysis
from megakit.analysis import pages, saving
from megakit.cli.files import add_game_options, game_options
from megakit.cli.parser import Commands
from megakit.core import limits
from megakit.core.books import require
from megakit.core.fields import shorten
from megakit.core.files import save
from megakit.core.text import Translator
from megakit.session import load

GAMES = 200
GAMES_PER_WORKER = 10
"""Starting a worker costs about as much as this many games."""


def register(commands: Commands) -> None:
    argument = commands.add("report", report)
    argument("-o", "--output", required=True, metavar="OUT.html")
    argument("--secrets", action="store_true")

    argument = commands.add("slides", slides)
    argument("-o", "--output", required=True, metavar="OUT.html")

    argument = commands.add("export", export)
    argument("-o", "--output", required=True, metavar="OUT")

    argument = commands.add("import", import_game, on_a_file=False)
    argument("source", metavar="EXPORT.jsonl")
    argument("-o", "--output", required=True, metavar="FILE")

    argument = commands.add("copy", copy)
    argument("--turn", required=True, type=int, metavar="N")
    argument("-o", "--output", required=True, metavar="NEW_FILE")

    argument = commands.add("simulate", simulate, on_a_file=False)
    argument("scenario", metavar="SCENARIO")
    argument("--games", type=int, metavar="N")
    argument("--seed", type=int, default=1, metavar="S")
    argument("-o", "--output", metavar="FILE")
    argument("--chart", metavar="OUT.html")
    argument("--assume", action="append", default=[], metavar="NAME=VALUE")
    add_game_options(argument)
    argument("--workers", type=int, metavar="N")


def report(args: Namespace, t: Translator) -> None:
    analysis.report(load(args.file), args.output, secrets=args.secrets, lang=t.lang)
    print(t("cli.report.done_secret" if args.secrets else "cli.report.done", path=args.output))


def slides(args: Namespace, t: Translator) -> None:
    analysis.slides(load(args.file), args.output, lang=t.lang)
    print(t("cli.slides.done", path=args.output))


def export(args: Namespace, t: Translator) -> None:
    analysis.export(load(args.file), args.output, lang=t.lang)
    print(t("cli.export.done", path=args.output))


def import_game(args: Namespace, t: Translator) -> None:
    analysis.import_jsonl(args.source, args.output)
    print(t("cli.new.done", path=args.output))


def copy(args: Namespace, t: Translator) -> None:
    analysis.copy_from_turn(load(args.file), args.output, args.turn)
    print(t("cli.copy.done", path=args.output, turn=args.turn))


def simulate(args: Namespace, t: Translator) -> None:
    from tqdm import tqdm

    if args.output:  # found out now, rather than after the wait
        require(not os.path.lexists(args.output), "error.file_exists", path=args.output)
        saving.check_target(args.output)
    if args.chart:
        saving.check_target(args.chart, saving.PAGES)
    only_for_the_file = args.output and not args.chart
    games = args.games if args.games is not None else 1 if only_for_the_file else GAMES
    workers = min(os.cpu_count() or 1, limits.REHEARSAL_WORKERS, max(1, games // GAMES_PER_WORKER))
    bar = "{percentage:3.0f}% |{bar}| {n}/{total} [{elapsed}<{remaining}]"
    played = analysis.simulate(
        args.scenario,
        games,
        args.seed,
        assume=dict(map(_setting, args.assume)),
        workers=workers if args.workers is None else args.workers,
        lang=t.lang,
        progress=partial(tqdm, total=games, bar_format=bar, leave=False, mininterval=0.5),
        **game_options(args),
    )
    t = played.plan.game.translator(t.lang)
    findings = played.findings(t)
    print(f"{t.say(played.plan.state['title'])}. {played.heading(t)}\n")
    _print_columns(findings.lines)
    for remark in (*findings.remarks, played.about_the_bots(t)):
        print(f"\n{textwrap.fill(remark, 100)}")
    if settings := played.settings(t):
        print(f"\n{t('cli.simulate.change_them')}")
        _print_columns(settings)
    if args.output:
        played.game(1, args.output)
        print(f"\n{t('cli.simulate.saved', path=args.output)}")
    if args.chart:
        saving.check_target(args.chart, saving.PAGES)  # it may be the game just saved
        save(args.chart, pages.rehearsal_page(played, t).encode())
        print(f"\n{t('cli.simulate.charted', path=args.chart)}")
    elif games > 1:
        print(f"\n{t('cli.simulate.try_chart')}")


def _setting(written: str) -> tuple[str, str]:
    name, equals, value = written.partition("=")
    require(equals, "rehearsal.error.setting", value=shorten(written))
    return name.strip().lower().replace("-", "_"), value.strip().replace(",", ".")


def _print_columns(rows: Sequence[tuple[str, str, str]]) -> None:
    left, middle = (max(len(row[column]) for row in rows) for column in (0, 1))
    for label, value, remark in rows:
        print(f"  {label:<{left}}  {value:>{middle}}  {remark}")
