"""What the solver says about the maze that is being painted. advise() runs in a worker process."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.levels.advice import Advice
from common.levels.errors import LevelError, NotProvedError, Place
from common.words import capitalised, counted
from ragdoll_maze.editor.reach import unreachable
from ragdoll_maze.editor.tiles import TileSet
from ragdoll_maze.grid import Cell
from ragdoll_maze.levels import checking, maze_file
from ragdoll_maze.levels.drawing import Drawing, mod_file_of
from ragdoll_maze.levels.maze_file import MazeDocument
from ragdoll_maze.levels.writing import Mask
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.rules import Run, medals

QUICK = 2500  # cells; a plain maze of up to so many is solved at once, so there is no "Looking for…"
# The tiles' own words for these faults are for someone who is typing characters.
TILE_FAULTS = {
    "Door": "This door has no key. Paint the key that has its shape.",
    "Portal": "Portals come in pairs. The maze needs just two of this colour.",
    "Plate": "This plate has nothing to open. Paint some bars.",
    "Bars": "These bars cannot open. Paint a plate.",
    "Timer": "This timer has nothing to open. Paint a timer door.",
    "TimerDoor": "This door cannot open. Paint a timer.",
}


class Found(NamedTuple):
    route: NDArray[np.int_]  # the column and the row of each step
    unreachable: Mask


def advise(document: MazeDocument, stroke: list[str] | None = None) -> Iterator[Advice]:
    """In the middle of a stroke, `stroke` has the rows of the map as it stands."""
    found = Found(np.zeros((0, 2), int), np.zeros((0, 0), bool))
    maze = None
    try:
        maze, drawing = checked(document.with_rows(stroke) if stroke else document)
        if maze.puzzle or maze.columns * len(maze.rows) > QUICK:
            yield Advice("thinking", "Looking for the shortest route…")
        found = found._replace(unreachable=unreachable(maze))
        if maze.puzzle and not maze.puzzle.is_done:
            yield Advice("thinking", "Looking for the shortest route…", found=found)
        found = found._replace(route=np.array([spot.cell for spot in maze.best_route], int).reshape(-1, 2))
        maze_file.check(maze, drawing)
        lost = int(found.unreachable.sum())
        remark = f". {counted(lost, 'square')} cannot be reached." if lost else ""
        if times := medals.targets(maze):  # the last check plays the maze, which takes longer
            yield Advice("thinking", f"{checking.length_of(maze)}, gold in {times[0]}s{remark}", found=found)
        yield Advice("good", without_size(checking.check(Run(maze))) + remark, found=found)
    except NotProvedError as doubt:
        yield Advice("unsure", without_size(str(doubt)), found=found)
    except LevelError as error:
        words, cell = why_not(maze, error, found) if maze else (error.problem, error.place.cell)
        if error.place.unknown and cell:
            words = f'No tile is "{error.place.unknown}". Paint over it, or turn on its mod.'
        yield Advice("fault", capitalised(words), Place(cell=cell), found)


def without_size(report: str) -> str:
    """What --check says, but for the maze's size, which the inspector has."""
    return capitalised(re.sub(r"^\d+×\d+[,;]? ?", "", report)) or "It can be won"


def checked(document: MazeDocument) -> tuple[Maze, Drawing]:
    """Raises LevelError, in a painter's words, if the maze has a fault that needs no search to find."""
    maze, drawing = maze_file.parse_unchecked(document.text, document.name)
    if not maze.starts:
        raise LevelError("there is no start. Choose Start, and tap where the ragdoll begins.")
    if len(maze.starts) > 1:
        raise LevelError("there can be only one start. Rub this one out.", cell=maze.starts[-1])
    if not maze.goals and not maze.beyond_solver:
        raise LevelError("there is no way out. Choose Gate, and tap where the maze ends.")
    for tile in maze.kinds:
        if fault := tile.fault(maze):
            raise LevelError(for_a_painter(tile, fault), cell=maze.cells[tile.character][-1])
    maze_file.check_limits(maze)
    return maze, drawing


def for_a_painter(tile: Tile, fault: str) -> str:
    """In a mod's words, such as "put a K in the maze", the tile's name takes the place of its character."""
    if not mod_file_of(tile) and type(tile).__name__ in TILE_FAULTS:
        return TILE_FAULTS[type(tile).__name__]
    tiles = TileSet(maze_file.tiles_by_character())

    def named(found: re.Match[str]) -> str:
        return f'"{tiles.name_of(tiles[found[0]])}"' if found[0] in tiles else found[0]

    return re.sub(r"(?:(?<=\ba )|(?<=\ban ))[^\s\d](?=[\s.,]|$)", named, fault)


def why_not(maze: Maze, error: LevelError, found: Found) -> tuple[str, Cell | None]:
    """Why a maze cannot be won, and the cell to point at."""
    lost = [cell for cell in (*sorted(maze.needed), *maze.goals) if found.unreachable[cell[1], cell[0]]]
    if maze.best_route:
        patrols = (home for spot in maze.best_route for home in maze.visitors.get(spot.cell, ()))
        if home := next((home for home in patrols if home in maze.roamers), None):
            return "nobody can get past what patrols the route. Paint a gap to hide in.", home
        return error.problem, error.place.cell
    if not maze.puzzle and (cell := maze_file.blocker(maze)):
        return "this has no room to move, so it blocks the way. Give it some bare floor.", cell
    if lost:
        return "the ragdoll cannot get here. Open a way to it.", lost[0]
    return "this cannot be won. Are there enough crates, and is there enough time?", maze.goals[0]
