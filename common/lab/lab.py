"""Measures a simulation's bodies while the lab is open, and keeps the readings."""

import errno
from pathlib import Path
from typing import Any

from common.folders import unused
from common.lab.data import READ_EVERY, Recorder
from common.lab.export.sheets import Entry, Heading
from common.lab.export.writer import Writer
from common.lab.logbook import Logbook
from common.lab.rows import Sample
from common.lab.sampling import FEW_BODIES, Sampler
from common.lab.setup import LabSetup
from common.lab.timeline import KEPT_TIME, Timeline
from common.simulation import STEP, Simulation


class Lab:
    """It outlasts a reload, and so do the choices that the player has made in it."""

    def __init__(self, data: Recorder | None = None) -> None:
        self.data = data  # for --csv and --xlsx
        self.saving: Writer | None = None
        self.setup = LabSetup.model_construct()  # what is shown
        self.changed_key = ""  # the last that was changed on the Change page
        self.focus: int | None = None  # the sidebar's button that the keyboard is on, if it works them
        self.measuring = False
        self.page = ""  # of the sidebar, which is open in place of the graphs
        self.chosen = ""  # the name of the body that is being watched, or SYSTEM
        self.opening = Logbook()  # the first 30 s of this run
        self.last_run: Logbook | None = None  # those of the run before, to compare with

    def begin(self, rules: Simulation[Any], reloaded: bool = False) -> None:
        self.rules = rules
        self._end_run()
        if not reloaded:
            self.setup = LabSetup.model_construct()
            self.chosen = ""
            self.last_run = None
        self.logbook, self.sampler = Logbook(), Sampler()
        self.between = Timeline[Sample]()  # readings for the steps that the logbook skips

    def apply(self, setup: LabSetup) -> None:
        """Show what a lesson has chosen. It lasts until a level is opened, so open the level first."""
        self.setup = setup
        self.chosen = setup.chosen or self.chosen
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
            sample = self.measure()
            self.logbook.keep(self.now, sample)
            if not self.opening.steps or (self.now - self.opening.steps[0]) * STEP <= KEPT_TIME:
                self.opening.keep(self.now, self._thinned(sample))
        elif not self.logbook.kept or len(self.logbook.kept[-1].names) <= FEW_BODIES:
            self.between.keep(self.now, self.measure())

    def measure(self) -> Sample:
        now, last = self.now, self.sampler.step
        if last is not None and not 0 <= now - last <= READ_EVERY:
            self.sampler.carry_on_from(self._latest(), is_near=self._before() is not None)
        self.rules.watched = self.chosen
        return self.sampler.sample(now, self.rules, self._before())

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
        if self.chosen not in sample.names:
            return Sample({}, sample.rows[[]], sample.system)
        return Sample({self.chosen: 0}, sample.rows[[sample.names[self.chosen]]], sample.system)

    def recorded(self) -> Sample | None:
        """The reading that was taken at this moment, if one was."""
        return self.logbook.at(self.now) or self.between.at(self.now)

    def save(self, folder: Path, name: str) -> Path:
        """Begin to write the logbook as a workbook, under a name that is not taken. See take_news()."""
        if self.saving and not self.saving.problem.done():
            raise OSError(errno.EBUSY, "the last workbook is still being written")
        folder.mkdir(parents=True, exist_ok=True)
        first = [name for name in (*self.setup.bodies, self.chosen) if name]
        heading = Heading(name, self.rules.is_flat, self.setup.graphs, first)
        self.saving = Writer(unused(folder, name, ".xlsx"), heading)
        self.saving.add(map(Entry, [step * STEP for step in self.logbook.steps], self.logbook.kept.copy()))
        self.saving.finish()
        return self.saving.path

    def take_news(self) -> str:
        """How a save has ended, just once. Otherwise it is empty."""
        if not self.saving or not self.saving.problem.done():
            return ""
        writer, self.saving = self.saving, None
        return writer.problem.result() or f"Data saved as {writer.path}"

    def close(self) -> None:
        """Before the game quits. A save that is under way then finishes by itself."""
        if self.saving:
            self.saving.all_sent.wait()
