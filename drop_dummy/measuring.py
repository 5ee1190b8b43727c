"""Measures bodies for the lab.

In each step Bullet first adds gravity to a body's velocity, and then moves it at that velocity. So the
velocity that it keeps is the mean over the last step: the true one of half a step ago. We allow for that
when we launch a body and when we read it, and then a flight is exactly the textbook's parabola.
"""

from typing import TYPE_CHECKING

import numpy as np

from common.rotations import Array, inverse, rotate
from common.simulation import STEP, Reading
from drop_dummy.actor import Actor

if TYPE_CHECKING:
    from drop_dummy.rules import Sandbox

TOUCH = 0.02  # units; a body that is this near another may be resting on it


def half_step(gravity: float) -> Array:
    """What a falling body's row of velocity and spin gains in half a step."""
    return np.array([0, -gravity * STEP / 2, 0, 0, 0, 0])


def is_falling(actor: Actor, gravity: float, held: bool) -> bool:
    """It is, unless it stays level and there is something to keep it there."""
    rig, velocities = actor.rig, actor.rig.velocities()
    if abs(rig.shares @ velocities[:, 1]) > gravity * STEP / 4:
        return True
    return bool(velocities.any()) and not (held or actor.fitted or rig.is_within(TOUCH))


def true_velocities(actor: Actor, sandbox: "Sandbox") -> Array:
    """A row of velocity and spin for each part, as they are at this very moment."""
    gravity, velocities = sandbox.physics.gravity, actor.rig.velocities()
    falling = is_falling(actor, gravity, sandbox.holds(actor))
    return velocities + half_step(gravity) if falling else velocities


def launch(actor: Actor, velocities: Array, gravity: float) -> None:
    """The opposite of true_velocities()."""
    actor.rig.set_velocities(velocities - half_step(gravity))


def allow_for_new_gravity(sandbox: "Sandbox", old: float) -> None:
    """Bullet's velocities have half a step of the old gravity in them. Swap it, so that no speed jumps."""
    new = sandbox.physics.gravity
    for actor in sandbox.movers() if new != old else ():
        if not old or is_falling(actor, old, sandbox.holds(actor)):
            launch(actor, actor.rig.velocities() + half_step(old), new)


def reading(actor: Actor, sandbox: "Sandbox") -> Reading:
    """A body of several parts is its centre of mass alone. One of a single part also has its spin."""
    rig, gravity = actor.rig, sandbox.physics.gravity
    poses, rows = rig.poses(), true_velocities(actor, sandbox)
    x, y, z = (rig.shares @ poses)[:3].tolist()
    vx, vy, vz = (rig.shares @ rows)[:3].tolist()
    kinetic = rig.mass * (vx**2 + vy**2 + vz**2) / 2
    if len(rows) == 1 and rows[0, 3:].any():
        spin = rotate(inverse(poses[0, 3:]), rows[0, 3:])  # about its own axes
        kinetic += float(rig.inertia @ spin**2) / 2
    return Reading(actor.name, (x, y, z), (vx, vy, vz), kinetic, rig.mass * gravity * y)
