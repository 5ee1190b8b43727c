"""Starts a game, and keeps a failure on the screen until it has been read."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys

from common.launch.classroom import in_classroom
from common.launch.environment import HOME, prepare
from common.launch.fatal_error import stop
from common.launch.pins import LIBRARIES, PACK
from common.launch.steps import say

# Like `python -m GAME`, but with the pack first on the path and the current folder not on it at all.
RUN_GAME = (
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
)
INTERRUPTED = 130  # the usual exit status after Ctrl+C


def play(game: str, needs_pybullet: bool = False) -> None:
    try:
        python = sys.executable if in_classroom() else prepare(LIBRARIES, needs_pybullet=needs_pybullet)
        # -I keeps out the player's own packages and Python settings.
        status = run([str(python), "-I", "-X", "utf8", "-c", RUN_GAME, str(PACK), game, *sys.argv[1:]])
    except SystemExit as failure:
        say(str(failure))
        status = 1
    except KeyboardInterrupt:
        say("")
        sys.exit(INTERRUPTED)
    if status and window_may_close():
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close.")
    sys.exit(status)


def command_for(module: str) -> list[str]:
    """The command that runs one of the pack's modules on this same Python, however the pack was installed."""
    isolation = "-I" if sys.flags.isolated else "-P"
    return [sys.executable, isolation, "-X", "utf8", "-c", RUN_GAME, str(PACK), module]


def start_apart(game: str, options: list[str]) -> None:
    """Start a game that goes on after this one has ended."""
    # A terminal may close with this game, and then printing to it would raise. Windows's console stays open.
    output = subprocess.DEVNULL if os.name == "posix" and window_may_close() else None
    command = [*command_for(game), *options]
    subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True)


def window_may_close() -> bool:
    """Whether this looks like a double-click: a person at a console, who typed no options."""
    return os.isatty(0) and os.isatty(1) and not any(word.startswith("-") for word in sys.argv[1:])


def run(command: list[str]) -> int:
    remedy = f"If it happens again, update the graphics driver, or delete {HOME} to set up afresh."
    try:
        if os.name == "posix" and not window_may_close():
            os.execv(command[0], command)  # become the game, so that stopping this program stops it
        status = subprocess.call(command)
    except OSError as error:
        stop(f"The games' Python would not start. Delete {HOME} to set up afresh.", f"{command}\n{error}")
    if not 0 <= status <= 255:  # killed by the system, before it could report an error
        stop(f"The game crashed. {remedy}", f"{command}\nExit status {status} ({status:#x})")
    return status
