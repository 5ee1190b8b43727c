"""Generated mazes: Endless, in which each is larger than the last, and the maze of the day."""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from common.levels import seeds
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules.run import Run
from ragdoll_maze.rules.state import State

Generate = Callable[[int, int, int, int], Maze]  # from its columns, its rows, the seed and its number

DAILY_NUMBERS = range(25, 29)  # the maze of the day is like one of these in Endless, which has four worlds


class Plan(NamedTuple):
    first: tuple[int, int]  # columns and rows
    growth: tuple[int, int]
    largest: int
    daily: bool = False
    has_tiles: bool = False  # or else it has only keys and doors

    def size(self, number: int) -> tuple[int, int]:
        """A maze's columns and rows. Both are odd, because walls and corridors alternate."""
        sides = zip(self.first, self.growth, strict=True)
        columns, rows = (min(side + more * (number - 1), self.largest) | 1 for side, more in sides)
        return columns, rows


class EndlessRun(Run):
    """A Run with one more command, next_maze(). restart() stays on the current maze."""

    def __init__(self, plan: Plan, seed: int, generate: Generate) -> None:
        self.plan, self.generate = plan, generate
        self.seed = seeds.short_seed(seed)
        self._make(1)
        super().__init__(self.maze, self.seed)

    def maze_number(self, number: int) -> Maze:
        return self.generate(*self.plan.size(number), self.seed, number)

    def _make(self, number: int) -> None:
        self.maze = self.maze_number(number)
        self.number = number
        self.title = f"Maze {number} · Seed {self.seed}"
        self.variant = f"seed {self.seed} maze {number}" + (" with tiles" if self.plan.has_tiles else "")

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
        """Describes only the plan: the seed and the maze's number are in `variant`."""
        (columns, rows), (across, down) = self.plan.first, self.plan.growth
        plain = f"generate {columns}x{rows}, growing by {across}x{down}"
        return f"{plain}, with tiles" if self.plan.has_tiles else plain

    def summary(self) -> str:
        return f"{super().summary()}, in {self.variant}"


class DailyRun(Run):
    """The maze of the day. It keeps its day past midnight, until the level is opened again."""

    def __init__(self, plan: Plan, generate: Generate) -> None:
        self.plan, self.generate = plan, generate
        self._make(seeds.today())
        super().__init__(self.maze, self.seed)

    def _make(self, day: date) -> None:
        self.day = day
        self.seed = seeds.day_seed(day)
        self.variant = seeds.day_variant(day)
        number = DAILY_NUMBERS[day.toordinal() % len(DAILY_NUMBERS)]
        self.maze = self.generate(*self.plan.size(1), self.seed, number)
        self.title = f"Maze of the day · {seeds.day_text(day)}"

    def resume_after_reload(self, old: Any, level_changed: bool) -> None:
        if (day := getattr(old, "day", self.day)) != self.day:
            self._make(day)
            self.restart()
        super().resume_after_reload(old, level_changed)

    def identity(self) -> str:
        """Describes only the plan: the day is in `variant`."""
        columns, rows = self.plan.first
        return f"generate {columns}x{rows} each day"

    def summary(self) -> str:
        return f"{super().summary()}, on {seeds.day_text(self.day)}"
