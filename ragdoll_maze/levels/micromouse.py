"""Reads a maze of posts and walls, as micromouse contests and maze generators write it, by redrawing it.

o---o---o        #####        +--+  +        ###S#
| G     |        #G  #        |     |        #   #
o---o   o   →    ### #        +  +--+   →    # ###
| S     |        #S  #        |     |        #   #
o---o---o        #####        +--+  +        ###G#
"""

import re

from common.levels.errors import LevelError, place
from common.words import counted
from ragdoll_maze.grid import Cell

CONTEST_DASHES = 3  # between two posts
MOST_DASHES = 5


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def line_of_posts(dashes: int) -> re.Pattern[str]:
    """A whole line of posts, and the walls between them. A gap may have a letter in it."""
    return re.compile(f"[oO+](?:(?:-{{{dashes}}}|(?= *[SGEsge]? *[oO+.])[ SGEsge]{{{dashes}}})[oO+.])+")


def post_lines(lines: list[str], dashes: int) -> list[int]:
    """The indexes of the lines of posts."""
    pattern = line_of_posts(dashes)
    return [index for index, line in enumerate(lines) if pattern.fullmatch(line.strip())]


def dashes_in(lines: list[str]) -> int:
    """The dashes in each wall of a maze of posts. 0 if it is none, as when posts only frame a title."""
    for dashes in range(1, MOST_DASHES + 1):
        found = post_lines(lines, dashes)
        if sum("-" in lines[number] for number in found) < 2 or found[-1] - found[0] < 2:
            continue
        inside = "".join(lines[found[0] : found[-1]])
        is_one_box = len(lines[found[0]].strip()) == dashes + 2
        if dashes == CONTEST_DASHES or ("|" in inside and not is_one_box and "##" not in "".join(lines)):
            return dashes
    return 0


def redraw(lines: list[str], dashes: int, characters: set[str], largest: int) -> list[str]:
    """`characters` are those that may stand in a cell, and `largest` is the most cells each way."""
    pattern = line_of_posts(dashes)
    stride = dashes + 1  # columns from one post to the next
    first, *_, last = post_lines(lines, dashes)
    top = lines[first].strip()
    indent, width = indent_of(lines[first]), len(top)
    if width > stride * largest + 1 or sum(bool(line.strip()) for line in lines[first:last]) > 2 * largest:
        raise LevelError(f"the maze is larger than the limit of {largest}×{largest} cells between posts")
    post, wall = top[0], "-" * dashes
    example = f"{post}{wall}{post}{wall}{post}"
    for number in (first - 1, last + 1):
        if number in range(len(lines)) and re.match(r"\s*[oO+]-|\s*\||.*\|\s*$", lines[number]):
            raise LevelError(
                f"the maze must begin and end with a whole line of posts, like {example}", line=number + 1
            )

    rows: list[str] = []
    for number, line in enumerate(lines[first : last + 1], first + 1):
        if not line.strip():
            continue
        with place(line=number):
            if "\t" in line[indent:].rstrip():
                raise LevelError("it has a tab: use spaces, so that the columns line up")
            if line[:indent].strip() or len(line.rstrip()) > indent + width:
                raise LevelError("it does not line up with the top line of posts")
            line = line[indent:].rstrip().ljust(width)
            if len(rows) % 2 and pattern.fullmatch(line):  # a row of cells with no walls at all looks blank
                rows.append(" " * (2 * (width // stride) + 1))
            if len(rows) % 2:
                rows.append(cells(line, stride, characters, indent))
            elif pattern.fullmatch(line):
                rows.append(posts(line, stride))
            else:
                raise LevelError(f"this should be a line of posts and walls, like {example}")
    return rows if re.search("[^# .]", "".join(rows)) else with_marks(rows)


def with_cells(lines: list[str], cells: dict[Cell, str]) -> list[str]:
    """The reverse of redraw(), for some cells. Not every change can be drawn, so read the result again."""
    lines = lines.copy()
    dashes = dashes_in(lines)
    numbers = post_lines(lines, dashes)
    indent = indent_of(lines[numbers[0]])
    for (column, row), character in cells.items():
        number = numbers[row // 2]
        if row % 2:  # a row of cells is the first line with anything on it between two lines of posts
            between = range(number + 1, numbers[row // 2 + 1])
            number = next((index for index in between if lines[index].strip()), number + 1)
        if column % 2:
            drawn = "-" * dashes if character == "#" and not row % 2 else character.center(dashes)
        else:
            drawn = character.replace("#", "|")
        start = indent + column // 2 * (dashes + 1) + column % 2
        line = lines[number]
        lines[number] = line[:start].ljust(start) + drawn + line[start + len(drawn) :]
    return lines


def posts(line: str, stride: int) -> str:
    """A line of posts and walls, as a row of our map."""
    row = "#"
    for start in range(0, len(line) - 1, stride):
        between = line[start + 1 : start + stride].strip() or " "
        row += "##" if "-" in between else f"{between}#"
    return row


def cells(line: str, stride: int, characters: set[str], indent: int) -> str:
    """A line of cells and the walls between them, as a row of our map."""
    for column, character in enumerate(line):
        under_posts = "| SGEsge" if column in (0, len(line) - 1) else "| "
        if character not in (characters if column % stride else under_posts):
            raise LevelError(
                f"unknown character {character!r} here (walls go under the posts, as |)",
                column=indent + column + 1,
            )
    row = ""
    for start in range(0, len(line), stride):
        inside = line[start + 1 : start + stride].replace(".", " ").strip()
        if len(inside) > 1:
            raise LevelError(f"a cell can hold one letter, not {inside!r}")
        row += line[start].replace("|", "#") + (inside or " ")
    return row[:-1]


def with_marks(rows: list[str]) -> list[str]:
    """A maze with nothing marked goes from one gap in its border to the other.

    With no gaps, it follows the contests' rules: from the bottom left corner to the middle.
    """
    grid = [list(row) for row in rows]
    gaps = [
        (row, column)
        for row, line in enumerate(rows)
        for column, character in enumerate(line)
        if character != "#" and (row in (0, len(rows) - 1) or column in (0, len(line) - 1))
    ]
    if len(gaps) == 2:
        for (row, column), mark in zip(gaps, "SG", strict=True):
            grid[row][column] = mark
    elif gaps:
        raise LevelError(
            f"its border has {counted(len(gaps), 'gap')}, not one way in and one way out: "
            "put an S at the start and a G at the goal"
        )
    else:
        down, across = len(grid) // 2, len(grid[0]) // 2
        for row in {(down - 1) // 2, down // 2}:
            for column in {(across - 1) // 2, across // 2}:
                grid[2 * row + 1][2 * column + 1] = "G"
        grid[-2][1] = "S"
    return ["".join(row) for row in grid]
