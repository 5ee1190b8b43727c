"""Mazes as other people draw them: each opens as the maze that was meant, or its form is named."""

import re

import pytest

from common.levels.errors import LevelError
from ragdoll_maze.levels import generator
from ragdoll_maze.levels.maze_file import parse
from ragdoll_maze.rules import Run


def drawn(text):
    return Run(parse(text, "")).identity().replace(".", " ")


def generated(columns, rows):
    return generator.draw(columns, rows, seed=4, number=1).partition("\n")[2]


def swapped(text, ours, theirs):
    return text.translate(dict(zip(map(ord, ours), theirs, strict=True)))


def spread(text, between):
    return "\n".join(between.join(line) for line in text.split("\n"))


def with_route(text, mark):
    grid = [list(line) for line in text.split("\n")]
    for (column, row), *_ in parse(text, "").best_route[1:-1]:
        grid[row][column] = mark
    return "\n".join(map("".join, grid))


def with_posts(text, dashes):
    def part(column, row, character):
        if column % 2:
            return "-" * dashes if character == "#" else character.center(dashes)
        return "+" if row % 2 == 0 else character.replace("#", "|")

    lines = enumerate(text.split("\n"))
    return "\n".join("".join(part(x, y, one) for x, one in enumerate(line)).rstrip() for y, line in lines)


def with_gaps(text, marks):
    grid = [list(line) for line in swapped(text, "SG", "  ").split("\n")]
    for (column, row), mark in marks.items():
        grid[row][column] = mark
    return "\n".join(map("".join, grid))


WAYS = {
    "a to b": lambda text: swapped(text, "SG", "AB"),
    "small a to b": lambda text: swapped(text, "SG", "ab"),
    "blocks": lambda text: swapped(text, "#", "█"),
    "shaded blocks": lambda text: swapped(text, "# ", "▓░"),
    "solved in blocks": lambda text: swapped(with_route(text, "*"), "#SG", "█AB"),
    "percent": lambda text: swapped(text, "#", "%"),
    "pac-man": lambda text: swapped(text, "#SG", "%P."),
    "route": lambda text: with_route(text, "+"),
    "no-break spaces": lambda text: swapped(text, " ", "\u00a0"),
    "spaced": lambda text: spread(text, " "),
    "spaced with dots": lambda text: spread(swapped(text, " ", "."), " "),
    "twice spaced": lambda text: spread(swapped(text, " ", "."), "  "),
    "spaced blocks": lambda text: spread(swapped(text, "#SG", "■AB"), " "),
    **{f"{n} dashes": lambda text, n=n: with_posts(text, n) for n in (1, 2, 3, 4)},
}


@pytest.mark.parametrize("way", WAYS)
def test_a_dialect_opens_as_the_same_maze(way):
    for size in ((5, 5), (13, 7), (9, 81), (201, 5)):
        maze = generated(*size)
        assert drawn(WAYS[way](maze)) == maze
        assert drawn("A good maze, 100% mine\n\n" + re.sub("(?m)^", "  ", WAYS[way](maze)) + "\n") == maze


@pytest.mark.parametrize("dashes", [2, 3])
@pytest.mark.parametrize("gaps", [[(1, 0), (9, 6)], [(0, 1), (10, 5)], [(7, 0), (0, 3)]])
def test_an_unmarked_maze_goes_from_one_gap_in_its_border_to_the_other(dashes, gaps):
    maze = generated(11, 7)
    marked, reverse = (with_gaps(maze, dict(zip(gaps, marks, strict=True))) for marks in ("SG", "GS"))
    assert drawn(with_posts(with_gaps(maze, dict.fromkeys(gaps, " ")), dashes)) == marked
    assert drawn(with_posts(reverse, dashes)) == reverse


def test_a_spaced_grid_needs_no_border():
    assert drawn("S . # .\n# . . .\n. # # G") == "S # \n#   \n ##G"


@pytest.mark.parametrize(
    "text",
    [
        "#########\n#SJ B PG#\n#P#######",
        "# # # #\n S     \n# # # #\n     G \n# # # #",  # a hall of pillars
        "S #   #\n  # # #\n      G",
        "S   G",
        "S #\n. G",
    ],
)
def test_our_own_mazes_are_not_taken_for_a_dialect(text):
    assert drawn(text) == text.replace(".", " ")
    for title in ("%%%%%%%\n50% done\n%%%%%%%", "+----+\n| Hi |\n+----+", "+--+--+\nMy maze\n+--+--+"):
        assert drawn(f"{title}\n{text}") == drawn(text)


MAZE = generated(9, 7)
DOTTED = swapped(MAZE, " ", ".")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (swapped(MAZE, "#", "X"), "line 1: its walls are drawn with X"),
        ("My maze\n" + swapped(MAZE, "#", "*"), "line 2: its walls are drawn with *"),
        (swapped(MAZE, "#", "W"), "its walls are drawn with W"),
        (swapped(MAZE, "# ", "10"), "drawn with digits"),
        (spread(swapped(MAZE, "# SG", "1023"), ", "), "drawn with digits"),
        (spread(DOTTED, "\t"), "tabs between its cells"),
        (spread(MAZE, ",").replace(" ", ""), "commas between its cells"),
        (spread(DOTTED, ";"), "semicolons between its cells"),
        (re.sub("(?m)^(.*)$", r'"\1",', MAZE), "its rows are in quotes"),
        (swapped(MAZE, "# ", "⬛⬜"), "drawn with emoji"),
        (" _____\n|S _  |\n|_|__G|", "drawn with underscores"),
        ("╔═══╗\n║S G║\n╚═══╝", "box-drawing lines"),
        ("-------\n|S | G|\n|     |\n-------", "drawn with - and |"),
        ("########\n#S\tG#\n########", "line 2, column 3: it has a tab"),
        ("+--+--+\n|S\tG|\n+--+--+", "line 2: it has a tab"),
        ("######\n#S + #\n#   G#\n######", "line 2, column 4: unknown character '+'"),
        ("%%%%%%\n%P..G%\n%%%%%%", "line 2: a Pac-Man layout opens only with no ghosts"),
        ("%%%%%%\n%P...%\n%%%%%%", "needs one dot, as its goal, and this has 3"),
        ("# # # #\n# S . #\n#  . . #\n# . G #\n# # # #", "line 3: the other lines have spaces"),
        ("# # # # #\n# S P G #\n# # # # #", "line 2, column 5: portals come in pairs"),
        (with_posts(with_gaps(MAZE, {(1, 0): " "}), 3), "its border has 1 gap"),
        (with_posts(with_gaps(MAZE, dict.fromkeys([(1, 0), (3, 0), (0, 1)], " ")), 2), "has 3 gaps"),
        ("Maze\n****\n#####\n#S?G#\n#####\n****", "line 4, column 3: unknown character '?'"),
    ],
    ids=lambda value: value[:25],
)
def test_other_forms_are_named(text, message):
    with pytest.raises(LevelError, match=re.escape(message)):
        parse(text, "")
