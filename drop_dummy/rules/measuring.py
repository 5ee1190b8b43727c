"""Measures a body for the lab."""

import math

from common.rotations import inverse, rotate
from common.simulation import Reading
from drop_dummy.rules.actor import Actor


def reading(actor: Actor, gravity: float) -> Reading:
    """A body's reading. An unpinned ragdoll counts as its centre of mass, without its limbs' energy."""
    rig = actor.rig
    poses, rows = rig.poses(), rig.true_velocities()
    x, y, z = (rig.shares @ poses)[:3].tolist()
    vx, vy, vz = (rig.shares @ rows)[:3].tolist()
    kinetic = rig.mass * (vx**2 + vy**2 + vz**2) / 2
    if (len(rows) == 1 or rig.pins) and rows[:, 3:].any():
        spins = rotate(inverse(poses[:, 3:]), rows[:, 3:])  # about each part's own axes
        kinetic = (
            float(rig.mass * (rig.shares @ rows[:, :3] ** 2).sum() + (rig.inertias * spins**2).sum()) / 2
        )
    # A spring's energy is shared between the bodies at its ends, so that the sum of all readings has it once.
    stored = math.fsum(tie.energy() / len(set(tie.movers)) for tie in rig.ties)
    return Reading(actor.name, (x, y, z), (vx, vy, vz), kinetic, rig.mass * gravity * y + stored)
