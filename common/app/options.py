"""The options on the command line, which the three games share, and which of them go together."""

import argparse
import math
import os
import random
import re
from pathlib import Path

from common import VERSION
from common.bots.files import find_bot, starters
from common.game_info import GameInfo
from common.mods.library import find_mod
from common.storage.mod_switches import ModSwitches
from common.window.quality import LEVELS

SMALLEST_WINDOW = 200  # pixels, either way
LARGEST_WINDOW = 8192
SEEDS = 1_000_000  # to choose from, when none is given
PROTECTED = (".toml", ".txt", ".lay", ".py")  # the endings of levels and code, which --csv never writes over
NOT_WITH_EDIT = ("check", "copy", "headless", "bot", "race", "csv", "xlsx")


def window_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[x×](\d+)", text.strip().lower())
    if not match or not all(SMALLEST_WINDOW <= int(side) <= LARGEST_WINDOW for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"write it like 1280x720, with each side from {SMALLEST_WINDOW} to {LARGEST_WINDOW}"
        )
    return int(match[1]), int(match[2])


def make_parser(info: GameInfo) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=info.command, description=f"{info.title}: {info.blurb}")
    add = parser.add_argument
    add(
        "levels",
        nargs="*",
        metavar="LEVEL",
        help="a level or a lesson, by its name or its path; with --check, a folder of them too",
    )
    add("--check", action="store_true", help="look for faults in the levels, or in all the built-in ones")
    add(
        "--mod",
        type=find_mod,
        action="append",
        default=[],
        metavar="FOLDER_OR_ZIP",
        help="use a mod for this run",
    )
    add("--edit", nargs="?", const="", metavar="FILE", help="open the editor, on a level or on a new one")
    add("--no-mods", action="store_true", help="leave out the mods that are turned on in the menu")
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
    add(
        "--xlsx",
        type=Path,
        metavar="FILE",
        help="like --csv, as a workbook with forces, totals and charts; or the bots' table",
    )
    if info.adapter:
        add(
            "--bot",
            metavar="FILE",
            help="let a bot play; with a folder of bots, rank them on the LEVELs, or on the usual ones",
        )
    if info.race:
        add("--race", action="store_true", help="two players race, on one keyboard or with gamepads")
    parser.set_defaults(bot=None, race=False, lesson=None)
    add("--version", action="version", version=f"{info.title} (Tumble Pack) {VERSION}")
    return parser


def parse(info: GameInfo) -> argparse.Namespace:
    """Read the command line. If it makes no sense, say why and exit."""
    parser = make_parser(info)
    options = parser.parse_intermixed_args()
    for check in (check_run, check_screenshot, check_data_files, check_editor_and_race):
        check(parser, options)
    if options.bot is not None:
        options.bot = checked_bot(parser, options, info)
    check_mods(parser, options)
    options.mods = ModSwitches(info, options.mod, use_saved=not options.no_mods)
    if options.seed is None:
        options.seed = random.randrange(SEEDS)
    return options


def check_run(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    """Check what is to be run, and for how long."""
    is_contest = options.bot and os.path.isdir(options.bot)  # noqa: PTH112 (Path.is_dir() can raise)
    if len(options.levels) > 1 and not (options.check or is_contest):
        parser.error("give one level to play (put quotes round a name with spaces in it)")
    if sum(map(bool, (options.check, options.copy, options.headless))) > 1:
        parser.error("choose one of --check, --copy and --headless")
    if options.headless != (options.seconds is not None) and not (options.headless and options.bot):
        parser.error("--headless and --seconds go together")
    if options.seconds is not None and not 0 <= options.seconds < math.inf:
        parser.error("--seconds must be 0 or more")
    if options.frames is not None and (options.headless or options.frames < 1):
        parser.error("--frames must be 1 or more, and cannot go with --headless")


def check_screenshot(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    if not options.screenshot:
        return
    if not options.frames:
        parser.error("--screenshot needs --frames")
    if options.screenshot.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        parser.error("--screenshot must end in .png or .jpg")
    if not options.screenshot.parent.is_dir():
        parser.error(f"--screenshot: there is no folder {options.screenshot.parent}")


def check_data_files(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    csv, xlsx = options.csv, options.xlsx
    if (csv or xlsx) and (options.check or options.copy):
        parser.error(f"{'--csv' if csv else '--xlsx'} cannot go with --check or --copy")
    if xlsx and (xlsx.suffix.lower() != ".xlsx" or os.path.isdir(xlsx)):  # noqa: PTH112
        parser.error(f"--xlsx cannot write {xlsx}: give a file such as data.xlsx")
    if xlsx and csv and xlsx.resolve() == csv.resolve():
        parser.error("--csv and --xlsx need a file each")
    if csv and csv.exists() and csv.suffix.lower() in PROTECTED:
        parser.error(f"--csv would write over {csv}: give a file such as data.csv")


def check_editor_and_race(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    if options.edit is not None:
        for name in NOT_WITH_EDIT:
            if getattr(options, name):
                parser.error(f"--edit cannot go with --{name}")
        if options.edit and options.levels:
            parser.error("give one level to edit")
    if options.race and (options.bot or options.check or options.copy or options.headless):
        parser.error(
            "--race needs a window and two people: it cannot go with --bot, --check, --copy or --headless"
        )


def checked_bot(parser: argparse.ArgumentParser, options: argparse.Namespace, info: GameInfo) -> Path:
    """The file or the folder that --bot names."""
    if options.check or options.copy:
        parser.error("--bot cannot go with --check or --copy")
    bot = find_bot(options.bot, info)
    if not bot:
        names = ", ".join(file.stem for file in starters(info))
        parser.error(f"--bot: there is no file or folder {options.bot} (built in: {names})")
    if bot.is_dir() and options.csv:
        parser.error("--csv takes one bot's run, and cannot go with a folder of them: use --xlsx")
    return bot


def check_mods(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    if options.mod and options.copy:
        parser.error("--mod cannot go with --copy")
    for mod in options.mod:
        if mod.problem:
            parser.error(f"--mod {mod.name}: {mod.problem}")
