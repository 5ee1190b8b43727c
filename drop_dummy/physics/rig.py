"""One body as PyBullet knows it: an id for each of its parts."""

import math
from collections.abc import Sequence

import numpy as np
import pybullet

from common.rotations import Array
from common.simulation import Point
from drop_dummy.body import Part

# Collision groups. A ray from the pointer is told to see only the first two.
MOVING, FIXED, UNSEEN = 1, 2, 4
DOZE_DISTANCE = 0.04  # units; a body that has moved less since the last check is put to sleep...
DOZE_SPEED = 0.1  # ...if it is touching something and slower than this, in units/s


class Rig:
    def __init__(self, client: int, parts: Sequence[Part], ids: Sequence[int], poses: Array) -> None:
        self.client, self.parts, self.ids = client, parts, ids
        self.fixed = not any(part.mass for part in parts)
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
            self._poses = np.array(
                [at + turn for at, turn in (first, *(read(i, client) for i in self.ids[1:]))]
            )
        return self._poses

    def velocities(self) -> Array:
        """A row for each part: its velocity, then its spin in radians a second."""
        return np.array([sum(pybullet.getBaseVelocity(i, self.client), ()) for i in self.ids])

    def jolt(self, fall: float) -> float:
        """How much its velocity has changed since the last call, besides gaining `fall` downward."""
        x, y, z = self._velocity
        self._velocity = pybullet.getBaseVelocity(self.ids[0], self.client)[0]
        return math.dist(self._velocity, (x, y - fall, z))

    def touching_at(self) -> Point | None:
        """A place where it touches something else."""
        for i in self.ids:
            for contact in pybullet.getContactPoints(bodyA=i, physicsClientId=self.client):
                if contact[2] not in self.ids:
                    return contact[5]
        return None

    def place(self, poses: Array) -> None:
        for i, pose in zip(self.ids, poses.tolist(), strict=True):
            pybullet.resetBasePositionAndOrientation(i, pose[:3], pose[3:], self.client)
        self._first_pose, self._checked = None, poses

    def set_velocities(self, velocities: Array) -> None:
        for i, row in zip(self.ids, velocities.tolist(), strict=True):
            pybullet.resetBaseVelocity(i, row[:3], row[3:], self.client)
        self._velocity = tuple(velocities[0, :3].tolist())
        self.wake()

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
        if (
            before is not self._checked
            and abs(self._checked - before).max() < DOZE_DISTANCE
            and np.linalg.norm(pybullet.getBaseVelocity(self.ids[0], self.client)[0]) < DOZE_SPEED
            and self.touching_at()
        ):
            self.sleep()
