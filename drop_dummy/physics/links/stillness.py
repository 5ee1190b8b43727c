"""Finds when a world with links has come to rest.

Bullet does not know what is linked, so it could put a body to sleep while its partner moves. Linked bodies
therefore never sleep by themselves. Instead, all steps are skipped once nothing at all has moved for a while.
"""

from collections.abc import Collection

import numpy as np

from common.rotations import Array
from drop_dummy.physics.rig import Rig

CHECKS = 8  # in a row, which is two seconds
SLOW = 0.02  # units/s and radians/s
NEAR = 0.0005  # units, and half radians, that a part may move in all that time


class Stillness:
    def __init__(self) -> None:
        self.poses: Array = np.zeros(0)  # when things last moved
        self.checks = 0

    def check(self, rigs: Collection[Rig]) -> bool:
        if any(max(rig.speed, rig.spin) > SLOW for rig in rigs):
            self.checks = 0
            return False
        poses = np.concatenate([rig.poses() for rig in rigs])
        if not self.checks or poses.shape != self.poses.shape or abs(poses - self.poses).max() > NEAR:
            self.poses, self.checks = poses, 0
        self.checks = (self.checks + 1) % (CHECKS + 1)  # whatever wakes the world gets the full time again
        return not self.checks
