"""Measures a simulation's bodies while the lab is open, and keeps the readings."""

import io
from pathlib import Path
from typing import Any

from common.folders import unused, write_safely
from common.lab.data import READ_EVERY, DataFile
from common.lab.logbook import Logbook, Sample
from common.lab.setup import LabSetup
from common.lab.timeline import Timeline
from common.simulation import STEP, Simulation

FEW_BODIES = 20  # with no more than this, there is room to keep a reading for every step


class Lab:
    """It outlasts a reload, and so do the choices that the player has made in it."""

    def __init__(self, data: DataFile | None = None) -> None:
        self.data = data  # for --csv
        self.setup = LabSetup.model_construct()  # what is shown
        self.measuring = False
        self.showing: set[str] = set()  # which of the overlay's switches are on
        self.chosen = ""  # the name of the body that is being watched

    def begin(self, rules: Simulation[Any], reloaded: bool = False) -> None:
        self.setup = self.setup if reloaded else LabSetup.model_construct()
        self.rules, self.chosen = rules, self.chosen if reloaded else ""
        self.logbook = Logbook()
        self.between = Timeline[Sample]()  # readings for the steps that the logbook skips

    def apply(self, setup: LabSetup) -> None:
        """Show what a lesson has chosen. It lasts until a level is opened, so open the level first."""
        self.setup, self.chosen = setup, setup.chosen or self.chosen

    @property
    def now(self) -> int:
        """The simulation's time, in steps."""
        return round(self.rules.time / STEP)

    def keep_reading(self, replace: bool) -> None:
        """Take a reading of this moment. One that has been taken already is kept, unless `replace` is set."""
        if not self.measuring or (self.recorded() and not replace):
            return
        if self.now % READ_EVERY == 0:
            self.logbook.keep(self.now, self.measure())
        elif not self.logbook.kept or len(self.logbook.kept[-1].names) <= FEW_BODIES:
            self.between.keep(self.now, self.measure())

    def measure(self) -> Sample:
        return self.logbook.sample_of(self.rules.readings())

    def recorded(self) -> Sample | None:
        """The reading that was taken at this moment, if one was."""
        return self.logbook.at(self.now) or self.between.at(self.now)

    def save(self, folder: Path, name: str) -> Path:
        """Write the logbook as a CSV file, under a name that is not taken."""
        text = io.StringIO()
        data = DataFile(text)
        for step, sample in zip(self.logbook.steps, self.logbook.kept, strict=True):
            data.write(step * STEP, sample.readings())
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(folder, name, ".csv")
        write_safely(path, text.getvalue())
        return path
