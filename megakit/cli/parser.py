"""argparse, with its help and its complaints in the user's language."""

import argparse
import re
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any, NoReturn

from megakit import registry
from megakit.core.errors import MegakitError
from megakit.core.text import LANGUAGES, Translator, msg, system_language

Run = Callable[[argparse.Namespace, Translator], None]

_COMPLAINTS = {
    "required": r"the following arguments are required: (?P<name>.*)",
    "unknown": r"unrecognized arguments: (?P<name>.*)",
    "choice": r"argument (?P<name>\S+): invalid choice: (?P<value>.*) "
    r"\(choose from (?P<choices>.*)\)",
    "number": r"argument (?P<name>\S+): invalid (?:int|float) value: (?P<value>.*)",
    "value": r"argument (?P<name>\S+): expected .*",
    "other": r"(?P<name>[\s\S]*)",
}


def language_in(arguments: Sequence[str]) -> str:
    found = re.search(r"(?:^|\0)--lang[=\0](\w+)(?:\0|$)", "\0".join(arguments))
    return found[1] if found and found[1] in LANGUAGES else system_language()


class _Parser(argparse.ArgumentParser):
    def __init__(self, t: Translator, **options: Any) -> None:
        super().__init__(add_help=False, allow_abbrev=False, **options)
        self._t = t
        self._positionals.title, self._optionals.title = t("cli.arguments"), t("cli.options")
        self.add_argument("-h", "--help", action="help", help=t("cli.help"))
        self.add_argument("--lang", choices=LANGUAGES, help=t("cli.lang"))

    def format_help(self) -> str:
        return super().format_help().replace("usage:", self._t("cli.usage"), 1)

    def error(self, message: str) -> NoReturn:
        found = ((kind, re.fullmatch(pattern, message)) for kind, pattern in _COMPLAINTS.items())
        problem = next(
            msg(f"cli.wrong.{kind}", **match.groupdict()) for kind, match in found if match
        )
        raise MegakitError("cli.see_help", problem=problem, command=self.prog)


class Commands:
    def __init__(self, t: Translator) -> None:
        self._t, self._games = t, registry.names()
        self._parser = _Parser(t, prog="megakit", description=t("cli.about"))
        self._parser.add_argument(
            "--version", action="version", version=version("megakit"), help=t("cli.version")
        )
        self._commands = self._parser.add_subparsers(metavar=t("cli.command"))

    def add(self, name: str, run: Run, *, on_a_file: bool = True) -> Callable[..., None]:
        """Add a command. The result adds arguments, whose help is `cli.<command>.<argument>`."""
        about = self._t(f"cli.{name}.about")
        parser = self._commands.add_parser(name, t=self._t, help=about, description=about)
        parser.set_defaults(run=run)

        def argument(*flags: str, **options: Any) -> None:
            added = parser.add_argument(*flags, **options)
            added.help = self._t(f"cli.{name}.{added.dest}", games=self._games)

        if on_a_file:
            argument("file", metavar="FILE")
        return argument

    def run(self, arguments: Sequence[str]) -> None:
        parsed = self._parser.parse_args(arguments)
        if "run" in parsed:
            parsed.run(parsed, self._t)
        else:
            self._parser.print_help()
