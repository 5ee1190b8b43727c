"""One body as PyBullet knows it: an id for each of its parts."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pybullet

from common.rotations import UPRIGHT, Array, inverse, rotate
from common.simulation import Point
from drop_dummy.body import FASTEST, Part

# Collision groups. A ray from the pointer is told to see only the first two.
MOVING, FIXED, UNSEEN = 1, 2, 4
DOZE_DISTANCE = 0.03  # units; a body that has moved less since the last check is put to sleep...
DOZE_SPEED = 0.1  # ...if it is touching something and slower than this, in units/s
DENT = 0.02  # units; things that rest on each other overlap by less than this


class Rig:
    def __init__(self, client: int, parts: Sequence[Part], ids: Sequence[int], poses: Array) -> None:
        self.client, self.parts, self.ids = client, parts, ids
        self.mass = sum(part.mass for part in parts)
        self.fixed = not self.mass
        self._poses = poses
        self._first_pose: object = None
        self._checked = poses
        self._velocity = (0.0, 0.0, 0.0)

    def poses(self) -> Array:
        """A row of x, y, z and a quaternion for each part."""
        read, client = pybullet.getBasePositionAndOrientation, self.client
        first = read(self.ids[0], client)
        if first != self._first_pose:  # a body sleeps as a whole, so one still part saves reading the rest
            self._first_pose = first
            poses = [first, *[read(i, client) for i in self.ids[1:]]]
            self._poses = np.array([at + turn for at, turn in poses])
        return self._poses

    def velocities(self) -> Array:
        """A row for each part: its velocity, then its spin in radians a second."""
        return np.array([sum(pybullet.getBaseVelocity(i, self.client), ()) for i in self.ids])

    def velocity(self) -> Array:
        """That of its centre of mass."""
        return np.array([part.mass for part in self.parts]) @ self.velocities()[:, :3] / self.mass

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

    def is_inside_something(self) -> bool:
        for i in self.ids:
            nearby = pybullet.getOverlappingObjects(*pybullet.getAABB(i, -1, self.client), self.client) or ()
            for other in {other for other, _ in nearby} - set(self.ids):
                near = pybullet.getClosestPoints(i, other, 0, physicsClientId=self.client)
                if any(contact[8] < -DENT for contact in near):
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
        self._first_pose, self._checked = None, poses

    def set_velocities(self, velocities: Array) -> None:
        for i, row in zip(self.ids, velocities.tolist(), strict=True):
            pybullet.resetBaseVelocity(i, row[:3], row[3:], self.client)
        self._velocity = tuple(velocities[0, :3].tolist())
        self.wake()

    def kick(self, change: Array, top_speed: float = FASTEST) -> None:
        """Add to the velocity of all of its parts, or with a row for each, of each."""
        rows = self.velocities()
        rows[:, :3] += change
        rows[:, :3] /= np.maximum(1, np.linalg.norm(rows[:, :3], axis=1, keepdims=True) / top_speed)
        self.set_velocities(rows)

    def push(self, part: int, force: Point, place: Point) -> None:
        """For the next step only."""
        part_id, awake = self.ids[part], pybullet.ACTIVATION_STATE_WAKE_UP  # a sleeper feels no force
        pybullet.changeDynamics(part_id, -1, activationState=awake, physicsClientId=self.client)
        pybullet.applyExternalForce(part_id, -1, force, place, pybullet.WORLD_FRAME, self.client)

    def set_group(self, group: int) -> None:
        """Group 0 collides with nothing."""
        meets = {0: 0, MOVING: -1}.get(group, MOVING)
        for i in self.ids:
            pybullet.setCollisionFilterGroupMask(i, -1, group, meets, self.client)

    def change(self, **dynamics: float) -> None:
        for i in self.ids:
            pybullet.changeDynamics(i, -1, physicsClientId=self.client, **dynamics)

    def wake(self) -> None:
        if not self.fixed:
            self.change(activationState=pybullet.ACTIVATION_STATE_WAKE_UP)

    def sleep(self) -> None:
        self.change(activationState=pybullet.ACTIVATION_STATE_SLEEP)

    def doze(self) -> None:
        """Left to Bullet, a pile twitches for ever. Bullet wakes this again if anything awake touches it."""
        before, self._checked = self._checked, self.poses()
        watched = slice(0, 3 if len(self.ids) > 1 else 7)  # a limb that only rolls on the spot does not show
        if (
            before is not self._checked
            and abs(self._checked - before)[:, watched].max() < DOZE_DISTANCE
            and np.linalg.norm(pybullet.getBaseVelocity(self.ids[0], self.client)[0]) < DOZE_SPEED
            and self.touching_at()
        ):
            self.sleep()
