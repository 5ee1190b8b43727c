"""Makes a body's parts in Bullet, each with its shape, mass and inertia."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pybullet

from common.rotations import UPRIGHT, Array
from drop_dummy.body import Capsule, Cuboid, Cylinder, Part
from drop_dummy.parts import Compound
from drop_dummy.physics import bullet_file

LIMB_INERTIA = 3.0  # times the true one; light limbs on a heavy body jitter without this
# Bullet treats touching balls as one lump. With a tiny gap they pass an impact on, as in Newton's cradle.
BALL_GAP = 0.0001  # units


def make_parts(client: int, parts: Sequence[Part], poses: Array) -> Sequence[int]:
    """Returns their ids."""
    if is_plain(parts):
        return [make_plain(client, part, pose) for part, pose in zip(parts, poses, strict=True)]
    return load(client, parts, poses)


def is_plain(parts: Sequence[Part]) -> bool:
    """Whether PyBullet can make them without a file. That goes for boxes and balls with no joints."""
    return all(not part.joint and (isinstance(part.shape, Cuboid) or is_ball(part)) for part in parts)


def is_ball(part: Part) -> bool:
    return isinstance(part.shape, Capsule) and not part.shape.length


def ball_inertia(part: Part) -> float:
    return 2 / 5 * part.mass * part.shape.inner_radius**2


@lru_cache(512)
def steadied_inertia(part: Part) -> float:
    width, height, _ = 2 * part.shape.reach(np.array(UPRIGHT))
    return LIMB_INERTIA * part.mass * (width**2 + height**2) / 12


def make_plain(client: int, part: Part, pose: Array) -> int:
    options: dict[str, object]
    if isinstance(part.shape, Cuboid):
        kind, options = pybullet.GEOM_BOX, {"halfExtents": [side / 2 for side in part.shape]}
    else:
        kind, options = pybullet.GEOM_SPHERE, {"radius": part.shape.inner_radius - BALL_GAP}
    shape = pybullet.createCollisionShape(kind, physicsClientId=client, **options)
    part_id = pybullet.createMultiBody(
        part.mass, shape, -1, pose[:3], pose[3:], useMaximalCoordinates=True, physicsClientId=client
    )
    if part.mass and isinstance(part.shape, Capsule):
        set_inertia(client, part_id, part, [ball_inertia(part)] * 3)
    return part_id


def set_inertia(client: int, part_id: int, part: Part, inertia: list[float]) -> None:
    pybullet.changeDynamics(part_id, -1, mass=part.mass, localInertiaDiagonal=inertia, physicsClientId=client)


def load(client: int, parts: Sequence[Part], poses: Array) -> Sequence[int]:
    ids, total = bullet_file.load(parts, poses, client), sum(part.mass for part in parts)
    for part, part_id in zip(parts, ids, strict=True):
        if isinstance(part.shape, Cylinder | Compound) and not part.joint:
            inertia = (part.mass * part.shape.inertia()).tolist()
        else:
            is_bob = part.mass > total / 2 and is_ball(part)
            inertia = [ball_inertia(part) if is_bob else steadied_inertia(part)] * 3
        set_inertia(client, part_id, part, inertia)
        if part.joint:
            pybullet.setCollisionFilterPair(ids[part.joint.parent], part_id, -1, -1, 0, client)
    return ids
