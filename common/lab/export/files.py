"""Opens the files of --csv and --xlsx, and closes them however the run ends."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from common.lab.data import DataFile, Recorder
from common.simulation import Simulation


class AllRecorders:
    """Passes each step on to several recorders, for --csv together with --xlsx."""

    def __init__(self, recorders: list[Recorder]) -> None:
        self.recorders = recorders
        self.on_error: Callable[[str], object] = sys.exit
        for recorder in recorders:
            recorder.on_error = lambda message: self.on_error(message)

    def before_step(self, simulation: Simulation[Any]) -> None:
        for recorder in self.recorders:
            recorder.before_step(simulation)


@contextmanager
def data_files(
    options: argparse.Namespace, title: str, simulation: Simulation[Any] | None
) -> Iterator[Recorder | None]:
    """`simulation` is that of a run with no window."""
    with ExitStack() as stack:
        recorders: list[Recorder] = []
        if options.xlsx:
            # Imported here because it needs numpy, which is slow to load.
            from common.lab.export.recorder import WorkbookRecorder, check_room

            if simulation and not options.bot:  # a bot may finish sooner
                check_room(options.xlsx, len(simulation.readings()), options.seconds)
            check_folder(options.xlsx)
        if options.csv:
            recorders.append(stack.enter_context(csv_file(options.csv)))
        if options.xlsx:
            recorders.append(workbook := WorkbookRecorder(options.xlsx, title))
            stack.callback(workbook.close)
        yield AllRecorders(recorders) if len(recorders) > 1 else next(iter(recorders), None)


@contextmanager
def csv_file(path: Path) -> Iterator[Recorder]:
    try:
        file = path.open("w", encoding="utf-8")
    except OSError as error:
        sys.exit(f"{path}: cannot write the data there: {error.strerror}")
    try:
        yield DataFile(file)
    finally:
        try:
            file.close()
        except OSError as error:  # the last of the data is written only now
            sys.exit(f"{path}: cannot write the data there: {error.strerror}")


def check_folder(path: Path) -> None:
    """A workbook is written at the end, so find out now if it could not be."""
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        sys.exit(f"{path}: cannot write the data there: {error.strerror}")
