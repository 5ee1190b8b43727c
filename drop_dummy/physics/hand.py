"""The player's hand: a point that a grabbed part is tied to."""

import numpy as np
import pybullet

from common.kinematics import ease
from common.rotations import combined, inverse
from common.simulation import STEP
from drop_dummy.physics.point_joint import STIFFNESS, PointJoint
from drop_dummy.physics.rig import Rig
from drop_dummy.physics.world import Hit

STRENGTH = 90.0  # the hardest that it pulls, in newtons for each kg of the whole body
HEAVIEST_LOAD = 20  # times the held body's mass; a harder pull would stretch its links
TOP_SPEED = 26.0  # units/s
QUICKNESS = 22.0  # per second; it glides after its target, so a jumpy pointer still throws smoothly
STEADINESS = 9.0  # per second; it keeps a prop the way up that it was, or nothing could be stacked


class Hand:
    def __init__(self, rig: Rig, hit: Hit, load: float) -> None:
        """`load` is the kg that it may have to lift: the body, and all that is linked to it."""
        self.rig, self.part = rig, rig.ids.index(hit.part_id)
        self.position = np.array(hit.point)
        self.target = np.array(hit.point)
        self.rotation = rig.poses()[self.part, 3:]
        self.grip = rig.grip_at(self.part, hit.point)
        strength = STRENGTH * min(load, HEAVIEST_LOAD * rig.mass)
        self.joint = PointJoint(rig.client, hit.part_id, self.grip, hit.point, strength)
        rig.activity.hand = self.pull

    def pull(self, substep: float) -> None:
        """Stretch the joint for one substep: less for a shorter one, so that the hand feels the same."""
        self.joint.place = self.rig.point(self.part, self.grip)[0]
        sag = self.rig.activity.gravity * substep**2 / STIFFNESS  # under gravity; it is lifted by as much
        self.joint.shift((self.position - self.joint.place) * (substep / STEP) + (0, sag, 0))
        self.joint.limit_force()

    def step(self, steady: bool) -> None:
        """Move towards the target. `steady` keeps a prop from turning, unless it is pinned or linked."""
        move = (self.target - self.position) * ease(0, 1, QUICKNESS, STEP)
        self.position += move * min(1.0, TOP_SPEED * STEP / max(float(np.linalg.norm(move)), 1e-9))
        self.rig.wake()
        if steady and len(self.rig.ids) == 1:
            error = combined(self.rotation, inverse(self.rig.poses()[0, 3:]))
            spin = error[:3] * np.sign(error[3]) * 2 * STEADINESS
            pybullet.resetBaseVelocity(self.rig.ids[0], angularVelocity=spin, physicsClientId=self.rig.client)

    def let_go(self) -> None:
        self.rig.activity.hand = None
        self.joint.remove()
