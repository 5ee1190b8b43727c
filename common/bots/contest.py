"""A folder of bots, each given the same level in turn, and their ranking."""

import math
from copy import copy
from typing import Any, NamedTuple

from common.bots.adapter import adapter_for
from common.bots.bot_run import BotRun, Result
from common.bots.files import Entry
from common.faults import Fault
from common.game_info import GameInfo
from common.simulation import Simulation, Trial


class Standing(NamedTuple):
    """A row of the table."""

    place: str
    entry: Entry
    result: Result | None  # None for a file that was not run


class Contest:
    def __init__(
        self, info: GameInfo, entries: list[Entry], rules: Simulation[Any], seed: int, limit: float = math.inf
    ) -> None:
        self.info, self.seed, self.limit = info, seed, limit
        self.players = [entry for entry in entries if not entry.problem]
        self.refused = [entry for entry in entries if entry.problem]
        self.rules = copy(rules)  # a restart gives it its own state, so the game in the window is unchanged
        self.rules.events = []
        self.bot_run: BotRun | None = None
        self.played: list[Result] = []  # in the players' order

    @property
    def results(self) -> list[Result]:
        """The results, for the exit status. A file that is no bot is a failure only if there are no bots."""
        failures = [entry for entry in self.refused if entry.is_bot or not self.players]
        return self.played + [
            Result(entry.file, (), "", Fault(entry.name, entry.problem)) for entry in failures
        ]

    @property
    def is_over(self) -> bool:
        return len(self.played) == len(self.players)

    @Trial()
    def play(self, deadline: float = math.inf) -> None:
        """Run the bots one at a time, so that one in an endless loop takes no time from another."""
        for entry in self.players[len(self.played) :]:
            self.bot_run = self.bot_run or BotRun(
                entry.file, adapter_for(self.info, self.rules), self.seed, self.limit
            )
            if not (result := self.bot_run.play(deadline)):
                return
            self.played.append(result)
            self.bot_run = None

    def close(self) -> None:
        if self.bot_run:
            self.bot_run.process.close()

    def ranking(self) -> list[Standing]:
        """The table's rows. Equal scores share a place; a bot that did not finish or run has none."""
        played = zip(self.players, self.played, strict=False)
        in_order = sorted(played, key=lambda pair: (bool(pair[1].fault), pair[1].score))
        places: dict[tuple[float, ...], int] = {}
        standings = [
            Standing("-" if result.fault else str(places.setdefault(result.score, number)), entry, result)
            for number, (entry, result) in enumerate(in_order, 1)
        ]
        return standings + [Standing("-", entry, None) for entry in self.refused]

    def table(self) -> str:
        width = max(len(name) for name in ("Bot", *(entry.name for entry in self.players + self.refused)))
        lines = [f"Rank  {'Bot':{width}}  Result"]
        for place, entry, result in self.ranking():
            if result is None:
                words = f"did not run: {entry.problem}"
            elif result.fault:
                words = f"did not finish ({result.progress}): {result.fault._replace(code='')}"
            else:
                words = f"finished in {result.progress}"
            lines.append(f"{place:>4}  {entry.name:{width}}  {words}")
        return "\n".join(lines)
