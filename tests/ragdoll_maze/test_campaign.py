"""The shipped mazes, Endless, medals and ghost files."""

import contextlib
import hashlib
import json
import random
import re
from functools import cache
from types import SimpleNamespace

import pytest

from common.folders import PACK
from common.kinematics import Vec, toward
from common.levels.errors import LevelError
from common.menus.level_pages import Levels, title_of
from common.menus.reward_page import chapter_news
from ragdoll_maze.__main__ import INFO
from ragdoll_maze.levels import checking, generator, ghost_file, maze_file, route_file
from ragdoll_maze.rules import Run, medals, pilot
from ragdoll_maze.ui.rewards import STARS
from tests.helpers import advance, command

DOCS = PACK / "docs/play/campaign.md"
LEVELS = [level for level in INFO.built_in_levels() if level.name != INFO.daily_level]  # it changes each day
CAMPAIGN = [level for level in LEVELS if INFO.place_of(level)[1]]
every_level = pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.stem)


@cache
def maze_of(level):
    """With the route that is shipped for it, so that only one test has to solve it."""
    route_file.recall(maze := INFO.load(level, 1).maze)
    return maze


def endless(seed):
    return INFO.load(INFO.find_level("plain-endless"), seed)


def test_four_chapters_of_nine_follow_the_classic_each_in_its_world():
    assert len(CAMPAIGN) == 36 and LEVELS[1:37] == CAMPAIGN
    assert [level for level in LEVELS[37:] if not INFO.load(level, 0).variant] == []  # none is left out
    assert [(INFO.place_of(level)[0], maze_of(level).world) for level in CAMPAIGN] == [
        (chapter.title, world)
        for chapter, world in zip(INFO.chapters, ("hedge", "ice", "", "crypt"), strict=True)
        for _ in range(9)
    ]


def test_a_mods_copy_of_a_maze_keeps_its_place_and_the_players_copy_has_none(home, monkeypatch):
    mod = home / "mods" / "mine"
    monkeypatch.setattr("common.game_info.LAYERS", [mod, PACK])
    folders = (PACK / "ragdoll_maze", mod / "ragdoll_maze", home)
    titles = [title_of(folder / "mazes" / "03-thin-ice.txt", INFO) for folder in folders]
    assert titles == ["10 Thin ice", "10 Thin ice", "3 Thin ice"]


def test_the_shipped_routes_are_the_solvers_and_the_docs_give_their_figures():
    """If the routes differ, run .ci/seal.py."""
    mazes = [INFO.load(level, 0).maze for level in CAMPAIGN]
    assert route_file.SHIPPED.read_text("utf-8") == route_file.shipped_text(mazes)
    rows = re.findall(
        r"\| (\d+ [^|]+) \| [^|]+ \| (\d+) \| (\d+) \| (\d+) s \| `(.+)`", DOCS.read_text("utf-8")
    )
    for level, maze, row in zip(CAMPAIGN, mazes, rows, strict=True):
        steps, pushes = [*re.findall(r"\d+", checking.length_of(maze)), "0"][:2]
        assert row == (title_of(level, INFO), steps, pushes, str(medals.targets(maze)[0]), level.stem)
        assert not maze.puzzle or maze.puzzle.is_shortest


def test_the_last_maze_to_be_finished_ends_its_chapter_and_no_hat_takes_more_stars_than_before():
    def news(finished, level):
        session = SimpleNamespace(info=INFO, level=CAMPAIGN[level])
        levels = Levels(None, session, SimpleNamespace(stars=lambda level, best: 2))
        levels.best = dict.fromkeys(finished, 10.0).get
        return chapter_news(levels)

    assert news(CAMPAIGN[1:9], 8) == news(CAMPAIGN[:10], 9) == ""
    assert news(CAMPAIGN[8:18], 12) == "Chapter II: The ice cave is finished, with 18 stars!"
    assert news(CAMPAIGN, 0) == "The whole campaign is finished, with 72 stars!"
    assert list(STARS.values())[:7] == [0, 4, 8, 14, 21, 28, 36] and max(STARS.values()) <= 3 * len(CAMPAIGN)


