"""Endless: one generated maze after another, each larger than the last."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from common.levels.reading import LevelError, place
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import generator
from ragdoll_maze.rules.run import Run
from ragdoll_maze.rules.state import State

SEED_DIGITS = 9  # so that any seed on show can be typed in
SMALLEST = 5  # cells each way
CHECKED = 10  # mazes that --check makes and solves
PLAN = re.compile(r"(\d{1,9})[x×](\d{1,9}),? +growing +by +(\d{1,9})[x×](\d{1,9})")


class Plan(NamedTuple):
    first: tuple[int, int]  # columns and rows
    growth: tuple[int, int]
    largest: int

    def size(self, number: int) -> tuple[int, int]:
        """Both are odd, since walls and corridors take turns."""
        sides = zip(self.first, self.growth, strict=True)
        columns, rows = (min(side + more * (number - 1), self.largest) | 1 for side, more in sides)
        return columns, rows


def read_plan(text: str, largest: int) -> Plan | None:
    """In place of a map, a file may have a line such as "generate 11x7, growing by 4x2"."""
    if "##" in text:
        return None  # it has a map, so the rest is only a title
    for number, line in enumerate(text.lower().split("\n"), 1):
        if line.split()[:1] == ["generate"]:
            with place(f"line {number}"):
                if not (found := PLAN.fullmatch(line.strip().removeprefix("generate").strip())):
                    raise LevelError("write it like this: generate 11x7, growing by 4x2")
                columns, rows, across, down = map(int, found.groups())
                if not SMALLEST <= min(columns, rows) <= max(columns, rows) <= largest:
                    raise LevelError(f"the first maze must be from {SMALLEST} to {largest} cells each way")
            return Plan((columns, rows), (across, down), largest)
    return None


class EndlessRun(Run):
    """It has one more command: next_maze(). A restart is of the maze that is open."""

    def __init__(self, plan: Plan, seed: int, parse: Callable[[str], Maze]) -> None:
        self.plan, self.seed, self.parse = plan, seed % 10**SEED_DIGITS, parse
        self._make(1)
        super().__init__(self.maze)

    def drawn(self, number: int) -> str:
        return generator.draw(*self.plan.size(number), self.seed, number)

    def _make(self, number: int) -> None:
        self.maze, self.number = self.parse(self.drawn(number)), number
        self.title = f"Maze {number} · Seed {self.seed}"
        self.variant = f"seed {self.seed} maze {number}"

    def go_to(self, number: int) -> None:
        if number != self.number:
            self._make(number)
            self.restart()

    def next_maze(self) -> None:
        self.go_to(self.number + 1)

    def restart(self) -> None:
        super().restart()
        self.state.round = self.number

    def restore(self, state: State) -> None:
        self.go_to(state.round)
        super().restore(state)

    def resume_after_reload(self, old: Any, level_changed: bool) -> None:
        self.go_to(old.state.round)
        super().resume_after_reload(old, level_changed)

    def identity(self) -> str:
        """The plan alone: the seed and the maze's number are in `variant`."""
        (columns, rows), (across, down) = self.plan.first, self.plan.growth
        return f"generate {columns}x{rows}, growing by {across}x{down}"

    def check(self) -> str:
        last = [self.parse(self.drawn(number + 1)) for number in range(CHECKED)][-1]
        return (
            f"seed {self.seed}: the first {CHECKED} mazes have a route, up to {last.columns}×{len(last.rows)}"
        )

    def summary(self) -> str:
        return f"{super().summary()}, in {self.variant}"
