"""Real air. It holds each part back with a force of ½·density·Cd·A·v², where A is the area that it shows."""

import math

import numpy as np

from common.rotations import Array, inverse, rotate
from common.simulation import STEP
from drop_dummy.parts import Compound, Part
from drop_dummy.physics.rig import Rig
from drop_dummy.rules.actor import Actor
from drop_dummy.shapes import Capsule, Cuboid

BALL, FLAT_FACE, ROUND_SIDE = 0.47, 1.05, 1.1  # drag coefficients (Cd); the last is a cylinder's side


def drag_areas(part: Part, own: float | None) -> tuple[float, ...]:
    """Cd·A of a shape's faces across x, y and z, of its round side, and of its round ends."""
    shape = part.shape
    ball, face, side = (BALL, FLAT_FACE, ROUND_SIDE) if own is None else (own, own, own)
    if isinstance(shape, Cuboid):
        x, y, z = shape
        return face * y * z, face * x * z, face * x * y, 0, 0
    assert not isinstance(shape, Compound)
    circle = math.pi * shape.radius**2
    if isinstance(shape, Capsule):
        return 0, 0, 0, side * 2 * shape.radius * shape.length, ball * circle
    return 0, face * circle, 0, side * 2 * shape.radius * shape.height, 0


def own_coefficient(actor: Actor) -> float | None:
    """The drag that a scene or a hook has given a body. None if it has only its kind's."""
    field = type(actor.body).model_fields.get("drag")
    is_given = "drag" in actor.origin.keys or (field and actor.body.drag != field.default)
    return actor.body.drag if is_given else None


class Air:
    """Make a new one whenever the bodies or their drags change."""

    def __init__(self, movers: list[Actor]) -> None:
        self.rigs = [actor.rig for actor in movers]
        self.ids = [part_id for rig in self.rigs for part_id in rig.ids]
        pieces = [(piece, own_coefficient(actor)) for actor in movers for piece in actor.rig.parts]
        self.masses = np.array([piece.mass for piece, _ in pieces])
        rows = []  # for each shape: the piece that it is in, its rotation there, and its areas
        for number, (piece, own) in enumerate(pieces):
            parts = piece.shape.parts if isinstance(piece.shape, Compound) else [Part(piece.shape, 0)]
            rows += [(number, *inverse(part.rotation), *drag_areas(part, own)) for part in parts]
        table = np.reshape(rows, (-1, 10))
        self.owners, self.turns, self.areas = table[:, 0].astype(int), table[:, 1:5], table[:, 5:]

    def apply(self, density: float, gravity: float) -> Array | None:
        """Apply its forces for one step. Returns the force on each part, unless all is at rest."""
        awake = [rig.is_awake for rig in self.rigs]
        if not density or not any(awake):
            return None
        poses = np.concatenate([rig.poses() for rig in self.rigs])
        unhindered = np.concatenate([rig.velocities() for rig in self.rigs])[:, :3] - (0, gravity * STEP, 0)
        speeds = np.linalg.norm(unhindered, axis=1)
        ways = rotate(inverse(poses[:, 3:]), unhindered / np.maximum(speeds, 1e-12)[:, None])
        # The drag is that of the speed at the step's end (implicit Euler), so it can never turn a body back.
        # That speed v solves v + k·v²·STEP = the speed without air.
        k = density / 2 * self.shown_areas(ways) / self.masses
        kept = 2 / (1 + np.sqrt(1 + 4 * k * speeds * STEP))
        forces = unhindered * ((kept - 1) * self.masses / STEP)[:, None]
        is_pushed = np.repeat(awake, [len(rig.ids) for rig in self.rigs]).tolist()
        rows = zip(self.ids, forces.tolist(), poses[:, :3].tolist(), strict=True)
        self.rigs[0].activity.forces += [row for row, pushed in zip(rows, is_pushed, strict=True) if pushed]
        return forces

    def on_bodies(self, forces: Array) -> list[tuple[Rig, Array]]:
        """The sum of those forces on each body that is awake."""
        sums = np.add.reduceat(forces, np.cumsum([0, *(len(rig.ids) for rig in self.rigs[:-1])]))
        return [(rig, force) for rig, force in zip(self.rigs, sums, strict=True) if rig.is_awake]

    def shown_areas(self, ways: Array) -> Array:
        """Each piece's Cd·A, as it moves in a direction that is given in its own axes."""
        way = abs(rotate(self.turns, ways[self.owners]))
        shares = np.column_stack([way, np.hypot(way[:, 0], way[:, 2]), np.ones(len(way))])
        return np.bincount(self.owners, (shares * self.areas).sum(1)).astype(float)
