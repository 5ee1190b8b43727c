"""Draws over the maze: outlines, labels, the solver's route, and what cannot be reached."""

import numpy as np
from numpy.typing import ArrayLike

from common.editor.marks import FAULT, ROUTE, Marks
from common.hud.sketch import joined_up
from common.rotations import Array
from ragdoll_maze.editor.advice import Found
from ragdoll_maze.editor.painting import cells_in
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
    left, top = np.minimum(first, second) - 0.5
    right, bottom = np.maximum(first, second) + 0.5
    return points_of(maze, [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], height)


def label_size(marks: Marks, maze: Maze, first: Cell, second: Cell) -> None:
    """Write the size of a rectangle of cells in its middle."""
    columns, rows = abs(first[0] - second[0]) + 1, abs(first[1] - second[1]) + 1
    middle = maze.middle(first).blended(maze.middle(second), 0.5)
    marks.note(f"{columns} × {rows}", middle.at_height(0))


def label_ends(marks: Marks, picture: MazePicture) -> None:
    """Name the start and a gate, which are too small to see on the flat map."""
    maze = picture.maze
    for quality, name in (("start", "Start"), ("goal", "Gate")):
        if cells := cells_in(picture.tiles.where(maze.grid, quality)):
            marks.note(name, maze.middle(cells[0]).at_height(0), size=12)


def draw_findings(marks: Marks, picture: MazePicture, found: Found | None) -> None:
    grid = picture.maze.grid
    if found and found.unreachable.shape != grid.shape:  # the maze has been resized since
        found = None
    is_far = grid[picture.in_view].size > MOST_MARKED
    if picture.flat.visible:
        colors = picture.flat_colors()
        if found and is_far:
            rows, columns = grid.shape
            diagonals = np.add.outer(np.arange(rows), np.arange(columns))
            is_stripe = diagonals // STRIPE % 2 == 0
            colors[found.unreachable & is_stripe] = as_bytes(FAULT)
            colors[found.route[:, 1], found.route[:, 0]] = as_bytes(ROUTE)
        picture.flat.paint(colors)
    if found and not is_far:
        draw_crosses(marks, picture, found)
        draw_route(marks, picture, found)


def draw_crosses(marks: Marks, picture: MazePicture, found: Found) -> None:
    """Put a cross on each cell in view that cannot be reached."""
    rows, columns = picture.in_view
    is_lost = found.unreachable & ~picture.tiles.where(picture.maze.grid, "solid")
    cells = np.argwhere(is_lost[rows, columns])[:, ::-1] + (columns.start, rows.start)
    marks.lines(points_of(picture.maze, cells[:, None, None] + CROSS), FAULT, 2)


def draw_route(marks: Marks, picture: MazePicture, found: Found) -> None:
    """Put a dot at the end of each step that is in view, and another halfway along it."""
    rows, columns = picture.in_view
    steps = joined_up(found.route)  # each has the cell that it is from, and the one that it is to
    is_inside = (steps >= (columns.start, rows.start)) & (steps < (columns.stop, rows.stop))
    steps = steps[is_inside.all(-1).any(-1)]
    lengths = abs(steps[:, 0] - steps[:, 1]).sum(1)
    walked = steps[lengths == 1]  # and not a leap or a trip by portal
    dots = np.concatenate([steps[:, 1], walked.mean(1)])
    marks.dots(points_of(picture.maze, dots), ROUTE, 4)
