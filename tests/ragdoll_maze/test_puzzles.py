"""Coins, crates, plates, timers, crumbling floor, springboards and chasers: their rules and their solver."""

import random
from collections import Counter, deque

import pytest

from common.kinematics import ZERO, Vec, toward
from common.levels.errors import LevelError, NotProvedError
from ragdoll_maze.grid import DIRECTIONS, STAY, Spot
from ragdoll_maze.levels import route_file
from ragdoll_maze.levels.checking import check
from ragdoll_maze.levels.maze_file import load, parse
from ragdoll_maze.puzzle import Board, solver
from ragdoll_maze.puzzle.board import settled
from ragdoll_maze.rules import Run, medals, pilot
from ragdoll_maze.rules.search_demo import SearchDemo
from ragdoll_maze.ui.compass import Compass
from ragdoll_maze.view import flat_map
from tests.helpers import advance
from tests.ragdoll_maze import check_study
from tests.ragdoll_maze.walking import walk

ROOM = "......#\n.S&...#\n...._.#\n#I#####\n#G#####"
HARD = "S..#..G\n.&&.#I#\n..&....\n_._.._.\n......."


def run_of(*rows):
    return Run(parse("\n".join(rows), ""))


def pieces(run):
    return sorted(run.board.piece(home)[0] for home in run.maze.homes)


def hold(run, push, seconds):
    run.tilt(push)
    advance(run, seconds)
    run.tilt(ZERO)


@pytest.mark.parametrize(
    ("row", "end", "is_firm"),
    [
        ("S&...", 2, False),
        ("S&~~~..", 5, False),
        ("S&~~&..", 3, False),
        ("S&>>.", 4, False),
        ("S&><.", 3, False),
        ("S&U#..", 4, False),
        ("S&~~$", 3, False),
        ("S&~PP", 2, False),
        ("S&~O.", 3, True),
        ("S&&..", 1, False),
    ],
)
def test_where_a_pushed_crate_ends(row, end, is_firm):
    board = Board(parse(f"{row}\n{'.' * len(row)}\nG", ""), Spot((0, 0)))
    assert board.step((1, 0)) == (end != 1)
    assert board.piece((1, 0))[0] == (end, 0) and board.is_firm((end, 0)) == is_firm


def test_a_note_that_cannot_be_kept_is_named_and_an_answer_of_none_eases_as_zero():
    run = run_of(ROOM)
    assert run.eased(lambda board: board.notes.get("lever")) == 0
    board = run.board_at(run.state.spot)
    board.notes["been"] = [1]
    with pytest.raises(TypeError, match=r"a number, text or a tuple, but the notes are \[\[1\]\]"):
        board.spot  # noqa: B018


def test_the_flat_map_marks_fallen_floor_whatever_else_a_mod_has_noted():
    run = run_of("S:.G")
    board = run.board_at(run.state.spot)
    board.notes |= {(1, 0): "gone", ("lever", (2, 0)): True, (1, 0, 5): 1, (): 0, "ab": 2}
    assert flat_map.marks_on(board) == {(1, 0): flat_map.WALL}


def test_only_a_square_and_steady_lean_pushes():
    for push, seconds, pushes in [
        (Vec(1, 0), 0.22, 0),  # a bump
        (Vec(1, 0), 0.7, 1),
        (Vec(1, 0), 1.2, 2),
        (Vec(0.9, 0.3), 0.7, 1),  # a stick that is a little off
        (Vec(0.3, 0), 2, 0),
    ]:
        run = run_of(ROOM)
        hold(run, push, seconds)
        advance(run, 1)
        assert run.state.pushes == pushes, (push, seconds)
    run = run_of(ROOM)
    hold(run, Vec(1, 1), 1.0)  # two keys slide it round the corner
    assert not run.state.pushes and run.doll.position.x > run.maze.middle((2, 1)).x


def test_a_drag_pushes_as_far_as_the_pointer():
    run = run_of(ROOM)
    run.grab(run.doll.position)
    run.drag_to(run.maze.middle((3, 1)))
    advance(run, 4)
    assert pieces(run) == [(4, 1)] and run.state.spot.cell == (3, 1)


