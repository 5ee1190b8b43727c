"""Puts a body to sleep once it would really stay at rest. Left to Bullet, a pile twitches for ever.

A body that friction holds may sleep as soon as it has all but stopped. Any other keeps even the slightest
motion for ever, so it sleeps only if it is perfectly still. Bullet wakes it when something awake touches it.
"""

import math

import numpy as np

from common.rotations import Array
from common.simulation import STEP
from drop_dummy.physics.rig import Rig

CHECK_EVERY = 30  # steps
INTERVAL = CHECK_EVERY * STEP
MOTIONLESS = 1e-6  # units/s
# The others are speeds in units/s, as means from one check to the next. They hold where friction can brake
# a body at FIRM_GRIP or more, and shrink in proportion where it cannot, as on ice or on the Moon.
FIRM_GRIP = 8.0  # units/s²
SETTLED = 0.004  # a body on a slope that is 0.2° too steep soon goes faster than this
TWITCH = 0.12  # of a ragdoll's limbs, or of a block in a pile...
CREEP, CREEP_CHECKS = 0.36, 3  # ...or this, if it stays so slow for this many checks in a row
WAKING_SPEED = 0.05  # a thing that is asleep in a pile wakes only if a neighbour moves it faster than this


class Sleeper:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.poses: Array | None = None  # at the last check
        self.speed = math.inf  # of its centre of mass, at the last check
        self.creeps = 0  # for how many checks in a row it has been slower than CREEP

    def check(self, gravity: float) -> bool:
        """Put it to sleep if it has settled. Returns whether it has slept ever since the last check."""
        rig, before = self.rig, self.poses
        self.poses = poses = rig.poses()
        if before is poses and rig.sleep_speed:
            return True
        if before is not None and (limit := self._sleep_speed((poses - before) / INTERVAL, gravity)):
            rig.sleep(limit)
        elif rig.sleep_speed and rig.speed > rig.sleep_speed:
            rig.wake()
        return False

    def _sleep_speed(self, rates: Array, gravity: float) -> float:
        """The speed that would wake the body again, or 0 if it has not settled."""
        rig, velocities = self.rig, rates[:, :3]
        jointed, fastest = len(rates) > 1, abs(velocities).max()
        if not jointed:  # its rim may move while its middle does not; a ragdoll's limb may roll unseen
            fastest += 2 * math.hypot(*rates[0, 3:]) * rig.radius
        self.creeps = self.creeps + 1 if fastest < CREEP else 0
        if not self.creeps:
            self.speed = math.inf
            return 0
        if max(fastest, rig.speed) < MOTIONLESS:
            return MOTIONLESS
        centre = rig.shares @ velocities
        was, self.speed = self.speed, math.hypot(*centre)
        twitch = rig.shares @ np.linalg.norm(velocities - centre, axis=1)
        # A ragdoll that had settled at the last check is only being jostled by a neighbour that is awake.
        jostled = jointed and rig.sleep_speed > MOTIONLESS
        starts_to_slide = self.speed > 2 * twitch and not self.speed <= was < math.inf and not jostled

        can_roll_or_swing = not rig.overhang and (not jointed or bool(rig.pins))

        def limit_on(friction: float, in_pile: bool) -> float:
            share = min(1.0, gravity * rig.friction * friction / FIRM_GRIP)
            if max(fastest, was) < SETTLED * share:
                return (SETTLED if can_roll_or_swing else WAKING_SPEED) * share
            if can_roll_or_swing or rig.pins or starts_to_slide or not (jointed or in_pile):
                return 0
            slow = CREEP if jointed and self.creeps >= CREEP_CHECKS else TWITCH
            slow_now = CREEP if jostled else TWITCH
            has_settled = fastest < slow * share and rig.speed < slow_now * share
            return WAKING_SPEED * share if has_settled else 0

        # Asking Bullet what it lies on is slow, so first see whether a firm grip would do.
        return limit_on(1.0, True) and limit_on(*rig.support())
