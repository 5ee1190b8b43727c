"""What each tile does in play, and that the solver says the same."""

import math
import random

import pytest
from pytest import approx

from common.kinematics import ZERO, Vec, toward
from common.levels.errors import LevelError
from ragdoll_maze.grid import Spot
from ragdoll_maze.levels.checking import check
from ragdoll_maze.levels.maze_file import parse, tiles_by_character
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import Run, pilot
from tests.helpers import advance

UP, DOWN, LEFT, RIGHT = Vec(0, 1), Vec(0, -1), Vec(-1, 0), Vec(1, 0)


def start(*rows):
    return Run(parse("\n".join(["#" * (len(rows[0]) + 2), *(f"#{row}#" for row in rows)]), "test"))


def hold(run, way, seconds):
    """Returns the cell that it ends in, counted in the rows given to start()."""
    run.tilt(way)
    advance(run, seconds)
    column, row = run.maze.cell_at(run.doll.position)
    return column - 1, row - 1


def sounds(run):
    return [event.name for event in run.take_events() if event.name not in ("shuffle", "bump")]


def test_a_door_opens_only_to_its_own_key():
    run = start("KJSDG")
    assert hold(run, RIGHT, 1) == (2, 0)
    hold(run, LEFT, 0.6)
    assert run.state.spot.bag == {"▲"} and hold(run, RIGHT, 1.5) == (2, 0)
    hold(run, LEFT, 1.5)
    hold(run, RIGHT, 2.5)
    assert run.state.won and sounds(run) == ["jingle", "jingle", "fanfare"]
    run.restart()
    assert hold(run, RIGHT, 1) == (2, 0)


def test_ice_allows_no_steering_until_a_wall_stops_the_slide():
    run = start("S~~~~", "##.#~", "G...~")
    hold(run, RIGHT, 0.4)
    assert hold(run, DOWN, 0.95) == (4, 0) and sounds(run) == ["swish"]  # past the turning
    assert hold(run, DOWN, 1.5) == (4, 2)


def test_a_belt_carries_round_corners_and_cannot_be_walked_against():
    run = start("S>>v", "G.<<")
    hold(run, RIGHT, 0.4)
    assert hold(run, ZERO, 2.5) == (1, 1)
    run.tilt(RIGHT)
    for _ in range(400):
        run.step()
        assert run.doll.position.x < run.maze.middle((3, 2)).x


def test_a_pit_sends_it_back_with_its_keys_and_the_clock_running():
    run = start("G.SKO")
    hold(run, RIGHT, 1)
    assert run.size < 1
    assert hold(run, ZERO, 1) == (2, 0) and run.size == 1
    assert (
        run.state.spot.bag == {"●"} and run.state.elapsed == approx(2) and sounds(run) == ["jingle", "fall"]
    )


def test_a_portal_leads_to_its_twin_and_back_only_after_stepping_off():
    run = start("SP#Q#P.G", "###Q####")
    hold(run, RIGHT, 0.4)
    assert hold(run, ZERO, 3) == (5, 0) and sounds(run) == ["warp"]
    hold(run, RIGHT, 0.35)
    hold(run, LEFT, 0.6)
    assert hold(run, ZERO, 1) == (1, 0)


def test_a_trip_ends_a_drag():
    run = start("GS.O")
    run.grab(run.doll.position)
    run.drag_to(Vec(50, 0))
    assert hold(run, ZERO, 4) == (1, 0) and sounds(run) == ["fall"]


def test_a_spook_keeps_to_bare_floor_and_the_players_clock_and_sends_it_back():
    run = start("S..W.K", "G#####")
    spook, home = run.maze[4, 1], (4, 1)
    assert {run.maze.cell_at(spook.place(run.maze, home, t / 4))[0] for t in range(60)} == {2, 3, 4, 5}
    advance(run, 5)
    hold(run, RIGHT, 0.5)
    assert hold(run, ZERO, 1.5) == (1, 0) and not sounds(run)
    assert hold(run, ZERO, 1.6) == (0, 0) and sounds(run) == ["boo"]


