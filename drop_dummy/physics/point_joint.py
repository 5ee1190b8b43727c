"""A point-to-point joint: it holds a point on a body at a place in the air, and lets the body turn."""

from collections.abc import Iterable

import pybullet

from common.rotations import UPRIGHT
from common.simulation import Point

STIFFNESS = 0.2  # the share of a joint's stretch that Bullet undoes in each step


class PointJoint:
    """Used for pins and for the hand. Remove it before its body is removed, or Bullet crashes."""

    def __init__(self, client: int, part_id: int, grip: Point, place: Point, strength: float) -> None:
        """`grip` is in the part's own axes, and `strength` in newtons."""
        self.client, self.grip, self.place, self.strength = client, grip, place, strength
        # Only when the far end is a shapeless, massless multibody does Bullet heed maxForce.
        self.anchor = pybullet.createMultiBody(0, -1, -1, place, physicsClientId=client)
        origin, kind = (0, 0, 0), pybullet.JOINT_POINT2POINT
        self.joint = pybullet.createConstraint(
            self.anchor, -1, part_id, -1, kind, origin, origin, grip, physicsClientId=client
        )
        self.limit_force()

    def limit_force(self) -> None:
        """Set the greatest force. Bullet stores it as an impulse, so it suits only one length of step."""
        pybullet.changeConstraint(self.joint, maxForce=self.strength, physicsClientId=self.client)

    def shift(self, offset: Iterable[float]) -> None:
        """Put the end that is in the air this far from its place."""
        end = [at + by for at, by in zip(self.place, offset, strict=True)]
        pybullet.resetBasePositionAndOrientation(self.anchor, end, UPRIGHT, self.client)

    def remove(self) -> None:
        pybullet.removeConstraint(self.joint, self.client)
        pybullet.removeBody(self.anchor, self.client)
