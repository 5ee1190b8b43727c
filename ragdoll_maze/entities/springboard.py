"""A springboard. It throws the ragdoll over the next cell, whatever is there, the way that it was going.

Try it: set throws to 3.
"""

from common.stage import Model, Solid, cylinder, lathe
from ragdoll_maze.grid import Way
from ragdoll_maze.maze import Cell
from ragdoll_maze.puzzle import Board, PuzzleTile
from ragdoll_maze.rules import Run

RED, WHITE, STEEL = "#f0384c", "#fff6ea", "#b8c4dc"


class Springboard(PuzzleTile):
    characters = "U"
    throws = 2
    sound = "boing"

    def sends(self, way: Way) -> Way:
        return way

    def on_enter(self, board: Board, cell: Cell) -> None:
        """With nowhere to land, it is only floor."""
        if board.way and board.is_blocked(board.stride(cell, board.way)):
            board.way = None

    def block(self) -> Model:
        return cylinder(0.7, 0.04, sides=8).painted("#1c1830")

    def look(self) -> Solid:
        coil = lathe([(0.44 if turn % 2 else 0.3, turn * 0.05) for turn in range(7)], 10).painted(STEEL)
        rings = [
            cylinder(radius, 0.07 + 0.01 * number, sides=16)
            .moved(y=0.3)
            .painted(WHITE if number % 2 else RED)
            for number, radius in enumerate((0.58, 0.44, 0.3, 0.15))
        ]
        return Solid(Model.joined([*reversed(rings), coil]), glow=0.3)

    def show(self, look: Solid, run: Run) -> None:
        pressed = run.eased(lambda board: board.is_occupied(self.cell), 0.2)
        rebound = 0 if run.board.is_occupied(self.cell) else 8 * pressed * (1 - pressed)
        look.scale_y = 1 - 0.75 * pressed + rebound
