import math
import random
import re
from functools import cache
from unittest.mock import patch

import pytest

from common.bots.adapter import adapter_for
from common.bots.bot_run import BotRun
from common.bots.process import BotError
from ragdoll_maze import searches
from ragdoll_maze.__main__ import INFO
from ragdoll_maze.entities.ragdoll import Ragdoll
from ragdoll_maze.grid import DIRECTIONS, Spot
from ragdoll_maze.levels import maze_file
from ragdoll_maze.puzzle.nearest import fewest_steps_left
from ragdoll_maze.puzzle.solver import PuzzleSolver
from ragdoll_maze.rules import Run
from ragdoll_maze.rules.loop_detector import LoopDetector
from ragdoll_maze.rules.search_demo import SearchDemo
from tests.helpers import command
from tests.lessons import answers, lesson_on

BOTS = INFO.folder / "bots"


def level(name):
    return INFO.load(INFO.find_level(name), 1)


def drawn(*rows):
    return Run(maze_file.parse("\n".join(["#" * len(rows[0]), *rows, "#" * len(rows[0])]), "test"))


def searched(run, name):
    watch = SearchDemo(run, name)
    run.state.time = 1e4
    watch.catch_up()
    return watch


def bot_run(run, folder, text):
    (folder / "bot.py").write_text(text, "utf-8")
    return BotRun(folder / "bot.py", adapter_for(INFO, run), 1)


def play_until(bot, seconds):
    while bot.rules.time < seconds and bot.ready(math.inf) and not bot.result:
        bot.rules.step()


@pytest.mark.parametrize(
    "path",
    # The other mazes of the campaign are puzzles, in which a search visits each cell many times.
    [
        p
        for p in INFO.built_in_levels()
        if p.stem[0].isdigit() or not (INFO.place_of(p)[1] or p.name == INFO.daily_level)
    ],
    ids=lambda path: path.stem,
)
def test_every_search_finds_a_route_and_two_find_the_shortest(path):
    run = INFO.load(path, 1)
    wide, deep, star = (searched(run, name) for name in searches.SEARCHES)
    assert len(wide.route) == len(star.route) == len(run.maze.best_route) <= len(deep.route)
    assert star.cells_visited <= wide.cells_visited <= run.maze.floor_cells


def test_a_star_allows_for_a_portal_that_lies_the_wrong_way():
    assert len(searched(drawn("#P.S.......GP#"), "A*").route) - 1 == 3


def test_the_ragdoll_walks_the_very_route_through_every_kind_of_tile_and_after_a_rewind():
    run = level("12-cursed-castle")
    watch, saved = SearchDemo(run, "Depth-first"), {}
    while not run.state.won and run.time < 120:
        watch.before_step()
        run.step()
        watch.catch_up()
        if (stage := (watch.cells_visited > 20, run.state.moves > 100)) not in saved:
            saved[stage] = run.snapshot()
    assert run.state.won and run.assisted and run.state.moves == len(watch.route) - 1
    run.restore(saved[True, False])
    assert (watch.cells_visited, watch.traced, watch.walking) == (21, 0, False)
    run.restore(saved[True, True])
    while not run.state.won and run.time < 120:
        watch.before_step()
        run.step()
    assert run.state.won and run.state.moves == len(watch.route) - 1


def test_a_bot_is_asked_at_each_cell_and_sees_what_is_free(tmp_path, capsys):
    text = "def steer(view):\n    print(view.cell, view.goal, sorted(view.open), len(view.bag), {x for x, _ in view.spooks})\n    return 'right'"
    run = drawn("#DSK~~.PD#P.G#", "##.###########", "########N#####", "########.#####")
    assert bot_run(run, tmp_path, text).play().fault is None and run.assisted
    assert capsys.readouterr().out.splitlines() == [
        "(2, 1) (12, 1) ['down', 'right'] 0 set()",
        "(3, 1) (12, 1) ['left', 'right'] 1 {8}",
        "(4, 1) (12, 1) ['right'] 1 {8}",
        "(5, 1) (12, 1) ['right'] 1 {8}",
        "(6, 1) (12, 1) ['left', 'right'] 1 {8}",
        "(10, 1) (12, 1) ['right'] 1 {8}",
        "(11, 1) (12, 1) ['left', 'right'] 1 {8}",
    ]


