"""Reads a maze from its character map."""

import inspect
import itertools
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

from common.faults import ModError
from common.levels import LevelError, place, reading
from common.things import find_kinds
from ragdoll_maze import endless, micromouse
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.rules import Run

LARGEST = 301  # cells each way
LONGEST_TIP = 130  # characters


def load(path: Path, seed: int = 0) -> Run:
    with reading(path) as text:
        if plan := endless.read_plan(text, LARGEST):
            return endless.EndlessRun(plan, seed, lambda drawn: parse(drawn, path.stem))
        return Run(parse(text, path.stem))


def parse(text: str, name: str) -> Maze:
    tiles, lines = tiles_by_character(), text.split("\n")
    if micromouse.is_micromouse(lines):
        rows, numbers, indent, tip = micromouse.redraw(lines, set(tiles)), [], 0, ""
    else:
        numbered = map_lines(lines, tiles)
        rows, indent = map_rows(numbered, tiles)
        numbers = list(numbered)
        tip = tip_from(lines[: numbers[0] - 1])
    maze = Maze(name, [[tiles[character] for character in row] for row in rows], tip)
    for tile in maze.kinds:
        if fault := tile.fault(maze):
            column, row = maze.cells[tile.character][-1]
            with place(f"line {numbers[row]}, column {indent + column + 1}" if numbers else "in a cell"):
                raise LevelError(fault)
    check(maze)
    return maze


def tip_from(titles: list[str]) -> str:
    """The words above a map are shown to the player."""
    words = " ".join(line.strip().strip("#=-*~") for line in titles if re.search(r"\w\w", line))
    return textwrap.shorten(
        " ".join(textwrap.wrap(words[: 2 * LONGEST_TIP], 24)), LONGEST_TIP, placeholder="…"
    )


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


def map_rows(numbered: dict[int, str], tiles: dict[str, Tile]) -> tuple[list[str], int]:
    """The map as a neat rectangle, and how far it was indented."""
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
    return [line.ljust(width)[indent:] for line in numbered.values()], indent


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


def check(maze: Maze) -> None:
    starts = maze.starts
    if not starts:
        raise LevelError("no start: put an S where the ragdoll begins")
    if len(starts) > 1:
        raise LevelError(f"there are {len(starts)} starts: keep one S")
    if not maze.goals:
        raise LevelError("no goal: put a G where the gate stands")
    if not maze.best_route:
        raise LevelError("no route from the start to a goal: open a way between them")
