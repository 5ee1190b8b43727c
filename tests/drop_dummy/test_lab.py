"""The lab's numbers agree with the textbook, and its sliders and its timeline do what they say."""

import csv
import math
import tracemalloc

import numpy as np
import pytest
from pytest import approx

from common.kinematics import Vec
from common.simulation import STEP, Physics
from drop_dummy.entities.ball import Ball
from drop_dummy.entities.balloon import Balloon
from drop_dummy.entities.cube import Cube
from drop_dummy.entities.pin import Pin
from drop_dummy.entities.ragdoll import Ragdoll
from drop_dummy.levels import saving
from drop_dummy.rules import tools
from drop_dummy.rules.scene import Camera
from tests.drop_dummy.measure import (
    all_poses,
    assert_sound,
    classic,
    fittings_of,
    fix,
    grab,
    measurements,
    opened,
    sandbox_of,
)
from tests.helpers import advance, command

WORLDS = {"Moon": 1.62, "Mars": 3.71, "Earth": 9.81, "Jupiter": 24.79}
on_all_worlds = pytest.mark.parametrize("gravity", WORLDS.values(), ids=WORLDS)


def trio(**keys):
    x, y = keys.pop("at", (0, 20))
    return [kind(position=(x, y, z), **keys) for kind, z in ((Ball, -5), (Cube, 0), (Ragdoll, 5))]


def velocities(sandbox):
    return np.array([reading.velocity for reading in sandbox.readings()])


@on_all_worlds
def test_light_and_heavy_fall_at_gravity_and_land_together(gravity):
    balls = [Ball(position=(x, 10.5, 0), radius=0.5, mass=mass) for x, mass in ((-2, 0.1), (2, 900))]
    fall_time = math.sqrt(2 * 10 / gravity)
    light, heavy = measurements(
        sandbox_of(*balls, physics=Physics(gravity, drag=0)), fall_time + 0.1
    ).values()
    landing = light.vy.argmin() + 1  # the first step after the bounce
    assert landing == heavy.vy.argmin() + 1 and light.time[landing] == approx(
        fall_time + STEP / 2, abs=0.7 * STEP
    )
    assert np.diff(light.vy[:landing]) / STEP == approx(-gravity, rel=1e-6)  # in every step, the first too
    assert light.y[:landing] == approx(10.5 - gravity * light.time[:landing] ** 2 / 2, abs=1e-6)


@on_all_worlds
@pytest.mark.parametrize("degrees", [30, 89.9])
def test_range_and_energy_in_flight(gravity, degrees):
    speed, angle = math.sqrt(12 * gravity), math.radians(degrees)
    velocity = (speed * math.cos(angle), speed * math.sin(angle), 0)
    bodies = trio(at=(-6, 12), velocity=velocity, spin=(0.7, 1.1, -1.6))
    sandbox = sandbox_of(*bodies, physics=Physics(gravity, drag=0))
    assert velocities(sandbox) == approx(np.array([velocity] * 3), abs=1e-12)
    for body in measurements(sandbox, 2 * velocity[1] / gravity + 0.05).values():
        down = slice(None, np.argmax(body.y), -1)
        reached = np.interp(body.y[0], body.y[down], body.x[down]) - body.x[0]
        assert reached == approx(speed**2 * math.sin(2 * angle) / gravity, rel=1e-4)
        assert body.kinetic + body.potential == approx(body.kinetic[0] + body.potential[0], rel=1e-4)
        assert np.diff(body.vy) / STEP == approx(-gravity, rel=1e-4)  # through the top as well


def test_energies_are_the_textbooks():
    sandbox = sandbox_of(*trio(velocity=(3, 4, 0), spin=(0, 1, 0), mass=10), physics=Physics(9.81))
    ball, cube, doll = sandbox.readings()
    inertias = (2 / 5 * 10 * 0.58**2, 10 * 1.2**2 / 6, 0)
    for reading, inertia in zip((ball, cube, doll), inertias, strict=True):
        assert reading.kinetic == approx(10 * 5**2 / 2 + inertia * math.tau**2 / 2)
        assert reading.potential == approx(10 * 9.81 * reading.position[1])
    assert ball.position == (0, 20, -5) and 19.5 < doll.position[1] < 20


