"""The editor's changes to a maze, and the solver's advice, with no window."""

import random
from collections import Counter

import numpy as np
import pytest

from common.folders import PACK
from common.levels.draft import Draft
from common.levels.errors import LevelError
from ragdoll_maze.editor import painting
from ragdoll_maze.editor.advice import advise
from ragdoll_maze.editor.tiles import TileSet
from ragdoll_maze.levels import checking, maze_file
from ragdoll_maze.levels.maze_file import MazeDocument
from ragdoll_maze.levels.writing import MapText, grid_of, rows_of
from ragdoll_maze.rules import pilot

SHIPPED = [
    path for path in sorted((PACK / "ragdoll_maze/mazes").glob("*.txt")) if "###" in path.read_text("utf-8")
]
# Each has the same maze, and the second is how it should be with a wall more and the start moved.
STYLES = {
    "ours": ("#######\n#S    #\n#    G#\n#######", "#######\n#  S  #\n# #  G#\n#######"),
    "dots and small letters": ("#######\n#s....#\n#... e#\n#######", "#######\n#..s..#\n#.#. e#\n#######"),
    "indented": (
        "\t#######  \n\t#S    # \n\t#    G#\n\t#######",
        "\t#######  \n\t#  S  # \n\t# #  G#\n\t#######",
    ),
    "A to B": ("#######\n#A    #\n#    B#\n#######", "#######\n#  A  #\n# #  B#\n#######"),
    "blocks": ("██▓████\n█S░░░░█\n█░░░░G▓\n███████", "██▓████\n█░░S░░█\n█░█░░G▓\n███████"),
    "Pac-Man": ("%%%%%%%\n%P    %\n%    .%\n%%%%%%%", "%%%%%%%\n%  P  %\n% %  .%\n%%%%%%%"),
    "from the web": (
        "#######\n#S____#\n#____G#\n#######".replace("_", "\xa0"),
        "#######\n#__S__#\n#_#__G#\n#######".replace("_", "\xa0"),
    ),
    "double spaced": (
        "#######\n\n#S    #\n\n#    G#\n\n#######",
        "#######\n\n#  S  #\n\n# #  G#\n\n#######",
    ),
    "spaced": (
        "# # # # # # #\n# S . . . . #\n# . . . . G #\n# # # # # # #",
        "# # # # # # #\n# . . S . . #\n# . # . . G #\n# # # # # # #",
    ),
    "a mod's tile": ("#######\n#S   ☃#\n#    G#\n#######", "#######\n#  S ☃#\n# #  G#\n#######"),
}
OTHERS = [
    "#S#####\n#+++# #\n###+# #\n#  +++#\n#####E#",
    "+--+--+--+\n|S    |  |\n+--+  +  +\n|       G|\n+--+--+--+",
    "+   +---+---+\n|       |   |\n+---+   +   +\n|           |\n+---+---+   +",
    "S..#.\n.#...\n...#G",
]
TITLED = "# My maze, by Ann\n\n{}\n\nThe end!\n"


@pytest.fixture(scope="module")
def characters():
    return maze_file.tiles_by_character()


def random_edit(chance, old, tiles):
    """One of the changes that the editor makes: the new map, and where its rows and columns came from."""
    grid, character = old.grid, chance.choice([*"####  ", *(one for one in tiles if one not in "SGE")])
    first, second = ((chance.randrange(grid.shape[1]), chance.randrange(len(grid))) for _ in "ab")
    box, end = painting.box(grid, first, second, is_hollow=False), chance.choice("SG")
    block = tiles.turned(np.rot90(grid[painting.area_between(first, second)], -1), (0, 1), (-1, 0))
    if chance.random() < 0.15:
        size = [max(3, side + chance.randint(-3, 3)) for side in grid.shape[::-1]]
        return painting.resized(grid, tiles, size, at_start=chance.random() < 0.5)
    return chance.choice(
        [
            lambda: painting.painted(grid, tiles, painting.line(grid, first, second), character),
            lambda: painting.painted(grid, tiles, painting.box(grid, first, second, True), character),
            lambda: painting.painted(grid, tiles, painting.flood(grid, first), character),
            lambda: np.where(painting.line(grid, first, second), " ", grid),
            lambda: painting.with_end(grid, tiles, end, first, grid == end),
            lambda: painting.stamped(painting.cleared(grid, tiles, box), tiles, block, second),
        ]
    )(), None


