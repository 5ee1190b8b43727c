"""Runs a simulation for the lab: keeps its past, takes it back there, and measures it.

In the past, time moves through the recording. A simulation may not repeat itself exactly, so each snapshot is
restored as its moment comes, and only the few steps in between are simulated again.
"""

import io
from pathlib import Path
from typing import Any

from common.folders import unused, write_safely
from common.lab.data import READ_EVERY, DataFile
from common.lab.logbook import Logbook, Page
from common.lab.timeline import Timeline
from common.simulation import STEP, Event, Simulation

SPEEDS = (0.1, 0.25, 0.5, 1.0, 1.5, 2.0)
SNAPSHOT_EVERY = 4  # steps: 30 a second
FEW_BODIES = 20  # with no more than this, there is room to keep a reading for every step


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
        self.between = Timeline[Page]()  # readings for the steps that the logbook skips
        self.events = Timeline[list[Event]]()
        self.live = True  # whether this moment was reached by playing, and not through the recording
        self._note_state()

    @property
    def now(self) -> int:
        """The simulation's time, in steps."""
        return round(self.rules.time / STEP)

    @property
    def in_past(self) -> bool:
        """Whether there is a recording ahead, which the next step will follow."""
        self._catch_up()
        return self.now < self.snapshots.last

    @property
    def altered(self) -> bool:
        return self.speed != 1 or self.rules.physics != self.rules.usual

    def change_speed(self, way: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + way))]

    def step(self) -> None:
        if self.in_past:
            self._step_through_recording()
            self.rules.events += self.events.at(self.now) or []
        else:
            self._step_live()

    def _step_live(self) -> None:
        rules = self.rules
        if self.live and self.was_paused and self.snapshots.last == self.now:  # things may have been carried
            self._keep_present()
        self.was_paused, self.live = False, True
        rules.assisted |= self.altered and rules.on_record
        if self.data:
            self.data.before_step(rules)
        earlier = len(rules.events)
        rules.step()
        self._keep_events(rules.events[earlier:])
        self._note_state()

    def _step_through_recording(self) -> None:
        rules, earlier = self.rules, len(self.rules.events)
        rules.step()
        del rules.events[earlier:]  # the recorded ones are the true ones
        if (state := self.snapshots.at(self.now)) is not None:
            rules.replay(state)
        rules.assisted = True
        self._note_state()

    def end_frame(self, paused: bool = False) -> None:
        """A snapshot is taken once in a frame at most, so a slow computer is not slowed further."""
        self._catch_up()
        self.was_paused |= paused
        if self.now >= self.snapshots.last + SNAPSHOT_EVERY:
            self.snapshots.keep(self.now, self.rules.snapshot())

    def _note_state(self) -> None:
        """The lab itself has moved the simulation. Any change after this is the player's doing."""
        self.expected = (self.now, self.rules.commands, self.rules.physics)

    def _catch_up(self) -> None:
        """Record what the player has done since the last look, and take a reading if one is due."""
        now = self.now
        if (now, self.rules.commands, self.rules.physics) != self.expected:
            if now > self.expected[0]:  # the clock has jumped ahead, so the recording does not lead up to it
                self._forget_from(0)
            self.start_new_future()
        if not self.snapshots.kept:
            self.snapshots.keep(now, self.rules.snapshot())
        if self.open and self.recorded() is None:
            self._keep_reading()

    def start_new_future(self) -> None:
        """Drop what was recorded after this moment. It is for an action that `commands` does not count."""
        self._forget_from(self.now)
        self.live = True
        self._keep_present()
        self._keep_events(self.rules.events.copy())
        self._note_state()

    def _keep_present(self) -> None:
        self.snapshots.keep(self.now, self.rules.snapshot())
        if self.open:
            self._keep_reading()

    def _keep_reading(self) -> None:
        if self.now % READ_EVERY == 0:
            self.logbook.keep(self.now, self.measure())
        elif not self.logbook.kept or len(self.logbook.kept[-1].names) <= FEW_BODIES:
            self.between.keep(self.now, self.measure())

    def _keep_events(self, events: list[Event]) -> None:
        if events:
            self.events.keep(self.now, events)

    def _forget_from(self, step: int) -> None:
        for timeline in (self.snapshots, self.logbook, self.between, self.events):
            timeline.forget_from(step)

    def measure(self) -> Page:
        return self.logbook.page_of(self.rules.readings())

    def recorded(self) -> Page | None:
        """The reading that was taken at this moment, if one was."""
        return self.logbook.at(self.now) or self.between.at(self.now)

    def reading(self, paused: bool = False) -> Page:
        """The figures to show: as recorded, unless the player may be carrying something about in a pause."""
        return (None if paused and self.live else self.recorded()) or self.measure()

    @property
    def span(self) -> tuple[float, float]:
        """The earliest and the latest time that there is to go to."""
        self._catch_up()
        return self.snapshots.steps[0] * STEP, max(self.snapshots.last, self.now) * STEP

    def go_to(self, time: float, exactly: bool = False) -> None:
        """Go to the last snapshot at or before a time, or else on from there to that very step."""
        past = self.snapshots
        self._catch_up()
        if self.live:
            self._keep_present()  # so that there is a way back to it
        wanted = max(past.steps[0], min(past.last, round(time / STEP)))
        index = past.count_to(wanted) - 1
        if not exactly:
            wanted = past.steps[index]
        if wanted != self.now:
            self.rules.replay(past.kept[index])
            self.rules.assisted, self.live = True, False
            self._note_state()
            for _ in range(wanted - self.now):
                self._step_through_recording()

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