def test_a_wedged_crate_is_noticed_and_stepped_back_from_while_the_clock_runs():
    run = run_of(ROOM)
    walk(run, "rrr")
    assert not run.stuck
    for _ in range(20):
        run.think()
    assert run.stuck and pieces(run) == [(5, 1)]
    wedged, clock = run.snapshot(), run.elapsed
    run.step_back()
    assert not run.stuck and pieces(run) == [(4, 1)] and run.elapsed == clock and run.on_record
    run.step_back(), run.step_back()
    assert run.state.spot == Spot(run.start) and not run.can_step_back
    run.restore(wedged)
    run.step_back()
    walk(run, "urd")
    assert run.captions == ["Plates 1/1"] and run.board.is_open((1, 3))


def test_the_gate_waits_for_the_coins_and_a_fall_puts_back_all_but_them():
    run = run_of("$.G.#", "S:$&.", "##O##")
    assert Compass(run.maze).read(run) == ("Collect them all.", "↑")
    walk(run, "rrr l l")
    assert run.state.spot.cell == (2, 1) and run.board.is_hole((1, 1))  # the hole turned it back
    walk(run, "u")
    advance(run, 1)
    hold(run, Vec(0, 1), 0.3)
    assert not run.state.won and run.saying == "Collect them all first"
    walk(run, "dd")
    assert run.state.spot == Spot(run.start, taken=frozenset({(2, 1)})) and run.captions == ["Coins 1/2"]
    walk(run, "urr")
    hold(run, Vec(1, 0), 0.2)
    assert run.state.won


def test_a_timer_lasts_twice_its_digit_in_steps_or_its_digit_in_seconds():
    with pytest.raises(LevelError, match="no route"):
        run_of("S3......ZG")
    run = run_of("S3.....ZG")
    assert "played in" in check(run)
    walk(run, "r")
    assert run.captions == ["Door shuts in 3s"]
    hold(run, Vec(1, 0), 0.4)
    advance(run, 2)
    assert run.board.is_open((7, 0))
    advance(run, 1)
    assert not run.board.is_open((7, 0)) and not run.captions


def test_a_springboard_throws_over_a_wall_unless_there_is_nowhere_to_land():
    run = run_of("SU#U#.U##", "#####...G")
    run.tilt(Vec(1, 0))
    heights = [advance(run, 0.05) or run.height for _ in range(80)]
    assert max(heights) > 1.8 and run.state.spot.cell == (6, 0) and not run.height


def test_a_chaser_dozes_catches_and_must_be_lured_out_of_the_way():
    run = run_of("S.......F.G", ".#.########", "...########")
    hold(run, Vec(0, 1), 3)
    assert pieces(run) == [(8, 0)]
    walk(run, "rr")
    advance(run, 3)
    assert (3, 0) <= pieces(run)[0] <= (5, 0)
    advance(run, 4)
    assert run.state.spot == Spot(run.start)
    assert len(run.maze.best_route) - 1 > 10 and "played in" in check(run)
    with pytest.raises(LevelError, match="no route"):
        run_of("S.......F.G")


def test_a_crate_stops_a_chaser_and_a_chaser_presses_a_plate():
    run = run_of("S.&.F", "G####")
    walk(run, "r")
    advance(run, 5)
    assert pieces(run) == [(2, 0), (4, 0)]
    run = run_of("S....IG", "G######", "_######", ".######", "F######")
    board = run.board_at(Spot(run.start, pieces=frozenset({((0, 4), ((0, 2), None))})))
    assert board.is_open((5, 0)) and not run.board.is_open((5, 0))


def fewest_moves(maze):
    """By a plain breadth-first search of the Board."""
    waiting = deque([(Spot(maze.starts[0]), 0)])
    seen = {waiting[0][0]}
    while waiting:
        spot, moves = waiting.popleft()
        if maze[spot.cell].goal and spot.taken >= maze.needed:
            return moves
        for way in [spot.way] if spot.way else [*DIRECTIONS.values(), STAY]:
            board = Board(maze, spot)
            if board.step(way) and not board.was_caught and (after := settled(maze, board.spot)) not in seen:
                seen.add(after)
                waiting.append((after, moves + 1))
    return -1


