import math
import random

import pytest
from pytest import approx

from common.kinematics import ZERO, Vec, toward
from common.simulation import Clock
from ragdoll_maze.__main__ import INFO
from ragdoll_maze.levels import maze_file
from ragdoll_maze.rules import Run
from tests.helpers import advance, play_at

CLASSIC = """\
###############
#S    #       #
### # ### ### #
#   #     #   #
# ##### # ### #
#     # #     #
# ### # ##### #
# #   #   #   #
# # ##### # # #
#   #     # #G#
###############
"""


@pytest.fixture
def run():
    return maze_file.load(INFO.find_level(None))


def distance_to_walls(point):
    """Worked out from the map alone."""
    return min(
        math.hypot(
            max(0, abs(point.x - (column - 7) * 1.45) - 0.725),
            max(0, abs(point.z - (5 - row) * 1.45) - 0.725),
        )
        for row, line in enumerate(CLASSIC.splitlines())
        for column, character in enumerate(line)
        if character == "#"
    )


def test_the_classic_map_is_centred_with_the_start_far_left(run):
    assert INFO.find_level(None).read_text() == CLASSIC
    assert run.doll.position == approx((-6 * 1.45, 4 * 1.45))
    assert run.maze.middle(run.maze.route(run.start)[-1]) == approx((6 * 1.45, -4 * 1.45))
    assert INFO.blurb == "cursed"


def test_speed_is_capped_at_3_4_and_friction_stops_it(run):
    run.tilt(Vec(1, 0))
    advance(run, 0.8)
    assert run.doll.velocity == approx((3.4, 0))
    run.tilt(ZERO)
    advance(run, 1)
    assert run.doll.velocity.length < 0.02


def test_a_wall_stops_it_at_its_radius_and_bounces_it(run):
    run.tilt(Vec(1, 0))
    while "bump" not in [event.name for event in run.events]:
        run.step()
    assert -3.4 < run.doll.velocity.x < -0.5
    advance(run, 2)
    assert distance_to_walls(run.doll.position) == approx(0.34 + 0.05)


@pytest.mark.parametrize("seed", range(4))
def test_no_input_or_frame_time_gets_into_or_through_a_wall(run, seed):
    chance, clock, visited = random.Random(seed), Clock(), set()
    run.doll.position = run.maze.middle(run.maze.route(run.start)[seed * 4])
    for _ in range(700):
        roll = chance.random()
        if roll < 0.15:
            run.tilt(toward(chance.randrange(8) * 45) * chance.choice([0, 1, 1e6]))
        elif roll < 0.3:
            run.grab(run.doll.position)
            run.drag_to(toward(chance.uniform(0, 360)) * chance.choice([1, 10, 1e9]))
        elif roll < 0.35:
            run.let_go()
        for _ in clock.steps(chance.choice([0, 0.001, 1 / 60, 0.09, 5, 1e9])):
            before = run.doll.position
            run.step()
            assert math.dist(before, run.doll.position) <= 3.41 / 120
            assert distance_to_walls(run.doll.position) >= 0.34
            visited.add(run.maze.cell_at(run.doll.position))
    assert len(visited) >= 5


def test_a_drag_starts_within_1_35_and_is_no_faster_than_the_keys(run):
    start = run.doll.position
    run.grab(start + Vec(1.36, 0))
    assert run.target is None
    run.grab(start + Vec(1.34, 0))
    run.drag_to(start + Vec(500, 0))
    advance(run, 1)
    dragged = run.doll.position
    run.let_go()
    assert 0 < run.doll.velocity.length < 2
    run.restart()
    run.tilt(Vec(1, 0))
    advance(run, 1)
    assert dragged == approx(run.doll.position)


def test_it_slides_along_walls_and_round_corners(run):
    run.tilt(Vec(1, 1))  # rubbing along the top wall, over four joints between blocks
    advance(run, 0.6)
    for _ in range(100):
        run.step()
        assert run.doll.velocity.x > 3
    run.restart()
    run.tilt(Vec(1, -1))
    advance(run, 2.5)
    assert run.maze.cell_at(run.doll.position) == (3, 3)


def test_the_clock_runs_from_the_first_move_until_0_65_from_the_gate(run):
    advance(run, 3)
    assert run.state.elapsed == 0
    route = [run.maze.middle(cell) for cell in run.maze.route(run.start)]
    for spot in route:
        while math.dist(spot, run.doll.position) > 0.5 and not run.state.won:
            run.tilt((spot - run.doll.position) * 10)
            run.step()
    assert run.state.won and 0.62 < math.dist(run.doll.position, route[-1]) < 0.65
    assert run.state.elapsed == approx(run.state.time - 3)
    won = run.doll.position, run.state.elapsed
    advance(run, 1)
    assert (run.doll.position, run.state.elapsed) == won


def test_it_leans_into_its_travel_flails_and_calms_down(run):
    run.tilt(Vec(1, 0))
    swings = []
    for _ in range(170):
        run.step()
        swings.append(run.doll.springs["left arm swing"].value)
    assert run.doll.springs["lean x"].value > 15 and max(swings) - min(swings) > 90
    run.tilt(ZERO)
    advance(run, 6)
    assert abs(run.doll.springs["left arm swing"].value) < 1


def test_an_open_border_does_not_let_it_out():
    run = Run(maze_file.parse("S..\n.#.\n..G", "open"))
    run.tilt(Vec(-1, 1))
    advance(run, 3)
    assert run.maze.cell_at(run.doll.position) == (0, 0)


def test_the_same_commands_give_the_same_run_at_any_frame_rate(run):
    commands = {
        2: lambda: run.tilt(Vec(1, 0)),
        14: lambda: run.tilt(Vec(0, -1)),
        30: lambda: (run.tilt(ZERO), run.grab(run.doll.position), run.drag_to(Vec(-12, 2))),
        41: run.let_go,
    }
    results = []
    for rate in (15, 60, 240):
        run.restart()
        play_at(rate, run, commands, seconds=4)
        results.append(run.snapshot())
    assert results[0] == results[1] == results[2]
    assert run.maze.cell_at(run.doll.position) == (1, 3)


def test_a_snapshot_replays_exactly(run):
    run.tilt(Vec(1, -0.5))
    advance(run, 0.5)
    saved = run.snapshot()
    advance(run, 2)
    first = run.snapshot()
    run.restore(saved)
    advance(run, 2)
    assert run.snapshot() == first != saved
