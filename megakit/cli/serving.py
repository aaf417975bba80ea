"""Commands that keep running: `serve` and `lab`."""

import os
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import psutil
import segno

from megakit import backups
from megakit.backups.finding import look_at
from megakit.cli.parser import Commands
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.text import Translator
from megakit.hall import VARIABLE, Hall, Reached, links, notebooks
from megakit.session import open_engine

PORT = 8866


def register(commands: Commands) -> None:
    argument = commands.add("serve", serve, on_a_file=False)
    argument("file", nargs="?", metavar="FILE")
    argument("--port", type=int, default=PORT, metavar="N")
    argument("--lan", action="store_true")
    argument("--address", metavar="HOST")
    argument("--no-browser", action="store_true")
    argument("--backup", metavar="FOLDER")
    argument("--new-token", action="store_true")
    argument("--keep-links", action="store_true")
    argument("--notebooks", metavar="FOLDER")

    argument = commands.add("lab", lab, on_a_file=False)
    argument("file", nargs="?", metavar="FILE")
    argument("--port", type=int, default=8888, metavar="N")
    argument("--no-browser", action="store_true")
    argument("--notebooks", metavar="FOLDER")
    argument("--refresh", action="store_true")


def serve(args: Namespace, t: Translator) -> None:
    from megakit.server import network  # Tornado and Voila are slow to import

    game = _checked(args.file)
    folder = Path(args.notebooks).resolve() if args.notebooks else None
    require(not folder or folder.is_dir(), "error.no_folder", path=args.notebooks)
    chosen = [] if args.address is None else [network.host_in(args.address, args.port)]
    lan = args.lan or any(host not in ("localhost", "127.0.0.1") for host in chosen)
    sockets = network.listen(args.port, lan)
    port = sockets[0].getsockname()[1]
    hall = _hall(game, str(port), t)
    _lead_the_lab(hall)
    own = network.own_hosts() if lan else []
    if lan and chosen and chosen[0] not in own:  # it may still lead here, as a name does
        print(t("cli.serve.foreign_address", host=chosen[0], own=own or None), file=sys.stderr)
    hosts = list(dict.fromkeys(chosen + own)) or ["127.0.0.1"]
    hall.set("addresses", [f"http://{host}:{port}" for host in hosts])
    hall.set("lan", lan)
    hall.set("notebooks", str(folder) if folder else None)
    if args.backup:
        backups.stick.choose(hall, Path(args.backup).absolute())
    if args.new_token or not hall.get("token"):
        hall.use_token(hall.offer_token(args.keep_links))
    if args.new_token or not hall.get("projector_token"):
        hall.replace_projector_token()
    links.prepare()
    _name_the_stick(hall, t)

    def announce() -> None:
        addresses = hall.get("addresses")
        control = f"/control?token={hall.get('token')}" + ("" if game else "&form=start")
        print(t("cli.serve.control", url=addresses[0] + control))
        print(t("cli.serve.projector", url=addresses[0] + hall.projector_path))
        print(t("cli.serve.audience", url=f"{addresses[0]}/"))
        if lan:
            _explain_joining(addresses, f"{addresses[0]}/control?token={hall.get('token')}", t)
        print(t("cli.serve.stop"))
        if not args.no_browser:
            url = f"http://127.0.0.1:{port}{control}"
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    from wakepy import keep

    from megakit.server import app

    def may_sleep(_: object) -> None:
        print(t("cli.serve.may_sleep"), file=sys.stderr)

    with keep.presenting(on_fail=may_sleep):
        app.run(hall, sockets, t.lang, announce)


def _name_the_stick(hall: Hall, t: Translator) -> None:
    for folder in backups.stick.folders(hall):
        try:
            backups.stick.recognise(hall, folder)
        except (MegakitError, OSError) as error:
            print(t.say(backups.problem_with(folder, error)), file=sys.stderr)
        else:
            print(t("backups.saved", folder=str(folder)))


def _explain_joining(addresses: list[str], control_url: str, t: Translator) -> None:
    if addresses[0].startswith("http://127."):
        print(t("cli.serve.no_network"))
        return
    if addresses[1:]:
        print(t("cli.serve.other_addresses", addresses=addresses[1:]))
    print(t("cli.serve.scan"))
    # Windows' Western code page has no half blocks. The larger code is drawn with spaces alone.
    blocks = b"?" not in "▀▄█".encode(sys.stdout.encoding or "ascii", "replace")
    segno.make(control_url, error="L", micro=False).terminal(sys.stdout, compact=blocks, border=2)
    print(t("cli.serve.plain_http"))


