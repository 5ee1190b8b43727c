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
        if self.run.status.outcome == "lost":
            raise BotError(f"it lost: {self.run.status.verdict}".removesuffix(": "))
        if not pilot.can_choose(self.run):
            return None
        self.run.think()
        if self.run.stuck:
            raise BotError("it went where there is no way out")
        maze, state = self.run.maze, self.run.state
        self.spot, moves = state.spot, self.run.moves(state.spot)
        free = {name for name, way in DIRECTIONS.items() if way in moves}
        return View(self.spot.cell, maze.goal, free, self.spot.bag, self.spooks(), state.elapsed)

    def spooks(self) -> set[Cell]:
        maze, (column, row) = self.run.maze, self.spot.cell
        sight = range(-SIGHT, SIGHT + 1) if maze.roamers or maze.homes or self.run.patrolling else ()
        near = {(column + across, row + down) for across in sight for down in sight}
        homes = {home for cell in near for home in maze.visitors.get(cell, ())} & maze.roamers
        keys = (homes - self.run.displaced) | self.run.patrolling
        chasers = {self.run.board.piece(home)[0] for home, piece in maze.homes.items() if not piece.blocks}
        return near & {*chasers, *(maze.cell_at(self.run.place_of(key, self.run.elapsed)) for key in keys)}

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
        return (math.dist(state.spot.cell, self.run.maze.goal),)

    def progress(self) -> str:
        return f"{self.run.state.elapsed:.1f}s, {counted(self.run.state.moves, 'step')}"
