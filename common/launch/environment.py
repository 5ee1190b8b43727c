"""The private virtual environment that the games share. There is one for each Python and set of pins."""

from __future__ import annotations

import hashlib
import os
import shutil
import sys
import traceback
from pathlib import Path

from common.launch.fatal_error import stop
from common.launch.lock import take_lock
from common.launch.pins import read_pins
from common.launch.pythons import installer, make_environment, python_in
from common.launch.steps import Steps, say

# The same on every system: the Microsoft Store's Python cannot make a working environment in AppData.
HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "tumble-pack"

# Files that are written last, so that an interrupted set-up is never taken for a whole one.
READY = "ready"
PYBULLET_READY = "pybullet-ready"


def prepare(*pin_files: str, needs_pybullet: bool) -> Path:
    """The Python of an environment that holds these pins. It is set up if need be."""
    try:
        pins = read_pins(*pin_files)
        fingerprint = hashlib.sha256(ascii([sys.base_prefix, pins]).encode()).hexdigest()[:10]
        folder = HOME / f"3.{sys.version_info.minor}-{fingerprint}"
        if not is_ready(folder, needs_pybullet):
            HOME.mkdir(parents=True, exist_ok=True)
            with take_lock(HOME / "lock") as lock:
                if not is_ready(folder, needs_pybullet):  # another game may have done it meanwhile
                    set_up(folder, pins, needs_pybullet, Steps(lock))
    except OSError as error:
        stop(
            f"The set-up could not use {error.filename or HOME}: {error.strerror}. Check that the whole "
            f"pack is unzipped and that you may write to {HOME}, and start the game again.",
            traceback.format_exc(),
        )
    return python_in(folder)


def is_ready(folder: Path, needs_pybullet: bool) -> bool:
    needed = [python_in(folder), folder / READY]
    if needs_pybullet:
        needed.append(folder / PYBULLET_READY)
    return all(path.exists() for path in needed)


def set_up(folder: Path, pins: list[str], needs_pybullet: bool, steps: Steps) -> None:
    say(f"Setting up Tumble Pack in {HOME}. This happens only once.")
    # PyBullet goes in by itself: some computers have no wheel of it, and only Drop Dummy needs it.
    pybullet = [pin for pin in pins if pin.startswith("pybullet")]
    others = [pin for pin in pins if pin not in pybullet]
    if not is_ready(folder, needs_pybullet=False):
        if folder.exists():
            shutil.rmtree(folder)
        make_environment(folder, steps)
        steps.install("Downloading the libraries", installer(folder, steps), others)
    try:
        steps.install("Downloading the physics engine", installer(folder, steps), pybullet)
        (folder / PYBULLET_READY).touch()
    except SystemExit as failure:
        (folder / READY).touch()
        message = (
            "Drop Dummy needs PyBullet, which could not be installed. The other two games play without it."
        )
        if needs_pybullet:
            sys.exit(f"{message}\n{failure}")
        say(f"{message}\n{failure}")
    (folder / READY).touch()
