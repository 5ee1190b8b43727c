"""The recent past of a simulation: it keeps snapshots, and can take the simulation back to any of them.

In the past, time moves through the recording. A simulation may not repeat itself exactly, so each snapshot is
restored as its moment comes, and only the few steps in between are simulated again.
"""

from typing import Any

from common.lab.lab import Lab
from common.lab.rows import Sample
from common.lab.timeline import Timeline
from common.simulation import STEP, Event, Simulation, Trial

SNAPSHOT_EVERY = 4  # steps: 30 a second


class History:
    """It tells the lab when to take a reading, and when to drop those of a future that has been replaced."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.was_paused = False  # since the last step

    def begin(self, rules: Simulation[Any], reloaded: bool = False) -> None:
        self.rules = rules
        self.lab.begin(rules, reloaded)
        self.snapshots, self.events = Timeline[Any](), Timeline[list[Event]]()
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
        self.was_paused = False
        self.live = True
        if self.lab.data:
            self.lab.data.before_step(rules)
        earlier = len(rules.events)
        rules.step()
        self._keep_events(rules.events[earlier:])
        self._note_state()

    @Trial()  # what the hooks made the first time is still there
    def _step_through_recording(self) -> None:
        rules = self.rules
        earlier = len(rules.events)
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
        """Note the state that the history has left. Any later change was made by the player."""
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
        self.lab.keep_reading(replace=False)

    def start_new_future(self) -> None:
        """Drop what was recorded after this moment. It is for an action that `commands` does not count."""
        self._forget_from(self.now)
        self.live = True
        self._keep_present()
        self._keep_events(self.rules.events.copy())
        self._note_state()

    def _keep_present(self) -> None:
        self.snapshots.keep(self.now, self.rules.snapshot())
        self.lab.keep_reading(replace=True)

    def _keep_events(self, events: list[Event]) -> None:
        if events:
            self.events.keep(self.now, events)

    def _forget_from(self, step: int) -> None:
        for timeline in (self.snapshots, self.events, self.lab):
            timeline.forget_from(step)

    def reading(self, paused: bool = False) -> Sample:
        """The figures to show: as recorded, unless the player may be carrying something about in a pause."""
        if paused and self.live:
            return self.lab.measure()
        return self.lab.recorded() or self.lab.measure()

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
            self.rules.assisted = True
            self.live = False
            self._note_state()
            for _ in range(wanted - self.now):
                self._step_through_recording()