def test_the_csv_of_a_scene_file(tmp_path):
    text = "gravity = 24.79\ndrag = 0\n" + "".join(
        f"[[{kind}]]\nposition = [-7, 9, {z}]\nvelocity = [9, 14, 0]\nspin = [1, 0, 2]\n"
        for kind, z in (("ball", -5), ("cube", 0), ("ragdoll", 5))
    )
    (tmp_path / "a.toml").write_text(text)
    result = command("drop_dummy", "a.toml", "--headless", "--seconds", 1, "--csv", "a.csv", folder=tmp_path)
    assert result.returncode == 0, result.stderr
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [row["name"] for row in rows] == ["ball 1", "cube 1", "ragdoll 1"] * 60
    for number in range(3):
        keys = ("time", "x", "y", "vy", "kinetic", "potential")
        time, x, y, vy, kinetic, potential = np.array(
            [[row[k] for k in keys] for row in rows[number::3]], float
        ).T
        assert x - x[0] == approx(9 * time, abs=1e-4) and vy == approx(14 - 24.79 * time, abs=1e-4)
        assert y - y[0] == approx(14 * time - 24.79 * time**2 / 2, abs=1e-4)
        assert kinetic + potential == approx(kinetic[0] + potential[0], rel=1e-4)


@on_all_worlds
def test_what_lies_rolls_or_hangs_has_no_vertical_speed(gravity):
    bodies = Cube(position=(-4, 0.6, 0)), Ball(position=(0, 0.58, 0), velocity=(2, 0, 0))
    sandbox = sandbox_of(
        *bodies, Cube(position=(0, 5, 5)), Cube(position=(0, 5, -5)), physics=Physics(gravity)
    )
    fix(sandbox, sandbox.actors[2], Pin)
    grab(sandbox, sandbox.actors[3])
    for seconds in (0, 0.2, 0.1, 2):
        advance(sandbox, seconds)
        assert velocities(sandbox)[:, 1] == approx(0, abs=0.002)
    assert sandbox.readings()[0].kinetic == 0


def test_two_things_that_touch_do_not_doze_at_the_top_of_a_throw():
    for speed in np.linspace(0.6, 0.8, 9):
        cubes = (Cube(position=(x, 9, 0), velocity=(0, speed, 0)) for x in (-0.6, 0.6))
        sandbox = sandbox_of(*cubes, physics=Physics(1.62, drag=0))
        advance(sandbox, 1)
        assert velocities(sandbox)[:, 1] == approx(speed - 1.62, abs=1e-3)


def test_the_half_step_is_allowed_for_once_whatever_happens(tmp_path):
    sandbox = sandbox_of(
        *trio(velocity=(1, 2, 0)), Cube(position=(5, 0.6, 0)), physics=Physics(24.79, drag=0)
    )
    advance(sandbox, 0.4)
    before = {reading.name: reading.velocity for reading in sandbox.readings()}
    for gravity in (1.62, 0, 24.79):
        sandbox.remember()
        sandbox.tune(Physics(gravity))
        advance(sandbox, 0.1)
        sandbox.undo()
        old, sandbox = sandbox, classic()
        sandbox.resume_after_reload(old, level_changed=False)
        sandbox.tune(old.physics)
        sandbox = opened(saving.SceneCopy(sandbox, Camera(), paused=False).save(tmp_path, "test"))
        assert sandbox.usual == sandbox.physics == (gravity, 1, 1, 1)
        for reading in sandbox.readings():
            assert reading.velocity == approx(before[reading.name], abs=1e-3)


def test_names_are_unique_and_are_kept():
    given = ["", "Bob", "Bob", "", "ball 1", "Bob (2)", "ball 8"]
    sandbox = sandbox_of(*(Ball(position=(2 * n - 8, 1, 0), name=name) for n, name in enumerate(given)))
    sandbox.drop("c", (0, 0, 5))
    names = ["ball 1 (2)", "Bob", "Bob (3)", "ball 4", "ball 1", "Bob (2)", "ball 8", "ball 8 (2)"]
    sandbox.remember()
    sandbox.remove(sandbox.actors[1].body)
    reloaded = classic()
    reloaded.resume_after_reload(sandbox, level_changed=False)
    sandbox.undo()
    assert [reading.name for reading in sandbox.readings()] == names
    assert [reading.name for reading in reloaded.readings()] == names[:1] + names[2:]


