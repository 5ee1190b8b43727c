"""A flat map, for a maze that is too large to show whole. Rings mark the ragdoll, the gates and the keys."""

from functools import cache

import numpy as np

from common import theme
from common.kinematics import ZERO, Box
from common.stage import Glow, ring
from common.stage.picture import Picture
from common.view import Margins, View
from ragdoll_maze.maze import Maze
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


class FlatMap(Picture):
    def __init__(self, maze: Maze) -> None:
        super().__init__(maze.size)
        self.maze = maze
        self.blank = np.zeros((len(maze.rows), maze.columns, 3), np.uint8)
        self.pins = [(self.make_pin(theme.WHITE), "")]  # the ragdoll's; the others have what they give
        for tile in maze.kinds:
            columns, rows = np.array(maze.cells[tile.character]).T
            color = WALL if tile.solid else FLOOR if tile.character in " ." or tile.start else TILE
            color = (
                FLOOR
                if maze.is_dark or tile.lies_on_floor or maze.cells[tile.character][0] in maze.homes
                else color
            )
            self.blank[rows, columns] = as_bytes(color)
            for cell in maze.cells[tile.character][:MOST_PINS] if tile.goal or tile.gives() else ():
                self.pins.append((self.make_pin(theme.ORANGE if tile.goal else TILE), tile.gives()))
                self.pins[-1][0].position = maze.middle(cell).at_height(0)
        self.painted_for: object = None
        self.paint(self.blank)

    def paint_board(self, run: Run) -> None:
        """Show where the pieces are now, the coins that are left, and the floor that has gone."""
        board, colors = run.board, self.blank.copy()
        marks = {board.piece(home)[0]: PIECE for home in self.maze.homes}
        marks |= dict.fromkeys(board.filled, FLOOR)
        marks |= {cell: WALL for cell in board.notes if isinstance(cell, tuple) and board.is_hole(cell)}
        marks = ({} if self.maze.is_dark else marks) | dict.fromkeys(self.maze.needed - board.taken, NEEDED)
        for (column, row), color in marks.items():
            colors[row, column] = as_bytes(color)
        self.paint(colors)

    def make_pin(self, color: str) -> Glow:
        return Glow(
            ring(0.62, 1.1).painted(theme.INK) + ring(0.72, 1).painted(color), parent=self, on_top=True
        )

    def view(self, run: Run, width: float, top: float, bottom: float) -> View:
        """A view straight down on it, between two heights in the window. The rings are put in place too."""
        margins = Margins.outside(top + MARGIN, bottom - MARGIN, LEAST_HEIGHT, side=MARGIN)
        corners = [corner.at_height(0) for corner in Box(ZERO, self.maze.size).corners()]
        view, height = View((0, 0, 0), 90, FOV, width=width).fitted(corners, margins)
        if self.maze.puzzle and not run.safe and self.painted_for != (board := run.state.spot[3:]):
            self.painted_for = board
            self.paint_board(run)
        self.pins[0][0].position = run.doll.position.at_height(0)
        for pin, gives in self.pins:
            pin.scale, pin.visible = PIN * height / view.focal_length, gives not in run.state.spot.bag
        return view
