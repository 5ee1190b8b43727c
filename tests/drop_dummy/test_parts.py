"""Cylinders, welded parts, and what is said about parts that make no sense."""

import math

import numpy as np
import pytest
from pytest import approx
from ursina import Vec3

from common.faults import describe
from common.rotations import from_angles, rotate
from common.simulation import Physics
from common.stage import box
from drop_dummy.body import Body, Capsule, Cuboid, Cylinder, Joint, Part
from drop_dummy.entities.pin import Pin
from drop_dummy.entities.platform import Platform
from drop_dummy.levels import saving, scene_file
from drop_dummy.rules import Sandbox
from drop_dummy.rules.scene import Camera
from tests.drop_dummy.measure import all_poses, fix, measurements, sandbox_of
from tests.helpers import advance

EARTH, SPACE = Physics(9.81, drag=0), Physics(0, drag=0)
LEGS = [(x, -0.9, z) for x in (-1.3, 1.3) for z in (-0.8, 0.8)]


class Table(Body):
    def parts(self):
        return [Part(Cuboid(3, 0.3, 2), 5), *(Part(Cuboid(0.3, 1.5, 0.3), 1, place) for place in LEGS)]


class Drum(Body):
    radius: float = 0.5
    height: float = 1.5

    def parts(self):
        return Part(Cylinder(self.radius, self.height), 4)


def made_of(parts, **keys):
    class Made(Body):
        def parts(self):
            return parts

    return Made(**{"position": (0, 10, 0), **keys})


def reopened(text, sandbox):
    kinds = sandbox.kinds, sandbox.fitting_kinds
    return Sandbox(scene_file.parse(text, "saved", *kinds), *kinds, 1)


def with_table(**keys):
    sandbox = sandbox_of(Table(**keys))
    sandbox.kinds["table"] = Table
    return sandbox


def test_a_table_stands_on_its_legs_and_sleeps():
    sandbox = with_table(position=(0, 3, 0))
    advance(sandbox, 2.5)
    assert sandbox.readings()[0].position == approx((0, 1.65 - 0.9 * 4 / 9, 0), abs=0.002)
    assert sandbox.world.activity.all_asleep
    down = np.array([0, -1.0, 0])
    assert sandbox.world.ray((0, 5, 0), down).point[1] == approx(1.8, abs=0.002)
    assert not sandbox.actor_at(sandbox.world.ray((0, 1, 0), down))  # between its legs


@pytest.mark.parametrize("shape", [Cuboid(1, 2, 3), Cylinder(0.5, 2), Capsule(0.5, 1.5)])
def test_welded_parts_have_the_energy_of_the_points_that_fill_them(shape):
    parts = [Part(shape, 3, (1, 0.5, 0), (20, 45, 10)), Part(Cuboid(0.5, 0.5, 2), 1, (-1, 0, 0.4))]
    chance, clouds = np.random.default_rng(1), []
    for part in parts:
        points = chance.uniform(-1, 1, (100_000, 3)) * part.shape.reach(np.array([0, 0, 0, 1.0]))
        x, y, z = points.T
        if isinstance(part.shape, Capsule):
            points = points[np.hypot(np.hypot(x, z), np.maximum(0, abs(y) - 0.75)) < 0.5]
        elif isinstance(part.shape, Cylinder):
            points = points[np.hypot(x, z) < 0.5]
        turn = from_angles(*part.rotation) if len(part.rotation) == 3 else part.rotation
        clouds.append(rotate(turn, points[: 20_000 * part.mass]) + part.position)
    cloud, spin = np.concatenate(clouds), np.array([0.5, 0.2, -0.4])
    energy = 4 * (np.cross(spin * math.tau, cloud - cloud.mean(0)) ** 2).sum(1).mean() / 2

    table = measurements(sandbox_of(made_of(parts, spin=tuple(spin)), physics=SPACE), 2, only="made 1")
    assert table.kinetic == approx(energy, rel=0.01) and np.ptp(table.kinetic) < 0.002 * energy
    assert list(table[-1])[1:4] == approx((0.5, 10.375, 0.1), abs=1e-6)  # it tumbles about its centre of mass


@pytest.mark.parametrize(("radius", "height"), [(0.5, 1.5), (1, 0.2), (0.1, 3)])
def test_a_cylinder_stands_and_rolls_as_the_textbook_says(radius, height):
    size, slope = {"radius": radius, "height": height}, from_angles(0, 0, 15)
    standing = sandbox_of(Drum(position=(0, 2, 0), **size))
    advance(standing, 2)
    assert standing.readings()[0].position == approx((0, height / 2, 0), abs=0.002)

    ramp = Platform(position=(0, 3, 0), size=(17, 1, 8), rotation=(0, 0, 15))
    drum = Drum(
        position=tuple(rotate(slope, (-6, 0.5 + radius, 0)) + ramp.position), rotation=(90, 0, 0), **size
    )
    rolling = sandbox_of(ramp, drum, physics=EARTH)
    advance(rolling, 2)
    speed = math.hypot(*rolling.readings()[0].velocity)
    assert speed == approx(2 / 3 * 9.81 * math.sin(math.radians(15)) * 2, rel=0.01)