def test_the_solver_agrees_with_a_plain_search():
    lengths = []
    for seed in range(120):
        maze = check_study.unchecked(check_study.puzzle_rows(random.Random(seed), largest=(5, 4)))
        lengths.append(len(maze.best_route) - 1)
        assert lengths[-1] == fewest_moves(maze), seed
    assert lengths.count(-1) > 10 and sum(length > 6 for length in lengths) > 10


def test_wild_play_never_ends_up_inside_anything():
    for seed in range(12):
        chance = random.Random(seed)
        run = Run(check_study.unchecked(check_study.puzzle_rows(chance)))
        for _ in range(30):
            hold(run, toward(45 * chance.randrange(8) + chance.uniform(-20, 20)), chance.uniform(0.1, 0.7))
            if chance.random() < 0.1:
                run.step_back()
            cell, crates = run.state.spot.cell, list(run.board.standing)
            assert run.state.trip or run.state.glide or run.maze.cell_at(run.doll.position) == cell, seed
            assert not run.maze[cell].solid and cell not in crates, seed


def test_random_puzzles_that_are_ok_are_won_in_the_gold_time():
    verdicts = Counter(check_study.verdict(seed, False, check_study.puzzle_rows) for seed in range(16))
    assert verdicts.keys() == {"ok, and won", "refused"} and verdicts["ok, and won"] > 8


def test_a_hard_maze_opens_unsolved_and_its_route_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(route_file, "app_data", lambda: tmp_path)
    run = run_of(HARD)
    assert not medals.targets(run.maze) and not run.stuck
    while not run.maze.known_route:
        before = run.maze.puzzle.graph.tries
        route_file.think_and_keep(run)
        assert run.maze.puzzle.graph.tries - before < 3000
    again = parse(HARD, "")
    route_file.recall(again)
    assert medals.targets(again) == medals.targets(run.maze) != []
    for damaged in ("rrrrrr", "", "é"):
        route_file.path_of(again).write_text(damaged, "utf-8")
        route_file.recall(again := parse(HARD, ""))
        assert not again.known_route


def test_past_its_bound_the_solver_says_so(monkeypatch):
    monkeypatch.setattr(solver, "MOST_TRIES", 2000)
    monkeypatch.setattr(solver, "MOST_HASTY_TRIES", 2000)
    run = run_of(HARD)
    with pytest.raises(NotProvedError, match="gave up"):
        check(run)
    assert not run.stuck and not medals.targets(run.maze)
    assert "there may be a shorter way" in check(run_of("S" + "$" * 8, "$" * 9, "G"))


def test_a_search_demo_pushes_its_way_out():
    run = run_of(ROOM)
    demo = SearchDemo(run, "A*")
    while not run.state.won and run.time < 40:
        demo.catch_up(), demo.before_step(), run.step()
    assert run.state.won and run.state.pushes == 3


def test_a_reload_keeps_the_crates_unless_the_map_has_changed(tmp_path):
    (path := tmp_path / "room.txt").write_text(ROOM)
    old, new = load(path), load(path)
    walk(old, "rr")
    new.resume_after_reload(old, False)
    assert pieces(new) == [(4, 1)] and new.can_step_back and pilot.play(new)
    changed = run_of(ROOM.replace("S&.", "S.&"))
    changed.resume_after_reload(old, True)
    assert changed.state.spot == Spot(changed.start)


@pytest.mark.parametrize("title", ["5 5", "$5", "2 / 3", "___", "I", "If", "Quiz 2", ": :", "& ."])
def test_a_title_of_puzzle_characters_is_still_a_title(title):
    for maze in ("S.#\n..G", "#####\n#S.G#\n#####"):
        assert run_of(title, maze, title).identity() == maze


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("&&&&&\n&S.G&\n&&&&&", "its walls are drawn with &"),
        ("S&_G", "has no bars"),
        ("SIG", "have no plate"),
        ("S4G", "needs a door"),
        ("SZG", "has no timer"),
        ("SG" + "F" * 21, "up to 20 chasers"),
    ],
)
def test_faults(text, message):
    with pytest.raises(LevelError, match=message):
        parse(text, "")
