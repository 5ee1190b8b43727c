"""A flat map, for a maze that is too large to show whole. Rings mark the ragdoll, the gates and the keys."""

from functools import cache

import numpy as np

from common import theme
from common.kinematics import ZERO, Box
from common.stage import Glow, ring
from common.stage.picture import Picture
from common.view import Margins, View
from ragdoll_maze.grid import Cell
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.puzzle import Board, Piece
from ragdoll_maze.rules import Run

WALL, FLOOR, TILE = "#4b5a8c", "#05081a", "#ff8fd0"
PIECE, NEEDED = "#a8702c", "#ffff9c"  # crates and chasers; coins
FOV = 40  # degrees
MARGIN, LEAST_HEIGHT = 14, 212  # pixels
PIN = 13  # pixels: the radius of a ring
MOST_PINS = 4  # for each kind of tile


@cache
def as_bytes(color: str) -> list[int]:
    return [int(share * 255) for share in theme.rgba(color)[:3]]


def color_of(tile: Tile) -> str:
    """The colour of a tile's cells before play. What can move or be taken is painted over them later."""
    if tile.lies_on_floor or isinstance(tile, Piece):
        return FLOOR
    if tile.solid:
        return WALL
    return FLOOR if is_bare(tile) else TILE


def is_bare(tile: Tile) -> bool:
    return tile.character in Tile.characters or tile.start


def marks_on(board: Board) -> dict[Cell, str]:
    """The colours for where the pieces are now, the floor that has gone, and the coins that are left."""
    maze = board.maze
    marks = {}
    if not maze.is_dark:
        marks = {board.piece(home)[0]: PIECE for home in maze.homes}
        marks |= dict.fromkeys(board.filled, FLOOR)
        for key in board.notes:
            match key:
                case (int(column), int(row)) if board.is_hole((column, row)):  # a mod's note may have any key
                    marks[column, row] = WALL
    return marks | dict.fromkeys(maze.needed - board.taken, NEEDED)


class FlatMap(Picture):
    def __init__(self, maze: Maze) -> None:
        super().__init__(maze.size)
        self.maze = maze
        self.blank = np.zeros((len(maze.rows), maze.columns, 3), np.uint8)
        self.doll_pin = self.make_pin(theme.WHITE)
        self.pins = [(self.doll_pin, "")]  # each with what its tile gives, if anything
        for tile in maze.kinds:
            cells = maze.cells[tile.character]
            columns, rows = np.array(cells).T
            self.blank[rows, columns] = as_bytes(FLOOR if maze.is_dark else color_of(tile))
            if tile.goal or tile.gives():
                for cell in cells[:MOST_PINS]:
                    pin = self.make_pin(theme.ORANGE if tile.goal else TILE)
                    pin.position = maze.middle(cell).at_height(0)
                    self.pins.append((pin, tile.gives()))
        self.painted_for: object = None
        self.paint(self.blank)

    def paint_board(self, board: Board) -> None:
        colors = self.blank.copy()
        for (column, row), color in marks_on(board).items():
            colors[row, column] = as_bytes(color)
        self.paint(colors)

    def make_pin(self, color: str) -> Glow:
        model = ring(0.62, 1.1).painted(theme.INK) + ring(0.72, 1).painted(color)
        return Glow(model, parent=self, on_top=True)

    def view(self, run: Run, width: float, top: float, bottom: float) -> View:
        """A view straight down on it, between two heights in the window. The rings are put in place too."""
        margins = Margins.outside(top + MARGIN, bottom - MARGIN, LEAST_HEIGHT, side=MARGIN)
        corners = [corner.at_height(0) for corner in Box(ZERO, self.maze.size).corners()]
        view, height = View((0, 0, 0), 90, FOV, width=width).fitted(corners, margins)
        spot = run.state.spot
        on_board = (spot.taken, spot.notes, spot.pieces)
        if self.maze.puzzle and not run.safe and on_board != self.painted_for:
            self.painted_for = on_board
            self.paint_board(run.board)
        self.doll_pin.position = run.doll.position.at_height(0)
        for pin, gives in self.pins:
            pin.scale = PIN * height / view.focal_length
            pin.visible = gives not in spot.bag
        return view
