"""Puts a piece in its place. The sums are in whole numbers, so every computer gives the same hole."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.levels.toml.text import Table

Spots = NDArray[np.int64]  # [x, z], or rows of them, in hundredths of a unit

UNIT = 100  # hundredths
TURN = 15  # degrees; a piece is turned by a multiple of this
ONE = 10_000
QUARTER = [0, 2588, 5000, 7071, 8660, 9659, ONE]  # sines, since math.sin() differs between systems
HALF = QUARTER + QUARTER[-2:0:-1]
SINES = HALF + [-sine for sine in HALF]
OTHER_SIDE = {"left": "right", "right": "left"}


def spots(places: Any) -> Spots:
    """From units to hundredths."""
    return np.rint(np.array(places, float) * UNIT).astype(np.int64)


def turned(places: Spots, degrees: int) -> Spots:
    """Clockwise, as a heading turns."""
    sine, cosine = (SINES[angle // TURN % len(SINES)] for angle in (degrees, degrees + 90))
    return (places @ np.array([[cosine, -sine], [sine, cosine]], np.int64) + ONE // 2) // ONE


def clockwise(corners: Spots) -> Spots:
    (x, z), (next_x, next_z) = corners.T, np.roll(corners, -1, axis=0).T
    return corners if (x * next_z - z * next_x).sum() < 0 else corners[::-1]


def from_mouth(corners: Spots, middle: Spots) -> Spots | None:
    """An outline, clockwise from one end of the edge with this middle round to its other, if it has one."""
    corners = clockwise(corners)
    found = np.flatnonzero(abs(corners + np.roll(corners, 1, axis=0) - 2 * middle).max(axis=1) <= 10)
    return np.roll(corners, -found[0], axis=0) if len(found) else None


class Frame(NamedTuple):
    """Where a piece lies, and which of its variants it is."""

    origin: Spots
    height: int  # hundredths by which it is raised
    turn: int  # degrees
    side: int  # -1 for its mirror image
    size: int  # per cent; its things move apart, but do not grow

    def place(self, places: Spots) -> Spots:
        return self.origin + turned(places * (self.size, self.size * self.side) // 100, self.turn)

    def table(self, table: Table) -> Table:
        """A thing's keys, with its places, headings and heights moved into this frame."""
        return {str(key): self.value(key, value) for key, value in table.items()}

    def value(self, key: str, value: Any) -> Any:
        if key.endswith("heading"):
            return (90 + (value - 90) * self.side + self.turn) % 360
        if key.endswith("_height"):
            return (round(value * UNIT) + self.height) / UNIT
        if key == "spin":
            return value * self.side
        if key == "open" and self.side < 0:
            return OTHER_SIDE.get(value, value)
        if not isinstance(value, list):
            return value
        if not all(isinstance(item, int | float) for item in value):
            return [self.value(key, item) for item in value]
        if len(value) != (3 if key == "points" else 2):
            return value
        return (self.place(spots(value[:2])) / UNIT).tolist() + [self.value("_height", y) for y in value[2:]]
