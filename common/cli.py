"""Does what the command line asks: play, check, copy, or simulate without a window."""

import argparse
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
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
    options = parse(about)
    if options.copy:
        copy(about, options.copy)
        return
    start_engine(sound=not (options.headless or options.check or options.frames))
    Watchdog()
    if options.check:
        names = options.levels or [str(path) for path in about.built_in_levels()]
        results = [check(about, name, options.seed) for name in names]
        sys.exit(0 if all(results) else 1)
    try:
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
    with file:
        yield DataFile(file)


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


def check(about: About, name: str, seed: int) -> bool:
    """Print a line about a level. Returns whether it is sound."""
    title = Path(name).name
    try:
        level = about.find_level(name)
        title = level.name
        simulation = about.load(level, seed)
        with place(title, ": "):
            report = simulation.check()
        simulate(simulation, TRIAL_TIME)
    except Exception as error:  # a mod can raise anything
        fault = describe(error)
        print(
            f"{title}: {fault.message if isinstance(error, LevelError) else fault._replace(code='')}",
            flush=True,
        )
        return False
    print(f"{title}: ok, {report}", flush=True)
    return True


def copy(about: About, folder: Path) -> None:
    try:
        copy_game(about, folder)
    except OSError as error:
        sys.exit(f"{folder}: cannot copy the game there: {error.strerror}")
    print(f"Your copy is in {folder / about.package}. Play it from there, and edit a file in entities.")
