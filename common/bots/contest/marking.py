"""Plays one bot on each level of a contest, and gives it marks out of 100."""

import contextlib
import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from common.bots.adapter import adapter_for
from common.bots.bot_run import BotRun
from common.bots.limits import THINKING_LIMIT
from common.bots.result import Result
from common.faults import Fault, describe
from common.game_info import GameInfo
from common.simulation import Trial

FOR_FINISHING = 50  # marks; the rest of the 100 are for efficiency
FOR_PROGRESS = 49  # marks at most, for a bot that does not finish
MOST_TOO_SLOW = 2  # levels in a row, after which a bot plays no more: each costs the whole class time
SKIPPED = f"it did not play, because it was too slow on {MOST_TOO_SLOW} levels in a row"


class Terms(NamedTuple):
    """What is the same for every bot."""

    info: GameInfo
    levels: list[Path]
    seed: int
    limit: float | None  # seconds of play on each level; with None, the game says how many


class Mark(NamedTuple):
    """How one bot did on one level."""

    marks: float
    result: Result
    printed: str = ""


def no_marks(file: Path, fault: Fault) -> Mark:
    return Mark(0.0, Result(file, "not played", fault))


def mark_levels(terms: Terms, file: Path) -> Iterator[Mark]:
    too_slow = 0
    for level in terms.levels:
        if too_slow == MOST_TOO_SLOW:
            yield no_marks(file, Fault(file.name, SKIPPED))
            continue
        try:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                mark = mark_level(terms, file, level)
        except Exception as error:  # the level is broken, or a mod has raised something
            mark = no_marks(file, describe(error))
        too_slow = too_slow + 1 if mark.result.was_too_slow else 0
        yield mark._replace(printed=printed.getvalue())


@Trial()
def mark_level(terms: Terms, file: Path, level: Path) -> Mark:
    with contextlib.closing(terms.info.load(level, terms.seed)) as rules:
        adapter = adapter_for(terms.info, rules)
        limit = adapter.time_allowed() if terms.limit is None else terms.limit
        bot_run = BotRun(file, adapter, terms.seed, limit, THINKING_LIMIT)
        with contextlib.closing(bot_run.process):
            result = bot_run.play()
        assert result
        if result.fault:
            marks = FOR_PROGRESS * adapter.share_done()
        else:
            marks = FOR_FINISHING + (100 - FOR_FINISHING) * adapter.efficiency()
        return Mark(round(marks, 1), result)
