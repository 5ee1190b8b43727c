"""What a mod's things can remember and do in the sandbox."""

import json
import math
import pkgutil

import numpy as np
import pytest
from pytest import approx

from common.faults import describe
from common.simulation import STEP, Physics
from drop_dummy.body import Body, Cuboid, Part, Vector
from drop_dummy.entities.ball import Ball
from drop_dummy.entities.balloon import Balloon
from drop_dummy.entities.cube import Cube
from drop_dummy.entities.pin import Pin
from drop_dummy.entities.platform import Platform
from drop_dummy.entities.ragdoll import Ragdoll
from drop_dummy.fitting import Fitting
from tests.drop_dummy.measure import assert_sound, sandbox_of
from tests.drop_dummy.test_parts import Table
from tests.helpers import advance
from tests.mods import load, unload_games, using, write_mod

SPACE = Physics(0, drag=0)
HEN = """
from drop_dummy.body import Body, Capsule, Part
from drop_dummy.entities.balloon import Balloon
from drop_dummy.entities.platform import Platform
from drop_dummy.fitting import Fitting

class Egg(Body):
    mother = None
    fresh = False
    def parts(self):
        return [Part(Capsule(0.3), 1)]
    def on_start(self, level):
        self.fresh, self.laid_at = True, level.time
    def on_step(self, level):
        self.fresh = False
        if level.time > self.laid_at + 0.8:
            level.remove(self)
            self.mother.hatched.append(self.position)

class Bell(Fitting):
    rings = 0
    def on_step(self, level):
        self.rings += 1

class Hen(Body):
    key = "t"
    hatched = []
    eggs = 0
    every = 30
    def on_start(self, level):
        self.worth = WORTH
        self.nest = level.add(Platform(position=(6, 0.5, NEST), size=(1, 1, 1)))
        level.add(Bell(), on=self)
        level.memory.calls = 0
    def on_step(self, level):
        if round(level.time * 120) % self.every == 0:
            level.add(Egg(position=self.position + (0, 1.5, 0), velocity=(level.chance.uniform(2, 4), 3, 0), mother=self))
            self.eggs += 1
            level.counter("Eggs", self.eggs)
    def on_key(self, level, key):
        if key == "k":
            level.memory.calls += 1
            self.nest.solid, self.nest.color = False, "red"
            self.nest.position += (0, 1, 0)
"""


@pytest.fixture
def farm(tmp_path):
    """A function that loads the mod's scene anew, with other numbers in its code if need be."""

    def opened(worth=1, nest=6, level="farm"):
        code = HEN.replace("WORTH", str(worth)).replace("NEST", str(nest)) + "#" * (worth + 10 * nest)
        write_mod(tmp_path, {"drop_dummy/entities/hen.py": code})
        unload_games()
        return load("drop_dummy", level)

    write_mod(tmp_path, {"drop_dummy/scenes/farm.toml": "[[hen]]\nposition = [-5, 0.5, 0]\nevery = 40\n"})
    write_mod(tmp_path, {"drop_dummy/entities/hen.py": ""})
    with using(tmp_path):
        yield opened


def described(sandbox):
    """All that there is to know of the farm, rounded."""
    (hen,), (bell,) = sandbox.find("hen"), sandbox.find("bell")
    eggs = [(egg.fresh, egg.laid_at, egg.mother is hen) for egg in sandbox.find("egg")]
    places = np.round([*hen.hatched, *(actor.rig.poses()[0, :3] for actor in sandbox.actors)], 2).tolist()
    nest = hen.nest.solid, hen.nest.color, sandbox.actor_of(hen.nest).rig.solid
    return hen.eggs, eggs, places, nest, bell.rings, sandbox.memory.calls, sandbox.status.counters


def test_memory_and_added_things_follow_rewind_undo_and_reset(farm):
    sandbox = farm()
    opening = described(sandbox)
    advance(sandbox, 0.5)
    early, state = described(sandbox), sandbox.snapshot()
    advance(sandbox, 1)
    before_key = described(sandbox)
    assert not sandbox.press("j") and not sandbox.history
    assert sandbox.press("k") and described(sandbox)[3] == (False, "#ff0000", False)
    after_key = described(sandbox)
    sandbox.restart()
    assert described(sandbox) == opening
    for expected in (after_key, before_key):
        assert sandbox.undo() and described(sandbox) == expected
    assert before_key[0] == 5 and len(before_key[1]) == 2
    sandbox.restore(state)
    assert described(sandbox) == early
    advance(sandbox, 1)
    assert described(sandbox)[:2] == before_key[:2]
    assert np.array(described(sandbox)[2]) == approx(np.array(before_key[2]), abs=0.05)


