"""The line that names a maze's world."""

import pytest

from common.folders import PACK
from ragdoll_maze.levels import checking, maze_file
from ragdoll_maze.rules import Run

MAP = "#####\n#S G#\n#####\n"


@pytest.mark.parametrize(
    "line",
    [
        "world: hedge",
        "  WORLD :Hedge.  ",
        'World = "hedge"',
        "world:\thedge\r",
        "# world: “hedge”",
        "world: hedge # green",
    ],
)
def test_a_world_is_named_in_any_case_and_is_only_for_show(line):
    for text in (f"A tip.\n{line}\n{MAP}", f"{line}\n\nA tip.\n{MAP}", f"A tip.\n{MAP}{line}"):
        maze = maze_file.parse(text, "mine")
        assert (maze.world, maze.tip) == ("hedge", "A tip.")
        assert Run(maze).identity() == Run(maze_file.parse(MAP, "mine")).identity()


@pytest.mark.parametrize(
    ("tip", "warned"), [("World: 1", 0), ("World: the lost caves", 0), ("world: hegde", 1)]
)
def test_a_tip_that_names_no_world_stays_a_tip(tip, warned):
    maze = maze_file.parse(f"{tip}\n{MAP}", "mine")
    assert (maze.world, maze.tip) == ("", tip)
    assert checking.check(Run(maze)).count("the worlds are castle, crypt, hedge, ice") == warned


def test_endless_goes_through_the_worlds(tmp_path):
    folder = PACK / "ragdoll_maze/mazes"
    endless = maze_file.load(folder / "endless.txt")
    assert [endless.maze_number(n).world for n in range(1, 6)] == ["hedge", "crypt", "ice", "castle", "hedge"]
    (tmp_path / "cold.txt").write_text("world: ice\ngenerate 7x7, growing by 2x2")
    assert maze_file.load(tmp_path / "cold.txt").maze_number(2).world == "ice"