@pytest.mark.parametrize(
    "rows",
    [
        ["SDKG"],  # the key is behind its own door
        ["S<G"],
        ["SOG"],
        ["SO", "OG"],
        ["S~~~", "##G#"],  # there is no stopping at the turning
        ["K<SDG"],  # there is no way back from the key
        ["SK~~D.", "###G##"],  # the door would stop the slide, but the key opens it
    ],
)
def test_mazes_with_no_route_are_refused(rows):
    with pytest.raises(LevelError, match="no route"):
        start(*rows)


def test_a_shut_door_stops_a_slide():
    assert pilot.play(start("KS~~D.", "###G##"))


def test_check_plays_past_spooks_or_says_that_it_cannot(monkeypatch):
    assert "played past" in check(start("S....W.G", "###.####"))
    monkeypatch.setattr(pilot, "TRIES", 100)
    with pytest.raises(LevelError, match="no way was found"):
        check(start("S.W.G"))


@pytest.mark.parametrize("rows", [["G.S>.."], ["GS>v", "##^<"], ["GS><"]])
def test_it_knows_when_only_a_restart_can_help(rows):
    run = start(*rows)
    assert not run.stuck
    hold(run, RIGHT, 1.5)
    assert run.stuck
    run.restart()
    assert not run.stuck


def unchecked(rows):
    tiles = tiles_by_character()
    return Run(Maze("test", [[tiles[character] for character in row] for row in rows]))


@pytest.mark.parametrize("rows", [["SO", "OG"], ["S<", "^G"]])
def test_no_corner_can_be_cut(rows):
    run = unchecked(rows)
    hold(run, Vec(1, -1), 4)  # dead on the corner
    assert not run.state.won and run.state.spot.cell != (1, 1)


def random_maze(chance):
    cells = [*"SGPPKDJB", *chance.choices("....##~~~O<>^v", k=22)]
    chance.shuffle(cells)
    return unchecked([cells[row * 6 : row * 6 + 6] for row in range(5)])


def distances(maze):
    """The steps to every spot that can be reached, found the plain way."""
    steps = {Spot(maze.starts[0]): 0}
    for spot in (queue := list(steps)):
        for after in maze.moves(spot).values():
            if after not in steps:
                steps[after] = steps[spot] + 1
                queue.append(after)
    return steps


def test_the_solver_finds_the_shortest_route_and_it_can_be_played():
    chance, solved = random.Random(1), 0
    for number in range(300):
        run = random_maze(chance)
        lengths = [steps for spot, steps in distances(run.maze).items() if run.maze[spot.cell].goal]
        assert len(run.maze.best_route) - 1 == min(lengths, default=-1)
        solved += bool(lengths)
        if lengths and number < 100:
            assert pilot.play(run), number
    assert 100 < solved < 280


@pytest.mark.parametrize("seed", range(3))
def test_wild_play_never_gets_where_the_solver_cannot(seed):
    chance = random.Random(seed)
    for _ in range(12):
        run = random_maze(chance)
        allowed = {(spot.cell, spot.bag) for spot in distances(run.maze)}
        for _ in range(20):
            run.tilt(toward(chance.randrange(8) * 45))
            for _ in range(chance.randrange(80)):
                run.step()
                spot = run.state.spot
                assert (spot.cell, spot.bag) in allowed
                assert run.state.trip or run.maze.cell_at(run.doll.position) == spot.cell


def test_a_snapshot_holds_keys_slides_and_trips():
    run = start("SK~~P#PD..G")
    run.tilt(RIGHT)
    saved = []
    while not run.state.won:
        advance(run, 0.25)
        saved.append(run.snapshot())
    trail = run.trail.copy()
    assert any(state.trip for state in saved) and any(state.spot.way for state in saved)
    for number, state in enumerate(saved):
        run.restore(state)
        advance(run, 0.25 * (len(saved) - 1 - number))
        assert run.state == saved[-1] and run.trail == trail


def test_a_reload_keeps_the_keys_that_are_still_in_the_maze():
    old = start("SKJ.D.G")
    hold(old, RIGHT, 1.3)
    new = start("SK..D.G")
    new.resume_after_reload(old, level_changed=True)
    assert new.state.spot.bag == {"●"} and math.dist(new.doll.position, old.doll.position) < 1e-9
    locked_in = start("SL>.C.G")
    locked_in.resume_after_reload(old, level_changed=True)
    assert locked_in.state.elapsed == 0