def test_gravity_reaches_sleepers_reused_bodies_and_later_ones_and_outlasts_all():
    sandbox = sandbox_of(Cube(position=(-5, 0.6, 0)), Ragdoll(position=(5, 9, 0)))
    sandbox.remember()
    sandbox.remove(sandbox.actors[1].body)
    advance(sandbox, 1)
    sandbox.tune(Physics(1.62, drag=0))
    sandbox.actors[0].rig.kick(np.array([0, 5, 0]))
    for change in (lambda: sandbox.drop("click", (0, 0, 0)), sandbox.undo, sandbox.restart):
        change()
        before = velocities(sandbox)[:, 1]
        advance(sandbox, 0.5)
        in_the_air = [reading.position[1] > 1 for reading in sandbox.readings()]
        assert (velocities(sandbox)[:, 1] - before)[in_the_air] == approx(-0.81, abs=1e-4) and in_the_air[1]
    assert sandbox.usual == (18, 1, 1, 1)


@pytest.mark.parametrize("times", [0, 0.5, 1, 3])
def test_the_other_sliders_multiply(times):
    floater, slider = (
        Ball(position=(0, 9, 0), velocity=(4, 0, 0), spin=(0, 1, 0)),
        Cube(position=(-8, 0.6, 0)),
    )
    sandbox = sandbox_of(floater)
    sandbox.tune(Physics(0, drag=times))
    advance(sandbox, 1)
    rates = sandbox.actors[0].rig.velocities()[0, [0, 4]]
    assert rates == approx((4 * (1 - Ball.drag) ** times, math.tau * (1 - Ball.spin_drag) ** times))

    sandbox = sandbox_of(slider)
    advance(sandbox, 1)
    sandbox.tune(Physics(9.81, drag=0, friction=times / 4))
    sandbox.actors[0].rig.kick(np.array([6, 0, 0]))
    (cube,) = measurements(sandbox, 0.5).values()
    assert -np.polyfit(cube.time, cube.vx, 1)[0] == approx(
        Cube.friction * times / 4 * 9.81, rel=0.001, abs=1e-6
    )

    sandbox = sandbox_of(Ball(position=(0, 5.5, 0), radius=0.5), physics=Physics(9.81, drag=0, bounce=times))
    (ball,) = measurements(sandbox, 2.2).values()
    assert ball.y[130:].max() - 0.5 == approx(5 * min(1, Ball.bounce * times) ** 2, abs=0.02)


def test_scrubbing_across_everything_leaves_nothing_behind_and_plays_on():
    sandbox, film = opened("seesaw"), []
    doll = sandbox.group("Ragdolls")[0]
    for change in (
        lambda: fix(sandbox, doll, Pin),
        lambda: fix(sandbox, sandbox.drop("b", (-6, 0, 7)), Balloon),
        lambda: tools.delete(sandbox, tools.Target(doll)),
        lambda: tools.delete(sandbox, tools.Target(sandbox.group("Props")[0])),
        sandbox.restart,
        lambda: (grab(sandbox, sandbox.drop("click", (0, 0, -8))), sandbox.move_hand(Vec(3, 3))),
    ):
        change()
        advance(sandbox, 0.2)
        film.append((sandbox.snapshot(), sandbox.readings(), fittings_of(sandbox)))
    counts = []
    for state, readings, fittings in (film[::-1] + film) * 3:
        sandbox.restore(state)
        assert fittings_of(sandbox) == fittings
        for now, then in zip(sandbox.readings(), readings, strict=True):
            assert now.name == then.name and now.position == approx(then.position, abs=1e-5)
            assert now.velocity == approx(then.velocity, abs=1e-4)
        counts.append(len(sandbox.actors) + len(sandbox.world.parked))
        assert_sound(sandbox)
    assert len(set(counts[len(film) :])) == 1  # each body was made once, and is reused
    sandbox.restore(film[1][0])
    advance(sandbox, 2)
    assert_sound(sandbox)


def test_a_tower_stands_after_a_rewind():
    sandbox = opened("wrecking-ball")
    sandbox.remove(next(actor for actor in sandbox.actors if actor.fitted).body)
    advance(sandbox, 0.5)
    state, before = sandbox.snapshot(), all_poses(sandbox)
    tools.set_off_blast(sandbox, (3, 0, 0))
    advance(sandbox, 0.5)
    sandbox.restore(state)
    advance(sandbox, 3)
    assert all_poses(sandbox)[:-10, :3] == approx(before[:-10, :3], abs=0.05)


def test_snapshots_are_small():
    """At this size, 900 snapshots of 100 ragdolls take under 60 MB."""
    sandbox = sandbox_of(*(Ragdoll(position=(4 * (n % 5) - 8, 20, 3 * (n // 5) - 5)) for n in range(20)))
    film = [sandbox.snapshot()]
    tracemalloc.start()
    for _ in range(30):
        sandbox.step()
        film.append(sandbox.snapshot())
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size / 30 / 20 * 900 * 100 < 60e6
