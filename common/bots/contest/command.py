"""What --bot does with a folder."""

import argparse
import sys
from contextlib import closing

from common.bots.contest import tables
from common.bots.contest.contest import Contest, levels_for
from common.bots.files import bots_in
from common.game_info import GameInfo
from common.lab.export.files import check_folder

PROGRESS_EVERY = 0.5  # seconds


def prepare_contest(info: GameInfo, options: argparse.Namespace) -> None:
    """Find the levels. A broken one, or a workbook that cannot be saved, is reported before any bot plays."""
    if not bots_in(options.bot, info):
        sys.exit(f"{options.bot}: there are no bots for {info.title} in this folder")
    options.contest_levels = levels_for(info, options.levels)
    for level in options.contest_levels:
        info.load(level, options.seed).close()
    options.levels = [str(options.contest_levels[0])]  # for the window to open
    if options.xlsx:
        check_folder(options.xlsx)
    options.contest_workbook, options.xlsx = options.xlsx, None  # it is for the table, and not for the lab


def rank_bots(info: GameInfo, options: argparse.Namespace) -> bool:
    """Play the contest with no window. Returns whether every bot finished every level, and all was saved."""
    entries = bots_in(options.bot, info)
    with closing(Contest(info, entries, options.contest_levels, options.seed, options.seconds)) as contest:
        games = len(contest.players) * len(contest.levels)
        while not contest.wait(PROGRESS_EVERY):
            if sys.stderr.isatty():
                print(f"Played {contest.games_played} of {games}", end="\r", file=sys.stderr, flush=True)
    return tables.publish(contest, options.contest_workbook) and contest.all_finished
