"""Does what the command line asks: play, check, copy, or simulate without a window."""

import argparse
import io
import math
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from common.app.options import parse
from common.bots.adapter import adapter_for
from common.bots.bot_run import BotRun
from common.bots.contest.command import prepare_contest, rank_bots
from common.bots.process import show
from common.faults import describe
from common.game_info import GameInfo
from common.lab.data import Recorder
from common.lab.export.files import data_files
from common.lessons.choosing import lesson_to_open, lessons_meant, sort_folder
from common.lessons.lesson import Lesson
from common.levels.errors import LevelError, NotProvedError, place
from common.mods import layers
from common.mods.copying import copy_game
from common.mods.watchdog import Watchdog
from common.simulation import STEP, Simulation
from common.storage.editing import level_to_edit
from common.window.engine import start_engine

TRIAL_TIME = 0.5  # seconds that --check runs each level for, to see that its things work
INTERRUPTED = 130  # the usual exit status after Ctrl+C


def run(info: GameInfo) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console that lacks a letter shows ? for it
    options = parse(info)
    if options.copy:
        copy(info, options.copy)
        return
    mods = options.mods.in_use()
    layers.use(mod.root for mod in mods)
    unasked = [mod.name for mod in mods if not options.mods.is_given(mod)]
    if unasked and (options.check or options.headless):
        print(f"Mods that are on: {', '.join(unasked)} (--no-mods leaves them out)", file=sys.stderr)
    start_engine(sound=not (options.headless or options.check or options.frames))
    Watchdog()
    try:
        carry_out(info, options)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:  # whatever was reading the output, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it once more at exit
        sys.exit(1)
    except Exception as error:  # a mod can raise anything
        sys.exit(str(options.mods.explain(error, describe(error))))


def carry_out(info: GameInfo, options: argparse.Namespace) -> None:
    """Check the levels, rank the bots, or open one level, with or without a window."""
    if options.check or options.headless:  # a window shows a clash on its panel
        layers.check_clashes(info.package)
    if options.check:
        sys.exit(0 if check_all(info, options) else 1)
    if options.bot and options.bot.is_dir():
        prepare_contest(info, options)
        if options.headless:
            sys.exit(0 if rank_bots(info, options) else 1)
    level = level_to_open(info, options)
    simulation = info.load(level, options.seed) if options.headless else None
    with data_files(options, f"{info.command} {level.stem}", simulation) as data:
        if simulation and options.bot:
            sys.exit(0 if play_bot(info, options, simulation, data) else 1)
        elif simulation:
            simulate(simulation, options.seconds, data)
            print(simulation.summary())
        else:
            from common.app.app import App  # imports Ursina, which must come after start_engine()

            App(info, options, level, data).run(options.frames, options.screenshot)


def level_to_open(info: GameInfo, options: argparse.Namespace) -> Path:
    """The level's file. If the name that was given is a lesson's, this also sets `options.lesson`."""
    name = options.levels[0] if options.levels else None
    if options.edit is not None:
        return level_to_edit(info, options.edit or name)
    options.lesson = lesson_to_open(info, name) if name else None
    return options.lesson.level if options.lesson else info.find_level(name)


def simulate(simulation: Simulation[Any], seconds: float, data: Recorder | None = None) -> None:
    for _ in range(round(seconds / STEP)):
        if data:
            data.before_step(simulation)
        simulation.step()
        simulation.events.clear()


def play_bot(
    info: GameInfo, options: argparse.Namespace, simulation: Simulation[Any], data: Recorder | None
) -> bool:
    """Print a bot's result. Returns whether it finished."""
    limit = math.inf if options.seconds is None else options.seconds
    result = BotRun(options.bot, adapter_for(info, simulation), options.seed, limit).play(data=data)
    show(str(result))
    return result is not None and not result.fault


def check_all(info: GameInfo, options: argparse.Namespace) -> bool:
    """Check levels, lessons and folders of them. Returns whether they are all ok."""
    results = []
    for name in options.levels or map(str, info.layered_levels()):
        if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir() can raise)
            results.append(check_folder(info, Path(name), options))
        elif lessons := lessons_meant(info, name):
            results.append(check_lessons(info, lessons, options))
        else:
            results.append(check(info, name, options))
    return all(results)


def check_folder(info: GameInfo, folder: Path, options: argparse.Namespace) -> bool:
    faults: list[str] = []
    lessons, levels = sort_folder(folder, info.levels_in(folder, faults.append))
    if not (levels or lessons or faults):
        faults.append(f"{folder}: there are no levels ({' or '.join(info.suffixes)} files) in this folder")
    results = [check(info, str(level), options, level.relative_to(folder).as_posix()) for level in levels]
    if lessons:
        results.append(check_lessons(info, lessons, options))
    for fault in faults:
        print(fault)
    return all(results) and not faults


def check_lessons(info: GameInfo, lessons: list[Lesson], options: argparse.Namespace) -> bool:
    """Print a line about each lesson's page and level. One for another game is left to that game."""
    results = []
    for lesson in lessons:
        if lesson.game not in (info.package, ""):
            print(f"{lesson.label_of()}: not checked, {lesson.for_other_game}")
            continue
        bodies = None
        if lesson.game:
            results.append(check(info, str(lesson.level), options, lesson.label_of(lesson.level.name)))
            if results[-1]:
                with closing(info.load(lesson.level, options.seed)) as simulation:
                    bodies = [reading.name for reading in simulation.readings()]
        faults = lesson.faults(bodies=bodies)
        for fault in faults:
            print(f"{lesson.label_of(fault.place.file)}: {fault.message}")
        if not faults:
            print(f'{lesson.label_of(lesson.page_file.name)}: ok, "{lesson.title}"')
        results.append(not faults)
    return bool(results) and all(results)


def check(info: GameInfo, name: str, options: argparse.Namespace, title: str = "") -> bool:
    """Print a line about a level, under a title or its file's name. Returns whether it is ok."""
    try:
        level = info.find_level(name)
        title = title or level.name
        with closing(info.load(level, options.seed)) as simulation:
            with place(file=level.name):
                report = info.check(simulation)
            simulate(simulation, TRIAL_TIME)
    except NotProvedError as doubt:
        print(f"{title}: not proved, {doubt}", flush=True)
        return True
    except Exception as error:  # a mod can raise anything
        fault = options.mods.explain(error, describe(error))
        in_level = isinstance(error, LevelError) and not error.place.file.startswith(layers.DATA_FOLDERS)
        report = fault.message if in_level else str(fault._replace(code=""))
        print(f"{title or Path(name).name}: {report}", flush=True)
        return False
    print(f"{title}: ok, {report}", flush=True)
    return True


def copy(info: GameInfo, folder: Path) -> None:
    try:
        copy_game(info, folder)
    except OSError as error:
        sys.exit(f"{folder}: cannot copy the game there: {error.strerror}")
    print(f"Your copy is in {folder / info.package}. Play it from there, and edit a file in entities.")
