"""Crumbling floor. It falls away when the ragdoll steps off it, so each cell can be used once.

Try it: take turn_back() out and put board.catch() in its place, for a fall that leads to the start.
"""

from common.kinematics import ZERO, Box, Vec
from common.stage import Model, Solid, loft, patch
from ragdoll_maze.maze import CELL, Cell
from ragdoll_maze.puzzle import Board, PuzzleTile
from ragdoll_maze.rules import Run

DEPTH = 1.7  # units
SAG = 0.15  # how far it has gone while the ragdoll is on it, out of 1
STONE, SHAFT = "#c9b48c", "#4a4058"
# The corners of each broken piece of the slab, in half cells.
SHARDS = [
    [(-1, -1), (-1, 0.1), (-0.15, 0.2), (0.2, -0.25), (-0.1, -1)],
    [(-1, 0.1), (-1, 1), (0.25, 1), (-0.15, 0.2)],
    [(0.25, 1), (1, 1), (1, -0.1), (0.2, -0.25), (-0.15, 0.2)],
    [(1, -0.1), (1, -1), (-0.1, -1), (0.2, -0.25)],
]


class Crumbling(PuzzleTile):
    characters = ":"
    no_floor = True

    def is_hole(self, board: Board, cell: Cell) -> bool:
        return cell in board.notes

    def on_leave(self, board: Board, cell: Cell) -> None:
        board.notes[cell] = "gone"
        board.emit("crumble")

    def on_enter(self, board: Board, cell: Cell) -> None:
        if self.is_hole(board, cell):
            board.turn_back()
            board.emit("fall")

    def block(self) -> Model:
        side = patch(Box(ZERO, Vec(CELL, DEPTH)).corners())
        side = side.turned(x=-90).moved(0, -DEPTH / 2, CELL / 2 - 0.02)
        side = side.painted(SHAFT).painted("#000000", where=side.points[:, 1] < -1)
        bottom = patch(Box(ZERO, Vec(CELL, CELL)).corners()).moved(y=-DEPTH).painted("#000000")
        return Model.joined([*(side.turned(y=heading) for heading in (0, 90, 180, 270)), bottom])

    def look(self) -> Solid:
        shards = []
        for number, corners in enumerate(SHARDS):
            points = [Vec(x, z) * (CELL / 2) for x, z in corners]
            middle = sum(points, ZERO) * (1 / len(points))
            rings = [[point.blended(middle, 0.13).at_height(y) for point in points] for y in (-0.2, 0.02)]
            shards.append(loft(rings).painted(STONE).shaded(0.8 + 0.07 * number))
        return Solid(Model.joined(shards).without_side((0, 0, 1)), glow=0.1, sunny=True)

    def show(self, look: Solid, run: Run) -> None:
        cell = self.cell
        gone = run.eased(lambda board: 1 if cell in board.notes else SAG * (cell == board.cell), 0.38)
        if gone != getattr(look, "gone", 0):  # a maze may have hundreds, so leave those that have not changed
            look.gone, look.y, look.scale, look.visible = gone, -DEPTH * gone**2, 1 - 0.4 * gone, gone < 1
