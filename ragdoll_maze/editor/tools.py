"""The tools in the top bar, and what a press on the maze does with each."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from common.editor.gestures import Gesture, Handle, units_in
from common.kinematics import Vec
from common.view import Pixel
from ragdoll_maze.editor import painting
from ragdoll_maze.grid import DIRECTIONS, Cell, Way
from ragdoll_maze.levels.drawing import LARGEST
from ragdoll_maze.levels.writing import FLOOR, Mask
from ragdoll_maze.maze import CELL, forward

if TYPE_CHECKING:
    from ragdoll_maze.editor.editor import MazeEditor

SMALLEST = 3  # cells each way
WALL_TOP = 0.9  # units
END_GAP, SIDE_GAP = 22, 30  # pixels from an edge of the maze to the handle that moves it


class Tool(NamedTuple):
    icon: str
    hint: str
    uses_tile: bool = False  # whether it paints with what is chosen in the palette


BRUSH_ICON = "line 20,3 11,13; disc 8,16.5,3.8; fill 2,21.5 5,15 10,20"
FILL_ICON = "line 10,3 18,11 10,19 2.5,11.5 9,5; fill 3,12 17,12 10,19; disc 20.5,19,2.4"
ERASER_ICON = "line 9,20 3,14 14,3 21,10 11,20; line 9,20 21,20; line 8,9 15,16"
TOOLS = {
    "Brush": Tool(BRUSH_ICON, "Drag on the maze to paint", True),
    "Line": Tool("line 5,19 19,5; disc 5,19,2.6; disc 19,5,2.6", "Drag from one end to the other", True),
    "Box": Tool("line 4,5 20,5 20,19 4,19 4,5", "Drag from one corner to the other", True),
    "Fill": Tool(FILL_ICON, "Tap a patch to fill all of it", True),
    "Eraser": Tool(ERASER_ICON, "Drag to rub things out"),
    "Select": Tool("several", "Drag round a part of the maze, to move, turn or copy it"),
    "Look": Tool("move", "Drag to move the view"),
}


def cell_finder(editor: "MazeEditor", start: Pixel) -> tuple[Callable[[Pixel], Cell], bool]:
    """A function that gives the cell nearest to the pointer, and whether the gesture begins on the maze.

    A gesture that begins on top of a wall stays at that height, so that it does not wobble.
    """
    maze, view = editor.picture.maze, editor.view
    top = maze[maze.cell_at(view.ground_under(start, WALL_TOP))]
    height = WALL_TOP if top.solid and top is not maze.edge and not editor.picture.is_flat else 0

    def cell_at(pointer: Pixel) -> Cell:
        column, row = maze.cell_at(editor.view.ground_under(pointer, height))
        return max(0, min(column, maze.columns - 1)), max(0, min(row, len(maze.rows) - 1))

    return cell_at, cell_at(start) == maze.cell_at(view.ground_under(start, height))


def previewing(editor: "MazeEditor", start: Pixel, move: Callable[[Pixel], None]) -> Gesture:
    """A gesture that shows its change as it goes, and writes it as one step when it ends."""
    move(start)
    return Gesture(move, editor.write, editor.write)


def paint(editor: "MazeEditor", start: Pixel, cell_at: Callable[[Pixel], Cell]) -> Gesture:
    tool, grid, tiles = editor.state.tool, editor.map.grid, editor.tiles
    first = last = cell_at(start)
    tile, pressed = editor.tile, editor.picture.maze[first]
    stroke = np.zeros(grid.shape, bool)
    if tool != "Eraser" and (tile.start or tile.goal):
        return put(editor, start, cell_at)
    if tool == "Brush" and (pressed.start or pressed.goal):
        return move_end(editor, start, cell_at, pressed.character, painting.only(grid, first))

    def shape(cell: Cell) -> Mask:
        if tool == "Line":
            return painting.line(grid, first, cell)
        if tool == "Box":
            return painting.box(grid, first, cell, is_hollow=tile.solid)
        stroke[painting.flood(grid, first) if tool == "Fill" else painting.line(grid, last, cell)] = True
        return stroke

    def move(pointer: Pixel) -> None:
        nonlocal last
        if (cell := cell_at(pointer)) != last or pointer is start:
            mask = shape(cell)
            last = cell
            if tool == "Eraser":
                editor.shown = np.where(mask, FLOOR, grid)
            else:
                editor.shown = painting.painted(grid, tiles, mask, tile.character)
            editor.outline = [first, cell] if tool == "Box" else []

    gesture = previewing(editor, start, move)
    return gesture._replace(move=lambda pointer: None) if tool == "Fill" else gesture


def put(editor: "MazeEditor", start: Pixel, cell_at: Callable[[Pixel], Cell]) -> Gesture:
    """Put down one tile, which follows the pointer. The start moves there, and so does an only gate."""
    grid, tiles, tile = editor.map.grid, editor.tiles, editor.tile
    if tile.start or tile.goal:
        old = tiles.where(grid, "start" if tile.start else "goal")
        if not tile.start and old.sum() > 1:  # with several gates, one more is added
            old[:] = False
        return move_end(editor, start, cell_at, tile.character, old)

    def move(pointer: Pixel) -> None:
        editor.shown = painting.painted(grid, tiles, painting.only(grid, cell_at(pointer)), tile.character)

    return previewing(editor, start, move)


def move_end(
    editor: "MazeEditor", start: Pixel, cell_at: Callable[[Pixel], Cell], character: str, old: Mask
) -> Gesture:
    def move(pointer: Pixel) -> None:
        editor.shown = painting.with_end(editor.map.grid, editor.tiles, character, cell_at(pointer), old)

    return previewing(editor, start, move)


def edge_handles(editor: "MazeEditor") -> dict[Way, Handle]:
    """A handle outside the middle of each side."""
    handles = {}
    half = editor.picture.maze.size * 0.5
    for way in DIRECTIONS.values():
        out = forward(way)
        edge = Vec(half.x * out.x, half.z * out.z)
        height = WALL_TOP if way == DIRECTIONS["up"] else 0  # or the far wall would be in front of it
        gap = units_in(editor.view, SIDE_GAP if out.x else END_GAP, edge.at_height(0))
        knob = edge + out * gap
        handles[way] = Handle("size", knob.at_height(height), lambda pointer: {}, edge.at_height(height))
    return handles


def resize(editor: "MazeEditor", start: Pixel, way: Way) -> Gesture:
    """Drag one side. Only an outline follows the pointer, since the whole landscape has to be made again."""
    old = size = editor.size
    at_start = min(way) < 0

    def move(pointer: Pixel) -> None:
        nonlocal size
        dragged = editor.view.ground_under(pointer) - editor.view.ground_under(start)
        more = round(dragged.dot(forward(way)) / CELL)
        columns, rows = (
            max(SMALLEST, min(side + more, LARGEST)) if moves else side
            for side, moves in zip(old, way, strict=True)
        )
        size = columns, rows
        left, top = (old[0] - columns, old[1] - rows) if at_start else (0, 0)
        editor.outline = [(left, top), (left + columns - 1, top + rows - 1)]

    return Gesture(
        move, lambda: editor.resize(size, at_start), lambda: editor.notify("Drag it to resize the maze")
    )
