"""Reads a maze from its character map, checks it, and builds a run from it."""

import inspect
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from common.faults import ModError
from common.levels.document import Document
from common.levels.errors import LevelError
from common.mods.kinds import find_kinds, owners, things_in
from common.mods.source import code_of
from ragdoll_maze.grid import Cell, Spot
from ragdoll_maze.levels import generator
from ragdoll_maze.levels.designer import Design
from ragdoll_maze.levels.drawing import LARGEST, Drawing, drawing_in, world_in
from ragdoll_maze.levels.writing import MapText, grid_of
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.rules import Run
from ragdoll_maze.rules.endless import DailyRun, EndlessRun
from ragdoll_maze.solver import Solver
from ragdoll_maze.tile import is_slippery

ENDLESS_WORLDS = ("hedge", "crypt", "ice", "castle")
MOST_TOUCHABLE = 10_000  # spooks and goals together
MOST_ICE = 10_000  # cells, with several kinds of key: the solver tries each cell every way, with every bag
FIRST_SLICES = 25  # of the puzzle solver's work, as a maze opens: about 5 ms
NO_ROUTE = "no route from the start to a goal: open a way between them"
NO_SOLUTION = f"{NO_ROUTE}, and check that there are enough crates, enough time and no coin out of reach"


class MazeDocument(Document):
    def rows(self) -> list[str]:
        """The map in our own characters, however the file draws it."""
        with self.locating_errors():
            return drawing_in(self.text, tiles_by_character()).rows

    def with_rows(self, rows: list[str]) -> Self:
        """A copy with another map, of any size. All else stays as it was typed: see MapText."""
        with self.locating_errors():
            changed = MapText(self.text, tiles_by_character()).with_grid(grid_of(rows))
        return replace(self, text=changed.text)

    def with_cell(self, cell: Cell, character: str) -> Self:
        """A copy with another character in one cell."""
        rows = [list(row) for row in self.rows()]
        rows[cell[1]][cell[0]] = character
        return self.with_rows(["".join(row) for row in rows])


def read(path: Path) -> MazeDocument:
    return MazeDocument.read(path)


def build(document: MazeDocument, seed: int = 0) -> Run:
    """Raises LevelError if the maze is at fault."""
    with document.locating_errors():
        if plan := generator.read_plan(document.text, LARGEST):
            make = partial(generate, document, plan.has_tiles)
            return DailyRun(plan, make) if plan.daily else EndlessRun(plan, seed, make)
        return Run(parse(document.text, document.name), seed)


def generate(
    document: MazeDocument, has_tiles: bool, columns: int, rows: int, seed: int, number: int
) -> Maze:
    """One of an endless level's mazes. They go through the worlds, unless the file names one."""
    if has_tiles:
        maze = Design(columns, rows, seed, number, partial(parse, name=document.name)).maze()
    else:
        maze = parse(generator.draw(columns, rows, seed, number), document.name)
    maze.world = world_in(document.text) or ENDLESS_WORLDS[(number - 1) % len(ENDLESS_WORLDS)]
    return maze


def load(path: Path, seed: int = 0) -> Run:
    return build(read(path), seed)


def parse(text: str, name: str) -> Maze:
    maze, drawing = parse_unchecked(text, name)
    check(maze, drawing)
    return maze


def parse_unchecked(text: str, name: str) -> tuple[Maze, Drawing]:
    tiles = tiles_by_character()
    drawing = drawing_in(text, tiles)
    rows = [[tiles[character] for character in row] for row in drawing.rows]
    return Maze(name, rows, drawing.tip, world_in(text)), drawing


def tiles_by_character() -> dict[str, Tile]:
    kinds: list[type[Tile]] = [Tile, *find_kinds("ragdoll_maze.entities", Tile).values()]
    found = owners(kinds, "characters", str.upper)
    for kind in kinds:
        if not kind.__subclasses__():
            check_kind(kind, has_character=kind in found.values())
    tiles = {character: kind(character=character) for character, kind in found.items()}
    return {character.lower(): tile for character, tile in tiles.items()} | tiles


def check_kind(kind: type[Tile], has_character: bool) -> None:
    """Raises ModError for two slips that would leave a modder's tile doing nothing."""
    if not has_character and "characters" not in vars(kind) and len(things_in(kind.__module__)) == 1:
        raise ModError.at(kind, f'{kind.__name__} needs a character for maps: add characters = "X"')
    own = {name for base in kind.__mro__ if ".entities." in base.__module__ for name in vars(base)}
    if "touch" in own and "reach" not in own and "reach" not in code_of(Path(inspect.getfile(kind))):
        raise ModError.at(kind, "touch() is called only within a tile's reach: add reach = 0.6", "touch")


def check(maze: Maze, drawing: Drawing) -> None:
    starts = maze.starts
    if not starts:
        raise LevelError("no start: put an S where the ragdoll begins")
    if len(starts) > 1:
        raise drawing.fault(starts[-1], f"there are {len(starts)} starts: keep one S")
    if not maze.goals and not maze.beyond_solver:
        raise LevelError("no goal: put a G where the gate stands")
    for tile in maze.kinds:
        if fault := tile.fault(maze):
            raise drawing.fault(maze.cells[tile.character][-1], fault)
    check_limits(maze)
    if maze.puzzle:  # a short search finds most mistakes, and the game does the rest while it runs
        maze.puzzle.think(FIRST_SLICES)
        if maze.puzzle.is_dead_end(Spot(starts[0])) and not maze.beyond_solver:
            raise LevelError(NO_SOLUTION)
    elif not maze.best_route and not maze.beyond_solver:
        if cell := blocker(maze):
            message = f"this {maze[cell].character} has no bare floor to move along, so it blocks the way"
            raise drawing.fault(cell, f"{message} and the maze cannot be won")
        raise LevelError(NO_ROUTE)


def check_limits(maze: Maze) -> None:
    """Refuse a maze with so many spooks, goals or ice cells that it would take seconds to open."""
    counts = {tile: len(maze.cells[tile.character]) for tile in maze.kinds}
    if sum(count for tile, count in counts.items() if tile.reach) > MOST_TOUCHABLE:
        raise LevelError(f"there are more spooks and goals than the limit of {MOST_TOUCHABLE:,}")
    ice = sum(count for tile, count in counts.items() if is_slippery(tile))
    if ice > MOST_ICE and sum(bool(tile.gives()) for tile in counts) > 1:
        raise LevelError(
            f"there is more ice than the limit of {MOST_ICE:,} cells for a maze with several keys"
        )


def blocker(maze: Maze) -> Cell | None:
    """A spook that stands still on what would otherwise be the route."""
    still = {cell for cell in maze.jumps if maze[cell].reach}
    if not still:
        return None
    solver = Solver(maze, {cell: to for cell, to in maze.jumps.items() if cell not in still})
    return next((spot.cell for spot in solver.shortest(Spot(maze.starts[0])) if spot.cell in still), None)
