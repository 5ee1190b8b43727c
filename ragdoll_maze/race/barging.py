"""Barging: a ragdoll that runs or lunges into the other knocks it over.

A knock only steers a ragdoll, as the keys do, so it cannot send one into a wall. At any other time the two
pass through each other, so neither can block a corridor.
"""

import math
from dataclasses import dataclass

from common.kinematics import ZERO, Vec, toward
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.rules import Run

SOFTEST = 0.35  # of top speed: how fast a ragdoll must close in on the other to knock it over
LUNGE_REACH = 1.7  # units; too short to reach through a wall
LUNGE_TIME, LUNGE_REST = 0.25, 1.2  # seconds that a lunge lasts, and from one lunge to the next
FLIGHT_TIME, DOWN_TIME = 0.3, 0.85  # seconds from a knock until it lands, and until it is on its feet
SAFE_TIME = 2.5  # seconds from a knock, or from landing after a teleport, until it can be knocked again
FLAIL = 3.0  # how much harder than a wall a knock shakes its limbs


@dataclass
class Racer:
    """What the race knows of one player, besides their run. The times are by the race's clock."""

    knocked_at: float = -math.inf
    knock: Vec = ZERO  # the way that it was sent
    safe_until: float = 0.0
    lunged_at: float = -math.inf
    lost_at: float = math.inf  # when a mod's tile ended its run

    def is_down(self, time: float) -> bool:
        return time - self.knocked_at < DOWN_TIME

    def is_lunging(self, time: float) -> bool:
        return time - self.lunged_at < LUNGE_TIME

    def can_lunge(self, time: float) -> bool:
        return time - self.lunged_at >= LUNGE_REST and not self.is_down(time)

    def push(self, wanted: Vec, time: float) -> Vec:
        """The way that the ragdoll is steered, when its player asks for `wanted`."""
        if not self.is_down(time):
            return wanted
        return self.knock if time - self.knocked_at < FLIGHT_TIME else ZERO


def is_there(run: Run) -> bool:
    """Whether a ragdoll is on its own feet: not whirled away, in the air or pushing a crate."""
    return not (run.is_over or run.state.trip or run.state.glide)


def knock_from(racer: Racer, run: Run, target: Run, time: float) -> Vec | None:
    """The way in which a ragdoll knocks the other just now, if it does."""
    if racer.is_down(time) or not (is_there(run) and is_there(target)):
        return None
    gap = target.doll.position - run.doll.position
    way = toward(gap.heading if gap.length else run.doll.heading)
    if racer.is_lunging(time) and gap.length < LUNGE_REACH:
        return way
    own = run.doll.velocity.dot(way)
    closing = (run.doll.velocity - target.doll.velocity).dot(way)
    is_fast = min(own, closing) > SOFTEST * ragdoll.TOP_SPEED
    return way if is_fast and gap.length < 2 * ragdoll.RADIUS else None


def barge(racers: list[Racer], runs: list[Run], time: float) -> None:
    """Both knocks are worked out before either is given, so that neither player has the first blow."""
    knocks = [knock_from(racers[1 - hit], runs[1 - hit], runs[hit], time) for hit in (0, 1)]
    for racer, run, way in zip(racers, runs, knocks, strict=True):
        if way is not None and time >= racer.safe_until and run.time - run.state.landed >= SAFE_TIME:
            racer.knocked_at = time
            racer.knock = way
            racer.safe_until = time + SAFE_TIME
            run.target = None
            run.doll.velocity = way * ragdoll.TOP_SPEED
            run.doll.flop(run.doll.velocity * FLAIL, run.time, cheering=False)
            run.emit("bonk")
            run.emit("squeak", 0.7)
