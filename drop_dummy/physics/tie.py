"""Ties a point on a body to a point in the air. The body can still turn about it."""

import pybullet

from common.rotations import UPRIGHT, Array
from common.simulation import Point
from drop_dummy.physics.rig import Rig


class Tie:
    """Cut it before its body is removed, or Bullet crashes."""

    def __init__(self, rig: Rig, part: int, grip: Point, place: Point, strength: float) -> None:
        """`grip` is in the part's own axes, and `strength` in newtons for each kg of the whole body."""
        self.client = rig.client
        # Only when the far end is a shapeless, massless multibody does Bullet heed maxForce.
        self.anchor = pybullet.createMultiBody(0, -1, -1, place, physicsClientId=self.client)
        origin, kind = (0, 0, 0), pybullet.JOINT_POINT2POINT
        self.joint = pybullet.createConstraint(
            self.anchor, -1, rig.ids[part], -1, kind, origin, origin, grip, physicsClientId=self.client
        )
        pybullet.changeConstraint(self.joint, maxForce=strength * rig.mass, physicsClientId=self.client)

    def move(self, place: Array) -> None:
        pybullet.resetBasePositionAndOrientation(self.anchor, place, UPRIGHT, self.client)

    def cut(self) -> None:
        pybullet.removeConstraint(self.joint, self.client)
        pybullet.removeBody(self.anchor, self.client)
