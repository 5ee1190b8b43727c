"""Everything that the lab can read out or graph. Lesson files use the keys, so a key must never change.

Each function takes one row or an array of rows: `QUANTITIES["speed"].of(rows)`. NaN means "not known".
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from common.lab.rows import (
    ALL_FORCES,
    ANGLE,
    ELASTIC,
    FORCE,
    HEAT,
    HEIGHT,
    KINETIC,
    MASS,
    POSITION,
    POTENTIAL,
    VELOCITY,
    WORK,
)
from common.rotations import Array
from common.simulation import FORCES

Function = Callable[[Array], Array]
FORCE_NAMES = {  # the name and the symbol of each kind
    "weight": ("Weight", "W"),
    "contact": ("Contact force", "N"),
    "friction": ("Friction", "f"),
    "tension": ("Tension", "T"),
    "spring": ("Spring force", "Fs"),
    "pivot": ("Pivot force", "R"),
    "drag": ("Drag", "D"),
    "push": ("Push", "P"),
}


class Quantity(NamedTuple):
    name: str
    symbol: str
    unit: str
    of: Function
    vector: Function | None = None  # if it is the size of a vector: that vector, for an arrow
    needs_height: bool = False  # a game that is played on the flat has no use for it
    system_only: bool = False  # for a single body it is NaN


def net_force(rows: Array) -> Array:
    return rows[..., ALL_FORCES].reshape(*rows.shape[:-1], len(FORCES), 3).sum(-2)


def acceleration(rows: Array) -> Array:
    """The forces add up to the mass times the change in velocity since the reading before."""
    return net_force(rows) / rows[..., MASS, None]


def momentum(rows: Array) -> Array:
    return rows[..., VELOCITY] * rows[..., MASS, None]


def heat(rows: Array) -> Array:
    """If the simulation's own errors make a little energy, that shows in the total, and not as cold."""
    return np.maximum(rows[..., HEAT], 0)


def total_energy(rows: Array) -> Array:
    return rows[..., KINETIC] + rows[..., POTENTIAL] + rows[..., ELASTIC] + np.nan_to_num(heat(rows))


def column(columns: int | slice) -> Function:
    return lambda rows: rows[..., columns]


def with_components(
    key: str, prefix: str, name: str, symbol: str, unit: str, vector: Function
) -> dict[str, Quantity]:
    """A vector's size under one key, and its three signed components under the prefix with x, y and z."""

    def component(axis: int) -> Function:
        return lambda rows: vector(rows)[..., axis]

    size = Quantity(name, symbol, unit, lambda rows: np.linalg.norm(vector(rows), axis=-1), vector)
    quantities = {key: size}
    name = "Velocity" if key == "speed" else name
    for axis, letter in enumerate("xyz"):
        quantities[prefix + letter] = Quantity(
            f"{name} {letter}", symbol + letter, unit, component(axis), needs_height=letter == "y"
        )
    return quantities


QUANTITIES = {
    "x": Quantity("x", "x", "m", column(POSITION.start)),
    "height": Quantity("Height", "h", "m", column(HEIGHT), needs_height=True),
    "z": Quantity("z", "z", "m", column(POSITION.stop - 1)),
    **with_components("speed", "v", "Speed", "v", "m/s", column(VELOCITY)),
    **with_components("acceleration", "a", "Acceleration", "a", "m/s²", acceleration),
    "angle": Quantity("Angle", "θ", "°", column(ANGLE)),
    "mass": Quantity("Mass", "m", "kg", column(MASS)),
    **with_components("momentum", "p", "Momentum", "p", "kg·m/s", momentum),
    "kinetic": Quantity("Kinetic", "Ek", "J", column(KINETIC)),
    "potential": Quantity("Potential", "Ep", "J", column(POTENTIAL), needs_height=True),
    "elastic": Quantity("In springs", "Es", "J", column(ELASTIC), needs_height=True),
    "heat": Quantity("Heat", "Q", "J", heat, system_only=True),
    "total": Quantity("Total", "E", "J", total_energy),
    "work": Quantity("Put in", "Win", "J", column(WORK), system_only=True),
    **with_components("force", "f", "Net force", "F", "N", net_force),
}
for kind in FORCES:  # "friction", "friction_x" and so on
    QUANTITIES |= with_components(kind, f"{kind}_", *FORCE_NAMES[kind], "N", column(FORCE[kind]))