def lab(args: Namespace, t: Translator) -> None:
    hall = _lab_hall(_checked(args.file), t)
    copies = Path(args.notebooks).resolve() if args.notebooks else hall.notebooks
    differing, aside = notebooks.copy_to(copies, args.refresh)
    settings = copies / ".settings"
    no_news = settings / "@jupyterlab" / "apputils-extension" / "notification.jupyterlab-settings"
    try:
        if not no_news.exists():
            no_news.parent.mkdir(parents=True, exist_ok=True)
            no_news.write_text('{"fetchNews": "false"}', "utf-8")
    except OSError as error:
        raise MegakitError("error.cannot_write", path=str(copies)) from error
    print(t("cli.lab.copied", path=str(copies)))
    if differing:
        print(
            t("cli.lab.moved" if args.refresh else "cli.lab.kept", names=differing, to=str(aside))
        )
    os.environ |= {VARIABLE: str(hall.home), "MEGAKIT_LANG": t.lang}

    from jupyterlab.labapp import LabApp

    options = [
        "--ip=127.0.0.1",
        f"--port={args.port}",
        f"--ServerApp.root_dir={copies}",
        f"--LabApp.user_settings_dir={settings}",
        "--ServerApp.answer_yes=True",
        "--LabApp.default_url=/lab/tree/control.ipynb",
        # These three would look for updates, news and extensions on the internet.
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--allow-root",
        *(["--no-browser"] if args.no_browser else []),
    ]
    _name_the_stick(hall, t)
    with backups.running(hall):
        LabApp.launch_instance(options)  # type: ignore[no-untyped-call]


def _checked(file: str | None) -> Path | None:
    if file is None:
        return None
    try:
        open_engine(file)
    except MegakitError as error:
        if not (error.code == "error.game_missing" and _can_come_back(Path(file))):
            raise
    return Path(file).resolve()


def _can_come_back(game: Path) -> bool:
    """Control's page then offers the backups."""
    return bool(Reached.by(game) and backups.newest_first(backups.folder_beside(game)))


def _hall(game: Path | None, name: str, t: Translator) -> Hall:
    hall = Hall.for_folder(game.parent if game else Path.cwd().resolve(), name)
    backups.stick.remember(hall)
    earlier = hall.get("game")
    if game and earlier and _went_on_in(hall, game, Path(earlier)):
        print(t("cli.serve.went_on", named=game.name, path=Path(earlier).name))
        return hall
    if game and earlier and earlier != str(game):
        print(t("cli.serve.was_playing", path=Path(earlier).name), file=sys.stderr)
    if earlier and not game and not Path(earlier).exists():
        print(t("cli.serve.game_gone", path=Path(earlier).name), file=sys.stderr)
    if game or (earlier and not Path(earlier).exists()):
        hall.set("game", str(game) if game else None)
    return hall


def _lead_the_lab(hall: Hall) -> None:
    """JupyterLab in this folder has this server's game from now on. Without one, the reverse."""
    lab = Hall.for_folder(hall.folder, "lab")
    if not hall.get("game") and not lab.get("server") and Path(lab.get("game") or "").is_file():
        hall.set("game", lab.get("game"))
    hall.set("process", [os.getpid(), psutil.Process().create_time()])
    lab.set("server", str(hall.home))


def _lab_hall(game: Path | None, t: Translator) -> Hall:
    """Starting JupyterLab never takes a hall that is playing to another game."""
    hall = Hall.for_folder(game.parent if game else Path.cwd().resolve(), "lab")
    if (on := hall.get("game")) and (server := hall.get("server")):
        with suppress(psutil.Error, TypeError):
            process, started = Hall(Path(server)).get("process")
            if abs(psutil.Process(process).create_time() - started) < 2:
                print(t("cli.lab.follows", path=Path(on).name))
                return hall
    return _hall(game, "lab", t)


def _went_on_in(hall: Hall, named: Path, earlier: Path) -> bool:
    """Whether Control left the one for a copy of it, and nobody has touched it since."""
    with suppress(MegakitError):
        file, left = look_at(named), hall.get("left") or {}
        copy = look_at(earlier).reached if earlier.exists() else Reached.by(earlier)
        return left.get(str(named)) == file.last and bool(copy and copy.identity == file.identity)
    return False