def test_each_tile_is_named_when_it_first_comes():
    met = {"Tile", "Wall", "Start", "Gate"}
    for level in CAMPAIGN:
        maze = maze_of(level)
        for name in {type(tile).__name__ for tile in maze.kinds} - met:
            word = {"Conveyor": "belt", "TimerDoor": "door"}.get(name, name.lower())
            assert word in maze.tip.lower(), level.name
            met.add(name)
    assert met >= {"Key", "Door", "Ice", "Conveyor", "Pit", "Portal", "Spook", "Candle", "Chaser"}
    assert met >= {"Coin", "Crate", "Plate", "Timer", "Crumbling", "Springboard"}


def test_no_crate_is_idle():
    for level in CAMPAIGN:
        text, maze = level.read_text("utf-8"), maze_of(level)
        for crate in re.finditer("&", "" if "F" in maze.cells else text):  # chasers are slow to solve
            with contextlib.suppress(LevelError):  # there is no route without it
                without = maze_file.parse(f"{text[: crate.start()]} {text[crate.end() :]}", "")
                assert len(without.best_route) != len(maze.best_route), level.name


@every_level
def test_the_keys_alone_can_win_gold_but_not_by_much(level):
    run = Run(maze_of(level))
    assert pilot.play(run)
    gold, silver, bronze = medals.targets(run.maze)
    assert 0.6 * gold < run.state.elapsed < 0.95 * gold < silver < bronze


@every_level
def test_no_shipped_maze_has_a_trap_that_cannot_be_stepped_back_from(level):
    maze = maze_of(level)
    if maze.puzzle:
        run, chance = Run(maze), random.Random(level.stem)
        for _ in range(12):
            pilot.go(run, chance.choice(list(run.moves(run.state.spot))))
        while run.can_step_back:
            run.step_back()
        spot = run.state.spot
        assert "F" in maze.cells or not (spot.pieces or spot.taken or spot.notes or spot.bag)
        assert maze[spot.cell].character != ":"  # it would fall away on the walk back to the start
        return
    spots = maze.best_route.copy()
    for spot in spots:
        assert maze.solver.steps_left(spot) is not None, spot
        spots += [after for after in maze.moves(spot).values() if after not in spots]


@every_level
def test_no_input_gets_into_a_wall_or_out_of_the_maze_and_every_ride_ends(level):
    maze = maze_of(level)
    run, chance = Run(maze), random.Random(level.stem)
    for spot in chance.sample(maze.best_route[:-1], 1 if maze.puzzle else 6):
        run.restart()
        run.state.spot, run.doll.position = spot, maze.middle(spot.cell)
        for _ in range(6):
            run.tilt(toward(chance.randrange(8) * 45) * chance.choice([0, 1, 1e6]))
            run.grab(run.doll.position if chance.random() < 0.3 else Vec(999, 0))
            run.drag_to(toward(chance.uniform(0, 360)) * 1e9)
            for _ in range(50):
                run.step()
                for cell in maze.around(maze.cell_at(run.doll.position)):
                    if not (maze[cell].admits(run.state.spot.bag) or run.height):  # a flight clears walls
                        assert not maze.square(cell).contact(run.doll.position, 0.34)
        run.tilt(Vec(0, 0))
        run.let_go()
        deadline = run.state.time + 20
        while not run.state.won and (run.state.spot.way or run.state.trip):
            run.step()
            assert run.state.time < deadline


def test_medals_go_by_the_time_as_it_is_shown():
    assert [medals.verdict(seconds, [10, 15, 24]) for seconds in (10.04, 10.06, 24, 99)] == [
        "★★★ Gold medal",
        "★★☆ Silver medal · Gold in 10s",
        "★☆☆ Bronze medal · Silver in 15s",
        "☆☆☆ No medal · Bronze in 24s",
    ]
    assert medals.targets(maze_file.parse("SG", "")) == [1, 2, 4]


