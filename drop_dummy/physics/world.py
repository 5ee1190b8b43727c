"""A PyBullet world: bodies go in, time passes, and rays find what is under the pointer."""

import math
import weakref
from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
import pybullet

from common.rotations import UPRIGHT, Array
from common.simulation import STEP, Physics, Point
from drop_dummy.body import Body, Cuboid, Part, Vector
from drop_dummy.physics.bullet_file import Format
from drop_dummy.physics.collider import FIXED, FLOOR, GHOST, MOVING, PARKED, PASSING, SENSOR, UNSEEN
from drop_dummy.physics.links.links import Links
from drop_dummy.physics.links.tie import Tie
from drop_dummy.physics.making import is_plain, make_parts
from drop_dummy.physics.point_joint import STIFFNESS
from drop_dummy.physics.rig import Rig
from drop_dummy.physics.rows import Activity
from drop_dummy.physics.sleeping import CHECK_EVERY, Sleeper
from drop_dummy.physics.stepping import Stepper

BOUNCY = 0.2  # a body with more bounce than this is one whose bounces must be exact
PARKING = (0, -500, 0)  # where bodies wait to be used again
MOST_PARKED = 250
RAY_LENGTH = 500.0
JUMP = 0.2  # units; scenery that moves less than this at a time pulls its links along at once


class Hit(NamedTuple):
    part_id: int
    point: Point
    normal: Point = (0, 1, 0)  # straight out from the surface there


def set_surface(rig: Rig, body: Body, physics: Physics) -> None:
    """Set a body's friction, bounce and drag. A drag is the share of its speed that it loses in a second."""
    rig.friction, rig.bounce = body.friction * physics.friction, physics.bouncy(body.bounce)
    rig.adjusted_friction = None
    # A kind's usual drag is there to bring loose things to rest. It would spoil a pendulum or a spring.
    usual = type(body).model_fields.get("drag")
    is_spared = rig.ties and "drag" not in rig.given and usual and body.drag == usual.default
    drag_slider = max(0, physics.drag - 1) if is_spared else physics.drag
    is_exact = rig.bounce > 0 if "bounce" in rig.given else rig.bounce > BOUNCY and not rig.fixed
    drag = 0 if rig.activity.has_air else 1 - (1 - min(1, body.drag)) ** drag_slider
    rig.damping = (1 - (1 - drag) ** STEP) / STEP
    rig.change(
        lateralFriction=rig.friction,
        restitution=rig.bounce,
        linearDamping=drag,
        angularDamping=1 - (1 - body.spin_drag) ** physics.drag,
        # Bullet brakes a body just before it touches. That steadies a stack, but weakens a bounce.
        contactProcessingThreshold=0 if is_exact else math.inf,
        activationState=pybullet.ACTIVATION_STATE_ENABLE_SLEEPING,
    )


