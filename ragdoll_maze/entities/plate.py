"""A plate, and the bars that it lowers. They are down while every plate has something on it.

Try it: change all() to any() in is_open(), so that one plate is enough.
"""

from common.kinematics import ZERO, Box, Vec
from common.stage import Model, Solid, box, cone, cylinder, patch
from ragdoll_maze.maze import CELL, Cell, Maze
from ragdoll_maze.puzzle import Board, PuzzleTile
from ragdoll_maze.rules import Run

HEIGHT = 1.05  # units: of the bars
COLOR, PRESSED, DARK = "#5fd8ff", "#ffffff", "#141a30"


def square(size: float, y: float, color: str) -> Model:
    return patch(Box(ZERO, Vec(size, size)).corners()).moved(y=y).painted(color)


class Plate(PuzzleTile):
    characters = "_"

    def caption(self, board: Board) -> str:
        plates = board.maze.cells[self.character]
        return f"Plates {sum(map(board.is_occupied, plates))}/{len(plates)}"

    def fault(self, maze: Maze) -> str:
        has_bars = Bars.characters in maze.cells
        return "" if has_bars else "this plate has no bars to lower: put an I in the maze"

    def block(self) -> Model:
        return square(CELL - 0.04, 0.02, DARK)

    def look(self) -> Solid:
        corner = box(0.42, 0.06, 0.1, bevel=0).moved(0.49, 0, 0.65)
        corner += box(0.1, 0.06, 0.42, bevel=0).moved(0.65, 0, 0.49)
        corners = Model.joined([corner.turned(y=heading) for heading in (0, 90, 180, 270)])
        cross = [box(0.14, 0.02, 1, bevel=0).moved(y=0.1).turned(y=y).painted(DARK) for y in (45, -45)]
        return Solid(Model.joined([corners, *cross, box(0.95, 0.1, 0.95, bevel=0.03)]), color=COLOR, glow=0.5)

    def show(self, look: Solid, run: Run) -> None:
        pressed = run.eased(lambda board: board.is_occupied(self.cell))
        look.scale_y, look.color = 1 - 0.5 * pressed, PRESSED if pressed > 0.5 else COLOR


class Bars(PuzzleTile):
    characters = "I"

    def is_open(self, board: Board, cell: Cell) -> bool:
        """Whatever stands in the way holds the bars down."""
        return board.is_occupied(cell) or all(map(board.is_occupied, board.maze.cells[Plate.characters]))

    def fault(self, maze: Maze) -> str:
        return "" if Plate.characters in maze.cells else "these bars have no plate: put a _ in the maze"

    def block(self) -> Model:
        return square(CELL - 0.2, 0.02, DARK)

    def look(self) -> Solid:
        bar = cylinder(0.09, HEIGHT - 0.2, sides=5).painted("#8fa2c4").grounded(HEIGHT, 0.4)
        bar += cone(0.17, 0.3, sides=4).moved(y=HEIGHT - 0.2).painted(COLOR)
        bars = [bar.moved(x, 0, z) for x in (-0.45, 0, 0.45) for z in (-0.45, 0, 0.45)]
        return Solid(Model.joined(bars), glow=0.4)

    def show(self, look: Solid, run: Run) -> None:
        look.y = -(HEIGHT - 0.03) * run.eased(lambda board: self.is_open(board, self.cell))
