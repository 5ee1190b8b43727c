"""Makes an empty environment: from the player's Python if there are wheels for it, or else with uv."""

from __future__ import annotations

import os
import platform
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from common.launch.fatal_error import stop
from common.launch.pins import UV, read_pins
from common.launch.steps import Steps

OLDEST = 11  # Python 3.11
NEWEST = 13
# On a Mac, PyBullet's wheel for 3.13 needs Apple silicon and macOS 14, which calls itself release 23.
if sys.platform == "darwin" and (platform.machine() != "arm64" or int(platform.release().split(".")[0]) < 23):
    NEWEST = 12
# There are no wheels for these builds of Python, but such a computer may run the x86-64 one.
WRONG_BUILDS = ("win32", "win-arm64")


def fits() -> bool:
    """Whether there are wheels for the Python that is running, and it can make an environment."""
    return (
        (3, OLDEST) <= sys.version_info[:2] <= (3, NEWEST)
        and sys.implementation.name == "cpython"
        and sysconfig.get_platform() not in WRONG_BUILDS
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and find_spec("ensurepip") is not None  # Debian and Ubuntu leave it out
    )


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pip(python: str | Path) -> list[str | Path]:
    # Without --no-compile, pip would spend half its time on modules that the games never import.
    options = ["--no-input", "--no-user", "--no-compile", "--disable-pip-version-check", "--retries", "2"]
    return [python, "-I", "-u", "-m", "pip", "install", *options]


def make_environment(folder: Path, steps: Steps) -> None:
    if fits():
        steps.run("Making a private environment", [sys.executable, "-I", "-m", "venv", folder])
        return
    wanted = f"cpython>=3.{OLDEST},<3.{NEWEST + 1}"
    if sysconfig.get_platform() in WRONG_BUILDS:
        wanted = f"cpython-3.{NEWEST}-windows-x86_64-none"
    uv = find_uv(folder.parent, steps)
    steps.run("Getting a Python that fits", [uv, "venv", "--no-project", "--python", wanted, folder])


def installer(folder: Path, steps: Steps) -> list[str | Path]:
    """The start of a command that installs into an environment that make_environment() has made."""
    if fits():
        return pip(python_in(folder))
    return [find_uv(folder.parent, steps), "pip", "install", "--python", python_in(folder)]


def find_uv(home: Path, steps: Steps) -> str | Path:
    """The player's own uv, or else the pinned one, which is fetched once."""
    own = shutil.which("uv")
    if own:
        return own
    pins = read_pins(UV)
    folder = home / pins[0].split()[0].replace("==", "-")
    if not (folder / "ready").exists():
        shutil.rmtree(folder, ignore_errors=True)
        python = Path(sys.executable)
        if find_spec("ensurepip"):
            python = python_in(folder / "pip")
            steps.run("Preparing to fetch uv", [sys.executable, "-I", "-m", "venv", folder / "pip"])
        elif not find_spec("pip"):
            stop(
                "This Python came without pip, so it cannot download the games' libraries. Install uv, which "
                "needs no administrator, or run: sudo apt install python3-venv. Then start the game again.",
                "Found none of: the ensurepip module, the pip module, uv on the PATH.",
            )
        # uv is a program, not a library, so it runs whatever the age of this Python.
        steps.install("Fetching uv", [*pip(python), "--ignore-requires-python", "--target", folder], pins)
        (folder / "ready").touch()
    return folder / "bin" / "uv"