def test_any_edits_are_read_back_and_undone_to_the_first_bytes(characters, tmp_path):
    texts = [TITLED.format(drawn) for drawn in [*(pair[0] for pair in STYLES.values()), *OTHERS]]
    files = [path.read_bytes() for path in SHIPPED] + [text.encode() for text in texts]
    files += [b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() for text in texts]
    path, outcomes = tmp_path / "maze.txt", Counter()
    for seed, data in enumerate(files):
        path.write_bytes(data)
        chance, draft, tiles = random.Random(seed), Draft(path), TileSet(characters)
        current = MapText(draft.text, characters)
        for _ in range(12):
            wanted, sources = random_edit(chance, current, tiles)
            try:
                current = current.with_grid(wanted, sources)
            except LevelError:
                outcomes["refused"] += 1
                continue
            outcomes["written"] += 1
            draft.change(current.text)
            draft.save(path)
            assert rows_of(MapText(Draft(path).text, characters).grid) == rows_of(wanted), seed
        assert b"Ann" not in data or (
            draft.text.startswith("# My maze, by Ann\n\n") and draft.text.endswith("\n\nThe end!\n")
        )
        while draft.undos:
            draft.undo()
        draft.save(path)
        assert path.read_bytes() == data
    assert outcomes["refused"] < outcomes["written"] / 25, outcomes  # those that wipe out a whole side


@pytest.mark.parametrize("style", STYLES)
def test_a_change_is_written_in_the_files_own_style(characters, style):
    before, after = map(TITLED.format, STYLES[style])
    old, tiles = MapText(before, characters), TileSet(characters)
    grid = painting.with_end(old.grid, tiles, "S", (3, 1), old.grid == "S")
    grid[2, 2] = "#"
    new = old.with_grid(grid)
    assert (new.text, new.was_restyled) == (after, False)
    larger = new.with_grid(*painting.resized(grid, tiles, (9, 6), at_start=True))
    assert larger.grid.shape == (6, 9) and not larger.was_restyled
    assert larger.with_grid(*painting.resized(larger.grid, tiles, (7, 4), at_start=True)).text == after


def test_a_style_is_given_up_only_as_far_as_it_must_be(characters):
    def changed(text, cell, character):
        old = MapText(text, characters)
        grid = old.grid.copy()
        grid[cell[::-1]] = character
        return (new := old.with_grid(grid)).text, new.was_restyled

    assert changed("█████\n█A B█\n█████", (2, 1), "B") == ("█████\n█SBG█\n█████", True)
    assert changed(OTHERS[0], (5, 1), "#") == (OTHERS[0].replace("+++# #", "+++###", 1), False)
    assert changed(OTHERS[0], (2, 1), "#") == ("#S#####\n# # # #\n### # #\n#     #\n#####E#", True)
    assert changed(OTHERS[1], (4, 1), " ") == (OTHERS[1].replace("|S    |", "|S     "), False)
    assert changed(OTHERS[1], (2, 2), " ") == ("#######\n#S  # #\n##  # #\n#    G#\n#######", True)


def test_the_world_and_the_tip_change_only_their_own_lines(characters):
    old = MapText("Mind the ice\n====\n# World = Ice  # cold\n\n#SG#\nby Ann", characters)
    assert (
        old.with_world("crypt").with_tip("Boo!").text == "Boo!\n====\n# World = crypt  # cold\n\n#SG#\nby Ann"
    )
    assert MapText("Hello\n\n#SG#", characters).with_world("ice").with_tip("").text == "world: ice\n\n#SG#"
    with pytest.raises(LevelError, match="tip"):
        old.with_tip("####")


