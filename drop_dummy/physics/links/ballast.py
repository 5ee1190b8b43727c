"""Mass scaling: a light piece gets more inertia, but no more weight, while its links carry a great load.

We call that extra inertia its ballast. There are two reasons for it. A very taut link makes a light piece
vibrate faster than a substep can follow. And Bullet works out collisions after the links, as if each piece
were free, so a heavy thing would push a light one far out of its place (a dent, in the names below).
To prevent either takes only a small share of the load's own mass.
"""

import math

import numpy as np

from common.rotations import Array
from drop_dummy.physics.links.equations import Equations, Geometry

SHORT = 0.05  # units; a link that is shorter counts as this long
DENT = 0.02  # units by which a collision may push a piece out of its place
MOST_FOR_DENTS = 64.0  # times its own mass
MEMORY = 0.3  # seconds in which what a piece needs is mostly forgotten
OTHER_AXES = 1 - np.eye(3)


class Ballast:
    def __init__(self, equations: Equations, lightness: Array) -> None:
        self.equations, self.lightness = equations, lightness
        self.factors = np.ones_like(lightness)  # by which each piece's mass and inertias are multiplied
        self.needs = np.zeros_like(lightness)  # the most that each has lately needed
        self.vibration = np.zeros_like(lightness)  # the square of its frequency, in radians/s
        self.slots = (equations.piece_at[..., None] * 6 + np.arange(6)).ravel()
        self.points = equations.local[:, :, 0]
        self.levers = self.points**2 @ OTHER_AXES  # the square of each end's distance from each axis
        self.reach = np.zeros(len(lightness))  # of each piece's furthest end
        np.maximum.at(self.reach, equations.piece_at, np.linalg.norm(self.points, axis=-1))

    def note_forces(self, forces: Array, geometry: Geometry) -> None:
        """Work out the vibration that these forces of the ties cause."""
        tensions = np.sqrt((forces * forces).sum(1)) * self.equations.is_distance
        sideways = (2 * tensions / np.maximum(geometry.distances, SHORT))[:, None, None]
        own_forces = (forces[:, None, None] @ geometry.matrices.take(self.equations.piece_at, 0))[:, :, 0]
        stiffness = np.empty((len(forces), 2, 6))
        stiffness[..., :3] = sideways
        stiffness[..., 3:] = abs(own_forces * self.points) @ OTHER_AXES + sideways * self.levers
        totals = np.bincount(self.slots, stiffness.ravel(), self.lightness.size)
        self.vibration = totals.reshape(-1, 6) * self.lightness

    def note_dents(self, errors: Array, pushes: Array) -> None:
        """`errors` has each row's, and `pushes` how far collisions have just moved and turned each piece."""
        worst = np.zeros(len(pushes))
        np.maximum.at(worst, self.equations.piece_of, errors[:, None])
        dents = np.linalg.norm(pushes.reshape(-1, 2, 3), axis=2)
        dents[:, 1] *= self.reach
        wanted = self.factors * np.minimum(dents, worst[:, None]).repeat(3, 1) / DENT
        self.needs = np.maximum(self.needs, np.minimum(wanted, MOST_FOR_DENTS))

    def forget(self, substep: float) -> None:
        self.needs *= math.exp(-substep / MEMORY)
        self.factors = rounded_up(self.needs)

    def must_grow(self, substep: float) -> bool:
        """Note what the vibration needs. If it would grow even in this substep, add the ballast at once."""
        needs = self.vibration * (substep**2 / 2)
        self.needs = np.maximum(self.needs, needs)
        if is_short := bool((needs > 2 * self.factors).any()):
            self.factors = rounded_up(self.needs)
        return is_short


def rounded_up(needs: Array) -> Array:
    """To a power of two, so that Bullet is seldom told of a change."""
    return np.exp2(np.ceil(np.log2(np.maximum(needs, 1))))
