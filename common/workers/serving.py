"""What runs in a Worker's process. Its arguments are the function that answers, and the mods' folders."""

import _thread
import contextlib
import os
import pickle
import pkgutil
import signal
import sys
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

import psutil

from common.mods import layers
from common.mods.watchdog import Watchdog
from common.window.engine import start_engine


def become_worker(mods: tuple[str, ...]) -> BinaryIO:
    """Set this process up to run the game's code in the background. Returns the stream for its answers."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a mod prints is no answer
    with contextlib.suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))  # the game comes first
    layers.use(map(Path, mods))
    start_engine(sound=False)
    Watchdog()
    return answers


class Server:
    def __init__(self, function: str, answers: BinaryIO) -> None:
        self.function = pkgutil.resolve_name(function)
        self.answers = answers
        self.questions = SimpleQueue[tuple[int, tuple[Any, ...]]]()
        self.may_stop = False  # only between two answers: the first may have to import modules
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.questions.put(pickle.load(sys.stdin.buffer))
                _thread.interrupt_main()  # as Ctrl+C would, on any system
        os._exit(0)  # the game has gone

    def _interrupt(self, *signal_and_frame: object) -> None:
        if self.may_stop and not self.questions.empty():
            self.may_stop = False
            raise KeyboardInterrupt

    def run(self) -> None:
        while True:
            number, question = self.questions.get()
            if not question or not self.questions.empty():
                continue  # it was only a request to stop, or a newer question is waiting
            with contextlib.suppress(KeyboardInterrupt):
                for answer in self.function(*question):
                    self.may_stop = False
                    self.answers.write(pickle.dumps((number, answer)))
                    self.answers.flush()
                    self.may_stop = True
                    self._interrupt()
                self.may_stop = False


if __name__ == "__main__":
    Server(sys.argv[1], become_worker(tuple(sys.argv[2:]))).run()
