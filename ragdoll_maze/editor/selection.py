"""A selected rectangle of cells, and what can be done with it. `state.selection` holds two of its corners."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from common.editor import actions
from common.editor.gestures import Gesture
from common.input.actions import Handlers
from common.inspector import Command, Subject
from common.view import Pixel
from ragdoll_maze.editor import painting
from ragdoll_maze.grid import Cell
from ragdoll_maze.levels.writing import Grid, grid_of, rows_of

if TYPE_CHECKING:
    from ragdoll_maze.editor.editor import MazeEditor

FLIP_ICON = "line 12,3 12,21; fill 9,7 9,17 2,17; fill 15,7 15,17 22,17"


class Selection:
    def __init__(self, editor: "MazeEditor") -> None:
        self.editor, self.state = editor, editor.state
        # A block that has been moved or pasted still floats: moving it on brings back what it covered.
        self.floating: tuple[Grid, Grid] | None = None  # the map without it, and the block
        self.floats_in: object = None  # the text and the corners: it floats only while these stay the same

    def __bool__(self) -> bool:
        return bool(self.state.selection)

    @property
    def area(self) -> painting.Area:
        return painting.area_between(*self.state.selection)

    @property
    def corner(self) -> Cell:
        return self.area[1].start, self.area[0].start

    def contains(self, cell: Cell) -> bool:
        if not self:
            return False
        rows, columns = self.area
        return columns.start <= cell[0] < columns.stop and rows.start <= cell[1] < rows.stop

    def lifted(self) -> tuple[Grid, Grid]:
        """The map without the selection, and the selection."""
        if self.floating and self.floats_in == (self.editor.draft.text, self.state.selection):
            return self.floating
        grid = self.editor.map.grid
        mask = painting.box(grid, self.state.selection[0], self.state.selection[1], is_hollow=False)
        return painting.cleared(grid, self.editor.tiles, mask), grid[self.area]

    def placed(self, under: Grid, block: Grid, corner: Cell) -> tuple[Grid, list[Cell]]:
        """The map with a block on it, as near to a corner as it fits; and the block's corners."""
        height, width = block.shape
        rows, columns = under.shape
        left, top = max(0, min(corner[0], columns - width)), max(0, min(corner[1], rows - height))
        right, bottom = min(left + width, columns) - 1, min(top + height, rows) - 1
        return painting.stamped(under, self.editor.tiles, block, (left, top)), [(left, top), (right, bottom)]

    def put(self, under: Grid, block: Grid, corner: Cell) -> None:
        grid, corners = self.placed(under, block, corner)
        self.editor.write(grid)
        self.state.selection = corners
        self.floating = under, block
        self.floats_in = self.editor.draft.text, corners

    def press(self, pointer: Pixel, cell_at: Callable[[Pixel], Cell]) -> Gesture:
        """A drag moves the selection if it begins on that, and otherwise selects."""
        first = cell_at(pointer)
        return self.moving(first, cell_at) if self.contains(first) else self.selecting(first, cell_at)

    def selecting(self, first: Cell, cell_at: Callable[[Pixel], Cell]) -> Gesture:
        def select(pointer: Pixel) -> None:
            self.state.selection = [first, cell_at(pointer)]

        self.state.selection = [first, first]
        return Gesture(select)

    def moving(self, first: Cell, cell_at: Callable[[Pixel], Cell]) -> Gesture:
        under, block = self.lifted()
        corner = self.corner

        def move(pointer: Pixel) -> None:
            nonlocal corner
            column, row = cell_at(pointer)
            corner = self.corner[0] + column - first[0], self.corner[1] + row - first[1]
            self.editor.shown, self.editor.outline = self.placed(under, block, corner)

        return Gesture(move, lambda: self.put(under, block, corner))

    def nudge(self, across: int, down: int) -> None:
        self.put(*self.lifted(), (self.corner[0] + across, self.corner[1] + down))

    def turn(self, way: int = 1) -> None:
        """A quarter turn about its middle: clockwise (1) or not (-1)."""
        under, block = self.lifted()
        shift = int((block.shape[1] - block.shape[0]) / 2)  # rounded towards 0, so that two turns come back
        block = self.editor.tiles.turned(np.rot90(block, -way), (0, way), (-way, 0))
        self.put(under, block, (self.corner[0] + shift, self.corner[1] - shift))

    def flip(self) -> None:
        under, block = self.lifted()
        self.put(under, self.editor.tiles.turned(np.fliplr(block), (-1, 0), (0, 1)), self.corner)

    def delete(self) -> None:
        self.editor.write(self.lifted()[0])
        self.state.selection = []

    def copy(self) -> None:
        self.state.clipboard = rows_of(self.lifted()[1])

    def cut(self) -> None:
        self.copy()
        self.delete()

    def duplicate(self) -> None:
        self.copy()
        self.paste()

    def paste(self) -> None:
        if self.state.clipboard:
            block = grid_of(self.state.clipboard)
            corner = self.corner_for(block)
            self.editor.use("Select")
            self.put(self.editor.map.grid, block, corner)

    def corner_for(self, block: Grid) -> Cell:
        """Where to paste a block: beside or below the selection, or else in the middle of the view."""
        height, width = block.shape
        if not self:
            rows, columns = self.editor.picture.in_view
            return (columns.start + columns.stop - width) // 2, (rows.start + rows.stop - height) // 2
        rows, columns = self.area
        maze_width, maze_height = self.editor.size
        if columns.stop + width < maze_width:
            return columns.stop, rows.start
        if rows.stop + height < maze_height:
            return columns.start, rows.stop
        return max(1, columns.start - width), rows.start

    def select_all(self) -> None:
        self.editor.use("Select")
        columns, rows = self.editor.size
        self.state.selection = [(0, 0), (columns - 1, rows - 1)]

    def handlers(self) -> Handlers:
        always: Handlers = {actions.PASTE: self.paste, actions.SELECT_ALL: self.select_all}
        if not self:
            return always
        return {
            **always,
            actions.COPY: self.copy,
            actions.CUT: self.cut,
            actions.DUPLICATE: self.duplicate,
            actions.DELETE: self.delete,
            actions.TURN: self.turn,
            actions.TURN_BACK: lambda: self.turn(-1),
        }

    def subject(self) -> Subject:
        commands = [
            Command("Copy", "copy", self.duplicate),
            Command("Turn", "turn", self.turn),
            Command("Flip", FLIP_ICON, self.flip),
            Command("Delete", "bin", self.delete),
        ]
        rows, columns = (span.stop - span.start for span in self.area)
        title = f"{columns} × {rows} selected"
        return Subject(title, (), {}, lambda key, value: None, "Drag it to move it.", commands)
