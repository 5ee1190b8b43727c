"""Finds the map in a maze file's text, among its titles, and puts it into our own characters."""

import contextlib
import inspect
import itertools
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from common.folders import PACK, layer_of
from common.levels.errors import LevelError, place
from common.words import short
from common.worlds.world import world_files
from ragdoll_maze.grid import Cell
from ragdoll_maze.levels import dialects, micromouse
from ragdoll_maze.maze import Tile
from ragdoll_maze.tile import is_beyond_solver

LARGEST = 301  # cells each way
LONGEST_TIP = 130  # characters
WORLD_LINE = re.compile(r"\s*(?:#\s*)?world\s*[:=]([^#]{1,80})(#.*)?", re.IGNORECASE)


class Drawing(NamedTuple):
    """A map in our own characters, and where its cells are in the file."""

    rows: list[str]
    numbers: Sequence[int]  # of the lines that the map is on
    tip: str = ""
    indent: int = 0
    stride: int = 1  # columns from one cell to the next; 0 if the map was redrawn, and so they do not match

    def fault(self, cell: Cell, message: str) -> LevelError:
        if not self.stride:
            return LevelError(message, cell=cell)
        line = self.numbers[cell[1]]
        column = self.indent + cell[0] * self.stride + 1
        return LevelError(message, line=line, column=column, cell=cell)


def drawing_in(text: str, tiles: dict[str, Tile]) -> Drawing:
    """The map in a file's text, in whichever style it is drawn."""
    # A line such as "$5" or "3 x 4" beside a maze with no puzzle tile is a title, and not one more row.
    plain = {key: tile for key, tile in tiles.items() if not is_built_in_extra(tile)}
    if not any(key in text for key in tiles.keys() - plain.keys()):
        return drawing_with(text, tiles)
    with contextlib.suppress(LevelError):
        drawing = drawing_with(text, plain)
        if has_both_ends(drawing, tiles):
            return drawing
    drawing = drawing_with(text, tiles)
    if not has_both_ends(drawing, tiles):
        dialects.refuse_other_forms(text.split("\n"))
    return drawing


def has_both_ends(drawing: Drawing, tiles: dict[str, Tile]) -> bool:
    used = [tiles[key] for key in set("".join(drawing.rows))]
    return any(tile.start for tile in used) and any(tile.goal or is_beyond_solver(tile) for tile in used)


def mod_file_of(tile: Tile) -> Path | None:
    """The file that a tile comes from, if that is a mod's."""
    file = Path(inspect.getfile(type(tile)))
    return None if layer_of(file) == PACK else file


def is_built_in_extra(tile: Tile) -> bool:
    """Whether a tile is a built-in puzzle tile or candle. Their characters are common in titles."""
    return (tile.is_puzzle or bool(tile.candlelight)) and not mod_file_of(tile)


def drawing_with(text: str, tiles: dict[str, Tile]) -> Drawing:
    lines = dialects.ODD_SPACES.sub(" ", text).split("\n")
    if dashes := micromouse.dashes_in(lines):
        rows = micromouse.redraw(lines, dashes, set(tiles), LARGEST // 2)
        return Drawing(rows, [index + 1 for index in micromouse.post_lines(lines, dashes)], stride=0)
    try:
        drawing = find_drawing(lines, tiles)
        check_characters(drawing, tiles)
    except LevelError:
        dialects.refuse_other_forms(dialects.with_our_walls(lines, tiles)[0])
        raise
    return drawing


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
    return Drawing(dialects.without_route(rows, tiles), numbers, tip, indent, stride)


def check_characters(drawing: Drawing, tiles: dict[str, Tile]) -> None:
    for row, line in enumerate(drawing.rows):
        if unknown := set(line) - tiles.keys():
            column = min(map(line.index, unknown))
            if line[column] == "\t":
                raise drawing.fault((column, row), "it has a tab: use spaces, so that the columns line up")
            known = " ".join(sorted({key.upper() for key in tiles} - {" "}))
            message = f"unknown character {line[column]!r} (use a space or one of {known})"
            with place(unknown=line[column]):
                raise drawing.fault((column, row), message)
    for mark in ("W", *(key for key, tile in tiles.items() if is_built_in_extra(tile))):
        is_border = mark == "W" or set((drawing.rows[0] + drawing.rows[-1]).upper()) <= {mark, " "}
        if is_border and dialects.has_walls_of(mark, drawing.rows):
            raise drawing.fault((0, 0), f"its walls are drawn with {mark}: put a # in place of each")


def world_in(text: str) -> str:
    """The world that a line such as "world: hedge" names. If there is no such world, it is only a title."""
    for line in text.split("\n"):
        if found := WORLD_LINE.fullmatch(line):
            name = found[1].strip().strip("\"'“”.").lower()
            if name in world_files("ragdoll_maze"):
                return name
    return ""


def mistaken_world(tip: str) -> str:
    """A warning, if a tip ends in what was surely meant as the name of a world."""
    found = re.search(r"\bworld ?: ?([a-z_-]+)$", tip, re.IGNORECASE)
    if not found or world_in(found[0]):
        return ""
    worlds = ", ".join(sorted(world_files("ragdoll_maze")))
    return f'there is no world "{found[1]}" (the worlds are {worlds})'


def tip_from(titles: list[str]) -> str:
    """The tip to show the player, made of the words above the map."""
    titles = [line for line in titles if not world_in(line)]
    words = " ".join(line.strip().strip("#=-*~") for line in titles if re.search(r"\w\w", line))
    return short(" ".join(words.split()), LONGEST_TIP)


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
    letters = 2 if is_whole(sure) else 3  # the fewest that count as a word

    def has_word(line: str) -> bool:
        """Whether a line has a word in it. One letter repeated is a row of tiles, not a word."""
        return any(len(word) >= letters and len(set(word)) > 1 for word in re.findall(r"\w+", line.lower()))

    def is_walled(line: str) -> bool:
        return line.strip()[0] in walls and line[-1] in walls

    def is_title(number: int) -> bool:
        """Whether a line is a title. A top or bottom row with a typing mistake must not count as one."""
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
            raise LevelError(
                "it is blank: take it out, or fill it with . if it is a row of floor", line=number
            )
    return {number: found.get(number, "") for number in range(rows[0], rows[-1] + 1)}
