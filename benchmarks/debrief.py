"""Times a rehearsal and a full game's report and exports, as whole commands.

    python -m benchmarks.debrief

It exits with 1 if a median misses its target. The targets are for two cores.
"""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 3
GAME = "day.megakit"
COMMANDS = [
    ("simulate watch-the-skies --games 200 --workers 2", 30),
    (f"report {GAME} -o public.html", 5),
    (f"report {GAME} -o secret.html --secrets", 5),
    (f"export {GAME} -o log.csv", None),
    (f"export {GAME} -o log.xlsx", None),
    (f"export {GAME} -o log.jsonl", None),
]


def megakit(command: str, folder: str) -> tuple[float, str]:
    """How long it took, from the interpreter's start, and what it printed."""
    started = time.perf_counter()
    arguments = [sys.executable, "-m", "megakit", *command.split(), "--lang", "en"]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - started, done.stdout.decode(errors="replace").strip()


def main() -> int:
    missed = False
    print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        megakit(f"simulate watch-the-skies -o {GAME}", folder)
        print(megakit(f"check {GAME}", folder)[1])
        print(f"\n| Command | Median of {RUNS} | Slowest | Target |\n|---|---|---|---|")
        for command, target in COMMANDS:
            seconds = [megakit(command, folder)[0] for _ in range(RUNS)]
            median = statistics.median(seconds)
            missed |= target is not None and median > target
            wanted = f"{target} s" if target else ""
            print(f"| `megakit {command}` | {median:.1f} s | {max(seconds):.1f} s | {wanted} |")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