def test_a_bot_in_a_trap_is_told_so(tmp_path):
    bot = bot_run(drawn("#.<S.G#"), tmp_path, "def steer(view): return 'left'")
    assert "no way out" in bot.play().fault.message


def views_of(run, *answers):
    """The view at each decision, as a bot gives these answers."""
    adapter, seen = adapter_for(INFO, run), []
    for answer in answers:
        while adapter.is_busy() or not (view := adapter.view()):
            adapter.hold()
            run.step()
        seen.append(view)
        adapter.obey(adapter.understand(answer, answer))
    return seen


def test_a_bot_sees_each_kind_of_tile_as_it_is_now():
    views = views_of(drawn("#S$K9ZD:.&O.G#", "#####.###W..##"), *["right"] * 9, "wait")
    ahead = ["coin", "key", "timer", "timer door", "door", "crumbling", "floor", "crate", "floor", "floor"]
    assert [view.tiles["right"] for view in views] == ahead  # the crate filled the pit
    behind = ["wall", "start", "floor", "floor", "timer", "timer door", "door", "hole", "floor", "floor"]
    assert [view.tiles["left"] for view in views] == behind
    assert views[2].tiles["right"].character == "9" and views[3].tile == "timer" and views[3].coins == 1
    assert views[8].tiles["down"] == "floor"  # a spook set off from there
    assert len(views[0]) == 6  # as in 0.5.0, for a bot that unpacks it


def test_a_bot_sees_a_mods_tile(tmp_path):
    (entities := tmp_path / "mod/ragdoll_maze/entities").mkdir(parents=True)
    (entities / "deep_mud.py").write_text(
        "from ragdoll_maze.maze import Tile\nclass DeepMud(Tile):\n    characters = 'M'"
    )
    (tmp_path / "maze.txt").write_text("#####\n#SMG#\n#####")
    (tmp_path / "bot.py").write_text("def steer(view):\n    print(view.tiles['right'])\n    return 'right'")
    options = ("--headless", "--mod", tmp_path / "mod", "--bot", tmp_path)
    assert command("ragdoll_maze", tmp_path / "maze.txt", *options).stdout.startswith("deep mud\ngate\n")


@pytest.mark.parametrize(("row", "lands"), [("#.<KS.DG#", (4, 1)), ("#.:S.$G#", (2, 1))])
def test_a_stuck_bot_may_undo_and_the_clock_runs_on(row, lands):
    *_, stuck, back = views = views_of(drawn(row), "left", "left", "undo", "wait")
    assert [view.stuck for view in views] == [False, False, True, False]
    assert back.cell == lands and not back.bag and back.time > stuck.time


def needs_a_crate(path):
    """Whether the solver proves that there is no way out once no crate can be pushed."""
    maze = INFO.load(path, 1).maze
    crates = {type(piece) for piece in maze.homes.values() if piece.blocks}
    if not crates:
        return False
    with patch.object(crates.pop(), "pushed", return_value=False):
        route = (solver := PuzzleSolver(maze)).finish()
    assert not solver.gave_up
    return not route


@pytest.mark.parametrize("chapter", INFO.chapters, ids=lambda chapter: chapter.title)
def test_the_mapper_finishes_every_campaign_maze_that_needs_no_crate(chapter, monkeypatch):
    monkeypatch.setattr(Ragdoll, "flop", lambda *_, **__: None)  # its limbs are only for show, and are slow
    names = [name for name in chapter.levels.split() if not needs_a_crate(INFO.find_level(name))]
    results = {name: BotRun(BOTS / "mapper.py", adapter_for(INFO, level(name)), 1).play() for name in names}
    assert len(names) >= 4 and {name: str(one) for name, one in results.items() if one.fault} == {}


def test_progress_goes_by_the_true_way_out():
    maze = level("01-lock-and-key").maze  # its gate is a few cells from the start, behind a door
    route = maze.best_route
    at_door = Spot((5, 7))
    assert fewest_steps_left(maze, [route[0], at_door]) == len(route) - 1 - 4
    assert fewest_steps_left(maze, [at_door._replace(bag=route[-1].bag)]) == 2
    maze = level("heave-ho").maze
    assert [fewest_steps_left(maze, maze.best_route[:n]) for n in (1, 6, 15)] == [15, 10, 1]


