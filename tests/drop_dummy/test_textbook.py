"""The sandbox teaches no falsehood: steady motion, friction, pendulums, collisions and energy."""

import math
import random

import numpy as np
import pytest
from pytest import approx

from common.rotations import from_angles, rotate
from common.simulation import STEP, Physics
from drop_dummy.entities.ball import Ball
from drop_dummy.entities.brick import Brick
from drop_dummy.entities.cube import Cube
from drop_dummy.entities.pin import Pin
from drop_dummy.entities.platform import Platform
from drop_dummy.entities.ragdoll import Ragdoll
from drop_dummy.entities.wrecking_ball import WreckingBall
from tests.drop_dummy.measure import measurements, sandbox_of
from tests.helpers import advance

MOON, EARTH, JUPITER = 1.62, 9.81, 24.79


def onlookers(count=5):
    """Enough parts that the sandbox treats the scene as a crowd, with its cheapest settings."""
    return [Ragdoll(position=(3 * n - 6, 0.4, 7), rotation=(90, 0, 0)) for n in range(count)]


def energy(body):
    return body.kinetic + body.potential


@pytest.mark.parametrize("speed", [0.01, 0.3])
@pytest.mark.parametrize(
    ("body", "physics", "rolls"),
    [
        (Ball(position=(-5, 5, 0)), Physics(0, drag=0), False),
        (Ragdoll(position=(-5, 5, 0)), Physics(0, drag=0), False),
        (Cube(position=(-5, 0.6, 0)), Physics(JUPITER, drag=0, friction=0), False),
        (Ragdoll(position=(-5, 0.32, 0), rotation=(90, 0, 0)), Physics(EARTH, drag=0, friction=0), False),
        (Ball(position=(-5, 0.5, 0), radius=0.5), Physics(EARTH, drag=0), True),
    ],
    ids=["ball in space", "ragdoll in space", "cube on ice", "ragdoll on ice", "rolling ball"],
)
def test_steady_motion_lasts(body, physics, rolls, speed):
    motion = {"velocity": (speed, 0, 0), "spin": (0, 0, -rolls * speed / math.pi)}
    sandbox = sandbox_of(body.model_copy(update=motion), physics=physics)
    advance(sandbox, 6)
    (reading,) = sandbox.readings()
    assert reading.velocity[0] == approx(speed, rel=0.002)


def test_a_slow_cube_slides_on_over_scenery_that_has_no_friction():
    ice, cube = (
        Platform(position=(0, 1, 0), size=(9, 1, 9), friction=0),
        Cube(position=(0, 2.1, 0), velocity=(0.002, 0, 0)),
    )
    sandbox = sandbox_of(ice, cube, physics=Physics(EARTH, drag=0))
    advance(sandbox, 5)
    assert sandbox.readings()[0].velocity[0] == approx(0.002, rel=0.01)


@pytest.mark.parametrize(("speed", "mass", "bounce"), [(0.01, 300, 1), (0.05, 3, 20), (2, 7, 1)])
def test_a_knock_on_ice_keeps_the_momentum(speed, mass, bounce):
    start = -1.2 - 1.5 * speed  # so that the other has fallen asleep by then
    cubes = (
        Cube(position=(start, 0.6, 0), mass=1, velocity=(speed, 0, 0)),
        Cube(position=(0, 0.6, 0), mass=mass),
    )
    sandbox = sandbox_of(*cubes, physics=Physics(EARTH, drag=0, friction=0, bounce=bounce))
    advance(sandbox, 5)
    light, heavy = (reading.velocity[0] for reading in sandbox.readings())
    restitution = (Cube.bounce * bounce) ** 2
    assert light + mass * heavy == approx(speed, rel=0.002)
    assert (heavy - light) / speed == approx(restitution, abs=0.02)


def on_a_slope(degrees, physics, heading, *others):
    rotation = (0, heading, degrees)
    position = tuple(rotate(from_angles(*rotation), (-3, 0.5, 0)) + np.array([0, 7, 0]))
    slope = Platform(position=(0, 7, 0), size=(11, 0.4, 2), rotation=rotation)
    return sandbox_of(slope, Cube(position=position, size=0.6, rotation=rotation), *others, physics=physics)


