"""Opens the files of --csv and --xlsx, and closes them however the run ends."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from common.lab.data import DataFile, Recorder
from common.lab.export.recorder import WorkbookRecorder, longest_run
from common.simulation import Simulation


class Both:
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
            seconds = 0 if options.bot else options.seconds  # a bot may finish sooner
            check_workbook(options.xlsx, len(simulation.readings()) if simulation else 0, seconds or 0)
        if options.csv:
            recorders.append(stack.enter_context(csv_file(options.csv)))
        if options.xlsx:
            recorders.append(stack.enter_context(workbook(options.xlsx, title)))
        yield Both(recorders) if len(recorders) > 1 else next(iter(recorders), None)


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


def check_workbook(path: Path, bodies: int, seconds: float) -> None:
    """A workbook is written at the end, so find out now if it could not be."""
    if seconds > (most := longest_run(bodies)):
        sys.exit(f"{path}: a workbook has room for {int(most)} seconds of this level. For more, use --csv.")
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        sys.exit(f"{path}: cannot write the data there: {error.strerror}")


@contextmanager
def workbook(path: Path, title: str) -> Iterator[Recorder]:
    recorder = WorkbookRecorder(path, title)
    try:
        yield recorder
    finally:
        if problem := recorder.close():
            sys.exit(problem)