def test_a_cylinder_is_round_to_the_pointer_and_is_moved_out_of_another():
    sandbox = sandbox_of(Drum(position=(0, 0.75, 0)), Drum(position=(0.1, 0.75, 0)))
    hits = [sandbox.world.ray((-x, 5, -x), np.array([0, -1.0, 0])).point[1] for x in (0.33, 0.38)]
    assert hits == approx([1.5, 0], abs=0.01)
    assert math.dist(*all_poses(sandbox)[:, :3]) == approx(1, abs=0.02)
    assert Drum(position=(0, 0, 0), rotation=(90, 0, 0)).bounds()[1] == approx((0.5, 0.5, 0.75))
    assert made_of([Part(Cylinder(1, 2), 1)]).assembly() != made_of([Part(Capsule(1, 2), 1)]).assembly()


def test_a_part_is_turned_by_degrees_or_by_a_quaternion():
    turns = (0, 90, 0), [0, 90, 0], Vec3(0, 90, 0), tuple(from_angles(0, 90, 0))
    for turn in turns:
        assert np.ptp(made_of([Part(Cuboid(4, 1, 2), 1, rotation=turn)]).bounds(), 0) == approx((2, 1, 4))


def test_a_jointed_part_hangs_from_the_welded_ones():
    tail = Part(
        Capsule(0.1, 1), 1, (2.2, 0, 0), (0, 0, 90), Joint(2, (1.6, 0, 0), (0, 0, 0), (0, 0, 0), 40, 40, 5)
    )
    sandbox = sandbox_of(made_of([*Table(position=(0, 0, 0)).parts(), tail], position=(0, 1.7, 0)))
    advance(sandbox, 3)
    table, tail = all_poses(sandbox)[:, :3]
    assert table == approx((0, 1.25, 0), abs=0.02)
    assert tail == approx((1.6 + 0.6 * math.cos(0.65), 1.65 - 0.6 * math.sin(0.65), 0), abs=0.08)


def test_a_pinned_table_is_saved_and_autosaved_as_it_hangs():
    sandbox = with_table(position=(0, 6, 0), rotation=(10, 20, 30), spin=(0.2, 0.1, 0))
    fix(sandbox, sandbox.actors[0], Pin)
    sandbox.remember()
    advance(sandbox, 0.5)
    saved = reopened(saving.SceneCopy(sandbox, Camera(), False).document().text, sandbox)
    continued = with_table(position=(0, 1.7, 0))
    continued.resume(sandbox.progress())
    for one in (sandbox, saved, continued):
        advance(one, 0.5)
        assert one.actors[0].rig.bounds() == approx(sandbox.actors[0].rig.bounds(), abs=0.02)


def test_a_scene_or_an_autosave_with_a_row_for_each_of_a_tables_parts_opens():
    """Release 0.3.0 wrote them so."""
    sandbox, places = with_table(position=(0, 1.7, 0)), [(0, 0, 0), *LEGS]
    text = f"""[[table]]
        position = [2, 5, 0]
        pose = {[[*place, 0, 0, 0] for place in places]}
        motion = {[[1, 0, 0, 0, 0, 0]] * 5}
        [[table.pin]]
        part = 5
        at = {list(LEGS[3])}"""
    saved = reopened(text, sandbox)
    sandbox.remember()
    progress = sandbox.progress()
    pin = {"kind": "pin", "keys": {}, "number": 0, "color": "#ffffff", "part": 4, "grip": [0, 0, 0]}
    del progress["memory"], progress["bodies"][0]["key"]
    progress["bodies"][0] |= {
        "poses": [n for x, y, z in places for n in (x + 2, y + 5, z, 0, 0, 0, 1)],
        "velocities": [1, 0, 0, 0, 0, 0] * 5,
        "fittings": [pin | {"anchor": [3.3, 4.1, 0.8]}],
    }
    sandbox.resume(progress)
    for one in (saved, sandbox):
        (actor,), (reading,) = one.actors, one.readings()
        assert (*reading.position, *reading.velocity) == approx((2, 4.6, 0, 1, 0, 0), abs=1e-5)
        assert actor.rig.point(0, actor.fitted[0].grip)[0] == approx((3.3, 4.1, 0.8), abs=1e-5)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        (None, "parts() should return a list of parts"),
        (Cuboid(1, 1, 1), "as in: return [Part(Cuboid"),
        ([], "from 1 to 100 parts"),
        (
            [Part(box(1, 1, 1), 1)],
            "shape of part 1 is a Model, which should be a Cuboid, Capsule or Cylinder",
        ),
        ([Part("cube", 1)], "shape of part 1 is 'cube'"),
        ([Part(Cuboid, 1)], "should be a Cuboid"),
        ([Part(Cylinder(1, -2), 1)], "sizes that are more than 0"),
        ([Part(Cuboid(1, "2", 1), 1)], "sizes that are more than 0"),
        ([Part(Capsule(1), (0, 1, 0))], "mass of part 1 is (0, 1, 0), which should be a number"),
        ([Part(Capsule(1), 1), Part(Capsule(1), 0)], "mass of part 2 is 0"),
        ([Part(Capsule(1), math.nan)], "mass of part 1 is nan"),
        ([Part(Capsule(1), 1, (1, 2))], "position of part 1 is (1, 2), which should be three numbers"),
        ([Part(Capsule(1), 1, rotation=45)], "rotation of part 1 is 45, which should be degrees"),
        ([Part(Capsule(1), 1, rotation=(0, 45, 0, 0))], "should be degrees"),
        ([Part(Capsule(1), 1, joint=True)], "should be a Joint"),
    ],
)
def test_bad_parts_are_blamed_on_the_line_of_parts(parts, words):
    with pytest.raises(Exception) as raised:
        sandbox_of(made_of(parts))
    fault = describe(raised.value)
    assert "test_parts.py" in fault.place and fault.code == "def parts(self):" and words in fault.message