@pytest.mark.parametrize(
    ("gravity", "friction", "heading", "crowd"),
    [(EARTH, 1, 0, 0), (MOON, 1, 33, 0), (JUPITER, 0.4, 0, 0), (MOON, 0.1, 0, 0), (EARTH, 1, 0, 5)],
)
def test_a_cube_slides_from_the_friction_angle(gravity, friction, heading, crowd):
    mu, physics = Cube.friction * friction, Physics(gravity, drag=0, friction=friction)
    for excess in (-0.4, 0.4):
        angle = math.atan(mu) + math.radians(excess)
        sandbox = on_a_slope(math.degrees(angle), physics, heading, *onlookers(crowd))
        advance(sandbox, 3)
        speed = math.hypot(*sandbox.readings()[0].velocity)
        expected = max(0, 3 * gravity * (math.sin(angle) - mu * math.cos(angle)))
        assert speed == approx(expected, rel=0.03)


def test_a_sliding_cube_reads_true_in_every_step():
    angle = math.radians(25)
    (cube,) = measurements(on_a_slope(25, Physics(EARTH, drag=0, friction=0.25), 0), 1).values()
    rate = EARTH * (math.sin(angle) - 0.2 * math.cos(angle))
    assert np.hypot(cube.vx, cube.vy)[6:] == approx(rate * cube.time[6:], rel=0.002)
    assert (cube.vy / cube.vx.clip(1e-9))[6:] == approx(-math.tan(angle), rel=0.002)


def period_and_swing(body):
    """The mean period, and the share of its first swing that is left at the end."""
    x = body.x
    at = np.flatnonzero((x[:-1] > 0) & (x[1:] <= 0))
    period = np.diff(at + x[at] / (x[at] - x[at + 1])).mean()
    return period * STEP, abs(x[-round(period) :]).max() / abs(x[0])


def textbook_period(inertia, distance, gravity, degrees):
    """For each kg, about the pivot. A wide swing goes by the arithmetic-geometric mean."""
    a, b = 1, math.cos(math.radians(degrees) / 2)
    for _ in range(6):
        a, b = (a + b) / 2, math.sqrt(a * b)
    return math.tau * math.sqrt(inertia / (gravity * distance)) / a


@pytest.mark.parametrize(
    ("gravity", "length", "radius", "degrees", "crowd"),
    [(EARTH, 2, 0.05, 15, 0), (MOON, 1.5, 0.3, 2, 0), (JUPITER, 0.4, 0.1, 80, 0), (EARTH, 2.2, 0.05, 45, 5)],
)
def test_a_bob_on_a_pin(gravity, length, radius, degrees, crowd):
    arm = rotate(from_angles(0, 0, -degrees), (0, -length, 0))
    bob = Ball(position=tuple(arm + np.array([0, 8, 0])), radius=radius)
    sandbox = sandbox_of(bob, *onlookers(crowd), physics=Physics(gravity, drag=0))
    sandbox.fit(sandbox.actors[0], Pin(), 0, tuple(-arm))
    bob = measurements(sandbox, 30, "ball 1")
    period, swing = period_and_swing(bob)
    assert period == approx(textbook_period(length**2 + 0.4 * radius**2, length, gravity, degrees), rel=0.001)
    assert swing == approx(1, abs=0.002) and np.ptp(energy(bob)) < 0.005 * bob.kinetic.max()


def test_a_rod_on_a_hinge_swings_on_through_the_top_of_each_swing_on_the_moon():
    middle = rotate(from_angles(0, 0, -3), (0, -2, 0)) + np.array([0, 9, 0])
    rod = Brick(position=tuple(middle), size=(0.2, 4, 0.6), rotation=(0, 0, -3))
    sandbox = sandbox_of(rod, physics=Physics(MOON, drag=0))
    for z in (-0.3, 0.3):
        sandbox.fit(sandbox.actors[0], Pin(), 0, (0, 2, z))
    period, swing = period_and_swing(measurements(sandbox, 30, "brick 1"))
    assert period == approx(textbook_period(4 + (16 + 0.04) / 12, 2, MOON, 3), rel=0.001)
    assert swing == approx(1, abs=0.002)


