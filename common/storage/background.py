"""Saves files on a thread of their own, so that no frame waits for the encoding or for the disk."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor


class BackgroundSaver:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self.notify = notify
        self.thread = ThreadPoolExecutor(1)  # one job at a time, so that two never choose the same name
        self.jobs: deque[Future[str]] = deque()

    def start(self, job: Callable[[], str]) -> None:
        """A job returns what to tell the player. It must use nothing that the game goes on changing."""
        self.jobs.append(self.thread.submit(job))

    @property
    def busy(self) -> bool:
        return bool(self.jobs)

    def report(self) -> None:
        """Tell the player of the jobs that have ended."""
        while self.jobs and self.jobs[0].done():
            self.notify(self.jobs.popleft().result())

    def finish(self) -> None:
        """Wait until all is saved."""
        while self.jobs:
            self.notify(self.jobs.popleft().result())
