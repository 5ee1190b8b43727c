"""Works out the next step of a body that swings on pins or tumbles, since Bullet loses energy in both.

Its angular momentum changes only by gravity's torque. From that we find the spin that it should have, and
give it that spin and the velocity that goes with it. Bullet then has only the collisions left to do.
All vectors here are in the body's own axes, and all inertias are for each kg of its mass.
"""

import pybullet

from common.rotations import Matrix, Quaternion, Vector
from drop_dummy.physics.point_joint import STIFFNESS
from drop_dummy.physics.rig import Rig

ITERATIONS = 4  # each makes the error in the spin about twenty times smaller
SLIGHT_WOBBLE = 5e-4  # radians in a step; Bullet is exact enough for a body whose axis wobbles less
LARGEST_TURN = 0.5  # radians in a step; with more, the iterations would not converge
DRIFT = 1e-6  # units that a body may be off its pin
SAME_PLACE = 0.001  # units between two pins, or between a third pin and the line through two
AXES = (Vector(1, 0, 0), Vector(0, 1, 0), Vector(0, 0, 1))


def prepare(rig: Rig, fall: float, last_step: float, step: float) -> None:
    """Call this before each step. `fall` is the speed that a falling body will gain in it.

    `last_step` is 0 for a body that has just been launched, since its spin is up to date.
    """
    part_id, client = rig.ids[0], rig.client
    velocity, world_spin = pybullet.getBaseVelocity(part_id, client)
    if not any(velocity + world_spin):  # it is asleep
        return
    position, (x, y, z, w) = pybullet.getBasePositionAndOrientation(part_id, client)
    to_world, to_body = Quaternion(w, x, y, z).xform, Quaternion(w, -x, -y, -z).xform
    inertia, spin = Matrix.scaleMat(*(rig.inertias[0] / rig.mass).tolist()), to_body(world_spin)
    momentum = inertia.xform(spin)
    wobble = spin.cross(momentum)
    grips = [Vector(*pin.grip) for pin in rig.pins]
    if not grips and wobble.length() * step <= SLIGHT_WOBBLE * momentum.length():
        return
    arm = -grips[0] if grips else Vector()  # from the pivot to the centre of mass
    if (inverse := inverse_inertia(inertia, arm, grips)) is None:
        return

    if grips and (drift := Vector(*position) - to_world(arm) - Vector(*rig.pins[0].place)).length() > DRIFT:
        # Bullet eases an overlap apart with no regard for pins. Turn that push into a swing about them.
        turn = turned(inverse.xform(arm.cross(to_body(drift)))) * Quaternion(w, x, y, z)
        position, (w, x, y, z) = tuple(Vector(*rig.pins[0].place) + turn.xform(arm)), turn
        pybullet.resetBasePositionAndOrientation(part_id, position, (x, y, z, w), client)
        to_world, to_body = turn.xform, turn.conjugate().xform

    falling = to_body(Vector(*velocity) - AXES[1] * fall)
    wanted = momentum - wobble * (last_step / 2) + arm.cross(falling)
    spin = inverse.xform(wanted)
    for _ in range(ITERATIONS):
        if spin.length() * step > LARGEST_TURN:
            pybullet.resetBaseVelocity(part_id, velocity, world_spin, client)
            return
        momentum = inertia.xform(spin)
        found = momentum + spin.cross(momentum) * (step / 2) + arm.cross(chord(arm, spin, step))
        spin += inverse.xform(wanted - found)

    torque = inertia.xform(bullets_gyroscopic_change(inertia, spin, step)) * (-rig.mass / step)
    pybullet.applyExternalTorque(part_id, -1, tuple(to_world(torque)), pybullet.WORLD_FRAME, client)
    if grips:
        swing = chord(arm, spin, step)
        velocity = tuple(to_world(swing))
        weight = (0, rig.mass * fall / step, 0)  # its gravity has been counted already
        pybullet.applyExternalForce(part_id, -1, weight, position, pybullet.WORLD_FRAME, client)
        for pin, grip in zip(rig.pins, grips, strict=True):
            # Bullet expects a step to be straight. Shift its end of the joint, so that it allows the curve.
            pin.shift(to_world(swing + spin.cross(grip)) * (step / STIFFNESS))
    pybullet.resetBaseVelocity(part_id, velocity, tuple(to_world(spin)), client)


def chord(arm: Vector, spin: Vector, step: float) -> Vector:
    """The velocity that takes the end of a spinning arm straight to where it is a step later."""
    return (turned(spin * step).xform(arm) - arm) / step


def turned(angle: Vector) -> Quaternion:
    """A turn about a vector, by its length in radians."""
    turn = Quaternion(1, 0, 0, 0)
    if angle.length() > 1e-12:
        turn.setFromAxisAngleRad(angle.length(), angle / angle.length())
    return turn


def inverse_inertia(inertia: Matrix, arm: Vector, grips: list[Vector]) -> Matrix | None:
    """What turns angular momentum about the pivot into spin. None if the pins allow no turning at all."""
    about_pivot = matrix_of([inertia.xform(axis) + arm.cross(axis.cross(arm)) for axis in AXES])
    others = [grip + arm for grip in grips if (grip + arm).length() > SAME_PLACE]
    if not others:
        about_pivot.invertInPlace()
        return about_pivot
    hinge = others[0].normalized()
    if any(other.cross(hinge).length() > SAME_PLACE for other in others):
        return None
    return matrix_of([hinge * (hinge.dot(axis) / hinge.dot(about_pivot.xform(hinge))) for axis in AXES])


def bullets_gyroscopic_change(inertia: Matrix, spin: Vector, step: float) -> Vector:
    """What Bullet is about to add to the spin, by one step of implicit Euler. That is what loses energy."""
    momentum = inertia.xform(spin)
    slopes = matrix_of(
        [
            inertia.xform(axis) + (spin.cross(inertia.xform(axis)) + axis.cross(momentum)) * step
            for axis in AXES
        ]
    )
    slopes.invertInPlace()
    return slopes.xform(spin.cross(momentum) * -step)


def matrix_of(images: list[Vector]) -> Matrix:
    """The matrix that takes the x, y and z axes to these three vectors."""
    return Matrix(*images)