def test_a_bot_with_a_memory_survives_a_rewind():
    run = level("endless")
    bot = BotRun(BOTS / "explorer.py", adapter_for(INFO, run), 1)
    play_until(bot, 1)
    early = run.snapshot()
    play_until(bot, 3)
    run.restore(early)
    first, process, usual = bot.play(), bot.process, run.state.elapsed
    assert first == BotRun(BOTS / "explorer.py", adapter_for(INFO, level("endless")), 1).play()
    run.restore(early)
    assert bot.result is None and bot.play() == first and bot.process is process
    run.restore(early)
    run.tune(run.physics._replace(friction=3))
    assert bot.play().fault is None and run.state.elapsed > usual


@pytest.mark.parametrize("habit", ["free ways", "any way", "never back"])
def test_random_walkers_are_not_taken_for_going_in_circles(habit):
    maze = level(None).maze
    moves = cache(maze.moves)
    for seed in range(20):
        chance, circles, spot, back = (
            random.Random(seed),
            LoopDetector(maze.floor_cells),
            Spot(maze.starts[0]),
            None,
        )
        while not maze[spot.cell].goal:
            circles.note(spot)
            ways = list(DIRECTIONS.values() if habit == "any way" else moves(spot))
            way = chance.choice([way for way in ways if way != back or habit != "never back"] or ways)
            spot, back = moves(spot).get(way, spot), (-way[0], -way[1])
        assert circles.moves_left > 0


def test_wandering_in_a_corner_is_stopped():
    chance, circles = random.Random(1), LoopDetector(70)
    with pytest.raises(BotError, match="no new cell"):
        for _ in range(1000):
            circles.note(Spot((chance.randrange(4), 1)))


def lesson(name):
    """The page's level, and the numbers in each of its expected figures."""
    figures = [[float(number) for number in re.findall(r"\d+(?:\.\d+)?", answer)] for answer in answers(name)]
    return level(name), figures, lesson_on(name).page_file.read_text("utf-8")


def test_the_figures_in_the_lesson_on_search(monkeypatch):
    def counts(run, name):
        watch = searched(run, name)
        return [watch.cells_visited, len(watch.route) - 1]

    run, figures, _ = lesson("search")
    wide, deep, star = (counts(run, name) for name in searches.SEARCHES)
    assert figures[:2] == [wide + deep + star, []]
    assert wide[1] == star[1] < deep[1] and deep[0] < star[0] < wide[0]
    wide, deep, star = (counts(level("02-three-keys"), name) for name in searches.SEARCHES)
    assert figures[2:4] == [[], [wide[0], deep[1], wide[1]]] and wide[0] == deep[0] == star[0]

    source, edited = (INFO.folder / "searches.py").read_text("utf-8"), {}
    exec(source.replace("guess(near)", "5 * guess(near)"), edited)
    monkeypatch.setitem(searches.SEARCHES, "A*", edited["a_star"])
    assert figures[4:] == [[5, *counts(run, "A*")]]


def test_the_figures_in_the_lesson_on_a_first_bot(tmp_path):
    def out(run, text):
        assert bot_run(run, tmp_path, text).play().fault is None
        return [run.state.moves, round(run.state.elapsed, 1)]

    def loop(run, text):
        return int(re.search(r"the same (\d+) moves", bot_run(run, tmp_path, text).play().fault.message)[1])

    run, figures, page = lesson("first-bot")
    right, explorer = ((BOTS / name).read_text("utf-8") for name in ("starter.py", "explorer.py"))
    left = re.sub(r"TURNS = \[.*\]", re.search(r"TURNS = \[.*\]", page)[0], right)
    back = left.replace("TURNS = [", 'TURNS = ["back", ')
    lock, islands = level("01-lock-and-key"), level("search")
    assert figures == [
        out(run, right),
        [*out(run, left), len(run.maze.best_route) - 1],
        [loop(run, back)],
        [out(lock, right)[0], out(lock, left)[0]],
        [loop(islands, right), out(islands, explorer)[0]],
    ]
