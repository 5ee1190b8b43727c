"""The player's hand: a point that a grabbed part is tied to."""

import numpy as np
import pybullet

from common.kinematics import ease
from common.rotations import UPRIGHT, combined, inverse, rotate
from common.simulation import STEP
from drop_dummy.physics.rig import Rig
from drop_dummy.physics.world import Hit

STRENGTH = 90.0  # the hardest that it pulls, in newtons for each kg of the whole body
TOP_SPEED = 26.0  # units/s
QUICKNESS = 22.0  # per second; it glides after its target, so a jumpy pointer still throws smoothly
STEADINESS = 9.0  # per second; it keeps a prop the way up that it was, or nothing could be stacked


class Hand:
    def __init__(self, rig: Rig, hit: Hit) -> None:
        self.rig, self.part_id, self.client = rig, hit.part_id, rig.client
        self.position = np.array(hit.point)
        self.target = np.array(hit.point)
        pose = rig.poses()[rig.ids.index(hit.part_id)]
        self.rotation = pose[3:]
        self.grip = rotate(inverse(pose[3:]), self.position - pose[:3])  # in the part's own axes

        # Only when the far end is a shapeless, massless multibody does Bullet heed maxForce.
        self.anchor = pybullet.createMultiBody(0, -1, -1, hit.point, physicsClientId=self.client)
        origin, tie = (0, 0, 0), pybullet.JOINT_POINT2POINT
        self.tie = pybullet.createConstraint(
            self.anchor, -1, hit.part_id, -1, tie, origin, origin, self.grip, physicsClientId=self.client
        )
        force = STRENGTH * sum(part.mass for part in rig.parts)
        pybullet.changeConstraint(self.tie, maxForce=force, physicsClientId=self.client)

    def step(self) -> None:
        move = (self.target - self.position) * ease(0, 1, QUICKNESS, STEP)
        self.position += move * min(1.0, TOP_SPEED * STEP / max(float(np.linalg.norm(move)), 1e-9))
        pybullet.resetBasePositionAndOrientation(self.anchor, self.position, UPRIGHT, self.client)
        self.rig.wake()
        if len(self.rig.ids) == 1:
            error = combined(self.rotation, inverse(self.rig.poses()[0, 3:]))
            spin = error[:3] * np.sign(error[3]) * 2 * STEADINESS
            pybullet.resetBaseVelocity(self.part_id, angularVelocity=spin, physicsClientId=self.client)

    def let_go(self) -> None:
        pybullet.removeConstraint(self.tie, self.client)
        pybullet.removeBody(self.anchor, self.client)
