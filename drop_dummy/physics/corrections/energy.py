"""Stops a very bouncy collision from making energy.

Bullet works out the bounce at each point of contact by itself. With friction, or with several points, the
bounces can add up to more than came in. So after an impact we weaken its impulse until they do not.
The impulse keeps its direction, so momentum is kept too.
"""

import math
import operator

import numpy as np
import pybullet

from common.rotations import Array, inverse, rotate
from drop_dummy.physics.rig import Rig

IMPACT = 3.0  # a change of velocity is an impact if it is this many times what gravity gives in a step
AT_REST = 0.001  # units/s
SETTLING = 2e-5  # units by which a body may rise as it settles on the floor
# The columns of a part's row
HEIGHT, ROTATION, MOTION, VELOCITY = 1, slice(3, 7), slice(7, 13), slice(7, 10)

Row = tuple[float, ...]


class EnergyLimiter:
    def __init__(self, rigs: list[Rig]) -> None:
        self.client = rigs[0].client
        self.ids = [part_id for rig in rigs for part_id in rig.ids]
        self.row_of = {part_id: n for n, part_id in enumerate(self.ids)}
        self.masses = np.array([part.mass for rig in rigs for part in rig.parts])
        self.inertias = np.concatenate([rig.inertias for rig in rigs])
        self.bouncy = [self.row_of[rig.ids[rig.main]] for rig in rigs if rig.is_very_bouncy]

    def read(self) -> list[Row]:
        """Each part's position, rotation, velocity and spin."""
        pose, motion, client = pybullet.getBasePositionAndOrientation, pybullet.getBaseVelocity, self.client
        return [sum(pose(i, client) + motion(i, client), ()) for i in self.ids]

    def add_pulls(self, rows: list[Row], part_ids: list[int], changes: Array) -> None:
        """Add to what read() gave the changes of motion that links are about to make, which are no impact."""
        for part_id, change in zip(part_ids, changes.tolist(), strict=False):
            if (n := self.row_of.get(part_id)) is not None:
                rows[n] = (*rows[n][: MOTION.start], *map(operator.add, rows[n][MOTION], change))

    def limit(self, old: list[Row], gravity: float, last_step: float, step: float) -> None:
        """Call this after a step, with what read() gave before it."""
        fall = gravity * (last_step + step) / 2
        velocities = (
            (old[n][VELOCITY], pybullet.getBaseVelocity(self.ids[n], self.client)[0]) for n in self.bouncy
        )
        if all(math.dist(*pair) <= IMPACT * fall + AT_REST for pair in velocities):
            return
        before, after = np.array(old), np.array(self.read())
        moving = np.maximum(abs(before[:, MOTION]), abs(after[:, MOTION])).max(1) > AT_REST
        without_impact = before[:, MOTION] - (0, fall, 0, 0, 0, 0)
        impulse = after[:, MOTION] - without_impact

        def energy(rows: Array, motion: Array, seconds: float) -> float:
            height = rows[:, HEIGHT] - motion[:, 1] * seconds / 2  # half a step ago, to go with the velocity
            spin = rotate(inverse(rows[:, ROTATION]), motion[:, 3:])
            each = self.masses * ((motion[:, :3] ** 2).sum(1) / 2 + gravity * height)
            return float((each + (self.inertias * spin**2).sum(1) / 2)[moving].sum())

        allowed = energy(before, before[:, MOTION], last_step)
        allowed += gravity * SETTLING * float(self.masses[moving].sum())
        if (full := energy(after, after[:, MOTION], step) - allowed) <= 0:
            return
        # The excess is a quadratic in the impulse's share, so three values give its formula.
        none, half = (energy(after, without_impact + impulse * share, step) - allowed for share in (0, 0.5))
        a, b = 2 * (full - 2 * half + none), 4 * half - 3 * none - full
        if a > 0:
            share = min(1, max(0.5, (-b + math.sqrt(max(0, b * b - 4 * a * none))) / (2 * a)))
            for n in np.flatnonzero(moving):
                row = (without_impact[n] + impulse[n] * share).tolist()
                pybullet.resetBaseVelocity(self.ids[n], row[:3], row[3:], self.client)
