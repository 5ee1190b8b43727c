"""Draws the solver's findings over the maze: the route, and what cannot be reached."""

import numpy as np
from numpy.typing import ArrayLike

from common.editor.marks import FAULT, ROUTE, Marks
from common.hud.sketch import joined_up
from common.rotations import Array
from ragdoll_maze.editor.advice import Found
from ragdoll_maze.editor.picture import MazePicture
from ragdoll_maze.grid import Cell
from ragdoll_maze.maze import CELL, Maze
from ragdoll_maze.view.flat_map import as_bytes

MOST_MARKED = 3000  # cells in view; with more, the findings are painted into the flat map instead
CROSS = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]) * 0.14  # its two lines, in cells
STRIPE = 3  # cells across, of the stripes that stand for crosses on a very large map


def points_of(maze: Maze, cells: ArrayLike, height: float = 0.0) -> Array:
    """Where columns and rows are on the stage. They need not be whole numbers."""
    places = np.asarray(cells, float) * (CELL, -CELL) + maze.middle((0, 0))
    return np.insert(places, 1, height, axis=-1)


def outline(maze: Maze, first: Cell, second: Cell, height: float = 0.0) -> Array:
    """The path round a rectangle of cells."""
    (left, top), (right, bottom) = np.minimum(first, second) - 0.5, np.maximum(first, second) + 0.5
    return points_of(maze, [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], height)


def draw_findings(marks: Marks, picture: MazePicture, found: Found | None) -> None:
    maze, (rows, columns) = picture.maze, picture.in_view
    if found and found.unreachable.shape != maze.grid.shape:
        found = None
    is_far = maze.grid[rows, columns].size > MOST_MARKED
    if picture.flat.visible:
        colors = picture.flat_colors()
        if found and is_far:
            is_stripe = np.add.outer(*map(np.arange, maze.grid.shape)) // STRIPE % 2 == 0
            colors[found.unreachable & is_stripe] = as_bytes(FAULT)
            colors[found.route[:, 1], found.route[:, 0]] = as_bytes(ROUTE)
        picture.flat.paint(colors)
    if found and not is_far:
        corner = np.array([columns.start, rows.start])
        lost = np.argwhere((found.unreachable & ~picture.tiles.where(maze.grid, "solid"))[rows, columns])
        marks.lines(points_of(maze, lost[:, None, None, ::-1] + corner + CROSS), FAULT, 2)
        steps = joined_up(found.route)
        steps = steps[((steps >= corner) & (steps < (columns.stop, rows.stop))).all(-1).any(-1)]
        walked = steps[abs(steps[:, 0] - steps[:, 1]).sum(1) == 1]  # and not a leap or a trip by portal
        marks.dots(points_of(maze, np.concatenate([steps[:, 1], walked.mean(1)])), ROUTE, 4)