def test_a_seed_gives_the_same_mazes_on_every_python():
    """If this changes, a class with two versions of the game no longer races the same maze."""

    def drawn(seed, number):
        run = endless(seed)
        text = generator.draw(*run.plan.size(number), run.seed, number)
        assert run.maze_number(number).cells == maze_file.parse(text, "").cells
        return text

    maps = "".join(drawn(2027, number).partition("\n")[2] for number in range(1, 11))
    assert hashlib.sha256(maps.encode()).hexdigest()[:12] == "62f090c91b36"
    assert drawn(2028, 3) != drawn(2027, 3) == drawn(2027 + 10**9, 3)
    assert (
        "in seed 77 maze 1"
        in command("ragdoll_maze", "endless", "--seed", 77, "--headless", "--seconds", 0).stdout
    )


def test_endless_mazes_grow_to_the_limit_and_all_have_a_route():
    assert [endless(1).plan.size(number) for number in (1, 2, 3, 999)] == [
        (11, 7),
        (15, 9),
        (19, 11),
        (301, 301),
    ]
    doors = set()
    for seed in range(60):
        maze = maze_file.parse(generator.draw(5 + seed % 9 * 2, 5 + seed % 7 * 2, seed, seed % 12), "")
        assert maze.best_route[-1].bag == {tile.gives() for tile in maze.kinds} - {""}  # each key is needed
        doors.add(len(maze.best_route[-1].bag))
    assert doors == {0, 1, 2, 3}


def test_endless_keeps_its_maze_over_a_restart_a_snapshot_and_a_reload():
    run = endless(5)
    first = run.snapshot()
    for _ in range(3):
        assert pilot.play(run) and run.state.elapsed < medals.targets(run.maze)[0]
        run.next_maze()
    run.restart()
    run.tilt(Vec(1, -1))
    advance(run, 1)
    reloaded = endless(5)
    reloaded.resume_after_reload(run, level_changed=False)
    assert (reloaded.variant, reloaded.state.round) == ("seed 5 maze 4", 4)
    assert reloaded.state.spot == run.state.spot != first.spot
    run.restore(first)
    assert (run.variant, run.maze.columns) == ("seed 5 maze 1", 11)


@pytest.mark.parametrize(
    ("line", "message"),
    [("generate lots", "write it like this"), ("Generate 3x900, growing by 2x2", "the first maze must be")],
)
def test_a_bad_plan_is_refused(line, message, tmp_path):
    (tmp_path / "mine.txt").write_text(f"Mine\n{line}\n")
    with pytest.raises(LevelError, match=f"mine.txt: line 2: {message}"):
        maze_file.load(tmp_path / "mine.txt")


def test_a_ghost_comes_back_only_for_its_own_record_maze_and_time(home):
    maze, trail = maze_file.parse("S.G", ""), [Vec(0, 0), Vec(0.25, -1)]
    ghost_file.as_replay("../../mine", maze, 1.5, trail).write()
    assert [path.parent for path in home.rglob("*.json")] == [home / "ghosts"]
    ghost_file.as_replay("../../mine mod 1234", maze, 1.5, trail[:1]).write()
    assert ghost_file.load("../../mine", maze, 1.5) == trail
    assert ghost_file.load("../../mine", maze, 1.4) == []
    assert ghost_file.load("../../mine", maze_file.parse("S~G", ""), 1.5) == []

    path = ghost_file.path_of("../../mine")
    good = json.loads(path.read_text())
    changes = [{"format": 2}, {"trail": [[0]]}, {"trail": [[1e99, 0]]}, {"trail": [[float("nan"), 0]]}]
    for text in ["", "[" * 9999, "\xff\0", *(json.dumps(good | change) for change in changes)]:
        path.write_text(text, "latin-1")
        assert ghost_file.load("../../mine", maze, 1.5) == []
