import itertools
from dataclasses import replace

import pytest
from pytest import approx

from common.kinematics import Vec, toward
from common.view import Pixel
from ramp_rally.rules import Hole
from ramp_rally.ui import aim
from ramp_rally.view import camera
from tests.ramp_rally.caddie import hole, roll_out


def view_of(layout, ball, width=1280):
    view, _ = camera.framed(layout, width)
    return replace(view, pitch=camera.pitch_for(view, layout, ball))


def pull(view, ball, right, down):
    """The pointer cannot leave the window, as in full screen."""
    start = view.to_screen(ball.at_height(0.6))
    end = Pixel(min(view.width - 1, max(0, start.x + right)), min(719, max(0, start.y + down)))
    return aim.shot_for(view, ball.at_height(0.6), start, end)


def test_the_shot_goes_against_the_drag_and_150_pixels_is_full_power():
    layout, middle = hole(1).layout, Vec(0, -5)
    view = view_of(layout, middle)
    assert pull(view, middle, 0, 75) == approx((0, 0.5))
    assert pull(view, middle, -150, 0) == approx((90, 1))
    assert pull(view, middle, 300, 0) == approx((-90, 1))
    assert pull(view, middle, 2, 3) is None
    assert pull(view_of(layout, layout.tee), layout.tee, 0, 149).power == approx(149 / 150)


def test_a_press_within_40_pixels_takes_hold_but_a_click_is_no_shot():
    ball = (0, 0.6, 0)
    x, y = camera.CAMERA.to_screen(ball)
    near = Pixel(x + 39, y)
    assert aim.can_grab(camera.CAMERA, ball, near)
    assert not aim.can_grab(camera.CAMERA, ball, Pixel(x + 41, y))
    assert aim.shot_for(camera.CAMERA, ball, near, near) is None


@pytest.mark.parametrize("width", [405, 960, 1280])
def test_full_power_can_be_reached_every_way_from_everywhere(width):
    spots = [Vec(x, z) for x in (-10.6, 0, 10.6) for z in (-23.6, -18, 0, 18, 23.6)]
    for layout, ball in itertools.product([hole(1).layout, hole(3).layout], spots):
        view = view_of(layout, ball, width)
        for heading in range(0, 360, 15):
            assert pull(view, ball, *(toward(heading) * 151)).power == 1
        for landmark in (layout.tee.at_height(0.6), layout.cup.at_height(3.4)):
            assert 0 < view.to_screen(landmark).y < 720


@pytest.mark.parametrize("number", [1, 3])
def test_every_clear_putt_has_a_window_8_pixels_wide(number):
    layout = hole(number).layout
    for distance, heading in itertools.product([1, 1.5, 2, 3, 5.5, 8, 10, 12], range(0, 360, 90)):
        ball = layout.cup + toward(heading) * distance
        if abs(ball.x) > 10.6 or abs(ball.z) > 23.6:
            continue
        view = view_of(layout, ball)
        here, behind = (view.to_screen(at.at_height(0.6)) for at in (ball, ball + toward(heading)))
        way = Vec(behind.x - here.x, behind.y - here.y)
        sunk = []
        for pixels in range(5, 60):
            play = Hole(layout, [], [])
            play.ball.position = ball
            if shot := pull(view, ball, *(way * ((pixels + 0.001) / way.length))):
                roll_out(play, *shot)
            sunk.append("#" if play.state.sunk_at else ".")
        assert "#" * 9 in "".join(sunk), (distance, heading, "".join(sunk))  # nine marks span eight pixels