def test_memory_outlasts_an_autosave_and_a_reload_but_not_save_scene(farm, tmp_path):
    played = farm()
    advance(played, 1.5)
    played.press("k")
    expected, progress = described(played), json.loads(json.dumps(played.progress()))
    continued = farm()
    continued.resume(progress)
    assert described(continued) == expected
    for worth in (2, 3):
        reloaded = farm(worth=worth)
        reloaded.resume_after_reload(continued, level_changed=False)
        assert described(reloaded) == expected and reloaded.find("hen")[0].worth == worth
        continued = reloaded
    advance(continued, 1)
    assert len(continued.find("hen")[0].hatched) == 6

    copy_of = pkgutil.resolve_name("drop_dummy.levels.saving:SceneCopy")
    copy_of(continued, continued.scene.camera, False).document().write(tmp_path / "saved.toml")
    saved = farm(level=tmp_path / "saved.toml")
    (hen,) = saved.find("hen")
    assert (hen.every, hen.eggs, hen.hatched) == (40, 0, [])
    assert [len(saved.find(kind)) for kind in ("egg", "platform", "bell")] == [2, 1, 1]

    rebuilt = farm(nest=2)  # on_start() adds something else now, so the scene starts again
    rebuilt.resume_after_reload(continued, level_changed=False)
    assert rebuilt.find("platform")[0].position.z == 2 and rebuilt.time == 0
    assert rebuilt.undo() and rebuilt.find("platform")[0].position.z == 6


@pytest.mark.parametrize("kind", [Cube, Table, Ragdoll])
def test_position_rotation_velocity_and_spin_are_those_of_now(kind):
    sandbox = sandbox_of(kind(position=(0, 9, 0), rotation=(10, 20, 30), velocity=(2, 0, 0)), physics=SPACE)
    (thing,) = sandbox.find(Body)
    advance(sandbox, 0.5)
    assert (*thing.position, *thing.rotation, *thing.velocity) == approx(
        (1, 9, 0, 10, 20, 30, 2, 0, 0), abs=0.01
    )
    thing.position, thing.rotation = (-3, 5, 1), (0, 0, 0)
    thing.velocity += (0, 1, 0)
    advance(sandbox, 0.5)
    assert (*thing.position, *thing.rotation) == approx((-2, 5.5, 1, 0, 0, 0), abs=0.01)
    thing.spin = (0, 0.25, 0)
    advance(sandbox, 0.2)
    assert (thing.rotation.y, thing.spin.y) == approx((18, 0.25), rel=0.1)
    thing.position = (50, -3, 0)
    advance(sandbox, 0.3)
    assert_sound(sandbox)
    place = thing.position
    sandbox.remove(thing)
    assert thing.position == place and not sandbox.actors


def test_a_push_goes_by_mass_and_a_kick_does_not():
    sandbox = sandbox_of(
        Cube(position=(-4, 9, 0), size=1, mass=6),
        Ragdoll(position=(4, 9, 0)),
        Platform(position=(0, 1, 0)),
        physics=SPACE,
    )
    cube, doll, platform = things = sandbox.find(Body)
    for thing in things:
        sandbox.push(thing, (0, 78, 0))
        sandbox.kick(thing, (1, 0, 0))
    assert (*cube.velocity, *doll.velocity, *platform.velocity) == approx((1, 13, 0, 1, 3, 0, 0, 0, 0))
    sandbox.push(cube, (0, 0, 6), at=cube.position + Vector(-0.5, 0, 0))
    assert (cube.velocity.z, cube.spin.y * math.tau) == approx((1, 3), rel=0.01)  # its inertia is 1 kg·m²


def test_what_sleeps_on_a_thing_falls_when_that_stops_being_solid():
    sandbox = sandbox_of(Platform(position=(0, 4, 0)), Cube(position=(0, 5.2, 0)), Cube(position=(0, 6.4, 0)))
    shelf, lower, upper = sandbox.find(Body)
    advance(sandbox, 2)
    assert sandbox.world.activity.all_asleep and sandbox.touching(lower) == [shelf, upper]
    asleep = sandbox.snapshot()
    shelf.solid = False
    advance(sandbox, 0.3)
    assert lower in sandbox.touching(shelf) and not sandbox.contacts(shelf)
    advance(sandbox, 2)
    assert (lower.position.y, upper.position.y) == approx((0.6, 1.8), abs=0.01)
    lower.solid = False  # only the floor holds it now
    advance(sandbox, 2)
    assert (lower.position.y, upper.position.y) == approx((0.6, 0.6), abs=0.01)
    assert {contact.thing for contact in sandbox.contacts(lower)} == {None}
    sandbox.restore(asleep)
    advance(sandbox, 1)
    assert (lower.position.y, upper.position.y) == approx((5.2, 6.4), abs=0.01)


