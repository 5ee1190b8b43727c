"""A record is kept under a maze's identity, so that must change only when the maze plays differently."""

from pathlib import Path

import pytest

from ragdoll_maze.levels.maze_file import load
from ragdoll_maze.rules.endless import EndlessRun

MAP = "######\n#S k #\n#  #G#\n######\n"


def identity(tmp_path: Path, text: str) -> str:
    (tmp_path / "maze.txt").write_bytes(text.encode())
    return load(tmp_path / "maze.txt").identity()


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        "\ufeff" + MAP,
        MAP.replace("\n", "\r\n"),
        "\n\n" + MAP + "\n\n",
        MAP.replace("\n", "\n\n"),
        "".join("   " + line for line in MAP.splitlines(True)),
        MAP.swapcase(),
        MAP.replace(" ", "."),
        MAP.replace("G", "E"),
        "Mind the corner\n" + MAP,
    ],
)
def test_the_way_that_a_maze_is_written_is_no_part_of_its_identity(tmp_path: Path, text: str) -> None:
    assert identity(tmp_path, text) == "######\n#S.K.#\n#..#G#\n######"


def test_another_tile_gives_another_identity(tmp_path: Path) -> None:
    assert identity(tmp_path, MAP.replace("k", "j")) != identity(tmp_path, MAP)


def test_an_endless_file_has_its_plan_as_identity_in_every_round(tmp_path: Path) -> None:
    (tmp_path / "maze.txt").write_text("A tip\nGenerate 9×7 growing by 2x4\n", encoding="utf-8")
    run = load(tmp_path / "maze.txt", seed=5)
    assert isinstance(run, EndlessRun)
    run.next_maze()
    assert run.identity() == "generate 9x7, growing by 2x4"
