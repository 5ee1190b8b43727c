"""Keeps a very light part from being pressed through the scenery by a very heavy body.

Bullet's solver cannot hold up a thousand times a part's own mass. So the path of such a part is followed,
and if its middle has gone into the scenery, it is put back.
"""

import pybullet

from drop_dummy.physics.collider import FIXED, UNSEEN
from drop_dummy.physics.rig import Rig

CRUSHING = 1000  # times a part's mass


class CrushGuard:
    def __init__(self, client: int, movers: list[Rig]) -> None:
        self.client, heaviest = client, max((rig.mass for rig in movers), default=0)
        parts = (pair for rig in movers for pair in zip(rig.ids, rig.parts, strict=True))
        self.ids = [part_id for part_id, part in parts if part.mass * CRUSHING < heaviest]

    def before_step(self) -> None:
        self.poses = [pybullet.getBasePositionAndOrientation(i, self.client) for i in self.ids]

    def after_step(self) -> None:
        for part_id, (start, turn) in zip(self.ids, self.poses, strict=True):
            end, _ = pybullet.getBasePositionAndOrientation(part_id, self.client)
            if end != start:
                hit = pybullet.rayTest(
                    start, end, collisionFilterMask=FIXED | UNSEEN, physicsClientId=self.client
                )
                if hit[0][0] >= 0:
                    pybullet.resetBasePositionAndOrientation(part_id, start, turn, self.client)
