"""The game's end of a worker: it sends questions and collects answers, and never waits for either."""

import atexit
import contextlib
import pickle
import subprocess
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from common.folders import LAYERS
from common.launch.start import command_for


class Worker:
    """A process with the same mods as the game. A new question interrupts the work on the last."""

    def __init__(self, function: str, on_answer: Callable[[], object] = lambda: None) -> None:
        """`function` is the "module:name" of a generator, which is given a question and yields answers.

        `on_answer` is called on another thread.
        """
        command = [*command_for("common.workers.serving"), function, *map(str, LAYERS[:-1])]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self.on_answer = on_answer
        self.sender = ThreadPoolExecutor(1)  # a full pipe makes its writer wait
        self.answers: deque[tuple[int, Any]] = deque()  # each with the number of its question
        self.asked = 0  # the number of the latest question
        self.has_ended = False
        atexit.register(self.close)
        threading.Thread(target=self._listen, daemon=True).start()  # Windows cannot peek into a pipe

    def ask(self, *question: object) -> None:
        """With no question, it only stops the work on the last."""
        self.asked += 1
        self.sender.submit(self._send, self.asked, question)

    def answer(self) -> Any:
        """The latest answer to the latest question, if a new one has come, and otherwise None."""
        latest = None
        while self.answers:
            number, answer = self.answers.popleft()
            if number == self.asked:
                latest = answer
        return latest

    def _send(self, number: int, question: object) -> None:
        assert self.process.stdin
        if number == self.asked:  # or it is out of date already
            with contextlib.suppress(OSError, ValueError):  # the process has ended
                self.process.stdin.write(pickle.dumps((number, question)))
                self.process.stdin.flush()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.answers.append(pickle.load(stream))
                self.on_answer()
        self.has_ended = True
        self.on_answer()

    def close(self) -> None:
        assert self.process.stdin
        atexit.unregister(self.close)
        self.process.kill()
        self.sender.shutdown()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        self.process.wait()
