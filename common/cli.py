"""Does what the command line asks: play, check, copy, or simulate without a window."""

import argparse
import io
import math
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from common.about import About
from common.bots.attempt import Attempt
from common.bots.contest import Contest
from common.bots.files import bots_in
from common.bots.process import show
from common.copying import copy_game
from common.engine import start_engine
from common.faults import describe
from common.lab.data import DataFile
from common.levels import LevelError, place
from common.options import parse
from common.simulation import STEP, Simulation
from common.watchdog import Watchdog

TRIAL_TIME = 0.5  # seconds that --check runs each level for, to see that its things work
INTERRUPTED = 130  # the usual exit status after Ctrl+C


def run(about: About) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console that lacks a letter shows ? for it
    options = parse(about)
    if options.copy:
        copy(about, options.copy)
        return
    start_engine(sound=not (options.headless or options.check or options.frames))
    Watchdog()
    try:
        if options.check:
            sys.exit(0 if check_all(about, options.levels, options.seed) else 1)
        level = about.find_level(options.levels[0] if options.levels else None)
        if options.bot and options.bot.is_dir() and not bots_in(options.bot, about):
            sys.exit(f"{options.bot}: there are no bots for {about.title} in this folder")
        simulation = about.load(level, options.seed) if options.headless else None
        with data_file(options.csv) as data:
            if simulation and options.bot:
                sys.exit(0 if play_bots(about, options, simulation, data) else 1)
            if simulation:
                simulate(simulation, options.seconds, data)
                print(simulation.summary())
                return
            from common.app import App  # imports Ursina, which must come after start_engine()

            App(about, options, level, data).run(options.frames, options.screenshot)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:  # whatever was reading the output, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it once more at exit
        sys.exit(1)
    except Exception as error:  # a mod can raise anything
        sys.exit(str(describe(error)))


@contextmanager
def data_file(path: Path | None) -> Iterator[DataFile | None]:
    if path is None:
        yield None
        return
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


def simulate(simulation: Simulation[Any], seconds: float, data: DataFile | None = None) -> None:
    for _ in range(round(seconds / STEP)):
        if data:
            data.before_step(simulation)
        simulation.step()
        simulation.events.clear()


def play_bots(
    about: About, options: argparse.Namespace, simulation: Simulation[Any], data: DataFile | None
) -> bool:
    """Print a bot's result, or a folder's table. Returns whether they all finished."""
    limit = math.inf if options.seconds is None else options.seconds
    if options.bot.is_dir():
        contest = Contest(about, bots_in(options.bot, about), simulation, options.seed, limit)
        contest.play()
        show(contest.table())
        return not any(result.fault for result in contest.results)
    result = Attempt(options.bot, about.seat_at(simulation), options.seed, limit).play(data=data)
    show(str(result))
    return result is not None and not result.fault


def check_all(about: About, names: list[str], seed: int) -> bool:
    """Check levels and folders of levels. Returns whether they are all sound."""
    results = [
        check_folder(about, Path(name), seed) if os.path.isdir(name) else check(about, name, seed)  # noqa: PTH112
        for name in names or map(str, about.built_in_levels())
    ]
    return all(results)


def check_folder(about: About, folder: Path, seed: int) -> bool:
    faults: list[str] = []
    levels = about.levels_in(folder, faults.append)
    if not levels and not faults:
        faults.append(f"{folder}: there are no levels ({' or '.join(about.suffixes)} files) in this folder")
    results = [check(about, str(level), seed, level.relative_to(folder).as_posix()) for level in levels]
    for fault in faults:
        print(fault)
    return all(results) and not faults


def check(about: About, name: str, seed: int, title: str = "") -> bool:
    """Print a line about a level, under a title or its file's name. Returns whether it is sound."""
    try:
        level = about.find_level(name)
        title = title or level.name
        with closing(about.load(level, seed)) as simulation:
            with place(level.name, ": "):
                report = simulation.check()
            simulate(simulation, TRIAL_TIME)
    except Exception as error:  # a mod can raise anything
        fault = describe(error)
        report = fault.message if isinstance(error, LevelError) else str(fault._replace(code=""))
        print(f"{title or Path(name).name}: {report}", flush=True)
        return False
    print(f"{title}: ok, {report}", flush=True)
    return True


def copy(about: About, folder: Path) -> None:
    try:
        copy_game(about, folder)
    except OSError as error:
        sys.exit(f"{folder}: cannot copy the game there: {error.strerror}")
    print(f"Your copy is in {folder / about.package}. Play it from there, and edit a file in entities.")
