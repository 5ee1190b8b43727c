"""Reads a maze from its character map."""

import inspect
import itertools
import re
from pathlib import Path

from common.faults import ModError
from common.levels import LevelError, place, reading
from common.things import find_kinds
from ragdoll_maze import micromouse
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.rules import Run

LARGEST = 301  # cells each way


def load(path: Path, seed: int = 0) -> Run:
    with reading(path) as text:
        return Run(parse(text, path.stem))


def parse(text: str, name: str) -> Maze:
    tiles, lines = tiles_by_character(), text.split("\n")
    rows = micromouse.redraw(lines, set(tiles)) if micromouse.is_micromouse(lines) else map_rows(lines, tiles)
    maze = Maze(name, [[tiles[character] for character in row] for row in rows])
    check(maze)
    return maze


def tiles_by_character() -> dict[str, Tile]:
    tiles: dict[str, Tile] = {}
    kinds: list[type[Tile]] = [Tile, *find_kinds("ragdoll_maze.entities", Tile).values()]
    for kind in kinds:
        tile = kind()
        for character in sorted(set(kind.characters.lower() + kind.characters.upper())):
            if character in tiles:
                other = Path(inspect.getfile(type(tiles[character]))).name
                message = f"{other} uses the character {character!r} too: give one of them other characters"
                raise ModError.at(kind, message)
            tiles[character] = tile
    return tiles


def map_rows(lines: list[str], tiles: dict[str, Tile]) -> list[str]:
    """The map alone, as a neat rectangle."""
    numbered = map_lines(lines, tiles)
    indent = min(len(line) - len(line.lstrip()) for line in numbered.values() if line)
    width = max(map(len, numbered.values()))
    if len(numbered) > LARGEST or width - indent > LARGEST:
        raise LevelError(f"the maze is larger than the limit of {LARGEST}×{LARGEST}")
    for number, line in numbered.items():
        for column, character in enumerate(line[indent:], indent + 1):
            if character not in tiles:
                with place(f"line {number}, column {column}"):
                    known = " ".join(sorted({key.upper() for key in tiles} - {" "}))
                    raise LevelError(f"unknown character {character!r} (use a space or one of {known})")
    return [line.ljust(width)[indent:] for line in numbered.values()]


def map_lines(lines: list[str], tiles: dict[str, Tile]) -> dict[int, str]:
    """The map's own lines, by line number, with no title above or below."""
    walls = {character for character, tile in tiles.items() if tile.solid}
    filled = {number: line.rstrip() for number, line in enumerate(lines, 1) if line.strip()}
    plain = {number for number, line in filled.items() if set(line.strip()) <= tiles.keys()}
    widths = {len(filled[number].strip()) for number in plain if walls & set(filled[number])}

    def is_walled(line: str) -> bool:
        return line.strip()[0] in walls and line[-1] in walls

    def is_title(number: int) -> bool:
        """A typing mistake in the top or bottom row must not pass for one."""
        line = filled[number].strip()
        if widths and not walls & set(line) and len(line) not in widths and re.search(r"\w\w\w", line):
            return True  # a word, even if each of its letters is a tile's
        if number in plain or (is_walled(line) and len(line) in widths):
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


def check(maze: Maze) -> None:
    starts = [cell for cell, tile in maze.tiles() if tile.start]
    if not starts:
        raise LevelError("no start: put an S where the ragdoll begins")
    if len(starts) > 1:
        raise LevelError(f"there are {len(starts)} starts: keep one S")
    if not any(tile.goal for _, tile in maze.tiles()):
        raise LevelError("no goal: put a G where the gate stands")
    if not maze.route(starts[0]):
        raise LevelError("no route from the start to a goal: open a wall between them")
