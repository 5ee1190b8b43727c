"""A crate. Lean on it to push it. It slides on ice, rides belts, flies from springboards and fills holes.

Try it: set HEIGHT to 2, for wardrobes.
"""

from common.stage import Model, Solid, box
from ragdoll_maze.grid import Cell, Way, beside
from ragdoll_maze.puzzle import Board, Piece
from ragdoll_maze.rules import Run

SIZE, HEIGHT = 1.2, 0.9  # units
PLANKS, FRAME = "#ffd08a", "#8a4c1e"


def has_room(board: Board, cell: Cell) -> bool:
    """A crate never covers a portal, the gate or something that is still to be picked up."""
    tile = board.maze[cell]
    has_key = tile.gives() and tile.gives() not in board.bag
    has_coin = cell in board.maze.needed and cell not in board.taken
    if tile.goal or has_key or has_coin or board.is_occupied(cell):
        return False
    return board.is_firm(cell) or board.is_hole(cell)


class Crate(Piece):
    characters = "&"

    def pushed(self, board: Board, home: Cell, way: Way) -> bool:
        passed = [board.piece(home)[0]]
        cell = beside(passed[0], way)
        while cell not in passed and has_room(board, cell):  # so a ring of belts stops it after one lap
            passed.append(cell)
            board.put(home, cell)
            if board.is_hole(cell):
                board.sink(home)
            if not (onward := board.tiles(cell)[-1].sends(way)):
                break
            cell, way = board.stride(cell, onward), onward
        board.emit("scrape")
        return len(passed) > 1

    def look(self) -> Solid:
        edge = box(SIZE, 0.16, 0.16, bevel=0).moved(y=HEIGHT - 0.16, z=SIZE / 2 - 0.08)
        post = box(0.16, HEIGHT - 0.16, 0.16, bevel=0).moved(SIZE / 2 - 0.08, 0, SIZE / 2 - 0.08)
        sides = [(edge + post).turned(y=heading) for heading in (0, 90, 180, 270)]
        cross = [box(0.15, 0.05, SIZE * 1.2, bevel=0).moved(y=HEIGHT - 0.06).turned(y=y) for y in (45, -45)]
        planks = box(SIZE - 0.1, HEIGHT - 0.06, SIZE - 0.1, bevel=0).painted(PLANKS).grounded(HEIGHT, 0.6)
        return Solid(Model.joined(sides + cross).painted(FRAME) + planks, glow=0.35)

    def show(self, look: Solid, run: Run) -> None:
        sunk = run.has_sunk(self.cell)
        look.y = -(HEIGHT - 0.04) * sunk
        look.scale_x = look.scale_z = 1 + 0.17 * sunk
