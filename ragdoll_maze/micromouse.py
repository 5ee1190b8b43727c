"""Reads the text format of micromouse contests, by drawing it out as one of our own maps.

o---o---o        #####
| G     |        #G  #
o---o   o   →    ### #
| S     |        #S  #
o---o---o        #####
"""

import re

from common.levels import LevelError, place

LARGEST = 32  # cells each way
POSTS = re.compile(r"[oO+](?:(?:---|   )[oO+.])+")  # a whole line of posts, and the walls between them


def is_micromouse(lines: list[str]) -> bool:
    """It takes two lines of posts: one alone may be a title's underlining."""
    return sum("---" in line and bool(POSTS.fullmatch(line.strip())) for line in lines) >= 2


def redraw(lines: list[str], characters: set[str]) -> list[str]:
    """`characters` are those that may stand in a cell."""
    first, *_, last = (number for number, line in enumerate(lines) if POSTS.fullmatch(line.strip()))
    indent, width = len(lines[first]) - len(lines[first].lstrip()), len(lines[first].strip())
    if width > 4 * LARGEST + 1 or sum(bool(line.strip()) for line in lines[first:last]) > 2 * LARGEST:
        raise LevelError(f"the maze is larger than the limit of {LARGEST}×{LARGEST} micromouse cells")
    for number in (first - 1, last + 1):
        if number in range(len(lines)) and lines[number].lstrip().startswith(("|", "o-", "O-", "+-")):
            with place(f"line {number + 1}"):
                raise LevelError("the maze must begin and end with a whole line of posts, like o---o---o")

    rows: list[str] = []
    for number, line in enumerate(lines[first : last + 1], first + 1):
        if not line.strip():
            continue
        with place(f"line {number}"):
            if line[:indent].strip() or len(line.rstrip()) > indent + width:
                raise LevelError("it does not line up with the top line of posts")
            line = line[indent:].ljust(width)[:width]
            if len(rows) % 2 and POSTS.fullmatch(line):  # a row of cells with no walls at all looks blank
                rows.append(" " * (width // 2 + 1))
            rows.append(cells(line, characters, indent) if len(rows) % 2 else posts(line))
    return rows if re.search("[^# .]", "".join(rows)) else with_contest_marks(rows)


def posts(line: str) -> str:
    if not POSTS.fullmatch(line):
        raise LevelError("this should be a line of posts and walls, like o---o   o")
    return "".join(" " if character == " " else "#" for character in line[::2])


def cells(line: str, characters: set[str], indent: int) -> str:
    for column, character in enumerate(line):
        if character not in (characters if column % 4 else "| "):
            with place(f"column {indent + column + 1}"):
                raise LevelError(f"unknown character {character!r} here (walls go under the posts, as |)")
    row = ""
    for start in range(0, len(line), 4):
        inside = line[start + 1 : start + 4].replace(".", " ").strip()
        if len(inside) > 1:
            raise LevelError(f"a cell can hold one letter, not {inside!r}")
        row += ("#" if line[start] == "|" else " ") + (inside or " ")
    return row[:-1]


def with_contest_marks(rows: list[str]) -> list[str]:
    """A maze with nothing marked follows the contests' rules: from the bottom left corner to the middle."""
    grid = [list(row) for row in rows]
    down, across = len(grid) // 2, len(grid[0]) // 2
    for row in {(down - 1) // 2, down // 2}:
        for column in {(across - 1) // 2, across // 2}:
            grid[2 * row + 1][2 * column + 1] = "G"
    grid[-2][1] = "S"
    return ["".join(row) for row in grid]
