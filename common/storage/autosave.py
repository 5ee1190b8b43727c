"""Decides when to autosave, and writes on another thread so that no frame waits for the disk.

Each new round or arena gets a file of its own, so it never overwrites an earlier one.
"""

import contextlib
import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from common.simulation import Progress, Simulation
from common.storage import autosave_files
from common.storage.autosave_files import FORMAT, Autosave

AFTER_COMMAND = 0.25  # seconds from one autosave to the next, at the least, while the player is busy
WHILE_MOVING = 2.0  # seconds from one to the next, while things move by themselves


class Job(NamedTuple):
    """An autosave that is waiting to be written."""

    autosave: Autosave
    replaces: Path | None  # the file that the game was continued from


def write_all(jobs: dict[Path, Job]) -> dict[Path, Job | OSError]:
    """Runs on the other thread. For each file it returns the job that was done, or what went wrong."""
    outcomes: dict[Path, Job | OSError] = {}
    for path, job in jobs.items():
        try:
            autosave_files.write(path, job.autosave)
            outcomes[path] = job
        except OSError as error:
            outcomes[path] = error
        else:
            remove(job.replaces)
    return outcomes


def remove(path: Path | None) -> None:
    if path:
        with contextlib.suppress(OSError):  # at worst, the menu offers this autosave again
            path.unlink()


class Autosaver:
    """Saves the game that is being played. One Autosaver lasts through reloads and changes of level."""

    def __init__(self, folder: Path, notify: Callable[[str], None], is_present: Callable[[], bool]) -> None:
        """`is_present` says whether the simulation shows the game as it stands: no replay, and no fault."""
        self.folder, self.notify, self.is_present = folder, notify, is_present
        self.rules: Simulation[Any] | None = None
        self.level = self.mod = ""
        self.writer = ThreadPoolExecutor(1)
        self.writing: Future[dict[Path, Job | OSError]] | None = None
        self.unwritten: dict[Path, Job] = {}  # on a full disk they wait here, and can still be continued
        self.failing = self.paused = False
        self.checked_at = -math.inf
        self.commands, self.time = 0, 0.0  # the simulation's, at the last check and in the last frame
        self.last_commands = 0  # in the last frame
        self.marker: object = None
        self.progress: Progress | None = None  # the last that was saved
        self.start_new_file()

    def start_new_file(self, continued_from: Path | None = None) -> None:
        """Save into a new file from now on. The old file stays, so that it can be continued."""
        self.path, self.continued_from = autosave_files.new_path(self.folder), continued_from
        self.by_bot = False

    def watch(self, rules: Simulation[Any], level: Path, mod: str) -> None:
        """Save this simulation from now on, once something in it has changed."""
        self.rules, self.mod, self.progress = rules, mod, rules.progress()
        self.level = str(level).encode(errors="replace").decode()  # a path need not be valid Unicode
        self.commands, self.time, self.marker = rules.commands, rules.time, change_marker(rules)
        self.last_commands = rules.commands

    def stop(self) -> None:
        """Save nothing more until watch() is called."""
        self.rules = None

    def frame(self, now: float, by_bot: bool = False, paused: bool = False) -> None:
        """Call it before each frame's steps, with the real time. A bot's game is not saved."""
        if self.rules is None:
            return
        if self.rules.time == 0 < self.time:  # a restart
            self.start_new_file()
        self.time, self.paused = self.rules.time, paused
        self.by_bot = self.by_bot or by_bot
        # A command makes its own frame slow, so the autosave waits for the next.
        commands, self.last_commands = self.last_commands, self.rules.commands
        wait = AFTER_COMMAND if commands != self.commands else WHILE_MOVING
        if now >= self.checked_at + wait:
            self.checked_at, self.commands = now, self.last_commands
            self._queue_autosave()
            self._start_writing()

    def save_now(self) -> None:
        """Save, and wait until it is on the disk: the player is leaving this game."""
        self._queue_autosave()
        self._finish_writing()
        self._start_writing()
        self._finish_writing()

    def discard(self) -> None:
        """Delete this game's autosave, because the game is over."""
        self._finish_writing()
        for path in filter(None, (self.path, self.continued_from)):
            self.unwritten.pop(path, None)
            remove(path)
        self.start_new_file()

    def earlier(self) -> dict[Path, float]:
        """The autosaves other than this game's own, with the latest first, each with when it was made."""
        on_disk = {path: stat.st_mtime for path, stat in autosave_files.listed(self.folder).items()}
        waiting = dict.fromkeys(reversed(self.unwritten), time.time())
        found = waiting | {path: when for path, when in on_disk.items() if path not in waiting}
        return {path: when for path, when in found.items() if path not in (self.path, self.continued_from)}

    def read(self, path: Path) -> Autosave:
        """One autosave. Raises ValueError, with a message for the player, if it cannot be used."""
        return self.unwritten[path].autosave if path in self.unwritten else autosave_files.read(path)

    def _queue_autosave(self) -> None:
        if self.rules is None or self.by_bot or not self.is_present():
            return
        if (marker := change_marker(self.rules)) == self.marker:
            return
        self.marker = marker
        progress = self.rules.progress()
        if progress is not None and progress != self.progress:
            autosave = Autosave.model_construct(
                format=FORMAT,
                paused=self.paused,
                level=self.level,
                mod=self.mod,
                summary=self.rules.summary(),
                progress=progress,
            )
            self.unwritten[self.path] = Job(autosave, self.continued_from)
            self.progress = progress

    def _start_writing(self) -> None:
        if self.writing and self.writing.done():
            self._finish_writing()
        if self.unwritten and not self.writing:
            self.writing = self.writer.submit(write_all, self.unwritten.copy())

    def _finish_writing(self) -> None:
        """Wait for the writing thread, and tell the player if it failed."""
        writing, self.writing = self.writing, None
        for path, outcome in writing.result().items() if writing else ():
            if isinstance(outcome, OSError):
                if not self.failing:
                    self.notify(f"The autosave cannot be written in {self.folder}: {outcome.strerror}")
                self.failing = True
            elif self.unwritten.get(path) is outcome:
                del self.unwritten[path]
        if not self.unwritten:
            self.failing = False


def change_marker(rules: Simulation[Any]) -> object:
    """A value that changes whenever there is something new to save. The clock alone does not count."""
    return rules.commands, rules.assisted, rules.physics, rules.summary(), rules.readings()