def test_resizing_keeps_the_outer_wall_the_start_and_the_gate(characters):
    grid, tiles = grid_of(["######", "#S ~ #", "#   G#", "######"]), TileSet(characters)
    assert rows_of(painting.resized(grid, tiles, (4, 3), False)[0]) == ["####", "#SG#", "####"]
    larger = ["#######", "#     #", "# S ~ #", "#    G#", "#######"]
    assert rows_of(painting.resized(grid, tiles, (7, 5), True)[0]) == larger


def test_tiles_that_point_turn_with_their_block(characters):
    tiles, block = TileSet(characters), grid_of(["^>V<WNK"])
    assert rows_of(tiles.turned(block, (0, 1), (-1, 0))) == [">V<^NWK"]
    assert rows_of(tiles.turned(block, (-1, 0), (0, 1))) == ["^<V>WNK"]


def test_a_generated_maze_of_any_size_can_be_won():
    for seed, size in enumerate([(3, 3), (6, 8), (15, 11), (30, 7), (7, 30)] * 2):
        rows = rows_of(painting.generated(size, seed >= 5, random.Random(seed)))
        assert last_advice("\n".join(rows)).state == "good"


def last_advice(text):
    return list(advise(MazeDocument(text)))[-1]


@pytest.mark.parametrize(
    ("row", "words", "column"),
    [
        ("#   G#", "Choose Start", None),
        ("#S SG#", "only one start", 3),
        ("#S   #", "Choose Gate", None),
        ("#S #G#", "cannot get here", 4),
        ("#SG#$#", "cannot get here", 4),
        ("#S DG#", "has no key", 3),
        ("#S PG#", "in pairs", 3),
        ("#S NG#", "blocks the way", 3),
        ("#S W G#", "gap to hide in", 3),
        ("#S ☃G#", "turn on its mod", 3),
        ("#S& G#", "cannot get here", 4),
    ],
)
def test_a_fault_is_on_its_cell_in_a_painters_words_and_check_agrees(row, words, column, monkeypatch):
    monkeypatch.setattr(pilot, "TRIES", 10)  # or it takes seconds to give up on the spook
    text = "\n".join(["#" * len(row), row, "#" * len(row)])
    advice = last_advice(text)
    assert (advice.state, advice.place.cell) == ("fault", column and (column, 1))
    assert words in advice.words and "put a" not in advice.words
    with pytest.raises(LevelError):
        checking.check(maze_file.build(MazeDocument(text)))


@pytest.mark.parametrize("name", ["classic", "12-cursed-castle", "heave-ho", "air-mail"])
def test_the_verdict_is_that_of_check_and_the_route_is_never_crossed_out(name):
    document = maze_file.read(PACK / f"ragdoll_maze/mazes/{name}.txt")
    advice, report = last_advice(document.text), checking.check(maze_file.build(document))
    assert advice.state == "good" and advice.words.startswith(report.partition(", ")[2])
    assert not advice.found.unreachable[tuple(advice.found.route.T[::-1])].any()


@pytest.mark.parametrize(
    ("row", "marked"),
    [
        ("#S G# #", "     x "),
        ("#SG< ##", "    x  "),
        ("#SGO ##", "    x  "),
        ("#SU#G# ", "      x"),
        ("#SGP#P ", "       "),
        ("#SGDK##", "   xx  "),
    ],
)
def test_what_cannot_be_reached_is_marked(row, marked):
    found = last_advice(f"#######\n{row[:-1]}{row[-1].replace(' ', '.')}\n#######").found
    assert "".join(" x"[int(is_lost)] for is_lost in found.unreachable[1]) == marked
