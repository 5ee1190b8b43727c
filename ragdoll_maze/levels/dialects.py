"""Other people's ways of drawing a maze: some are turned into ours, and the rest are named.

A character that one of our tiles uses, or a mod's, always keeps that meaning.
"""

import itertools
import re
from collections.abc import Container
from typing import NamedTuple

from common.levels.errors import LevelError
from ragdoll_maze.grid import DIRECTIONS, beside

Lines = dict[int, str]  # a map's lines, by line number


class Dialect(NamedTuple):
    walls: str = "#"
    start: str = "S"
    goal: str = "G"
    floor: str = ""  # besides the space


BLOCKS = "█▓■"
PAC_MAN = Dialect("%", start="P", goal=".")  # the .lay files of Berkeley's course on AI
DIALECTS = [
    Dialect(start="A", goal="B"),  # Harvard's CS50
    Dialect(BLOCKS, start="A", goal="B", floor="░"),
    Dialect(BLOCKS, floor="░"),
    Dialect("%", start="A", goal="B"),
    PAC_MAN,
    Dialect("%"),
]
STRIDES = (4, 3, 2)  # columns from one cell to the next, in a map with spaces between its cells
LONGEST_LINE = 200  # characters of a line that are enough to tell its form
ROUTE_MARKS = "+*"  # a solved maze may have its route drawn with one of these
MARKS = "Aa░" + ROUTE_MARKS  # what a dialect has in its cells, besides our own characters
ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")  # web pages put these in place of plain ones

USE_OURS = "Use # for a wall, a space or . for floor, S for the start and G for the goal"
# Forms that do not open: a pattern that most of their lines have, and the message. \1 is what ( ) matched.
OTHER_FORMS = [
    (r"\S *\t", "it has tabs between its cells, as from a spreadsheet: take them out, and write floor as ."),
    (r"^\W*[01](?:\W*[0-9SGEsge]){2,}\W*$", f"it is drawn with digits, such as 0 and 1. {USE_OURS}"),
    (r"^ *\[?[\"'].*[\"'][\],]*$", "its rows are in quotes, as in a program: keep only what is inside them"),
    (r",.{0,3},", "it has commas between its cells, as in a CSV file: take them out, and write floor as ."),
    (r";.{0,3};", "it has semicolons between its cells: take them out, and write floor as ."),
    (r"[\u2500-\u257f]", "it is drawn with box-drawing lines, like ┌─┐: put a # in place of each of them"),
    (r"[\u2b1b\u2b1c\U0001f300-\U0001faff]", f"it is drawn with emoji. {USE_OURS}"),
    (r"_[_ |]*\||\|[_ ]*_", f"it is drawn with underscores and bars, like |_|. {USE_OURS}"),
    (r"---|\|.*\|", "it is drawn with - and |: put a + at every corner, like +--+--+, or use # for walls"),
    (r"^ *([^\s#.]).*\1 *$", r"its walls are drawn with \1: put a # in place of each"),
]


def with_our_walls(lines: list[str], tiles: Container[str]) -> tuple[list[str], str]:
    """The lines with # for their walls, and the `walls` of the dialects that they may be in."""

    def rows_with(walls: str) -> int:
        return sum(any(wall in line for wall in walls) for line in lines)

    def is_row(line: str, walls: str) -> bool:
        """Whether it has walls and cells, unlike a title or the line under one."""
        cells = set(line.strip()) - set(walls)
        return bool(cells and set(walls) & set(line)) and all(one in tiles or one in MARKS for one in cells)

    for walls in (BLOCKS, PAC_MAN.walls):
        if any(wall in tiles for wall in walls):  # a mod has taken the character
            continue
        if rows_with(walls) > max(rows_with("#"), 1) and any(is_row(line, walls) for line in lines):
            return [re.sub(f"[{walls}]", "#", line) for line in lines], walls
    return lines, "#"


def with_our_marks(lines: Lines, walls: str, tiles: Container[str]) -> Lines:
    """The map with S and G for its start and goal, and bare floor where a route was drawn."""
    drawn = "".join(lines.values()).upper()
    for dialect in DIALECTS:
        if dialect.walls == walls and is_drawn_in(dialect, drawn, tiles):
            if dialect == PAC_MAN:
                check_pac_man(lines)
            ours = {dialect.start: "S", dialect.goal: "G", **dict.fromkeys(dialect.floor, " ")}
            table = str.maketrans(ours | {mark.lower(): tile for mark, tile in ours.items()})
            return {number: line.translate(table) for number, line in lines.items()}
    return lines


