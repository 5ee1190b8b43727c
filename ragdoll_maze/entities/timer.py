"""A timer, and the doors that it opens. Its digit is the seconds for which they stay open.

Try it: add "1" to Timer's characters.
"""

import math

from common.stage import Model, Solid, box, cylinder
from ragdoll_maze.maze import CELL, Cell, Maze
from ragdoll_maze.puzzle import TICK, Board, PuzzleTile
from ragdoll_maze.rules import Run

HEIGHT = 1.0  # units: of a door
HURRY = 6  # the last few ticks are heard
COLOR, FACE, DARK = "#ff7a3c", "#fff4dc", "#241428"


def dial(marks: int) -> Model:
    """A clock's face, lying flat."""
    mark = box(0.09, 0.02, 0.15, bevel=0).moved(y=0.1, z=0.35).painted(DARK)
    rim = cylinder(0.47, 0.1, sides=16).painted(FACE) + cylinder(0.58, 0.07, sides=16).painted(DARK)
    return Model.joined([*(mark.turned(y=360 * number / marks) for number in range(marks)), rim])


def hand() -> Model:
    return box(0.09, 0.04, 0.44, bevel=0).moved(y=0.11, z=0.15).painted("#d8202c")


class Timer(PuzzleTile):
    characters = "23456789"

    def on_enter(self, board: Board, cell: Cell) -> None:
        board.notes["timer"] = round(int(self.character) / TICK) + 1  # this step ticks too
        board.emit("clack")

    def fault(self, maze: Maze) -> str:
        return "" if TimerDoor.characters in maze.cells else "a digit is a timer, which needs a door: add a Z"

    def block(self) -> Model:
        return cylinder(0.68, 0.06, sides=16).painted(COLOR)

    def look(self) -> Solid:
        look = Solid(dial(int(self.character)), y=0.04, glow=0.35)
        look.hand = Solid(hand(), parent=look, glow=0.35)
        return look

    def show(self, look: Solid, run: Run) -> None:
        seconds = run.eased(lambda board: board.notes.get("timer", 0) * TICK)
        look.hand.rotation_y = -360 * min(1, seconds / int(self.character))


class TimerDoor(PuzzleTile):
    characters = "Z"

    def is_open(self, board: Board, cell: Cell) -> bool:
        """Whatever stands in the way holds the door open."""
        return "timer" in board.notes or board.is_occupied(cell)

    def is_ticking(self, board: Board) -> bool:
        return "timer" in board.notes

    def on_tick(self, board: Board) -> None:
        if (ticks := board.notes.pop("timer", 0)) > 1:
            board.notes["timer"] = ticks - 1
        if 0 < ticks <= HURRY:
            board.emit("tick" if ticks > 1 else "clack")

    def caption(self, board: Board) -> str:
        return f"Door shuts in {math.ceil(board.notes['timer'] * TICK)}s" if self.is_ticking(board) else ""

    def fault(self, maze: Maze) -> str:
        has_timer = any(digit in maze.cells for digit in Timer.characters)
        return "" if has_timer else "this door has no timer: put a digit from 2 to 9 in the maze"

    def look(self) -> Solid:
        door = box(CELL - 0.16, HEIGHT, CELL - 0.16, bevel=0.06).painted(COLOR).grounded(HEIGHT, 0.4)
        look = Solid(dial(12).moved(y=HEIGHT - 0.04) + door, glow=0.25)
        look.hand = Solid(hand(), parent=look, y=HEIGHT - 0.04, glow=0.35)
        return look

    def show(self, look: Solid, run: Run) -> None:
        look.y = -(HEIGHT - 0.02) * run.eased(lambda board: self.is_open(board, self.cell))
        look.hand.rotation_y = -30 * run.eased(lambda board: board.notes.get("timer", 0) * TICK)
