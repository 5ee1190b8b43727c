"""Adds up, over the substeps of one step, the impulses on each body and the work that drives it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pybullet

from common.rotations import Array, inverse, rotate
from common.simulation import Point
from drop_dummy.physics.links.network import Network
from drop_dummy.physics.rig import Rig

Impulses = defaultdict[tuple[Rig, str], Array]  # N·s, by body and kind of force


class Gauge:
    def __init__(self, client: int, rigs: Collection[Rig], belts: Collection[Rig], in_crowd: bool) -> None:
        """It reads the contacts of these rigs. `belts` are the scenery whose surface moves."""
        self.client, self.in_crowd = client, in_crowd
        self.owners = {part_id: rig for rig in rigs for part_id in rig.ids}
        self.belts = {i: pybullet.getBaseVelocity(i, client)[0] for belt in belts for i in belt.ids}
        self.impulses: Impulses = defaultdict(lambda: np.zeros(3))
        self.work = 0.0  # joules from motors, winches and belts
        self.numbers: dict[tuple[int, int], int] = {}  # one for each pair of parts that have pressed together
        self.pairs: list[int] = []  # that number, for each point of contact in each substep...
        self.table: list[float] = []  # ...and the substep's length, three forces and their directions

    def read(self, substep: float, links: Network | None = None) -> None:
        """Call this after each substep."""
        if links:
            self.work += links.solver.work()
        client = self.client
        if self.in_crowd:  # Bullet then gives each contact with the part that was asked for first
            points = [p for i in self.owners for p in pybullet.getContactPoints(i, physicsClientId=client)]
        else:
            points = pybullet.getContactPoints(physicsClientId=client)
        for _, first, second, _, _, _, _, normal, _, pressing, grip, way, other_grip, other_way in points:
            if pressing:
                self.pairs.append(self.numbers.setdefault((first, second), len(self.numbers)))
                self.table += (substep, pressing, grip, other_grip, *normal, *way, *other_way)

    def finish(self) -> None:
        """Call this after the step. It turns the contacts into impulses, all at once, which is quicker."""
        table = np.reshape(self.table, (-1, 13))
        each = (table[:, :1] * table[:, 1:4])[:, :, None] * table[:, 4:].reshape(-1, 3, 3)
        sums = np.zeros((len(self.numbers), 3, 3))
        np.add.at(sums, self.pairs, each)
        normals, frictions = sums[:, 0], sums[:, 1] + sums[:, 2]
        for (first, second), normal, friction in zip(self.numbers, normals, frictions, strict=True):
            self._add(first, second, normal, friction)
            self._add(second, first, -normal, -friction)

    def _add(self, part_id: int, other: int, normal: Array, friction: Array) -> None:
        if (rig := self.owners.get(part_id)) and rig is not self.owners.get(other):
            self.impulses[rig, "contact"] += normal
            self.impulses[rig, "friction"] += friction
            if other in self.belts:
                self.work += float((normal + friction) @ self.belts[other])


class Pushes:
    """The forces that hooks and fittings apply for one step. Make it before the step."""

    def __init__(self, client: int, forces: Sequence[tuple[int, Point, Point]]) -> None:
        self.client = client
        self.ids = [part_id for part_id, _, _ in forces]
        self.forces, self.places = np.array([row[1:] for row in forces], float).swapaxes(0, 1)
        self.before = self._poses()

    def _poses(self) -> Array:
        return np.array([sum(pybullet.getBasePositionAndOrientation(i, self.client), ()) for i in self.ids])

    def work(self, owners: Mapping[int, Rig]) -> float:
        """After the step: each force times the distance that its place on the body has moved."""
        before, after = self.before, self._poses()
        grips = rotate(inverse(before[:, 3:]), self.places - before[:, :3])
        moves = after[:, :3] + rotate(after[:, 3:], grips) - self.places
        return float((self.forces * moves)[[part_id in owners for part_id in self.ids]].sum())
