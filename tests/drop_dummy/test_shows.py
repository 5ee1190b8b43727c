"""Each scene with a machine puts on its show, and answers its keys."""

import numpy as np
import pytest
from pytest import approx

from common.levels.errors import LevelError
from drop_dummy.rules import tools
from drop_dummy.vector import Vector
from drop_dummy.view.camera import OrbitCamera
from tests.drop_dummy import shows
from tests.drop_dummy.machines import body, built, pendulum, play, widest_gap
from tests.drop_dummy.measure import opened
from tests.helpers import advance


def places(*names):
    return lambda sandbox: [body(sandbox, name).position for name in names]


def test_the_passenger_goes_through_the_wall_and_the_car_can_be_driven_away():
    sandbox = opened("crash-test")
    car = body(sandbox, "car")
    advance(sandbox, 3.2)
    assert body(sandbox, "passenger").position.x > 8 and len(sandbox.find("wall")) == 2
    assert len(sandbox.links) == 8 and widest_gap(sandbox) < 0.05
    assert (body(sandbox, "driver").position - car.position).length < 1.5
    heading = car.rotation.y
    sandbox.press("down arrow"), sandbox.press("left arrow")
    advance(sandbox, 1.3)
    assert car.position.x < -5 and car.rotation.y > heading + 15  # in reverse, its nose swings to the right


def test_the_catapult_unseats_the_king_and_winds_back():
    sandbox = opened("catapult")
    cup = body(sandbox, "cup")
    start = cup.position
    assert play(sandbox, 2, places("boulder"), 12)[:, 0, 1].max() > 10
    assert body(sandbox, "king").position.x == approx(6, abs=0.1)
    sandbox.press("down arrow")
    advance(sandbox, 1.6)
    assert body(sandbox, "king").position.x > 8 and (cup.position - start).length < 0.1


def test_the_bridge_carries_the_barrel_until_it_is_cut():
    sandbox = opened("rope-bridge")
    advance(sandbox, 2.2)
    barrel, ropes = body(sandbox, "barrel 1"), sandbox.find("rope")
    assert len(sandbox.find("plank")) == 20 and len(ropes) == 60 and barrel.position.x > 0
    assert barrel.position.y > 5
    for rope in (ropes[10], ropes[31]):  # the two in the middle of the deck
        tools.cut(sandbox, rope)
    advance(sandbox, 1.2)
    assert body(sandbox, "plank 10").position.x < -2.5 and barrel.position.y < 2


def test_the_human_cannonball_hits_the_target_and_is_fired_again():
    sandbox = opened("human-cannonball")
    flights = play(sandbox, 8.4, places("ragdoll 1", "ragdoll 2"), 6)
    is_at_target = np.linalg.norm(flights - body(sandbox, "target").position, axis=2) < 2
    assert (np.diff(is_at_target.astype(int), axis=0) == 1).sum(0).tolist() == [2, 1]
    assert not sandbox.find("ball")  # it was never empty


def test_the_bungee_jumpers_stop_short_of_the_ground_and_come_back_up():
    sandbox = opened("bungee-tower")
    heights = play(sandbox, 3.5, places("Ada", "Bo", "Cy"), 6)[:, :, 1]
    assert (abs(heights.min(0) - 4) < 2).all() and (heights[-20:].max(0) > 9).all()
    assert body(sandbox, "cube 6").position.z < -3.3


def test_the_cradle_passes_its_swing_along_and_back():
    sandbox = opened("newtons-cradle")
    first, middle, last = play(sandbox, 4, places("ball 1", "ball 3", "ball 5"), 12)[:, :, 0].T
    assert last.max() > 8 and first[25:].min() < -8 and abs(middle).max() < 0.2
    assert body(sandbox, "ragdoll 1").position.x > 9


def test_the_ride_swings_its_riders_out_and_the_rockets_throw_them_off():
    sandbox = opened("fairground")
    advance(sandbox, 2)
    for rider in sandbox.find("rider"):
        assert np.hypot(*rider.position[::2]) > 4.6 and Vector(0, 1, 0).turned(rider.rotation).y > 0.2
    assert len(sandbox.find("weld")) == 5
    sandbox.press("t")
    advance(sandbox, 2.5)
    assert len(sandbox.find("weld")) < 3


def test_the_skittles_fall_and_stand_up_again():
    sandbox = opened("skittle-alley")

    def standing():
        return sum((one.position - one.spot).length < 0.1 for one in sandbox.find("skittle"))

    advance(sandbox, 1)
    assert standing() == 10
    advance(sandbox, 2)
    assert standing() <= 2
    advance(sandbox, 5)
    assert standing() == 10


def test_the_chain_reaction_runs_in_order_when_nudged_and_continued():
    assert shows.interrupted(shows.nudged("chain-reaction", 1), "continue", 5.2) == shows.STAGES


def test_without_its_marble_the_chain_reaction_never_starts():
    sandbox = opened("chain-reaction")
    machines = [sandbox.find(kind) for kind in ("conveyor", "magnet", "fan", "cannon", "thruster")]
    sandbox.remove(body(sandbox, "marble"))
    advance(sandbox, 1)
    assert not any(shows.has_begun(sandbox, stage) for stage in shows.STAGES[1:])
    assert all(one.touch and one.switch_time is None for some in machines for one in some)


def test_a_camera_follows_the_last_of_a_list_that_has_moved():
    things = '[[cube]]\nname = "a"\nposition = [0, 0.6, 0]\n[[cube]]\nname = "b"\nposition = [4, 3, 0]\n'
    sandbox = built(things, '[camera]\nfollow = ["a", "b"]')
    camera = OrbitCamera(sandbox, 1280, calm=False)
    assert camera.subject.name == "a"
    advance(sandbox, 0.4)
    assert camera.subject.name == "b"
    sandbox.restart()
    assert camera.subject.name == "a"
    with pytest.raises(LevelError, match='there is no "c" to follow'):
        built(things, '[camera]\nfollow = ["a", "c"]')


def test_a_scene_with_links_and_no_camera_opens_with_their_fixed_points_in_view():
    camera = OrbitCamera(built(pendulum("bob", "rope", 3, 20)), 1280, calm=False)
    x, y = camera.view.to_screen((0, 15, 0))
    assert 0 < x < 1280 and 0 < y < 720 and not camera.orbit.follow
