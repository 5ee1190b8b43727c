import math
import random

from pytest import approx

from common.kinematics import (
    ZERO,
    Box,
    Circle,
    Contact,
    Outline,
    Segment,
    Spring,
    Vec,
    bounced,
    slowed,
    surface_velocity,
    toward,
)
from common.simulation import STEP


def test_a_heading_of_0_is_away_and_90_is_right():
    assert toward(0) == approx((0, 1))
    assert toward(90) == approx((1, 0))
    assert Vec(-1, 0).heading == -90


def test_drag_and_friction_follow_the_textbook():
    dragged = rubbed = Vec(6, 8)
    for _ in range(120):
        dragged, rubbed = slowed(dragged, 0.8), slowed(rubbed, 0, 4)
    assert dragged.length == approx(10 * math.exp(-0.8))
    assert rubbed == approx((3.6, 4.8))
    assert slowed(Vec(0.001, 0), 0, 4) == ZERO


def test_a_bounce_is_relative_to_the_surface_and_only_when_closing():
    wall = Contact(Vec(-1, 0), 0.1)
    assert bounced(Vec(4, 3), wall, 0.5) == approx((-2, 3))
    assert bounced(Vec(-4, 3), wall, 0.5) == (-4, 3)
    assert bounced(ZERO, wall._replace(velocity=Vec(-2, 0)), 1) == approx((-4, 0))


def test_a_contact_is_exactly_the_way_out_of_any_shape():
    chance = random.Random(1)

    def spot():
        return Vec(chance.uniform(-2, 2), chance.uniform(-2, 2))

    touched = 0
    for _ in range(3000):
        size = Vec(chance.uniform(1, 4), chance.uniform(1, 4))
        box = Box(spot(), size, chance.uniform(0, 360), chance.choice([0, 0.3, 0.5]))
        shape, point = chance.choice([box, Circle(spot(), 1), Segment(spot(), spot())]), spot()
        if contact := shape.contact(point, 0.4):
            touched += 1
            out = point + contact.normal * contact.depth
            assert shape.contact(out, 0.399) is None
            assert shape.contact(out, 0.401) is not None
    assert touched > 500


def test_a_turning_surface_moves_faster_further_out():
    before, now = Box(ZERO, Vec(1, 8), 0), Box(ZERO, Vec(1, 8), math.degrees(STEP))
    assert surface_velocity(before, now, Vec(0, 3)) == approx((3, 0), abs=0.02)


def test_an_outline_may_be_concave_and_run_either_way():
    dogleg = [Vec(0, 0), Vec(0, 4), Vec(4, 4), Vec(4, 2), Vec(2, 2), Vec(2, 0)]
    for corners in (dogleg, dogleg[::-1]):
        outline = Outline(corners)
        assert outline.contains(Vec(1, 1)) and outline.contains(Vec(3, 3))
        assert not outline.contains(Vec(3, 1))
        assert min(outline.grown(1)) == approx((-1, -1))


def test_a_spring_overshoots_and_settles():
    spring, values = Spring(100, 5), []
    for _ in range(600):
        spring.step(1)
        values.append(spring.value)
    assert max(values) > 1.3
    assert values[-1] == approx(1, abs=0.001)
