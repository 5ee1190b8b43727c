"""The changes that can be made to a map. Each returns a new Grid, and none needs a window."""

import random
from functools import partial

import numpy as np

from ragdoll_maze.editor.tiles import TileSet
from ragdoll_maze.grid import Cell
from ragdoll_maze.levels import generator
from ragdoll_maze.levels.designer import Design
from ragdoll_maze.levels.maze_file import parse
from ragdoll_maze.levels.rooms import IDEAS
from ragdoll_maze.levels.writing import FLOOR, WALL, Grid, Mask, Sources, grid_of

Area = tuple[slice, slice]  # a rectangle's rows and columns


def cells_in(mask: Mask) -> list[Cell]:
    return [(column, row) for row, column in np.argwhere(mask).tolist()]


def area_between(first: Cell, second: Cell) -> Area:
    (left, right), (top, bottom) = map(sorted, zip(first, second, strict=True))
    return slice(top, bottom + 1), slice(left, right + 1)


def edge_of(grid: Grid) -> Mask:
    mask = np.ones(grid.shape, bool)
    mask[1:-1, 1:-1] = False
    return mask


def has_outer_wall(grid: Grid, tiles: TileSet) -> bool:
    return bool(tiles.where(grid, "solid")[edge_of(grid)].mean() > 0.5)


def ends_in(grid: Grid, tiles: TileSet) -> Mask:
    """The start and the gates."""
    return tiles.where(grid, "start") | tiles.where(grid, "goal")


def only(grid: Grid, cell: Cell) -> Mask:
    mask = np.zeros(grid.shape, bool)
    mask[cell[1], cell[0]] = True
    return mask


def line(grid: Grid, start: Cell, end: Cell) -> Mask:
    """Each of its cells shares a side with the next, so that a path which is painted can be walked."""
    mask = only(grid, start)
    column, row = start
    across, down = end[0] - column, end[1] - row
    steps = [((n + 0.5) / abs(across), 1 if across > 0 else -1, 0) for n in range(abs(across))]
    steps += [((n + 0.5) / abs(down), 0, 1 if down > 0 else -1) for n in range(abs(down))]
    for _, x, y in sorted(steps):  # in the order that the line crosses from one cell to another
        column, row = column + x, row + y
        mask[row, column] = True
    return mask


def box(grid: Grid, start: Cell, end: Cell, is_hollow: bool) -> Mask:
    mask = np.zeros(grid.shape, bool)
    area = area_between(start, end)
    mask[area] = edge_of(grid[area]) if is_hollow else True
    return mask


def flood(grid: Grid, cell: Cell) -> Mask:
    """The cells like this one that are joined to it. It takes a whole run of a row at a time, for speed."""
    alike = np.pad(grid == grid[cell[1], cell[0]], 1)
    width = alike.shape[1]
    left = bytearray(alike.tobytes())  # row after row, with a 1 for each cell that is still to be filled
    seeds = [cell[0] + 1 + (cell[1] + 1) * width]
    for seed in seeds:  # it grows as we go
        if left[seed]:
            start, end = left.rfind(0, 0, seed) + 1, left.find(0, seed)
            left[start:end] = bytes(end - start)
            for shift in (-width, width):  # a seed for each run that touches this one, above and below
                at = start + shift
                while (at := left.find(1, at, end + shift)) >= 0:
                    seeds.append(at)
                    at = left.find(0, at)
    unfilled = np.frombuffer(left, bool).reshape(alike.shape)
    return (alike & ~unfilled)[1:-1, 1:-1]


def painted(grid: Grid, tiles: TileSet, mask: Mask, character: str) -> Grid:
    """Paint goes round the start and the gates, so that a quick stroke cannot lose them."""
    return np.where(mask & ~ends_in(grid, tiles), character, grid)


def cleared(grid: Grid, tiles: TileSet, mask: Mask) -> Grid:
    """With floor in some cells, but no new gap in the outer wall."""
    is_edge = edge_of(grid)
    is_outer_wall = is_edge & tiles.where(grid, "solid")
    result = np.where(mask & ~is_outer_wall, FLOOR, grid)
    if has_outer_wall(grid, tiles):
        result[mask & is_edge & ~is_outer_wall & ends_in(grid, tiles)] = WALL
    return result


def with_end(grid: Grid, tiles: TileSet, character: str, cell: Cell, old: Mask) -> Grid:
    """With a start or a gate on a cell, in place of the `old` ones. It never covers one of the other."""
    there = tiles[str(grid[cell[1], cell[0]])]
    if (there.start or there.goal) and not old[cell[1], cell[0]]:
        return grid
    grid = cleared(grid, tiles, old)
    grid[cell[1], cell[0]] = character
    return grid


def stamped(grid: Grid, tiles: TileSet, block: Grid, corner: Cell) -> Grid:
    """With a block laid over it, cut off at the right and the bottom. A second start is left out."""
    grid = grid.copy()
    under = grid[corner[1] :, corner[0] :][: block.shape[0], : block.shape[1]]
    block = block[: under.shape[0], : under.shape[1]]
    under[:] = FLOOR  # first, so that a start which the block covers does not count
    under[:] = np.where(tiles.where(block, "start") & tiles.where(grid, "start").any(), FLOOR, block)
    return grid


def resized(grid: Grid, tiles: TileSet, size: Cell, at_start: bool) -> tuple[Grid, Sources]:
    """Rows and columns come and go just inside the outer wall: at the top and left, if `at_start`.

    A start or a last gate that would be cut off moves to the nearest cell.
    """

    def kept(old: int, new: int) -> tuple[list[int], list[bool]]:
        """Where each row or column comes from, and whether it is a new one."""
        sources = [*(min(index, old - 1) for index in range(new - 1)), old - 1]
        is_new = [old - 1 <= index < new - 1 for index in range(new)]
        if at_start:
            return [old - 1 - one for one in reversed(sources)], is_new[::-1]
        return sources, is_new

    rows, new_rows = kept(grid.shape[0], size[1])
    columns, new_columns = kept(grid.shape[1], size[0])
    result = grid[np.ix_(rows, columns)]
    is_new = np.logical_or.outer(new_rows, new_columns)
    result[is_new] = FLOOR
    if has_outer_wall(grid, tiles):
        result[is_new & edge_of(result)] = WALL
    for quality in ("start", "goal"):
        old = cells_in(tiles.where(grid, quality))
        if old and not tiles.where(result, quality).any():
            x, y = old[0]
            costs = np.add.outer([abs(row - y) for row in rows], [abs(column - x) for column in columns])
            costs[edge_of(result)] += grid.size  # more than any distance, so the edge is a last resort
            costs[ends_in(result, tiles)] += 2 * grid.size
            result.flat[costs.argmin()] = grid[y, x]
    return result, (rows, columns)


def generated(size: Cell, has_tiles: bool, chance: random.Random) -> Grid:
    """One of Endless's mazes. Walls and corridors alternate, so an even size grows by one."""
    columns, rows = (max(side, generator.SMALLEST) | 1 for side in size)
    seed = chance.randrange(1_000_000)
    if has_tiles:
        text = Design(columns, rows, seed, chance.randint(1, len(IDEAS) * 2), partial(parse, name="")).text
    else:
        text = generator.draw(columns, rows, seed, 1)
    return grid_of(text.split("\n")[1:])  # the first line is its tip
