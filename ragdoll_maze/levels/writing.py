"""Changes a maze file's map, world or tip, and leaves all else as its author typed it.

A file can be drawn in many ways, so each change is written, read again, and kept only if it reads right.
"""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from common.levels.errors import LevelError
from ragdoll_maze.levels import dialects, micromouse
from ragdoll_maze.levels.drawing import WORLD_LINE, drawing_in, find_drawing, tip_from, world_in
from ragdoll_maze.maze import Tile

Grid = NDArray[np.str_]  # a character for each [row, column]
Mask = NDArray[np.bool_]  # whether something is so, for each [row, column]
Sources = tuple[Sequence[int], Sequence[int]]  # after a resize: the old row of each row, and column of each

FLOOR, WALL = " ", "#"
SAMPLE = 200  # cells that are enough to tell how a file spells a tile


def grid_of(rows: Sequence[str]) -> Grid:
    return np.array(rows, f"U{len(rows[0])}").view("U1").reshape(len(rows), -1)


def rows_of(grid: Grid) -> list[str]:
    return list(np.ascontiguousarray(grid).view(f"U{grid.shape[1]}").ravel().tolist())


def characters_in(grid: Grid) -> set[str]:
    return set("".join(rows_of(grid)))


class MapText:
    """A file's text, and its map. The map may be at fault, or have characters that no tile has."""

    def __init__(self, text: str, tiles: dict[str, Tile]) -> None:
        self.text = text
        self.lines = text.split("\n")
        self.tiles = tiles
        try:
            self.drawing = drawing_in(text, tiles)
        except LevelError as error:
            if not error.place.unknown:
                raise
            self.drawing = find_drawing(dialects.ODD_SPACES.sub(" ", text).split("\n"), tiles)
        self.grid = self.standard(self.drawing.rows)
        self.was_restyled = False  # whether the file's own way of drawing could not hold the last change

    def standard(self, rows: Sequence[str]) -> Grid:
        """A map with only one character for each tile: a capital, and a space for floor."""
        table = {ord(key): FLOOR if type(one) is Tile else one.character for key, one in self.tiles.items()}
        return grid_of([row.translate(table) for row in rows])

    def with_grid(self, grid: Grid, sources: Sources | None = None) -> "MapText":
        """A copy with another map. Raises LevelError if no file could hold it beside these titles."""
        wanted = self.standard(rows_of(grid))
        if np.array_equal(wanted, self.grid):
            return self
        for lines, is_restyled in self.ways_to_write(wanted, sources):
            with contextlib.suppress(LevelError):
                written = MapText("\n".join(lines), self.tiles)
                if np.array_equal(written.grid, wanted):
                    written.was_restyled = is_restyled
                    return written
        raise LevelError("the map could not be told from the words round it. Keep some wall along each side.")

    def ways_to_write(self, grid: Grid, sources: Sources | None) -> Iterator[tuple[list[str], bool]]:
        """The file's lines with a new map, and whether its style is lost. The closest to the old is first."""
        if self.drawing.stride:
            old_rows, old_columns = sources or self.plain_sources(grid)
            old = np.ix_(old_rows, old_columns)
            typed = self.typed()
            cells = typed[old]
            is_painted = grid != self.grid[old]
            for character in characters_in(np.where(is_painted, grid, FLOOR)) | {FLOOR}:
                cells[is_painted & (grid == character)] = self.spelling(character, typed)
            yield self.with_cells(dotted(cells, is_painted), old_rows), False
            yield self.with_cells(dotted(cells), old_rows), False
            # Marks such as A and B, or a drawn route, no longer fit. The walls and the spacing may.
            yield self.with_cells(dotted(np.where(grid == WALL, cells, grid)), old_rows), True
        elif grid.shape == self.grid.shape:
            has_mark = (grid != WALL) & (grid != FLOOR)  # such a file may leave its start and goal unmarked
            for wanted in (grid != self.grid, (grid != self.grid) | has_mark):
                changes = {(x, y): str(grid[y, x]) for y, x in np.argwhere(wanted).tolist()}
                yield micromouse.with_cells(self.lines, changes), False
        yield self.in_our_style(grid), True

    def plain_sources(self, grid: Grid) -> Sources:
        """Each row and column of a new map comes from the same one of the old, or else from the last."""
        (rows, columns), (old_rows, old_columns) = grid.shape, self.grid.shape
        return [min(n, old_rows - 1) for n in range(rows)], [min(n, old_columns - 1) for n in range(columns)]

    def spelling(self, character: str, typed: Grid) -> str:
        """What the file most often has for a tile, such as a dot for floor."""
        spellings = Counter(typed[self.grid == character][:SAMPLE].tolist())
        return next((one for one, _ in spellings.most_common() if one not in dialects.ROUTE_MARKS), character)

    def typed(self) -> Grid:
        """The characters that the file itself has in the map's cells."""
        indent, stride = self.drawing.indent, self.drawing.stride
        end = indent + self.grid.shape[1] * stride
        return grid_of([self.lines[n - 1].ljust(end)[indent:end:stride] for n in self.drawing.numbers])

    def with_cells(self, cells: Grid, old_rows: Sequence[int]) -> list[str]:
        """The lines with other characters in the cells. Each row keeps its margins and any gap below it."""
        _, numbers, _, indent, stride = self.drawing
        end = indent + (self.grid.shape[1] - 1) * stride + 1
        lines = self.lines[: numbers[0] - 1]
        for count, (old, row) in enumerate(zip(old_rows, rows_of(cells), strict=True), 1):
            line = self.lines[numbers[old] - 1]
            between = line[indent + 1 : indent + stride].ljust(stride - 1)
            new = line[:indent].ljust(indent) + between.join(row) + line[end:]
            lines.append(new if len(line) >= end else new.rstrip(" ").ljust(len(line)))
            if count < len(cells) and len(numbers) > 1:
                above = min(old, len(numbers) - 2)
                lines += self.lines[numbers[above] : numbers[above + 1] - 1]
        return lines + self.lines[numbers[-1] :]

    def in_our_style(self, grid: Grid) -> list[str]:
        numbers = self.drawing.numbers
        margin = " " * self.drawing.indent
        rows = [margin + row for row in rows_of(dotted(grid))]
        return self.lines[: numbers[0] - 1] + rows + self.lines[numbers[-1] :]

    def with_world(self, name: str) -> "MapText":
        lines = self.lines.copy()
        for index, line in enumerate(lines):
            if (old := world_in(line)) and (found := WORLD_LINE.fullmatch(line)):
                start = found.start(1) + found[1].lower().index(old)
                lines[index] = line[:start] + name + line[start + len(old) :]
                break
        else:
            lines.insert(self.end_of_titles(), f"world: {name}")
        return MapText("\n".join(lines), self.tiles)

    def end_of_titles(self) -> int:
        """The index of the line after the last title above the map."""
        return max((n + 1 for n in range(self.drawing.numbers[0] - 1) if self.lines[n].strip()), default=0)

    def with_tip(self, tip: str) -> "MapText":
        """The tip is made of all the words above the map, so it takes the place of those."""
        if tip == self.drawing.tip:
            return self
        # A maze of posts can have no tip, so it is redrawn.
        lines = self.lines.copy() if self.drawing.stride else self.in_our_style(self.grid)
        old = [index for index in range(self.end_of_titles()) if tip_from([lines[index]])]
        for index in reversed(old):
            del lines[index]
        if tip:
            lines.insert(min(old, default=0), tip)
        with contextlib.suppress(LevelError):
            written = MapText("\n".join(lines), self.tiles)
            if np.array_equal(written.grid, self.grid) and bool(written.drawing.tip) == bool(tip):
                written.was_restyled = not self.drawing.stride
                return written
        raise LevelError("that would not be read as a tip. Try a whole sentence.")


def dotted(cells: Grid, where: Mask | bool = True) -> Grid:
    """A copy with . for floor at the left and right sides, where a space would be taken for a margin."""
    is_side = np.isin(np.arange(cells.shape[1]), (0, cells.shape[1] - 1))
    return np.where(is_side & where & np.char.isspace(cells), ".", cells)
