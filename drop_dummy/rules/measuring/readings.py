"""A body's place, velocity and energy, and its angle."""

import math

import numpy as np

from common.rotations import inverse, rotate
from common.simulation import Point, Reading, climb_angle
from drop_dummy.link import Distance
from drop_dummy.physics.rig import Rig
from drop_dummy.rules.actor import Actor


def reading(actor: Actor, gravity: float) -> Reading:
    rig = actor.rig
    position, velocity, kinetic = motion_of(rig)
    return Reading(actor.name, position, velocity, kinetic, rig.mass * gravity * position[1] + elastic(rig))


def motion_of(rig: Rig) -> tuple[Point, Point, float]:
    """The centre of mass, its velocity, and the kinetic energy, without a loose ragdoll's flailing."""
    poses, rows = rig.poses(), rig.true_velocities()
    x, y, z = (rig.shares @ poses)[:3].tolist()
    vx, vy, vz = (rig.shares @ rows)[:3].tolist()
    kinetic = rig.mass * (vx**2 + vy**2 + vz**2) / 2
    if (len(rows) == 1 or rig.pins) and rows[:, 3:].any():
        spins = rotate(inverse(poses[:, 3:]), rows[:, 3:])  # about each part's own axes
        moving = rig.mass * (rig.shares @ rows[:, :3] ** 2).sum()
        turning = (rig.inertias * spins**2).sum()
        kinetic = float(moving + turning) / 2
    return (x, y, z), (vx, vy, vz), kinetic


def elastic(rig: Rig) -> float:
    """A spring's energy is shared between the bodies at its ends, so that the total has it once."""
    return math.fsum(tie.energy() / len(set(tie.movers)) for tie in rig.ties)


def angle_of(actor: Actor, now: Reading) -> float:
    """In degrees: a pendulum's from the vertical, a lever's from the level, or else that of its path."""
    rig = actor.rig
    if not (rig.pins or rig.ties):
        return climb_angle(now.velocity)
    pivots = [pin.place for pin in rig.pins]
    pivots += [tie.places()[0] for tie in rig.ties if not isinstance(tie.constraint, Distance)]
    if pivots:
        arm = np.mean(pivots, 0) - now.position
        is_bob = len(rig.ids) > 1 or math.hypot(*arm) > rig.radius
        return lean(*(arm if is_bob else rotate(actor.turn(), (0, 1, 0))).tolist())
    lines = [np.subtract(*tie.places()) * (1 if tie.ends[1].rig is rig else -1) for tie in rig.ties]
    highest = max(line[1] for line in lines)  # it hangs from that one, or from two that form a V
    return lean(*np.mean([line for line in lines if line[1] > highest - 0.01], 0).tolist())


def lean(x: float, y: float, z: float) -> float:
    """Degrees by which a line leans from upright. It is above 0 if its foot is towards +x, or else +z."""
    return math.degrees(math.atan2(math.copysign(math.hypot(x, z), -max(x, z, key=abs)), y))
