"""The command line that the three games share."""

import argparse
import math
import random
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from common import VERSION
from common.about import About
from common.bots.attempt import Attempt
from common.bots.contest import Contest
from common.bots.files import bots_in, find_bot, starters
from common.bots.process import show
from common.copying import copy_game
from common.engine import start_engine
from common.faults import describe
from common.lab.data import DataFile
from common.levels import LevelError, place
from common.quality import LEVELS
from common.simulation import STEP, Simulation
from common.watchdog import Watchdog

SMALLEST_WINDOW = 200  # pixels, either way
LARGEST_WINDOW = 8192
TRIAL_TIME = 0.5  # seconds that --check runs each level for, to see that its things work
INTERRUPTED = 130  # the usual exit status after Ctrl+C


def window_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[x×](\d+)", text.strip().lower())
    if not match or not all(SMALLEST_WINDOW <= int(side) <= LARGEST_WINDOW for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"write it like 1280x720, with each side from {SMALLEST_WINDOW} to {LARGEST_WINDOW}"
        )
    return int(match[1]), int(match[2])


def parse(about: About) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=about.command, description=f"{about.title}: {about.blurb}")
    add = parser.add_argument
    add("levels", nargs="*", metavar="LEVEL", help="a level's name, or a level file")
    add("--check", action="store_true", help="look for faults in the levels, or in all the built-in ones")
    add("--copy", type=Path, metavar="FOLDER", help="copy this game into a new folder, to mod it")
    add("--size", type=window_size, metavar="WxH", help="the window's size (default: 1280x720)")
    add("--fullscreen", action="store_true", help="fill the screen")
    add("--quality", choices=["auto", *LEVELS], help="how finely to draw (default: as set in the menu)")
    add("--mute", action="store_true", help="play no sound")
    add("--seed", type=int, metavar="N", help="make the random choices the same each time")
    add("--frames", type=int, metavar="N", help="draw N frames of 1/60 s as fast as possible, then exit")
    add("--screenshot", type=Path, metavar="FILE", help="with --frames: save the last one as .png or .jpg")
    add("--headless", action="store_true", help="simulate without a window, and print how things stand")
    add("--seconds", type=float, metavar="S", help="with --headless: how long to simulate")
    add("--csv", type=Path, metavar="FILE", help="write each body's motion and energy, 60 times a second")
    if about.seat:
        add("--bot", metavar="FILE", help="let a bot play; with a folder of bots, rank them")
    parser.set_defaults(bot=None)
    add("--version", action="version", version=f"{about.title} (Tumble Pack) {VERSION}")
    options = parser.parse_intermixed_args()

    if len(options.levels) > 1 and not options.check:
        parser.error("give one level to play (put quotes round a name with spaces in it)")
    if sum(map(bool, (options.check, options.copy, options.headless))) > 1:
        parser.error("choose one of --check, --copy and --headless")
    if options.headless != (options.seconds is not None) and not (options.headless and options.bot):
        parser.error("--headless and --seconds go together")
    if options.seconds is not None and not 0 <= options.seconds < math.inf:
        parser.error("--seconds must be 0 or more")
    if options.frames is not None and (options.headless or options.frames < 1):
        parser.error("--frames must be 1 or more, and cannot go with --headless")
    if options.screenshot and not options.frames:
        parser.error("--screenshot needs --frames")
    if options.screenshot and options.screenshot.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        parser.error("--screenshot must end in .png or .jpg")
    if options.screenshot and not options.screenshot.parent.is_dir():
        parser.error(f"--screenshot: there is no folder {options.screenshot.parent}")
    if options.csv and (options.check or options.copy):
        parser.error("--csv cannot go with --check or --copy")
    if options.csv and options.csv.exists() and options.csv.suffix.lower() in (".toml", ".txt", ".py"):
        parser.error(f"--csv would write over {options.csv}: give a file such as data.csv")
    if options.bot is not None:
        if options.check or options.copy:
            parser.error("--bot cannot go with --check or --copy")
        if not (bot := find_bot(options.bot, about)):
            names = ", ".join(file.stem for file in starters(about))
            parser.error(f"--bot: there is no file or folder {options.bot} (built in: {names})")
        if bot.is_dir() and options.csv:
            parser.error("--csv takes one bot's run, and cannot go with a folder of them")
        options.bot = bot
    if options.seed is None:
        options.seed = random.randrange(1_000_000)
    return options


def run(about: About) -> None:
    """Do what the command line asks."""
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
