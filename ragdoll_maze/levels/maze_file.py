"""Reads a maze from its character map."""

import inspect
import itertools
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from common.faults import ModError
from common.levels.reading import LevelError, place, reading
from common.mods.kinds import find_kinds
from common.words import short
from ragdoll_maze.grid import DIRECTIONS, Cell, Spot
from ragdoll_maze.levels import dialects, generator, micromouse
from ragdoll_maze.levels.endless_file import read_plan
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.rules import Run
from ragdoll_maze.rules.endless import EndlessRun
from ragdoll_maze.solver import Solver

LARGEST = 301  # cells each way
MOST_TOUCHABLE = 10_000  # spooks and goals together
MOST_ICE = 10_000  # cells, with several kinds of key: the solver tries each cell every way, with every bag
LONGEST_TIP = 130  # characters


class Drawing(NamedTuple):
    """A map in our own characters, and where its cells are in the file."""

    rows: list[str]
    tip: str = ""
    numbers: Sequence[int] = ()  # of the rows' lines; a maze that was redrawn has none
    indent: int = 0
    stride: int = 1  # columns from one cell to the next

    def fault(self, cell: Cell, message: str) -> LevelError:
        column, row = self.indent + cell[0] * self.stride + 1, cell[1]
        return LevelError(
            f"line {self.numbers[row]}, column {column}: {message}"
            if self.numbers
            else f"in a cell: {message}"
        )


def load(path: Path, seed: int = 0) -> Run:
    with reading(path) as text:
        if plan := read_plan(text, LARGEST):
            return EndlessRun(plan, seed, lambda *recipe: parse(generator.draw(*recipe), path.stem))
        return Run(parse(text, path.stem))


