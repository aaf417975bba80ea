"""The `megakit` command. Each module here adds a few commands with `register`."""

import io
import os
import sys
from collections.abc import Sequence

from megakit.cli import debrief, files, serving
from megakit.cli.parser import Commands, language_in
from megakit.core.errors import MegakitError
from megakit.core.text import Translator


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # old Windows code pages lack some letters
            stream.reconfigure(errors="replace", line_buffering=True)
    t = Translator(language_in(arguments))
    commands = Commands(t)
    for module in (serving, files, debrief):
        module.register(commands)
    try:
        commands.run(arguments)
    except MegakitError as error:
        print(error.text(t.lang), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `megakit show game | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
