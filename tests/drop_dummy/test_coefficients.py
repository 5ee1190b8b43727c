"""A body's own friction, bounce and drag, real air, and the arena's size, against the textbook."""

import math
from typing import ClassVar

import numpy as np
import pytest
from pytest import approx

from common.folders import PACK
from common.rotations import from_angles, rotate
from drop_dummy.entities.ball import Ball
from tests.drop_dummy.machines import built, table
from tests.drop_dummy.measure import measurements, sandbox_of
from tests.drop_dummy.test_machines import continued, one, saved, scene
from tests.helpers import advance
from tests.mods import load, using, write_mod

G = 9.81
SLOPES = {  # each is 0.4 thick; a plank is held fast by pins
    "ramp": "ramp = [{{size = [12, 0.4, 4], {}}}]",
    "plank": "plank = [{{size = [12, 0.4, 4], mass = 200, {},"
    " pin = [{{at = [-5, 0, 1]}}, {{at = [-5, 0, -1]}}, {{at = [5, 0, 0]}}]}}]",
}


def slide(slope, degrees, slopes_keys, cubes_keys):
    """How fast a cube goes after a second on a slope."""
    place = rotate(from_angles(0, 0, degrees), (-2, 0.7, 0)) + np.array([0, 6, 0])
    turn = f"rotation = [0, 0, {degrees}]"
    cube = f"cube = [{{position = {place.tolist()}, size = 1, {turn} {cubes_keys}}}]"
    sandbox = scene(
        f"gravity = {G}\ndrag = 0\n{cube}\n"
        + SLOPES[slope].format(f"position = [0, 6, 0], {turn} {slopes_keys}")
    )
    advance(sandbox, 1)
    return one(sandbox, "cube").velocity.length


@pytest.mark.parametrize(
    ("slope", "slopes_keys", "cubes_keys"),
    [
        ("ramp", "", ", friction = 0.5"),
        ("ramp", ", friction = 0.5", ""),
        ("ramp", ", friction = 0.5", ", friction = 0.9"),
        ("plank", "", ", friction = 0.5"),
        ("plank", ", friction = 0.5", ", friction = 0.5"),
    ],
)
def test_a_given_friction_is_the_coefficient_on_any_slope(slope, slopes_keys, cubes_keys):
    edge, steep = math.degrees(math.atan(0.5)), math.radians(35)
    assert (
        slide(slope, edge - 0.5, slopes_keys, cubes_keys)
        < 0.01
        < slide(slope, edge + 0.5, slopes_keys, cubes_keys)
    )
    assert slide(slope, 35, slopes_keys, cubes_keys) == approx(
        G * (math.sin(steep) - math.cos(steep) / 2), rel=0.01
    )


def test_friction_and_bounce_on_the_floor_are_kept_by_save_scene_and_scaled_by_the_lab():
    sandbox = saved(
        scene(f"""gravity = {G}
        cube = [{{position = [-6, 0.6, 4], velocity = [6, 0, 0], friction = 0.5, drag = 0}}]
        ball = [{{position = [0, 5.5, -4], radius = 0.5, bounce = 0.8, drag = 0}}]""")
    )
    tables = measurements(sandbox, 2.2)
    assert tables["cube 1"].x[-1] + 6 == approx(6**2 / (2 * 0.5 * G), rel=0.01)
    assert tables["ball 1"].y[130:].max() - 0.5 == approx(0.64 * 5, rel=0.01)
    sandbox.tune(sandbox.physics._replace(friction=1.5))
    sandbox.restart()
    assert measurements(sandbox, 1, "cube 1").x[-1] + 6 == approx(6**2 / (2 * 0.75 * G), rel=0.01)


def terminal(mass, drag_area, density=1.2):
    return math.sqrt(2 * mass * G / (density * drag_area))


def test_each_shape_falls_at_its_terminal_speed():
    cases = {
        "ball = [{radius = 0.5, mass = 1}]": terminal(1, 0.47 * math.pi / 4),
        "cube = [{size = 1, mass = 2}]": terminal(2, 1.05),
        "plank = [{size = [2, 0.1, 1], mass = 0.01, drag = 1.5}]": terminal(0.01, 1.5 * 2),
        "barrel = [{radius = 1, mass = 5}]": terminal(5, 1.05 * math.pi),
        "wheel = [{radius = 1, width = 1, mass = 4}]": terminal(4, 1.1 * 2),
    }
    places = (f"{{position = [{3 * n - 6}, 90, 0], " for n in range(5))
    sandbox = scene(
        f"gravity = {G}\nair = 1.2\n" + "\n".join(case.replace("{", next(places)) for case in cases)
    )
    tables = list(measurements(sandbox, 3).values())
    assert [-table.vy[-1] for table in tables] == approx(list(cases.values()), rel=0.002)
    speed = next(iter(cases.values()))
    assert -tables[0].vy == approx(speed * np.tanh(G * tables[0].time / speed), abs=0.01 * speed)
    sandbox.tune(sandbox.physics._replace(drag=4))
    sandbox = saved(sandbox)
    assert -measurements(sandbox, 1.5, "ball 1").vy[-1] == approx(speed / 2, rel=0.002)


