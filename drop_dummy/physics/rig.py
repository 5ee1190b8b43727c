"""One body as PyBullet knows it: an id for each of its parts."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pybullet

from common.rotations import UPRIGHT, Array, inverse, rotate
from common.simulation import STEP, Point
from drop_dummy.body import FASTEST, Part
from drop_dummy.physics.rows import Activity, Rows

# Collision groups, and those that each one meets. A ghost has just been moved by hand.
PARKED, RAYS, MOVING, FIXED, UNSEEN, GHOST = 0, 1, 2, 4, 8, 16
MEETS = {PARKED: 0, MOVING: RAYS | MOVING | FIXED | UNSEEN, FIXED: RAYS | MOVING, UNSEEN: MOVING, GHOST: RAYS}
DOZE_EVERY = 30  # steps
DOZE_DISTANCE = 0.03  # units; a body that has moved less since the last check is put to sleep...
DOZE_SPEED = 0.1  # ...if it is touching something and slower than this, in units/s
CREEP, CREEP_CHECKS = 3.0, 3  # limbs may move this many times as far, if they do so this many checks running


class Rig:
    def __init__(self, client: int, activity: Activity, parts: Sequence[Part], ids: Sequence[int]) -> None:
        self.client, self.activity, self.parts, self.ids = client, activity, parts, ids
        self.mass = sum(part.mass for part in parts)
        self.fixed = not self.mass
        self.shares = np.array([part.mass / (self.mass or 1) for part in parts])  # of its mass
        self._poses = Rows(pybullet.getBasePositionAndOrientation, ids, client, activity)
        self._velocities = Rows(pybullet.getBaseVelocity, ids, client, activity)
        self._checked: Array | None = None
        self._creeps = 0
        self._velocity = (0.0, 0.0, 0.0)

    @cached_property
    def inertia(self) -> Array:
        """That of its first part, about each of that part's axes."""
        return np.array(pybullet.getDynamicsInfo(self.ids[0], -1, self.client)[2])

    def poses(self) -> Array:
        """A row of x, y, z and a quaternion for each part."""
        return self._poses.get()

    def velocities(self) -> Array:
        """A row for each part: its velocity, then its spin in radians a second."""
        return self._velocities.get()

    def velocity(self) -> Array:
        """That of its centre of mass."""
        return self.shares @ self.velocities()[:, :3]

    def grip_at(self, part: int, place: Point | Array) -> Point:
        """A place in the arena, in a part's own axes."""
        pose = self.poses()[part]
        return tuple(rotate(inverse(pose[3:]), place - pose[:3]).tolist())

    def point(self, part: int, grip: Point) -> tuple[Point, Point]:
        """Where in the arena a place on a part is, and that part's velocity."""
        pose = pybullet.getBasePositionAndOrientation(self.ids[part], self.client)
        place, _ = pybullet.multiplyTransforms(*pose, grip, UPRIGHT)
        return place, pybullet.getBaseVelocity(self.ids[part], self.client)[0]

    def bounds(self) -> Array:
        """The lowest and the highest corner of the upright box round it."""
        boxes = np.array([pybullet.getAABB(i, -1, self.client) for i in self.ids])
        return np.array([boxes[:, 0].min(0), boxes[:, 1].max(0)])

    def is_within(self, gap: float) -> bool:
        """Whether it is nearer than this to something else. Below 0, the gap is how far they overlap."""
        for _, i in sorted(zip(self.poses()[:, 1].tolist(), self.ids, strict=True)):  # lowest first
            nearby = pybullet.getOverlappingObjects(*pybullet.getAABB(i, -1, self.client), self.client) or ()
            for other in sorted({other for other, _ in nearby} - set(self.ids)):
                near = pybullet.getClosestPoints(i, other, max(0, gap), physicsClientId=self.client)
                if any(contact[8] < gap for contact in near):
                    return True
        return False

    def contacts(self) -> Iterator[tuple[int, Point, Point]]:
        """Each part of another body that it touches, with the place and the direction towards that part."""
        for i in self.ids:
            for contact in pybullet.getContactPoints(bodyA=i, physicsClientId=self.client):
                if contact[2] not in self.ids:
                    x, y, z = contact[7]
                    yield contact[2], contact[5], (-x, -y, -z)

    def jolt(self, fall: float) -> float:
        """How much its velocity has changed since the last call, besides gaining `fall` downward."""
        x, y, z = self._velocity
        self._velocity = pybullet.getBaseVelocity(self.ids[0], self.client)[0]
        return math.dist(self._velocity, (x, y - fall, z))

    def touching_at(self) -> Point | None:
        """A place where it touches something else."""
        return next((place for _, place, _ in self.contacts()), None)

    def place(self, poses: Array) -> None:
        for i, pose in zip(self.ids, poses.tolist(), strict=True):
            pybullet.resetBasePositionAndOrientation(i, pose[:3], pose[3:], self.client)
        self._poses.forget()
        self._checked, self.activity.all_asleep = None, False

    def set_velocities(self, velocities: Array) -> None:
        for i, row in zip(self.ids, velocities.tolist(), strict=True):
            pybullet.resetBaseVelocity(i, row[:3], row[3:], self.client)
        self._velocities.forget()
        self._velocity = tuple(velocities[0, :3].tolist())
        self.wake()

    def kick(self, change: Array, top_speed: float = FASTEST) -> None:
        """Add to the velocity of all of its parts, or with a row for each, of each."""
        rows = self.velocities().copy()
        rows[:, :3] += change
        rows[:, :3] /= np.maximum(1, np.linalg.norm(rows[:, :3], axis=1, keepdims=True) / top_speed)
        self.set_velocities(rows)

    def push(self, part: int, force: Point, place: Point) -> None:
        """For the next step only."""
        part_id, awake = self.ids[part], pybullet.ACTIVATION_STATE_WAKE_UP  # a sleeper feels no force
        pybullet.changeDynamics(part_id, -1, activationState=awake, physicsClientId=self.client)
        self.activity.all_asleep = False
        pybullet.applyExternalForce(part_id, -1, force, place, pybullet.WORLD_FRAME, self.client)

    def set_group(self, group: int) -> None:
        for i in self.ids:
            pybullet.setCollisionFilterGroupMask(i, -1, group, MEETS[group], self.client)

    def change(self, **dynamics: float) -> None:
        for i in self.ids:
            pybullet.changeDynamics(i, -1, physicsClientId=self.client, **dynamics)

    def wake(self) -> None:
        if not self.fixed:
            self.activity.all_asleep = False
            self.change(activationState=pybullet.ACTIVATION_STATE_WAKE_UP)

    def sleep(self) -> None:
        self.change(activationState=pybullet.ACTIVATION_STATE_SLEEP)

    def doze(self, gravity: float) -> bool:
        """Left to Bullet, a pile twitches for ever. Bullet wakes this again if anything awake touches it.

        Returns whether it has slept ever since the last call.
        """
        before, self._checked = self._checked, self.poses()
        if before is None or before is self._checked:
            return before is not None
        # In low gravity the limits are tighter, so that nothing can meet both at the top of a throw.
        seconds = DOZE_EVERY * STEP
        speed, distance = min(DOZE_SPEED, gravity * seconds / 4), min(DOZE_DISTANCE, gravity * seconds**2 / 4)
        watched = slice(0, 3 if len(self.ids) > 1 else 7)  # a limb that only rolls on the spot does not show
        moved = abs(self._checked - before)[:, watched].max()
        creeping = len(self.ids) > 1 and moved < distance * CREEP
        self._creeps = self._creeps + 1 if creeping else 0
        if (moved < distance or self._creeps >= CREEP_CHECKS) and (
            math.hypot(*pybullet.getBaseVelocity(self.ids[0], self.client)[0]) < speed and self.touching_at()
        ):
            self.sleep()
        return False
