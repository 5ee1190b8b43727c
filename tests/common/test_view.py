import random

from pytest import approx

from common.view import Margins, Pixel, View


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


def test_the_pointer_reaches_the_ground_from_a_very_high_camera():
    view, place = View((0, 1400, -1200), 50, 28), (340, 0, 345)
    assert view.ground_under(view.to_screen(place)) == approx((340, 345))


def test_a_fitted_view_backs_off_just_enough():
    view, points = View((0, 15, -13), 50, 48, width=400), [(-11, 0, -8), (11, 0, 8)]
    fitted, set_back = view.fitted(points)
    assert fitted == view.backed_off(set_back)
    assert fitted.to_screen(points[0]).x == approx(0, abs=1e-6)
    assert fitted.backed_off(1).fitted(points)[1] == 0


def test_both_ways_of_fitting_fill_the_space_between_the_margins():
    view, points, margins = View((0, 0, 0), 90, 40), [(-3, 0, 8), (3, 0, -8)], Margins(200, 10, 50)
    for fitted in (view.fitted(points, margins)[0], view.centred_on(points, margins, nearest=1)):
        assert [fitted.to_screen(point).y for point in points] == approx([200, 670])


def test_a_thin_band_is_widened_about_its_middle():
    assert Margins.outside(300, 400, least_height=200) == (250, 0, 270)