@pytest.mark.parametrize("speed", [3, 17, 40, 95])
def test_the_quickest_bounce_counts_as_a_touch(speed):
    class Target(Platform):
        hits = 0

        def on_step(self, level):
            self.hits += len(level.touching(self, Ball))

    sandbox = sandbox_of(
        Target(position=(0, 9, 0)), Ball(position=(-5.03, 9, 0), velocity=(speed, 0, 0)), physics=SPACE
    )
    advance(sandbox, 4.5 / speed + STEP)
    assert sandbox.find(Ball)[0].velocity.x < 0 < sandbox.find(Target)[0].hits


def test_a_spawner_replaces_its_own_oldest_and_scenery_has_a_limit():
    sandbox = sandbox_of(Cube(position=(7, 0.6, 7), name="Bob"))
    balls = [sandbox.add(Ball(position=(n % 13 - 6, 1 + n // 13, 0), radius=0.3)) for n in range(160)]
    assert len(sandbox.find("Bob")) == 1 and sandbox.find(Ball) == tuple(balls[11:])
    with pytest.raises(ValueError, match="no room for another Platform"):
        for _ in range(451):
            sandbox.add(Platform(position=(0, -5, 0)))


def test_a_fitting_remembers_and_can_be_added_and_removed():
    class Rocket(Fitting):
        fuel = 0.5

        def pull(self, place, velocity, load, gravity):
            self.fuel -= STEP
            return Vector(0, 2 * load * gravity, 0)

        def on_step(self, level):
            if self.fuel < STEP / 2:
                level.add(Pin(), on=level.body_of(self))
                level.remove(self)

    sandbox = sandbox_of(Cube(position=(0, 0.6, 0)))
    (cube,) = sandbox.find(Cube)
    sandbox.add(Rocket(), on=cube)
    full = sandbox.snapshot()
    for _ in range(2):
        advance(sandbox, 2)
        assert cube.position.y == approx(0.6 + 9 * 0.5**2, abs=0.1) and not sandbox.find(Rocket)
        assert_sound(sandbox)
        sandbox.restore(full)
    sandbox.remove(cube)
    assert not sandbox.find(Fitting)


def test_the_arena_is_won_once_every_thing_allows_it_and_then_its_counters_stop():
    class Skittle(Cube):
        steps = 0

        def on_step(self, level):
            self.steps += 1
            level.counter("Steps", self.steps)

        def allows_win(self, level):
            return self.position.x > 3

    sandbox = sandbox_of(Skittle(position=(0, 0.6, 0)), Skittle(position=(0, 0.6, 3)))
    first, second = sandbox.find(Skittle)
    first.position = (5, 0.6, 0)
    advance(sandbox, 0.1)
    assert not sandbox.status.outcome
    sandbox.remove(second)
    advance(sandbox, 0.1)
    assert sandbox.status.outcome == "won" and first.steps == 24
    assert sandbox.status.counters == (("Steps", "13"),)
    sandbox.restart()
    assert not sandbox.status.outcome


def test_act_works_as_release_3_described_it():
    class Fan(Body):
        seen = ()

        def parts(self):
            return (Part(Cuboid(4, 1, 4), 500),)

        def act(self, actor, sandbox):
            self.seen = self.position
            for other, _, way in sandbox.touching(actor):
                other.rig.kick(np.multiply(way, 9) - other.rig.velocity())

    sandbox = sandbox_of(Fan(position=(0, 1, 0)), Cube(position=(0, 2.5, 0)))
    advance(sandbox, 0.9)
    assert sandbox.find(Cube)[0].position.y > 3 and sandbox.find(Fan)[0].seen == (0, 1, 0)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("self.position = (1, 2)", "position is set to (1, 2), which should be three numbers"),
        ("self.velocity = (0, float('nan'), 0)", "should be three numbers"),
        ("self.rotation = 45", "should be three numbers"),
        ("self.color = 'gren'", "green"),
        ("self.bounce = 7", "bounce is set to 7, which should be less than or equal to 2"),
        ("level.push(self, 10)", "the impulse should be three numbers"),
        ("level.kick(level.find('cube'), (0, 1, 0))", "this needs one body"),
        ("level.touching('ball')", "this needs one body"),
        ("level.add(Ball)", "as in add(Ball(position="),
        ("level.add(Ball())", "position"),
        ("level.add(Balloon())", "add(Balloon(), on=ragdoll)"),
        ("level.add(Balloon(part=3), on=self)", "the last part is 1"),
    ],
)
def test_a_slip_in_a_hook_is_named(line, words):
    class Clumsy(Cube):
        def on_step(self, level):
            exec(line, {"self": self, "level": level, "Ball": Ball, "Balloon": Balloon})

    with pytest.raises((ValueError, TypeError)) as raised:
        sandbox_of(Clumsy(position=(0, 1, 0))).step()
    assert words in describe(raised.value).message