@pytest.mark.parametrize(("gravity", "degrees"), [(MOON, 4), (EARTH, 50)])
def test_a_ball_on_a_chain(gravity, degrees):
    ball = WreckingBall(position=(0, 12, 0), rotation=(0, 0, degrees), chain=3, radius=0.6)
    sandbox = sandbox_of(ball, physics=Physics(gravity, drag=0))
    period, swing = period_and_swing(measurements(sandbox, 30, "wreckingball 1"))
    inertia, distance = 0.65 * (3.6**2 + 0.4 * 0.6**2) + 0.35 * 3**2 / 3, 0.65 * 3.6 + 0.35 * 1.5
    assert period == approx(textbook_period(inertia, distance, gravity, degrees), rel=0.01)
    assert 0.95 < swing < 1.005


@pytest.mark.parametrize("speed", [0.01, 0.7, 25])
@pytest.mark.parametrize(("gravity", "striking"), [(0, 1), (EARTH, 1), (0, 2)])
def test_newtons_cradle(gravity, striking, speed):
    places = [-0.8 * (n + 1) - speed / 10 for n in reversed(range(striking))] + [0, 0.8, 1.6]
    balls = [
        Ball(position=(x, 0.4 if gravity else 4, 0), radius=0.4, velocity=(speed * (x < 0), 0, 0))
        for x in places
    ]
    sandbox = sandbox_of(*balls, physics=Physics(gravity, drag=0, friction=0, bounce=2))
    advance(sandbox, 0.25 if speed > 1 else 0.6)
    speeds = [reading.velocity[0] / speed for reading in sandbox.readings()]
    assert speeds == approx([0] * 3 + [1] * striking, abs=0.01)


def test_newtons_cradle_on_pins_goes_to_and_fro():
    arms = [rotate(from_angles(0, 0, 20), (0, -2, 0))] + [np.array([0, -2.0, 0])] * 3
    balls = [Ball(position=tuple(arm + np.array([n, 6, 0])), radius=0.5) for n, arm in enumerate(arms)]
    sandbox = sandbox_of(*balls, physics=Physics(EARTH, drag=0, friction=0, bounce=2))
    for actor, arm in zip(sandbox.actors, arms, strict=True):
        sandbox.fit(actor, Pin(), 0, tuple(-arm))
    swings = [abs(ball.x[-360:] - n).max() for n, ball in enumerate(measurements(sandbox, 6).values())]
    assert swings == approx([-arms[0][0], 0, 0, -arms[0][0]], abs=0.04)


@pytest.mark.parametrize("seed", range(6))
def test_energy_never_grows(seed):
    chance, kind = random.Random(seed), (Cube, Brick, Ball)[seed % 3]
    bodies = [
        kind(
            position=(4 * n - 4, chance.uniform(3, 8), 0),
            rotation=[chance.uniform(0, 90) for _ in "xyz"],
            velocity=(chance.uniform(-4, 4), 0, 0),
        )
        for n in range(1 + seed // 3)
    ]
    sandbox = sandbox_of(*bodies, physics=Physics(18, drag=0, bounce=chance.choice([12, 20, 20])))
    total = sum(map(energy, measurements(sandbox, 8).values()))
    assert (total - np.minimum.accumulate(total)).max() < 0.002 * total[0]


def test_a_perfect_bounce_on_ice_keeps_both_its_height_and_its_sideways_speed():
    ball = Ball(position=(-8, 3, 0), velocity=(0.7, 0, 0))
    (ball,) = measurements(sandbox_of(ball, physics=Physics(JUPITER, 0, 0, 2)), 15).values()
    assert energy(ball) == approx(energy(ball)[0], rel=0.002) and ball.vx == approx(0.7)


@pytest.mark.parametrize("spin", [(0.1, 0.2, 0.1), (1, 1, 1), (6, 3, 2)])
def test_a_tumbling_brick_keeps_its_energy(spin):
    sandbox = sandbox_of(Brick(position=(0, 9, 0), size=(3, 0.4, 1), spin=spin), physics=Physics(0, drag=0))
    (brick,) = measurements(sandbox, 5).values()
    assert brick.kinetic == approx(brick.kinetic[0], rel=0.002)
