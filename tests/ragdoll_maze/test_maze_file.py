import pytest

from common.levels.errors import LevelError
from ragdoll_maze.levels.maze_file import parse

CLEAN = "#####\n#G  #\n### #\n#S  #\n#####"
MOUSE = "o---o---o\n| G     |\no---o   o\n| S     |\no---o---o"


def drawn(text):
    return "\n".join("".join(tile.characters[0] for tile in row) for row in parse(text, "").rows)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("G", "e").replace(" ", "."),
        "My maze\n=======\n\n" + CLEAN + "\n\nby 4B, 2027",
        "5 5\n" + CLEAN,
        "### Level 1 ###\n" + CLEAN,
        "Eggs\n" + CLEAN,
        "Ponds\n~~~~~\n" + CLEAN + "\nGo",
        "# Locked #\n" + CLEAN + "\n^^^^^",
        "Generate a maze\n" + CLEAN,
        "\t" + CLEAN.replace("\n", "\t\n\t"),
        CLEAN.replace("### #\n", "### #\n\n"),
        MOUSE,
        MOUSE.replace("o", "+").lower(),
        MOUSE.upper().replace("| G ", "|G  "),
        "Final 2019\n\n  " + MOUSE.replace("\n", "  \n\n  ") + "\n\nWon in 4.2 s",
        "Maze #7\n" + MOUSE,
    ],
)
def test_these_are_all_the_same_maze(text):
    assert drawn(text) == CLEAN


def test_ragged_lines_several_goals_and_an_open_border():
    assert drawn("#S#\n# #  G\n#\n##E") == "#S#   \n# #  G\n#     \n##G   "
    assert drawn("S #\n   \n# G") == "S #\n   \n# G"


@pytest.mark.parametrize(
    "text", ["#S###\n# G #\nOO", "S~~ P\n#####\n#PG #\n#####", "#####\n#SPG#\n#####\n#PKO#"]
)
def test_a_row_of_letters_is_not_taken_for_a_title(text):
    assert len(parse(text, "").rows) == len(text.split("\n"))


def test_the_words_above_a_map_are_its_tip():
    assert parse("# Look out #\n=====\nfor ice!\n\n" + CLEAN + "\nby 4B", "").tip == "Look out for ice!"
    assert len(parse("w" * 900 + " and on\n" + CLEAN, "").tip) <= 130


def test_an_unmarked_contest_maze_runs_from_the_corner_to_the_middle():
    size = 32
    lines = ["+" + "---+" * size, *["|" + "    " * (size - 1) + "   |", "+" + "   +" * size] * size]
    maze = parse("\n".join([*lines[:-1], lines[0]]), "")
    assert [cell for cell, tile in maze.tiles() if tile.start] == [(1, 63)]
    assert [cell for cell, tile in maze.tiles() if tile.goal] == [(31, 31), (33, 31), (31, 33), (33, 33)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("#####", "#??##", 1), "line 1, column 2: unknown character '?'"),
        (CLEAN.replace("#####", "#11##", 1), "line 1, column 2: unknown character '1'"),
        (CLEAN.replace("### #", "Hello there"), "line 3, column 1: unknown character 'H'"),
        ("S #\n\n# G", "line 2: it is blank"),
        (CLEAN.replace("### #", "###S#"), "line 4, column 2: there are 2 starts"),
        (MOUSE.replace("G", "?"), "line 2, column 3: unknown character '?'"),
        (MOUSE.replace("o---o   o", "o--o    o"), "line 3: this should be a line of posts"),
        (MOUSE.replace("   o", "---o"), "no route"),
        (MOUSE.replace("S", " "), "no start"),
        (
            "\n".join(["o" + "---o" * 151, "|", "o" + "---o" * 151]),
            "the maze is larger than the limit of 150×150",
        ),
        ("\n\n", "there is no map"),
        (
            "Title\n\n  #####\n  #SPG#\n  #####",
            "line 4, column 5: portals come in pairs, but the maze has 1 of P",
        ),
        ("#SQQQG#", "line 1, column 5: portals come in pairs, but the maze has 3 of Q"),
        ("#SKBG#", "line 1, column 4: the door B has no key: put a J in the maze"),
        (MOUSE.replace("G     ", "G   P "), "in a cell: portals come in pairs"),
    ],
)
def test_faults(text, message):
    with pytest.raises(LevelError) as error:
        parse(text, "")
    assert str(error.value).startswith(message)