def is_drawn_in(dialect: Dialect, drawn: str, tiles: Container[str]) -> bool:
    """Whether a map is in a dialect. One with an S has our own start, so its A, B and P are not marks."""
    if dialect.start == "S":
        return True
    if "S" in drawn or drawn.count(dialect.start) != 1:
        return False
    if dialect == PAC_MAN:
        return True
    has_our_goal = "G" in drawn or "E" in drawn
    return dialect.start not in tiles and drawn.count(dialect.goal) == 1 and not has_our_goal


def check_pac_man(lines: Lines) -> None:
    """Refuse a Pac-Man layout with several dots, or with ghosts or capsules, which look like our tiles."""
    for number, line in lines.items():
        if other := re.search("[^#Pp. ]", line.strip()):
            raise LevelError(
                f"a Pac-Man layout opens only with no ghosts or capsules: take out the {other[0]}",
                line=number,
            )
    if (dots := "".join(lines.values()).count(".")) != 1:
        raise LevelError(f"a Pac-Man layout needs one dot, as its goal, and this has {dots}")


def without_route(rows: list[str], tiles: Container[str]) -> list[str]:
    """Erase a drawn solution. Marks that are not one trail from start to goal stay: they may be walls."""
    for mark in ROUTE_MARKS:
        if mark not in tiles and any(mark in row for row in rows):
            cells = {(x, y): one for y, row in enumerate(rows) for x, one in enumerate(row.upper())}
            trail = [cell for cell, character in cells.items() if character == "S"]
            left = {cell for cell, character in cells.items() if character in (mark, "G", "E")}
            for cell in trail:  # it grows as we go
                near = left.intersection(beside(cell, way) for way in DIRECTIONS.values())
                left -= near
                trail += near
            if all(cells[cell] != mark for cell in left) and any(cells[cell] in "GE" for cell in trail):
                return [row.replace(mark, " ") for row in rows]
    return rows


def spacing(rows: list[str], numbers: list[int]) -> int:
    """The columns from one cell to the next: 2 for a map with a space after each, as print(*row) writes."""
    drawn = "\n".join(rows)
    pairs = itertools.pairwise(rows)
    has_side_wall = any(("#", "#") in zip(upper, lower, strict=True) for upper, lower in pairs)
    if len(rows) < 2 or "##" in drawn or not (has_side_wall or "." in drawn):
        return 1  # lone blocks in a hall are not a spaced wall
    for stride in STRIDES:
        wall = (" " * (stride - 1)).join("###")
        astray = [number for number, row in zip(numbers, rows, strict=True) if between_cells(row, stride)]
        is_dotted = "." in drawn and len(rows[0]) >= len(wall)
        if not astray and (is_dotted or wall in rows[0] or wall in rows[-1]):
            return stride
        if astray and wall in rows[0] and wall in rows[-1] and len(astray) < len(rows) / 2:
            raise LevelError(
                "the other lines have spaces between their cells, and this one is out of step", line=astray[0]
            )
    return 1


def between_cells(row: str, stride: int) -> bool:
    return any(character != " " for column, character in enumerate(row) if column % stride)


def has_walls_of(mark: str, rows: list[str]) -> bool:
    """Whether a map uses a tile's character for its walls. With W, it would open as a ring of spooks."""
    if len(rows) <= 2 or "#" in "".join(rows):
        return False
    return all(mark * 3 in row.upper() for row in (rows[0], rows[-1]))


def refuse_other_forms(lines: list[str]) -> None:
    """For a file that did not open: if it is drawn in a known form, raise an error that names it."""
    least = max(2, sum("#" in line for line in lines) * 0.75)  # lines, so that a title is not taken for it
    for pattern, message in OTHER_FORMS:
        fits = ((number, re.search(pattern, line[:LONGEST_LINE])) for number, line in enumerate(lines, 1))
        found = [(number, fit) for number, fit in fits if fit]
        if len(found) >= least:
            number, fit = found[0]
            raise LevelError(fit.expand(message), line=number)
