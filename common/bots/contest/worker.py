"""A second Python that marks bots, so that the window has nothing to do but show the table.

Worker is the game's end of its pipes, and main() is what runs in it. Both ways, the messages are pickles.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from common.bots.contest.marking import Mark, Terms, mark_levels
from common.folders import LAYERS
from common.launch.start import command_for
from common.mods import layers
from common.mods.watchdog import Watchdog
from common.window.engine import start_engine


class Worker:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        pipe = subprocess.PIPE
        command = [*command_for(__name__), str(os.getpid()), *map(str, LAYERS[:-1])]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def mark(self, file: Path) -> Iterator[Mark]:
        """A bot's mark for each level, as it comes. They stop early if the process ends."""
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            pickle.dump((self.terms, file), self.process.stdin)
            self.process.stdin.flush()
            for _ in self.terms.levels:
                yield pickle.load(self.process.stdout)

    def close(self) -> None:
        """End the worker. The bot that it was playing ends too, since its guard's pipe closes."""
        with contextlib.suppress(OSError), self.process:
            self.process.kill()


def end_with(game_id: int) -> None:
    """End this process when the game does, which may be in the middle of a bot's long run."""
    import psutil  # here, so that the game itself starts without it

    with contextlib.suppress(psutil.NoSuchProcess):
        psutil.Process(game_id).wait()
    os._exit(0)


def main(game: str, *mods: str) -> None:
    threading.Thread(target=end_with, args=[int(game)], daemon=True).start()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints is no answer
    layers.use(map(Path, mods))
    start_engine(sound=False)
    Watchdog()
    while True:  # until the game closes the pipe, which raises EOFError
        for mark in mark_levels(*pickle.load(sys.stdin.buffer)):
            pickle.dump(mark, answers)
            answers.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
