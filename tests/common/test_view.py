import random

from pytest import approx

from common.view import Pixel, View


def test_x_is_right_z_is_away_and_the_field_of_view_is_vertical():
    view = View((0, 0, 0), pitch=0, fov=90, width=2000)
    assert view.to_screen((1, 0, 10)).x > 1000
    assert view.to_screen((0, 10, 10)) == approx((1000, 0))


def test_pointing_undoes_projecting():
    chance = random.Random(1)
    for _ in range(200):
        view = View(
            (3, 20, -9), chance.uniform(40, 80), 48, chance.uniform(0, 360), chance.uniform(400, 1700)
        )
        pixel = Pixel(chance.uniform(0, view.width), chance.uniform(0, 720))
        assert view.to_screen(view.ground_under(pixel, 0.6).at_height(0.6)) == approx(pixel)


def test_backing_off_by_the_shortfall_just_fits():
    view, points = View((0, 15, -13), 50, 48, width=400), [(-11, 0, -8), (11, 0, 8)]
    backed = view.backed_off(view.shortfall(points))
    assert backed.to_screen(points[0]).x == approx(0, abs=1e-6)
    assert backed.backed_off(1).shortfall(points) == 0
