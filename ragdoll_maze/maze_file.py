"""Reads a maze from its character map."""

import re
from pathlib import Path

from common.levels import LevelError, place, reading
from common.things import find_kinds
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.rules import Run

LARGEST = 301  # cells each way


def load(path: Path, seed: int = 0) -> Run:
    with reading(path) as text:
        return Run(parse(text, path.stem))


def parse(text: str, name: str) -> Maze:
    tiles = tiles_by_character()
    lines = map_lines(text, tiles)
    if len(lines) > LARGEST or any(len(line.strip()) > LARGEST for line in lines.values()):
        raise LevelError(f"the maze is larger than the limit of {LARGEST}×{LARGEST}")
    indent = min(len(line) - len(line.lstrip()) for line in lines.values())
    width = max(map(len, lines.values()))
    rows = []
    for number, line in lines.items():
        for column, character in enumerate(line[indent:], indent + 1):
            if character not in tiles:
                with place(f"line {number}, column {column}"):
                    known = " ".join(sorted({key.upper() for key in tiles} - {" "}))
                    raise LevelError(f"unknown character {character!r} (use a space or one of {known})")
        rows.append([tiles[character] for character in line.ljust(width)[indent:]])
    maze = Maze(name, rows)
    check(maze)
    return maze


def tiles_by_character() -> dict[str, Tile]:
    tiles: dict[str, Tile] = {}
    kinds: list[type[Tile]] = [Tile, *find_kinds("ragdoll_maze.entities", Tile).values()]
    for kind in kinds:
        tile = kind()
        for character in set(kind.characters.lower() + kind.characters.upper()):
            if character in tiles:
                other = type(tiles[character]).__name__
                raise LevelError(f"the tiles {other} and {kind.__name__} both use {character.upper()!r}")
            tiles[character] = tile
    return tiles


def map_lines(text: str, tiles: dict[str, Tile]) -> dict[int, str]:
    """The map's own lines, by line number: no blank ones, and no title above or below."""

    def is_title(line: str) -> bool:
        has_wall = any(character in tiles and tiles[character].solid for character in line)
        has_word = re.search(r"\w\w", line) is not None
        return not set(line.strip()) <= tiles.keys() and (has_word or not has_wall)

    lines = {number: line.rstrip() for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    rows = [number for number, line in lines.items() if not is_title(line)]
    if not rows:
        raise LevelError("there is no map: draw one with # for walls, S for the start and G for the goal")
    return {number: line for number, line in lines.items() if rows[0] <= number <= rows[-1]}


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
