"""Drop Dummy's example mods, played without a window."""

import pytest
from pytest import approx

from tests.helpers import advance
from tests.mods import load, using, write_mod


@pytest.fixture(scope="module", autouse=True)
def mods():
    with using("cannon", "saucer", "basket"):
        yield


def highest(sandbox):
    return max(cube.position.y for cube in sandbox.find("cube"))


def test_the_cannon_knocks_the_wall_down_unless_it_is_turned_away():
    sandbox = load("drop_dummy", "siege")
    advance(sandbox, 2)
    assert highest(sandbox) == approx(3, abs=0.02) and sandbox.find("ragdoll")[0].position.y > 3.5
    sandbox.press("t")
    advance(sandbox, 2.5)
    assert sandbox.find("ragdoll")[0].position.y < 3 and sandbox.status.counters == (("Shots", "1"),)
    sandbox.undo()
    assert not sandbox.find("ball") and not sandbox.status.counters
    for _ in range(18):
        sandbox.press("j")
    sandbox.click(sandbox.find("siege_cannon")[0])
    assert sandbox.find("ball")[0].velocity == approx((0, 7.2, 19.7), abs=0.1)
    advance(sandbox, 1)
    assert highest(sandbox) == approx(3, abs=0.02)


@pytest.mark.parametrize("scene", ["human-cannonball", "chain-reaction"])
def test_the_example_cannon_leaves_the_built_in_one_to_the_shipped_scenes(scene):
    sandbox = load("drop_dummy", scene)
    (cannon,) = sandbox.find("cannon")
    assert "siege_cannon" in sandbox.kinds and cannon.angle == 45


def test_the_saucer_flies_over_the_barrels_and_drops_a_ragdoll_on_them():
    sandbox = load("drop_dummy", "invasion")
    sandbox.press("k")
    advance(sandbox, 1.3)
    sandbox.press("k up")
    sandbox.press("t")
    advance(sandbox, 2.5)
    assert sandbox.find("saucer")[0].position.x == approx(2.5) and sandbox.status.counters == (
        ("Dropped", "1"),
    )
    assert sandbox.find("ragdoll")[0].position.y < 6
    sandbox.undo()
    assert not sandbox.find("ragdoll") and not sandbox.status.counters


def test_the_basket_scores_each_ball_that_falls_through_once():
    sandbox = load("drop_dummy", "hoops")
    (net,), (_, second, third) = sandbox.find("net"), sandbox.find("ball")
    advance(sandbox, 2.6)
    assert sandbox.status.counters == (("Score", "1"),)
    sandbox.remove(sandbox.find("ball")[0])
    second.position = net.position + (0, 2, 0)  # noqa: RUF005
    third.position = net.position + (2.5, 2, 0)  # noqa: RUF005
    advance(sandbox, 1)
    assert net.score == 2
    sandbox.restart()
    sandbox.step()
    assert sandbox.status.counters == (("Score", "0"),) and len(sandbox.find("net")) == 1


@pytest.mark.parametrize("file", ["magnet", "my_toys"])
def test_a_mods_own_magnet_takes_the_place_of_the_built_in_one(tmp_path, file):
    code = "from drop_dummy.body import Body\nclass Magnet(Body):\n    key = 'g'\n    is_on = False\n"
    scene = "magnet = [{position = [0, 1, 0], is_on = true}]"
    with using(
        write_mod(tmp_path, {f"drop_dummy/entities/{file}.py": code, "drop_dummy/scenes/pull.toml": scene})
    ):
        sandbox = load("drop_dummy", "pull")
        sandbox.drop("g", (3, 0, 3))
        assert [magnet.is_on for magnet in sandbox.find("magnet")] == [True, False]
