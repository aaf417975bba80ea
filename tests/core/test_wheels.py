"""The README's command must need no compiler: all that it installs has a wheel for each laptop."""

import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
PYTHONS = [(3, minor) for minor in range(11, 16)]
OLDEST_MAC, OLDEST_GLIBC = (12, 0), 28


def linux(machine):
    named = [f"manylinux_2_{minor}_{machine}" for minor in range(5, OLDEST_GLIBC + 1)]
    return [*named, f"manylinux2014_{machine}"]


LAPTOPS = {
    ("win32", "AMD64"): ["win_amd64"],
    ("win32", "ARM64"): ["win_arm64"],
    ("darwin", "x86_64"): list(tags.mac_platforms(OLDEST_MAC, "x86_64")),
    ("darwin", "arm64"): list(tags.mac_platforms(OLDEST_MAC, "arm64")),
    ("linux", "x86_64"): linux("x86_64"),
    ("linux", "aarch64"): linux("aarch64"),
}
SYSTEMS = {"win32": "Windows", "darwin": "Darwin", "linux": "Linux"}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def locked():
    """What `uv run` installs, and the tags of each release's wheels."""
    command = [find_uv_bin(), "export", "--no-emit-project", "--no-hashes", "--no-annotate"]
    done = subprocess.run([*command, "--no-header"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    wheels = {
        (package["name"], package["version"]): {
            tag
            for wheel in package.get("wheels", [])
            for tag in parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]
        }
        for package in tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    }
    return [Requirement(line) for line in done.stdout.splitlines()], wheels


@pytest.mark.parametrize(("system", "machine"), LAPTOPS)
def test_everything_has_a_wheel(locked, system, machine):
    (requirements, wheels), platforms, to_compile = locked, LAPTOPS[system, machine], []
    # PyYAML, which Jupyter needs, has none for 3.11 there. The README says so.
    for python in PYTHONS[machine == "ARM64" :]:
        short = "{}.{}".format(*python)
        facts = {"python_version": short, "python_full_version": f"{short}.1"}
        facts |= {"sys_platform": system, "platform_system": SYSTEMS[system]}
        facts |= {"platform_machine": machine, "os_name": "nt" if system == "win32" else "posix"}
        usable = {
            *tags.cpython_tags(python, [f"cp{short.replace('.', '')}"], platforms),
            *tags.compatible_tags(python, None, platforms),
        }
        wanted = [r for r in requirements if not r.marker or r.marker.evaluate(facts)]
        assert len(wanted) > 50
        to_compile += [
            f"{r.name}{r.specifier} on {short}"
            for r in wanted
            if not usable & wheels[r.name, str(r.specifier).removeprefix("==")]
        ]
    assert to_compile == []


def test_the_tools_for_testing_are_left_out(locked):
    assert not {"pytest", "playwright", "mypy", "ruff"} & {r.name for r in locked[0]}
