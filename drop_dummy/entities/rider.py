"""A rider: a ragdoll that starts sitting down. Weld it to a seat, and it stays there.

Try it: set SHOULDER to (0, 0, -80), and everybody puts their hands up.
"""

import numpy as np

from common.rotations import combined, from_angles, rotate, to_angles
from drop_dummy.body import Triple
from drop_dummy.entities.ragdoll import Ragdoll

# Degrees about x, y and z, for its right side.
HIP: Triple = (80, 0, 0)
KNEE: Triple = (-60, 0, 0)
SHOULDER: Triple = (0, 70, 15)

Row = tuple[float, float, float, float, float, float]  # a part's position, and then its rotation


def bend_at(x: float, y: float, is_on_torso: bool) -> Triple:
    """The bend of the joint that is at this place in a standing ragdoll."""
    if y < -0.3:  # in a leg
        return HIP if is_on_torso else KNEE
    if x == 0 or not is_on_torso:  # the neck or an elbow
        return 0, 0, 0
    side = 1 if x > 0 else -1
    return SHOULDER[0], SHOULDER[1] * side, SHOULDER[2] * side


def sitting() -> tuple[Row, ...]:
    """Each part turns with the one that it hangs from, and then bends at its own joint."""
    parts = Ragdoll(position=(0, 0, 0)).parts()
    places = [np.array(part.position, float) for part in parts]
    turns = [from_angles(0, 0, 0)] * len(parts)
    for number, part in enumerate(parts):
        if joint := part.joint:
            parent, pivot = joint.parent, np.array(joint.pivot)
            moved = places[parent] + rotate(turns[parent], pivot - parts[parent].position)
            turns[number] = combined(turns[parent], from_angles(*bend_at(pivot[0], pivot[1], parent == 0)))
            places[number] = moved + rotate(turns[number], part.position - pivot)
    angles = [to_angles(combined(turn, part.rotation)) for turn, part in zip(turns, parts, strict=True)]
    return tuple(map(tuple, np.hstack([places, angles]).tolist()))


class Rider(Ragdoll):
    """In a scene file: [[rider]] with a position that is 0.7 above its seat."""

    pose: tuple[Row, ...] = sitting()
    key = ""