class World:
    updates = 0  # how often bodies have been given their surfaces

    def __init__(self) -> None:
        self.client = pybullet.connect(pybullet.DIRECT)
        self.close = weakref.finalize(self, pybullet.disconnect, self.client)  # frees 30 MB
        Format.learn(self.client)
        self.parked: list[Rig] = []  # oldest first
        self.ghosts: dict[Rig, None] = {}  # a set that keeps its order

    def reset(self, physics: Physics, arena: list[tuple[Cuboid, Point]]) -> None:
        """Empty the world. Of the arena's blocks, only the first can be clicked on."""
        pybullet.resetSimulation(pybullet.RESET_USE_DISCRETE_DYNAMICS_WORLD, self.client)
        pybullet.setPhysicsEngineParameter(
            fixedTimeStep=STEP,
            solverResidualThreshold=1e-12,  # it stops early once no speed changes by the root of this
            splitImpulsePenetrationThreshold=0,  # separates overlapping bodies without adding speed
            contactERP=0.2,  # the share of an overlap that is undone in each step
            contactSlop=1e-6,  # the overlap that is left; more would take speed from a gentle bounce
            erp=STIFFNESS,
            enableFileCaching=0,  # or a rewritten file would load as it was the first time
            deterministicOverlappingPairs=1,
            physicsClientId=self.client,
        )
        self.activity = Activity()
        self.links = Links(self.client, self.activity)
        self.parked.clear()
        self.ghosts.clear()
        self.movers: dict[Rig, Sleeper] = {}
        self.scenery: dict[Rig, int] = {}  # each with its collision group
        self.tune(physics, [])
        for number, (shape, position) in enumerate(arena):
            block = self._make([Part(shape, mass=0)], np.array([(*position, *UPRIGHT)]))
            block.change(lateralFriction=1.0, restitution=1.0)  # these multiply with the other body's
            self._fix(block, UNSEEN if number else FLOOR)

    def _fix(self, rig: Rig, group: int) -> None:
        self.scenery[rig] = group
        rig.set_group(group)
        rig.sleep()

    def tune(self, physics: Physics, movers: Sequence[tuple[Rig, Body]]) -> None:
        """Apply new physics settings. Scenery is left alone, or a slider would count twice in a collision."""
        velocities = [rig.true_velocities() for rig, _ in movers]
        self.physics, self.activity.gravity = physics, physics.gravity
        self.stepper: Stepper | None = None
        self.updates += 1
        for (rig, body), rows in zip(movers, velocities, strict=True):
            set_surface(rig, body, physics)
            rig.launch(rows)  # Bullet's velocities had half a step of the old gravity in them

    def step(self) -> Tie | None:
        """Returns the tie that has snapped, if one has."""
        activity = self.activity
        if activity.listeners or activity.hits:
            activity.hits, activity.listeners = {part_id: set() for part_id in activity.listeners}, set()
        if activity.all_asleep:
            return None
        if self.ghosts:
            self._make_solid()
        self.stepper = self.stepper or Stepper(self.client, activity, self.movers, self.scenery)
        network = self.links.prepare()
        self.stepper.step(network)
        if activity.steps % CHECK_EVERY == 0:
            asleep = [sleeper.check(activity.gravity) for rig, sleeper in self.movers.items() if not rig.ties]
            activity.all_asleep = self.links.stillness.check(self.movers) if network else all(asleep)
        return network.finish_step() if network else None

    def _make_solid(self) -> None:
        for rig in self.ghosts:
            rig.set_group(MOVING if rig.solid else PASSING)
        # Bullet tracks a contact by its place on whichever body was given its group first. A block slides
        # smoothly only if that is the block, so the scenery is given its group again.
        if any(len(rig.ids) == 1 and rig.overhang for rig in self.ghosts):
            for rig, group in self.scenery.items():
                rig.set_group(group)
        self.ghosts.clear()

    def move(self, rig: Rig, poses: Array) -> None:
        """Put a body somewhere else, between two steps.

        Bullet stretches its bounding box from the old place to the new. Such boxes all overlap, and would
        slow the next steps tenfold. So it is in the group GHOST until the next step, which renews the box.
        """
        self._make_ghost(rig)
        rig.place(poses)
        if rig.ties:
            self.links.note_move()

    def shift(self, rig: Rig, offset: Array) -> None:
        self.move(rig, rig.poses() + np.append(offset, np.zeros(4)))

    def _make_ghost(self, rig: Rig) -> None:
        if rig not in self.ghosts:
            rig.set_group(GHOST)
            self.ghosts[rig] = None

    def add(self, body: Body, parts: Sequence[Part], poses: Array, given: Container[str]) -> Rig:
        if rig := next((rig for rig in reversed(self.parked) if rig.parts == parts), None):
            self.parked.remove(rig)
            self.move(rig, poses)
        else:
            rig = self._make(parts, poses)
        rig.given = given
        self.update(rig, body)
        if not rig.fixed:
            self.movers[rig] = Sleeper(rig)
        return rig

    def update(self, rig: Rig, body: Body, poses: Array | None = None) -> None:
        """Give a rig its body's surface, and make it solid or not. `poses` is a new place for scenery."""
        set_surface(rig, body, Physics(0) if rig.fixed else self.physics)
        self.stepper, rig.solid, not_solid = None, bool(body.solid), self.activity.not_solid
        (not_solid.difference_update if rig.solid else not_solid.update)(rig.ids)
        self.updates += 1
        self.links.has_new_bodies = True
        if poses is not None:
            if rig.ties and abs(poses - rig.poses()).max() > JUMP:
                self.links.note_move()
            rig.place(poses)
        if rig.fixed:
            self.ghosts.pop(rig, None)
            rig.carry(
                Vector(*body.surface_velocity).turned(body.rotation)
                if any(body.surface_velocity)
                else (0, 0, 0)
            )
            self._fix(rig, FIXED if rig.solid else SENSOR)
        else:
            self._make_ghost(rig)  # to Bullet, a new body has just come from the origin

    def remove(self, rig: Rig) -> None:
        """Park a body out of the way, to be used again. Bullet never frees all that a removed body took."""
        self.shift(rig, np.array(PARKING))
        del self.ghosts[rig]
        (self.scenery if rig.fixed else self.movers).pop(rig)
        self.stepper = None
        self.activity.not_solid.difference_update(rig.ids)
        for hits in self.activity.hits.values():  # its ids may be another body's by the time they are read
            hits.difference_update(rig.ids)
        rig.set_group(PARKED)
        rig.sleep()
        self.parked.append(rig)
        # Only plain ones can ever go. Removing a part that came from a file crashes Bullet.
        if len(self.parked) > MOST_PARKED and (
            old := next((r for r in self.parked if is_plain(r.parts)), None)
        ):
            self.parked.remove(old)
            for part_id in old.ids:
                pybullet.removeBody(part_id, self.client)

    def ray(
        self, start: Point | Array, direction: Array, fixed_only: bool = False, sensors: bool = False
    ) -> Hit | None:
        end = (start + direction * RAY_LENGTH).tolist()
        seen = FIXED if fixed_only else FIXED | MOVING | GHOST | PASSING | (SENSOR * sensors)
        hit = pybullet.rayTest(start, end, collisionFilterMask=seen, physicsClientId=self.client)[0]
        return Hit(hit[0], hit[3], hit[4]) if hit[0] >= 0 else None

    def is_empty(self, bounds: Array) -> bool:
        """Whether nothing solid reaches into an axis-aligned box."""
        low, high = bounds.tolist()
        for other, _ in pybullet.getOverlappingObjects(low, high, self.client) or ():
            other_low, other_high = pybullet.getAABB(other, -1, self.client)
            overlaps = (bounds[0] < other_high).all() and (bounds[1] > other_low).all()
            if overlaps and other not in self.activity.not_solid:
                return False
        return True

    def _make(self, parts: Sequence[Part], poses: Array) -> Rig:
        return Rig(self.client, self.activity, parts, make_parts(self.client, parts, poses))