@pytest.mark.parametrize("mass", [0.05, 3])
def test_a_ragdoll_falls_at_the_terminal_speed_of_its_limbs(mass):
    sandbox = scene(
        f"gravity = {G}\nair = 1.2\nragdoll = [{{position = [0, 60, 0], mass = {mass}, rotation = [90, 0, 0]}}]"
    )
    speed = -measurements(sandbox, 4, "ragdoll 1").vy[-1]
    rig = sandbox.actors[0].rig
    sines = np.hypot(*rotate(rig.poses()[:, 3:], (0, 1, 0))[:, ::2].T)
    radii, lengths = np.transpose([part.shape for part in rig.parts])
    assert speed == approx(
        terminal(mass, (0.47 * math.pi * radii**2 + 2.2 * radii * lengths * sines).sum()), rel=0.02
    )


def test_a_huge_light_ball_is_stopped_by_the_air_and_never_turned_back():
    sandbox = scene(
        f"gravity = {G}\nair = 1.2\nball = [{{position = [-3, 9, 0], radius = 4, mass = 0.01, velocity = [100, 0, 0]}}]"
    )
    table = measurements(sandbox, 1, "ball 1")
    assert (np.diff(table.x) >= 0).all() and table.x[-1] < -2
    assert -table.vy[-1] == approx(terminal(0.01, 0.47 * math.pi * 16), rel=0.02)


def test_each_scene_keeps_its_own_arena():
    text = "arena = 60\nceiling = 50\nball = [{position = [25, 40, 0], velocity = [30, 30, 0]}]"
    large, usual = saved(scene(text)), scene("")
    table = measurements(large, 1, "ball 1")
    assert (table.x.max(), table.y.max()) == approx((29.42, 49.42), abs=0.1)
    assert [each.drop("b", (28, 0, 0)).body.position.x > 9 for each in (large, usual)] == [True, False]
    assert continued(large, text).find("cube")
    with pytest.raises(ValueError, match="larger arena"):
        continued(large, "")
    smaller = scene("arena = 20")
    smaller.resume_after_reload(large, level_changed=True)
    assert not smaller.undo()


def test_a_mods_own_arena_is_resized_too(tmp_path):
    edited = (PACK / "drop_dummy/entities/arena.py").read_text("utf-8").replace("] = 18.0", "] = 30.0")
    scenes = {"drop_dummy/scenes/plain.toml": "", "drop_dummy/scenes/wide.toml": "arena = 50"}
    with using(write_mod(tmp_path, {"drop_dummy/entities/arena.py": edited, **scenes})):
        sandboxes = [load("drop_dummy", name) for name in ("wide", "plain")]
        assert [each.drop("c", (40, 0, 0)).body.position.x for each in sandboxes] == approx(
            [24.3, 14.3], abs=0.2
        )


def test_a_mods_class_may_set_these_as_it_sets_any_attribute():
    class Odd(Ball):
        bounce = Ball.bounce / 2
        drag: ClassVar[float] = 0.5

    sandbox = sandbox_of(Odd(position=(0, 5, 0)))
    advance(sandbox, 0.1)
    assert (sandbox.actors[0].rig.bounce, sandbox.actors[0].body.drag) == (0.39, 0.5)


def test_a_mod_may_change_a_class_s_bounce_afterwards():
    class Odd(Ball):
        pass

    Odd.bounce = 0.25
    assert (Odd(position=(0, 5, 0)).bounce, Odd.bounce, Ball(position=(0, 5, 0)).bounce) == (0.25, 0.25, 0.78)


def test_a_given_bounce_is_the_coefficient_on_whatever_is_below():
    sandbox = scene(f"""gravity = {G}
        drag = 0
        plank = [{{position = [-5, 0.125, 0], mass = 400}}]
        platform = [{{position = [0, 0.6, 0], bounce = 0.5}}]
        trampoline = [{{position = [5, 0.35, 0]}}]
        cube = [{{position = [0, 3.8, 0]}}]
        ball = [{{position = [-5, 2.83, 0], bounce = 0.8}}, {{position = [5, 3, 0], bounce = 0.8}}]""")
    tables = measurements(sandbox, 1.3)
    assert tables["ball 1"].y[90:].max() - 0.83 == approx(0.64 * 2, rel=0.01)
    assert tables["cube 1"].y[90:].max() - 1.8 == approx(0.25 * 2, rel=0.02)
    assert tables["ball 2"].vy.max() == approx(15, rel=0.02)


@pytest.mark.parametrize(
    ("kind", "bounces", "wanted"),
    [
        ("ball", [0.5, 0.5], 0.5),
        ("cube", [None, 0.7], 0.7),
        ("ball", [0.9, 0.2], 0.2),
        ("ball", [0.9] * 4, 0.9),
    ],
)
def test_a_given_bounce_is_the_coefficient_of_a_collision(kind, bounces, wanted):
    texts = []
    for n, bounce in enumerate(bounces):
        keys = {"bounce": bounce} if bounce else {}
        place, velocity = ((1.16 * n, 5, 0), (0, 0, 0)) if n else ((-0.5, 5, 0), (3, 0, 0))
        texts.append(table(kind, position=place, velocity=velocity, **keys))
    sandbox = built("gravity = 0", "drag = 0", *texts)
    advance(sandbox, 0.4)
    passed_on = ((1 + wanted) / 2) ** (len(bounces) - 1)
    assert sandbox.actors[-1].body.velocity.x == approx(3 * passed_on, rel=0.002)
