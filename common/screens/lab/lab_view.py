"""What the lab needs to know to draw over a game's stage. Each game has a subclass, in ui/lab_view.py."""

import math
from typing import Any, Generic, TypeVar

import numpy as np

from common import theme
from common.hud.sketch import joined_up
from common.kinematics import Circle, Shape, toward
from common.lab.logbook import POSITION, Sample
from common.rotations import Array
from common.simulation import Point, Simulation
from common.view import Pixel, View

PICK_REACH = 30  # pixels
CIRCLE_SIDES = 20
BODY_COLOR, SOLID_COLOR, ZONE_COLOR = theme.YELLOW, theme.PINK, theme.CYAN

Wires = dict[str, list[Array]]  # by colour; each array is lines, and each line a pair of points
Rules = TypeVar("Rules", bound=Simulation[Any])


def outline(shape: Shape, bottom: float, top: float | None = None) -> Array:
    """The lines round a shape on the ground; with a top, round the block that stands on it."""
    if isinstance(shape, Circle):
        corners = [shape.centre + toward(360 * n / CIRCLE_SIDES) * shape.radius for n in range(CIRCLE_SIDES)]
    else:
        corners = shape.corners()
    heights = [bottom] if top is None else [bottom, top]
    rims = np.array([[corner.at_height(y) for corner in (*corners, corners[0])] for y in heights])
    uprights = rims[:, : -1 : len(corners) // 4].swapaxes(0, 1)
    return np.concatenate([joined_up(rims), joined_up(uprights)])


class LabView(Generic[Rules]):
    ground = 0.0  # how high on the stage a body is when its reading gives a height of 0
    arrow_scale = 12.0  # pixels for each m/s

    def __init__(self, rules: Rules, view: View) -> None:
        self.rules = rules
        self.view = view  # the overlay keeps it up to date

    def colliders(self, chosen: str) -> Wires:
        """The shapes that the rules go by. Where there are very many, those near the chosen body."""
        raise NotImplementedError

    def pointed_at(self, pointer: Pixel) -> tuple[Point, str]:
        """The place under the pointer, and how a level file would write it."""
        raise NotImplementedError

    def body_at(self, pointer: Pixel, bodies: Sample) -> str:
        """The name of the body that a click would choose, if any."""
        for name, row in zip(bodies.names, bodies.rows, strict=True):
            if math.dist(self.view.to_screen(row[POSITION] + (0, self.ground, 0)), pointer) < PICK_REACH:
                return name
        return ""
