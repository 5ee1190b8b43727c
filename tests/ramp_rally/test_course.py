"""The classic course's numbers."""

import math

import pytest
from pytest import approx

from common.kinematics import Vec
from ramp_rally.entities.ball import launch_speed
from ramp_rally.view.camera import CAMERA, framed
from tests.ramp_rally.caddie import best_shot, classic, hole, roll_out


def kinds(number, name):
    return [thing for thing in hole(number).obstacles if type(thing).__name__ == name]


def path_of(hazard):
    """The least and the most x, then z, that its middle reaches."""
    xs, zs = zip(*(hazard.shape(step / 50).centre for step in range(500)), strict=True)
    return min(xs), max(xs), min(zs), max(zs)


def test_tees_cups_and_pars():
    layouts = [layout for layout, _ in classic().course.holes]
    assert [(layout.cup, layout.par) for layout in layouts] == [((7, -1), 3), ((7, 8), 4), ((0, 18), 5)]
    assert all(hole(number).ball.centre() == approx((-7, 0.6, -18)) for number in (1, 2, 3))
    assert all(layout.bounds.size == (22, 48) for layout in layouts)


def test_ramps():
    ramps = [kinds(number, "Ramp") for number in (1, 2, 3)]
    assert [[ramp.position for ramp in row] for row in ramps] == [
        [(0, -10)],
        [(-2, -7), (4, 3)],
        [(1, 8), (-5, 14)],
    ]
    assert all(0 < abs(ramp.heading) < 45 for row in ramps for ramp in row)
    assert all(ramp.heading < 0 for ramp in ramps[1])  # both lead to the left


def test_hazards():
    assert path_of(*kinds(1, "Sweeper")) == approx((0, 6, -4, -4), abs=0.01)
    assert path_of(*kinds(2, "Sweeper")) == approx((1, 1, -8, 0), abs=0.01)
    (spinner,), (gate,) = kinds(3, "Spinner"), kinds(3, "Gate")
    left, right, near, far = path_of(spinner)
    assert right - left > 4 and near == approx(far) == approx(11, abs=1)
    assert spinner.shape(1).heading - spinner.shape(0).heading > 45
    assert path_of(gate) == approx((5, 5, 15.5, 18.5), abs=0.01)


@pytest.mark.parametrize("power", [0.25, 0.5, 1])
def test_launch_speed(power):
    assert launch_speed(power) == approx(7 + 15 * power)
    assert launch_speed(3) == 22


def test_the_camera_keeps_its_place_and_shows_the_whole_fairway():
    layout = hole(1).layout
    view, set_back = framed(layout, 1280)
    assert (view.eye, view.fov, set_back) == ((0, 34, -31), 48, 0)
    for width in (405, 960, 1280, 1707):
        view, _ = framed(layout, width)
        for corner in layout.fairway:
            x, y = view.to_screen(corner.at_height(0.2))
            assert 0 <= x <= width and 0 <= y <= 720
    assert CAMERA.to_screen((-7, 0, -18)).x < 640 < CAMERA.to_screen((7, 0, -1)).x


@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_hole_can_be_made_in_par(number):
    play = hole(number)
    while play.state.sunk_at is None:
        assert play.state.strokes < play.layout.par
        roll_out(play, *best_shot(play))
    assert math.dist(play.ball.position, Vec(*play.layout.cup)) <= 0.85
