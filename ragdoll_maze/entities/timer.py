"""A timer, and the doors that it opens. Its digit is the seconds for which they stay open.

Try it: set HURRY to 20, to hear every tick.
"""

import math

from common.kinematics import ZERO, Box, Vec, toward
from common.stage import Model, Solid, box, cylinder, patch
from ragdoll_maze.maze import CELL, Cell, Maze
from ragdoll_maze.puzzle import TICK, Board, PuzzleTile
from ragdoll_maze.rules import Run

HEIGHT = 1.0  # units: of a door
RAISED = 0.4  # units: a timer stands this high until it is stepped on, so that no wall hides its digit
HURRY = 6  # the last few ticks are heard
COLOR, FACE, DARK = "#ff7a3c", "#fff4dc", "#241428"


# A digit is drawn with some of seven bars. Each is an x, a z and a heading.
BARS = {
    "a": (0, 1, 90),
    "b": (1, 0.5, 0),
    "c": (1, -0.5, 0),
    "d": (0, -1, 90),
    "e": (-1, -0.5, 0),
    "f": (-1, 0.5, 0),
    "g": (0, 0, 90),
}
DIGITS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


def face(marks: list[tuple[float, float, int]], length: float) -> Model:
    """A clock's face, lying flat, with a mark at each x, z and heading."""
    mark = patch(Box(ZERO, Vec(0.1, length)).corners()).painted(DARK)
    rim = cylinder(0.48, 0.1, sides=16).painted(FACE) + cylinder(0.57, 0.07, sides=16).painted(DARK)
    return Model.joined([*(mark.turned(y=heading).moved(x, 0.115, z) for x, z, heading in marks), rim])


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
        bars = [BARS[letter] for letter in DIGITS[int(self.character)]]
        marks = [(x * 0.14, z * 0.28, heading) for x, z, heading in bars]
        stand = cylinder(0.5, RAISED, sides=8).moved(y=-RAISED).painted(COLOR)
        return Solid(face(marks, 0.38) + stand, glow=0.35)

    def show(self, look: Solid, run: Run) -> None:
        look.y = RAISED * (1 - run.eased(lambda board: board.is_occupied(self.cell), 0.1))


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
            board.emit("tack" if ticks > 1 else "clack")

    def caption(self, board: Board) -> str:
        return f"Door shuts in {math.ceil(board.notes['timer'] * TICK)}s" if self.is_ticking(board) else ""

    def fault(self, maze: Maze) -> str:
        has_timer = any(digit in maze.cells for digit in Timer.characters)
        return "" if has_timer else "this door has no timer: put a digit from 2 to 9 in the maze"

    def look(self) -> Solid:
        door = box(CELL - 0.16, HEIGHT, CELL - 0.16, bevel=0.06).painted(COLOR).grounded(HEIGHT, 0.4)
        hours = [(*(toward(heading) * 0.38), heading) for heading in range(0, 360, 45)]
        look = Solid(face(hours, 0.14).moved(y=HEIGHT - 0.04) + door, glow=0.25)
        hand = box(0.1, 0.04, 0.44, bevel=0).moved(y=0.12, z=0.15).painted("#d8202c")
        look.hand = Solid(hand, parent=look, y=HEIGHT - 0.04, glow=0.35)
        return look

    def show(self, look: Solid, run: Run) -> None:
        look.y = -(HEIGHT - 0.02) * run.eased(lambda board: self.is_open(board, self.cell))
        look.hand.rotation_y = -45 * run.eased(lambda board: board.notes.get("timer", 0) * TICK)
