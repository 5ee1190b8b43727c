"""Runs a simulation for the lab: keeps its past, takes it back there, and measures it."""

import io
from pathlib import Path
from typing import Any

from common.folders import unused, write_safely
from common.lab.data import READ_EVERY, DataFile
from common.lab.logbook import Logbook, Page
from common.lab.timeline import Timeline
from common.simulation import STEP, Simulation

SPEEDS = (0.1, 0.25, 0.5, 1.0, 1.5, 2.0)
SNAPSHOT_EVERY = 4  # steps: 30 a second


class Lab:
    """It outlasts a reload. Snapshots are always kept, and readings only while it is open."""

    rules: Simulation[Any]

    def __init__(self, data: DataFile | None = None) -> None:
        self.data = data  # for --csv
        self.open = False
        self.showing: set[str] = set()  # which of the overlay's switches are on
        self.chosen = ""  # the name of the body that is being watched
        self.speed = 1.0
        self.was_paused = False  # since the last step

    def begin(self, rules: Simulation[Any], reloaded: bool = False) -> None:
        """A reload keeps the speed and the sliders, unless it is the level's own physics that changed."""
        if not reloaded:
            self.chosen, self.speed = "", 1.0
        elif rules is self.rules:
            return
        elif rules.usual == self.rules.usual:
            rules.tune(self.rules.physics)
        self.rules = rules
        self.snapshots, self.logbook = Timeline[Any](), Logbook()
        self.expected = self.now

    @property
    def now(self) -> int:
        """The simulation's time, in steps."""
        return round(self.rules.time / STEP)

    @property
    def altered(self) -> bool:
        return self.speed != 1 or self.rules.physics != self.rules.usual

    def change_speed(self, way: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + way))]

    def step(self) -> None:
        self._catch_up()
        self._forget_from(self.now + 1)  # playing on from the past makes a new future
        if self.was_paused:
            self._keep_again()
        self.rules.assisted |= self.altered and self.rules.on_record
        if self.data:
            self.data.before_step(self.rules)
        self.rules.step()
        self.expected = self.now

    def end_frame(self, paused: bool = False) -> None:
        """A snapshot is taken once in a frame at most, so a slow computer is not slowed further."""
        self.was_paused |= paused
        self._catch_up()
        if self.now >= self.snapshots.last + SNAPSHOT_EVERY:
            self.snapshots.keep(self.now, self.rules.snapshot())

    def _catch_up(self) -> None:
        now = self.now
        if now != self.expected:  # a restart or an undo has moved the clock
            self._forget_from(now if now < self.expected else 0)
            self.expected = now
        if not self.snapshots.kept:
            self.snapshots.keep(now, self.rules.snapshot())
        if self.open and now % READ_EVERY == 0 and now > self.logbook.last:
            self.logbook.keep(now, self.measure())

    def _keep_again(self) -> None:
        """Things may have been moved in a pause, or the gravity changed, since this moment was kept."""
        self.was_paused = False
        if self.snapshots.last == self.now:
            self.snapshots.keep(self.now, self.rules.snapshot())
        if self.logbook.last == self.now:
            self.logbook.keep(self.now, self.measure())

    def _forget_from(self, step: int) -> None:
        self.snapshots.forget_from(step)
        self.logbook.forget_from(step)

    def measure(self) -> Page:
        return self.logbook.page_of(self.rules.readings())

    @property
    def span(self) -> tuple[float, float]:
        """The earliest and the latest time that there is to go to."""
        self._catch_up()
        return self.snapshots.steps[0] * STEP, max(self.snapshots.last, self.now) * STEP

    def go_to(self, time: float) -> None:
        """To the last snapshot at or before a time. The future is kept until the next step."""
        self._catch_up()
        past = self.snapshots
        if self.now >= past.last:
            past.keep(self.now, self.rules.snapshot())  # so that there is a way back to the present
        index = max(0, past.count_to(round(time / STEP)) - 1)
        if past.steps[index] != self.now:
            self.rules.restore(past.kept[index])
            self.rules.assisted, self.expected = True, self.now

    def save(self, folder: Path, name: str) -> Path:
        """Write the logbook as a CSV file, under a name that is not taken."""
        text = io.StringIO()
        data = DataFile(text)
        for step, page in zip(self.logbook.steps, self.logbook.kept, strict=True):
            data.write(step * STEP, page.readings())
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(folder, name, ".csv")
        write_safely(path, text.getvalue())
        return path
