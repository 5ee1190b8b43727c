"""The lab keeps each body's figures as a row of numbers. This file says which column is which."""

from collections.abc import Sequence
from typing import NamedTuple

from common.rotations import Array
from common.simulation import FORCES, Setting

POSITION, HEIGHT, VELOCITY = slice(0, 3), 1, slice(3, 6)
KINETIC, POTENTIAL, ELASTIC = 6, 7, 8  # joules; the potential energy is gravity's alone
HEAT, WORK = 9, 10  # joules since the run began: lost, and put in. Only the whole system has these.
MASS, ANGLE = 11, 12
WIDTH = 13 + 3 * len(FORCES)
ALL_FORCES = slice(13, WIDTH)
# Each force's x, y and z: its mean since the reading before. With no such reading, all but weight are NaN.
FORCE = {kind: slice(13 + 3 * number, 16 + 3 * number) for number, kind in enumerate(FORCES)}

SYSTEM = "Whole system"  # the name under which the totals are found, as if they were a body


class Sample(NamedTuple):
    """The readings of every body at one moment."""

    names: dict[str, int]  # the row of each body
    rows: Array
    system: Array  # one more row: the totals, with the position and the velocity of the centre of mass
    settings: Sequence[Setting] = ()

    def row(self, name: str) -> Array | None:
        """A body's row, or the SYSTEM's. None if there is no such body."""
        if name in self.names:
            return self.rows[self.names[name]]
        return self.system if name == SYSTEM else None
