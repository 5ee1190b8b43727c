"""A folder of bots, each given the same level in turn, and their ranking."""

import math
from copy import copy
from pathlib import Path
from typing import Any

from common.about import About
from common.bots.attempt import Attempt, Result
from common.simulation import Simulation


class Contest:
    def __init__(
        self, about: About, files: list[Path], rules: Simulation[Any], seed: int, limit: float = math.inf
    ) -> None:
        self.about, self.files, self.seed, self.limit = about, files, seed, limit
        self.rules = copy(rules)  # a restart gives it a state of its own, so the game on show is left alone
        self.rules.events = []
        self.attempt: Attempt | None = None
        self.results: list[Result] = []

    @property
    def is_over(self) -> bool:
        return len(self.results) == len(self.files)

    def play(self, deadline: float = math.inf) -> None:
        """One at a time, so that a bot in an endless loop takes no time from another."""
        for file in self.files[len(self.results) :]:
            self.attempt = self.attempt or Attempt(
                file, self.about.seat_at(self.rules), self.seed, self.limit
            )
            if not (result := self.attempt.play(deadline)):
                return
            self.results.append(result)
            self.attempt = None

    def close(self) -> None:
        if self.attempt:
            self.attempt.process.close()

    def ranking(self) -> list[tuple[str, Result]]:
        """Each result with its place. Equal scores share one, and a bot that did not finish has none."""
        results = sorted(self.results, key=lambda result: (bool(result.fault), result.score))
        places: dict[tuple[float, ...], int] = {}
        return [
            ("-" if result.fault else str(places.setdefault(result.score, number)), result)
            for number, result in enumerate(results, 1)
        ]

    def table(self) -> str:
        width = max(len(file.name) for file in self.files)
        lines = [f"Rank  {'Bot':{width}}  Result"]
        for place, (file, _, progress, fault) in self.ranking():
            words = (
                f"did not finish ({progress}): {fault._replace(code='')}"
                if fault
                else f"finished in {progress}"
            )
            lines.append(f"{place:>4}  {file.name:{width}}  {words}")
        return "\n".join(lines)
