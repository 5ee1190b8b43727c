"""Where a body's parts are in Bullet, and what they touch or are near."""

from collections.abc import Container, Iterator, Sequence

import numpy as np
import pybullet

from common.rotations import Array
from common.simulation import Point
from drop_dummy.physics.rows import Activity, CachedRows

# Collision groups, and those that each collides with. GHOST is explained in World.move().
# A body that is not solid is PASSING if it moves, so that only the arena holds it, and else a SENSOR.
PARKED, RAYS, MOVING, FIXED, UNSEEN, GHOST, PASSING, SENSOR = 0, 1, 2, 4, 8, 16, 32, 64
FLOOR = FIXED | UNSEEN
COLLIDES_WITH = {
    PARKED: 0,
    MOVING: RAYS | MOVING | FIXED | UNSEEN,
    FIXED: RAYS | MOVING,
    UNSEEN: RAYS | MOVING | PASSING,
    FLOOR: RAYS | MOVING | PASSING,
    GHOST: RAYS,
    PASSING: RAYS | UNSEEN,
    SENSOR: RAYS,
}
TOUCH = 0.02  # units; a body that is this near another may be resting on it


class Collider:
    def __init__(self, client: int, activity: Activity, ids: Sequence[int]) -> None:
        self.client, self.activity, self.ids = client, activity, ids
        self._poses = CachedRows(pybullet.getBasePositionAndOrientation, ids, client, activity)

    def poses(self) -> Array:
        """A row of x, y, z and a quaternion for each part."""
        return self._poses.get()

    def bounds(self) -> Array:
        """The lowest and the highest corner of its axis-aligned bounding box."""
        boxes = np.array([pybullet.getAABB(i, -1, self.client) for i in self.ids])
        return np.array([boxes[:, 0].min(0), boxes[:, 1].max(0)])

    def near(
        self, gap: float, among: Container[int] | None = None
    ) -> Iterator[tuple[int, int, float, Point]]:
        """Each place where a part is nearer than a gap to another body's part, lowest first.

        It gives both ids, the distance (below 0 if they overlap) and the direction away from the other.
        """
        for _, i in sorted(zip(self.poses()[:, 1].tolist(), self.ids, strict=True)):
            nearby = pybullet.getOverlappingObjects(*pybullet.getAABB(i, -1, self.client), self.client) or ()
            for other in sorted(
                {other for other, _ in nearby if among is None or other in among} - set(self.ids)
            ):
                for contact in pybullet.getClosestPoints(i, other, max(0, gap), physicsClientId=self.client):
                    if contact[8] < gap:
                        yield i, other, contact[8], contact[7]

    def ids_within(self, distance: float) -> set[int]:
        """The parts whose bounding boxes come within a distance of this body's, its own included."""
        lows, highs = zip(*(pybullet.getAABB(i, -1, self.client) for i in self.ids), strict=True)
        low, high = (
            [min(n) - distance for n in zip(*lows, strict=True)],
            [max(n) + distance for n in zip(*highs, strict=True)],
        )
        return {other for other, _ in pybullet.getOverlappingObjects(low, high, self.client) or ()}

    def gaps_to(self, other: "Collider", reach: float) -> Iterator[tuple[float, Point]]:
        """For each pair of shapes within reach: their distance, and the direction away from the other's."""
        for i, j in ((i, j) for i in self.ids for j in other.ids):
            for point in pybullet.getClosestPoints(i, j, reach, physicsClientId=self.client):
                yield point[8], point[7]

    def way_to(self, other: "Collider", reach: float = 1e4) -> Point:
        """The shortest way from its surface to another's. If they overlap, it has next to no length.

        A short reach saves time. To a body beyond it, the way is just some way that is longer than that.
        """
        distance, (x, y, z) = min(self.gaps_to(other, reach), default=(2 * reach, (0, 1, 0)))
        return -x * max(distance, 1e-6), -y * max(distance, 1e-6), -z * max(distance, 1e-6)

    def is_within(self, gap: float) -> bool:
        """Whether something solid is nearer than a gap."""
        return any(other not in self.activity.not_solid for _, other, _, _ in self.near(gap))

    def touching(self) -> set[int]:
        """The parts of other bodies that it touches or overlaps, or that it hit in the last step."""
        hits = self.activity.hits
        self.activity.listeners.update(self.ids)
        found = {other for _, other, _, _ in self.near(TOUCH)}
        return found.union(*(hits.get(i, ()) for i in self.ids)).difference(self.ids)

    def contacts(self) -> Iterator[tuple[int, Point, Point]]:
        """Each part of another body that it touches, with the place and the direction towards that part."""
        for i in self.ids:
            for contact in pybullet.getContactPoints(bodyA=i, physicsClientId=self.client):
                if contact[2] not in self.ids:
                    x, y, z = contact[7]
                    yield contact[2], contact[5], (-x, -y, -z)

    def touching_at(self) -> Point | None:
        """A place where it touches something else."""
        return next((place for _, place, _ in self.contacts()), None)

    def support(self) -> tuple[float, bool]:
        """The friction of what it lies on, and whether it touches anything that can move."""
        for _, i in sorted(zip(self.poses()[:, 1].tolist(), self.ids, strict=True)):  # lowest first
            contacts = pybullet.getContactPoints(bodyA=i, physicsClientId=self.client)
            if others := {contact[2] for contact in contacts if contact[9] > 0} - set(self.ids):
                masses, frictions, *_ = zip(
                    *(pybullet.getDynamicsInfo(o, -1, self.client) for o in others), strict=True
                )
                return max(frictions), any(masses)
        return 0.0, False

    def set_group(self, group: int) -> None:
        for i in self.ids:
            pybullet.setCollisionFilterGroupMask(i, -1, group, COLLIDES_WITH[group], self.client)
