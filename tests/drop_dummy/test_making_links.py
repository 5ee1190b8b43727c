"""The link tool's rules, with no window."""

import math
import random

import numpy as np
from pytest import approx

from drop_dummy.rules.links.making import change_links, make_link
from drop_dummy.rules.links.mounting import Spot
from drop_dummy.ui.scene_keys import d_pad_ways
from tests.drop_dummy.machines import built, play, table

FACING = np.array([0.0, 0.0, -1.0])


def spot_on(actor, piece=0):
    return Spot.on(actor, piece, actor.rig.poses()[piece, :3] + (0.05, 0.1, 0))


def test_four_motors_make_a_car_of_a_turned_plank_or_a_box_whichever_way_the_drags_go():
    for kind, heading in (("plank", 50), ("cube", -20)):
        wheels = [table("wheel", position=(3 * n - 5, 0.7, 6), rotation=(0, 70 * n, 0)) for n in range(4)]
        sandbox = built("arena = 40", table(kind, position=(0, 0.6, 0), rotation=(0, heading, 0)), *wheels)
        car, *others = sandbox.actors
        for number, wheel in enumerate(others):
            ends = [spot_on(wheel), spot_on(car)][:: 1 if number % 2 else -1]
            make_link(sandbox, sandbox.link_kinds["motor"], *ends, FACING)
            play(sandbox, 0.2)
        start = car.position().copy()
        sandbox.press("k")
        play(sandbox, 1)
        assert math.dist(start, car.position()) > 3 and car.position()[0] > start[0], kind
        assert [wheel.position()[1] for wheel in others] == approx([0.7] * 4, abs=0.1), kind


def test_any_link_between_any_two_places_is_made_or_refused_and_can_be_undone():
    kinds = ("ragdoll", "plank", "plank", "wheel", "wheel", "cube", "ball", "platform", "seesaw")
    things = [table(kind, position=(n % 3 * 6 - 6, 2, n // 3 * 5 - 5)) for n, kind in enumerate(kinds)]
    sandbox, chance, made = built(*things), random.Random(1), 0

    def anywhere():
        actor = chance.choice([None, *sandbox.actors])
        point = np.array([chance.uniform(-9, 9), chance.choice([0, 6]), chance.uniform(-9, 9)])
        return spot_on(actor, chance.randrange(len(actor.rig.ids))) if actor else Spot.on(None, 0, point)

    for turn in range(60):
        if turn % 6 == 0:
            sandbox.restart()
        before = sandbox.snapshot()
        try:
            link = make_link(
                sandbox, chance.choice([*sandbox.link_kinds.values()]), anywhere(), anywhere(), FACING
            )
        except ValueError as error:
            assert "\n" not in str(error) and sandbox.snapshot().poses == approx(before.poses, abs=1e-4)
            continue
        made, places = made + 1, link.places
        change_links(sandbox, [link], chance.choice([*link.choices(sandbox).values()]))
        assert np.array([*sandbox.links.values()][-1].link.places) == approx(np.array(places), abs=1e-3)
        play(sandbox, 0.1)
        assert abs(sandbox.snapshot().poses).max() < 31
        if turn % 2:
            assert sandbox.undo() and sandbox.undo() and len(sandbox.links) == len(before.links)
            assert sandbox.snapshot().poses == approx(before.poses, abs=1e-4)
    assert made > 40


def test_arrows_keep_their_own_ways_on_the_d_pad_and_other_keys_share_the_rest():
    ways = d_pad_ways([("t",), ("k", "j"), ("left arrow", "right arrow")])
    assert ways == {"left arrow": "left", "right arrow": "right", "k": "up", "j": "down"}
    assert d_pad_ways([("t",), ("k", "j")]) == {"k": "right", "j": "left", "t": "up"}
