"""Measures a simulation's bodies while the lab is open, and keeps the readings."""

import io
from pathlib import Path
from typing import Any

from common.folders import unused, write_safely
from common.lab.data import READ_EVERY, DataFile
from common.lab.logbook import Logbook
from common.lab.rows import Sample
from common.lab.sampling import FEW_BODIES, Sampler
from common.lab.setup import LabSetup
from common.lab.timeline import KEPT_TIME, Timeline
from common.simulation import STEP, Reading, Simulation


class Lab:
    """It outlasts a reload, and so do the choices that the player has made in it."""

    def __init__(self, data: DataFile | None = None) -> None:
        self.data = data  # for --csv
        self.setup = LabSetup.model_construct()  # what is shown
        self.measuring = False
        self.page = ""  # of the sidebar, which is open in place of the graphs
        self.chosen = ""  # the name of the body that is being watched, or SYSTEM
        self.opening = Logbook()  # the first 30 s of this run
        self.last_run: Logbook | None = None  # those of the run before, to compare with

    def begin(self, rules: Simulation[Any], reloaded: bool = False) -> None:
        self.setup = self.setup if reloaded else LabSetup.model_construct()
        self.rules, self.chosen = rules, self.chosen if reloaded else ""
        self._end_run()
        if not reloaded:
            self.last_run = None
        self.logbook, self.sampler = Logbook(), Sampler()
        self.between = Timeline[Sample]()  # readings for the steps that the logbook skips

    def apply(self, setup: LabSetup) -> None:
        """Show what a lesson has chosen. It lasts until a level is opened, so open the level first."""
        self.setup, self.chosen = setup, setup.chosen or self.chosen
        self.page = ""

    def show(self, **changes: object) -> None:
        """Change some keys of the setup, as a button does."""
        self.setup = self.setup.model_copy(update=changes)

    def _end_run(self) -> None:
        """A run that never began does not take the last one's place."""
        if len(self.opening.steps) > 1:
            self.last_run = self.opening
        self.opening = Logbook()

    def forget_from(self, step: int) -> None:
        """Drop the readings of a future that has been replaced. From step 0, that is a new run."""
        if step == 0:
            self._end_run()
            self.sampler.carry_on_from(None)
        elif step != self.sampler.step:
            self.sampler.carry_on_from(self._latest())
        for timeline in (self.logbook, self.between, self.opening):
            timeline.forget_from(step)

    @property
    def now(self) -> int:
        """The simulation's time, in steps."""
        return round(self.rules.time / STEP)

    def keep_reading(self, replace: bool) -> None:
        """Take a reading of this moment. One that has been taken already is kept, unless `replace` is set."""
        if not self.measuring or (self.recorded() and not replace):
            return
        if self.now % READ_EVERY == 0:
            self.logbook.keep(self.now, sample := self.measure())
            if not self.opening.steps or (self.now - self.opening.steps[0]) * STEP <= KEPT_TIME:
                self.opening.keep(self.now, self._thinned(sample))
        elif not self.logbook.kept or len(self.logbook.kept[-1].names) <= FEW_BODIES:
            self.between.keep(self.now, self.measure())

    def measure(self) -> Sample:
        now, last = self.now, self.sampler.step
        if last is not None and not 0 <= now - last <= READ_EVERY:
            self.sampler.carry_on_from(self._latest(), is_near=self._before() is not None)
        self.rules.watched = self.chosen
        return self.sampler.sample(now, self.rules.measure(), self._before())

    def _before(self) -> Sample | None:
        """The reading of READ_EVERY steps ago, if one was taken."""
        return self.logbook.at(self.now - READ_EVERY) or self.between.at(self.now - READ_EVERY)

    def _latest(self) -> Sample | None:
        """The last reading that leads up to this moment."""
        count = self.logbook.count_to(self.now)
        return self.recorded() or (self.logbook.kept[count - 1] if count else None)

    def _thinned(self, sample: Sample) -> Sample:
        """Of a crowd, only the chosen body and the totals are kept for comparing."""
        if len(sample.names) <= FEW_BODIES:
            return sample
        rows = [sample.names[self.chosen]] if self.chosen in sample.names else []
        return Sample({self.chosen: 0} if rows else {}, sample.rows[rows], sample.system)

    def recorded(self) -> Sample | None:
        """The reading that was taken at this moment, if one was."""
        return self.logbook.at(self.now) or self.between.at(self.now)

    def save(self, folder: Path, name: str) -> Path:
        """Write the logbook as a CSV file, under a name that is not taken."""
        text = io.StringIO()
        data = DataFile(text)
        for step, sample in zip(self.logbook.steps, self.logbook.kept, strict=True):
            rows = zip(sample.names, sample.rows.tolist(), strict=True)
            data.write(step * STEP, [Reading(n, r[:3], r[3:6], r[6], r[7] + r[8]) for n, r in rows])
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(folder, name, ".csv")
        write_safely(path, text.getvalue())
        return path
