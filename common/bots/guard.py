"""The process between the game and a bot. It enforces the memory limit, and ends all that the bot started.

It is a process of its own so that it still works when the bot is stuck, or when the game has been killed.
It passes the game's messages on to the bot, and stops when the game closes that pipe or the bot ends.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from typing import IO

import psutil

from common.bots import system
from common.bots.limits import MEMORY_LIMIT, OUT_OF_MEMORY

POLL_INTERVAL = 0.025  # seconds
EXIT_TIMEOUT = 3.0  # seconds that a process gets to report its line, or to die


class Descendants:
    """The bot's process, its children, their children, and so on."""

    def __init__(self) -> None:
        self.processes: list[psutil.Process] = []  # kept, because one whose parent has ended is hard to find
        self.all_ids: set[int] = set()  # of every process on the computer, at the last poll

    def search(self) -> None:
        found = [*self.processes, *psutil.Process().children(recursive=True)]
        self.processes = [process for process in dict.fromkeys(found) if process.is_running()]

    def are_over_limit(self) -> bool:
        before, self.all_ids = self.all_ids, set(psutil.pids())
        if self.all_ids != before:  # a search is slow, so it waits until a process has started or ended
            self.search()
        return self.megabytes(exact=False) > MEMORY_LIMIT and self.megabytes(exact=True) > MEMORY_LIMIT

    def megabytes(self, exact: bool) -> float:
        """Their total memory. With `exact`, which is slower, memory that they share is counted once."""
        total = 0
        for process in self.processes:
            with contextlib.suppress(psutil.Error, OSError):  # it has just ended
                use_pss = exact and psutil.LINUX
                total += process.memory_full_info().pss if use_pss else process.memory_info().rss
        return total / 1e6

    def kill(self) -> None:
        for _ in range(3):  # one may start another just before it is killed
            self.search()
            if not self.processes:
                return
            for process in self.processes:
                with contextlib.suppress(psutil.Error, OSError):
                    process.kill()
            for process in self.processes:
                with contextlib.suppress(psutil.Error, OSError):
                    process.wait(EXIT_TIMEOUT)


def pass_on_messages(to_bot: IO[bytes], finished: threading.Event) -> None:
    with contextlib.suppress(OSError):  # the bot has ended
        while chunk := os.read(sys.stdin.fileno(), 65_536):
            to_bot.write(chunk)
            to_bot.flush()
    finished.set()


def main(*command: str) -> None:
    """Run the command that starts the bot. Its answers and its printing go straight to the game."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game, which then closes the pipe
    system.keep_descendants()
    bot = subprocess.Popen(
        [*command, str(os.getpid())], stdin=subprocess.PIPE, stdout=sys.stdout, stderr=sys.stderr
    )
    descendants = Descendants()
    finished = threading.Event()
    threading.Thread(target=pass_on_messages, args=[bot.stdin, finished], daemon=True).start()
    try:
        while not finished.wait(POLL_INTERVAL) and bot.poll() is None:
            if descendants.are_over_limit():
                print(OUT_OF_MEMORY, flush=True)
                system.request_traceback(bot.pid)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    bot.wait(EXIT_TIMEOUT)
                break
    finally:
        descendants.kill()
        system.exit_with_descendants()
