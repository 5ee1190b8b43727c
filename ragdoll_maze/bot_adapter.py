"""Lets a bot play the maze: it is asked at each cell, and its answer holds down a player's keys."""

import math
from typing import Any

from common.bots.adapter import BotAdapter
from common.bots.process import BotError
from common.words import counted
from ragdoll_maze.bot_view import View
from ragdoll_maze.grid import DIRECTIONS, Cell, Way
from ragdoll_maze.rules import Run, pilot
from ragdoll_maze.rules.loop_detector import LoopDetector

SIGHT = 5  # cells each way within which a bot sees the spooks


class MazeAdapter(BotAdapter):
    function = "steer"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.run = run
        self.loop_detector = LoopDetector(run.maze.floor_cells)

    def view(self) -> View | None:
        if not pilot.can_choose(self.run):
            return None
        if self.run.stuck:
            raise BotError("it went where there is no way out")
        maze, state = self.run.maze, self.run.state
        self.spot, moves = state.spot, maze.moves(state.spot)
        free = {name for name, way in DIRECTIONS.items() if way in moves}
        return View(
            self.spot.cell, maze.best_route[-1].cell, free, self.spot.bag, self.spooks(), state.elapsed
        )

    def spooks(self) -> set[Cell]:
        maze, (column, row) = self.run.maze, self.spot.cell
        sight = range(-SIGHT, SIGHT + 1) if maze.roamers else ()
        near = {(column + across, row + down) for across in sight for down in sight}
        homes = {home for cell in near for home in maze.visitors.get(cell, ())} & maze.roamers
        return near & {maze.cell_at(maze[home].place(maze, home, self.run.state.elapsed)) for home in homes}

    def understand(self, answer: Any, shown: str) -> Way:
        if not isinstance(answer, str) or answer not in DIRECTIONS:
            raise BotError(f'steer() returned {shown}, and must return "up", "down", "left" or "right"')
        self.loop_detector.note(self.spot)
        return DIRECTIONS[answer]

    def obey(self, order: Way) -> None:
        pilot.set_off(self.run, order)

    def hold(self) -> None:
        pilot.hold_keys(self.run)

    def is_finished(self) -> bool:
        return self.run.state.won

    def score(self) -> tuple[float, ...]:
        """The time taken. Bots that did not get out are ranked by their distance from the gate."""
        state = self.run.state
        if state.won:
            return (round(state.elapsed, 1), state.moves)
        return (math.dist(state.spot.cell, self.run.maze.best_route[-1].cell),)

    def progress(self) -> str:
        return f"{self.run.state.elapsed:.1f}s, {counted(self.run.state.moves, 'step')}"