def parse(text: str, name: str) -> Maze:
    tiles, lines = tiles_by_character(), dialects.ODD_SPACES.sub(" ", text).split("\n")
    if dashes := micromouse.dashes_in(lines):
        drawing = Drawing(micromouse.redraw(lines, dashes, set(tiles), LARGEST // 2))
    else:
        try:
            drawing = find_drawing(lines, tiles)
        except LevelError:
            dialects.refuse_other_forms(dialects.with_our_walls(lines, tiles)[0])
            raise
    maze = Maze(name, [[tiles[character] for character in row] for row in drawing.rows], drawing.tip)
    check(maze, drawing)
    return maze


def find_drawing(lines: list[str], tiles: dict[str, Tile]) -> Drawing:
    """The map among a file's lines, as a neat rectangle in our own characters."""
    walled, walls = dialects.with_our_walls(lines, tiles)
    numbered = dialects.with_our_marks(map_lines(walled, tiles), walls, tiles)
    numbers = list(numbered)
    indent = min(len(line) - len(line.lstrip()) for line in numbered.values() if line)
    width = max(map(len, numbered.values()))
    too_large = LevelError(f"the maze is larger than the limit of {LARGEST}×{LARGEST}")
    if len(numbered) > LARGEST or width - indent > LARGEST * max(dialects.STRIDES):
        raise too_large
    rows = [line.ljust(width)[indent:] for line in numbered.values()]
    stride = dialects.spacing(rows, numbers)
    rows = [row[::stride] for row in rows]
    if len(rows[0]) > LARGEST:
        raise too_large
    tip = tip_from(lines[: numbers[0] - 1])
    drawing = Drawing(dialects.without_route(rows, tiles), tip, numbers, indent, stride)
    check_characters(drawing, tiles)
    return drawing


def check_characters(drawing: Drawing, tiles: dict[str, Tile]) -> None:
    for row, line in enumerate(drawing.rows):
        if unknown := set(line) - tiles.keys():
            column = min(map(line.index, unknown))
            if line[column] == "\t":
                raise drawing.fault((column, row), "it has a tab: use spaces, so that the columns line up")
            known = " ".join(sorted({key.upper() for key in tiles} - {" "}))
            message = f"unknown character {line[column]!r} (use a space or one of {known})"
            raise drawing.fault((column, row), message)
    if dialects.has_spooks_for_walls(drawing.rows):
        raise drawing.fault((0, 0), "its walls are drawn with W: put a # in place of each")


def tip_from(titles: list[str]) -> str:
    """The words above a map are shown to the player."""
    words = " ".join(line.strip().strip("#=-*~") for line in titles if re.search(r"\w\w", line))
    return short(" ".join(words.split()), LONGEST_TIP)


def tiles_by_character() -> dict[str, Tile]:
    tiles: dict[str, Tile] = {}
    kinds: list[type[Tile]] = [Tile, *find_kinds("ragdoll_maze.entities", Tile).values()]
    for kind in kinds:
        made = {character: kind(character=character) for character in kind.characters.upper()}
        for character in sorted(set(kind.characters.lower() + kind.characters.upper())):
            if character in tiles:
                other = Path(inspect.getfile(type(tiles[character]))).name
                message = f"{other} uses the character {character!r} too: give one of them other characters"
                raise ModError.at(kind, message)
            tiles[character] = made[character.upper()[0]]
    return tiles


def map_lines(lines: list[str], tiles: dict[str, Tile]) -> dict[int, str]:
    """The map's own lines, by line number, with no title above or below."""
    walls = {character for character, tile in tiles.items() if tile.solid}
    filled = {number: line.rstrip() for number, line in enumerate(lines, 1) if line.strip()}
    plain = {number for number, line in filled.items() if set(line.strip()) <= tiles.keys()}

    def is_whole(numbers: Iterable[int]) -> bool:
        """Whether these lines have both a start and a goal, and so need no others."""
        used = [tiles[key] for key in set("".join(filled[number] for number in numbers)) & tiles.keys()]
        return any(tile.start for tile in used) and any(tile.goal for tile in used)

    # The lines from the first that is all wall to the last. If they make a maze, words outside are titles.
    borders = [number for number, line in filled.items() if set(line.strip()) <= walls]
    box = range(borders[0], borders[-1] + 1) if borders else range(0)
    closed = is_whole(plain.intersection(box))
    sure = [number for number in plain if walls & set(filled[number]) and (number in box or not closed)]
    widths = {len(filled[number].strip()) for number in sure}
    letters = 2 if is_whole(sure) else 3  # in the shortest word

    def has_word(line: str) -> bool:
        """Each of its letters may be a tile's. A run of one letter is no word, but a row of that tile."""
        return any(len(word) >= letters and len(set(word)) > 1 for word in re.findall(r"\w+", line.lower()))

    def is_walled(line: str) -> bool:
        return line.strip()[0] in walls and line[-1] in walls

    def is_title(number: int) -> bool:
        """A typing mistake in the top or bottom row must not pass for one."""
        line = filled[number].strip()
        if is_walled(line) and len(line) in widths:
            return False
        if closed and number not in box and (has_word(line) or not set(line) & {*walls, *Tile.characters}):
            return True
        if widths and not walls & set(line) and len(line) not in widths and has_word(line):
            return True
        if number in plain:
            return False
        return bool(re.search(r"\w\w", line)) or not walls & set(line)

    rows = [number for number in filled if not is_title(number)]
    if not rows:
        raise LevelError("there is no map: draw one with # for walls, S for the start and G for the goal")
    found = {number: line for number, line in filled.items() if rows[0] <= number <= rows[-1]}
    double_spaced = len(found) > 2 and all(b - a > 1 for a, b in itertools.pairwise(found))
    if double_spaced or all(map(is_walled, found.values())):
        return found
    # With an open side, a line with nothing on it could be a row of floor. It is, if it is spaces all along.
    width = max(map(len, found.values()))
    for number in range(rows[0], rows[-1]):
        if number not in found and len(lines[number - 1]) < width:
            with place(f"line {number}"):
                raise LevelError("it is blank: take it out, or fill it with . if it is a row of floor")
    return {number: found.get(number, "") for number in range(rows[0], rows[-1] + 1)}


def check(maze: Maze, drawing: Drawing) -> None:
    starts = maze.starts
    if not starts:
        raise LevelError("no start: put an S where the ragdoll begins")
    if len(starts) > 1:
        raise LevelError(f"there are {len(starts)} starts: keep one S")
    if not maze.goals:
        raise LevelError("no goal: put a G where the gate stands")
    for tile in maze.kinds:
        if fault := tile.fault(maze):
            raise drawing.fault(maze.cells[tile.character][-1], fault)
    check_limits(maze)
    if not maze.best_route:
        if cell := blocker(maze):
            message = f"this {maze[cell].character} has no bare floor to move along, so it blocks the way"
            raise drawing.fault(cell, f"{message} and the maze cannot be won")
        raise LevelError("no route from the start to a goal: open a way between them")


def check_limits(maze: Maze) -> None:
    """More than these would take seconds to open."""
    counts = {tile: len(maze.cells[tile.character]) for tile in maze.kinds}
    if sum(count for tile, count in counts.items() if tile.reach) > MOST_TOUCHABLE:
        raise LevelError(f"there are more spooks and goals than the limit of {MOST_TOUCHABLE:,}")
    ice = sum(count for tile, count in counts.items() if len(set(map(tile.sends, DIRECTIONS.values()))) > 1)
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
