"""Has holes proved by a second Python while the game is played. A thread would take time from the frames."""

import atexit
import contextlib
import queue
import subprocess
import threading

from common.folders import LAYERS
from common.launch.start import command_for


class Prover:
    """It has one question under way at a time, and never waits. prover_process.py is the other end."""

    def __init__(self, pace: int) -> None:
        self.lines = queue.SimpleQueue[str]()
        self.is_busy = self.has_ended = False
        command = [*command_for(f"{__name__}_process"), str(pace), *map(str, LAYERS[:-1])]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        )
        atexit.register(self.close)
        threading.Thread(target=self._listen, daemon=True).start()  # Windows cannot peek into a pipe

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self.lines.put(line)
        self.has_ended = True

    def ask(self, seed: int, number: int) -> None:
        if not self.is_busy:
            self.is_busy = True
            with contextlib.suppress(OSError):  # it has ended
                print(seed, number, file=self.process.stdin, flush=True)

    def answer(self) -> list[int] | None:
        """The seed, the hole's number and the candidate that passed, if they have come."""
        if self.lines.empty():
            return None
        self.is_busy = False
        return [int(word) for word in self.lines.get().split()]

    def close(self) -> None:
        assert self.process.stdin
        atexit.unregister(self.close)
        self.process.kill()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        self.process.wait()
