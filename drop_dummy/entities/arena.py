"""The arena: a floor with a grid, and four walls. This look is the studio's.

A scene that gives its own `arena` or `ceiling` gets a copy of this file with another SIZE or CEILING.

Try it: set SIZE to 30 for more room, or GRID to 3.
"""

from typing import Annotated

import numpy as np
from pydantic import Field

from common import theme
from common.kinematics import ZERO, Box, Vec, clamp, ease, toward
from common.rotations import Array
from common.simulation import Point
from common.stage import Glow, Model, Solid, box, loft, patch, soft_ring
from common.things import Positive
from drop_dummy.body import Cuboid

SIZE: Annotated[float, Field(ge=6, le=100)] = 18.0  # units each way
WALL_HEIGHT: Positive = 4.0
WALL_THICKNESS = 0.4
FLOOR_THICKNESS = 1.4
GRID: Positive = 1.0  # units between its lines
CEILING: Positive = 30.0  # unseen walls go up to an unseen lid, so that nothing can be thrown out
ARMOUR: Positive = 4.0  # their thickness; a fast body would pass through a thin wall in one step
SINK_RATE = 9.0  # per second

FLOOR_COLOR = "#96b2dc"
WALL_COLOR = "#bcd2f2"
BAND_COLOR, STRIPE_COLOR = "#f4f8fd", "#4f86e0"
GLASS_COLOR = "#ffffff"


def colliders() -> list[tuple[Cuboid, Point]]:
    """The floor first, then the lid and the walls, each with the place of its middle."""
    across, out = SIZE + 2 * ARMOUR, (SIZE + ARMOUR) / 2
    slab, high = Cuboid(across, ARMOUR, across), CEILING + 2 * ARMOUR
    return [
        (slab, (0, -ARMOUR / 2, 0)),
        (slab, (0, CEILING + ARMOUR / 2, 0)),
        *((Cuboid(ARMOUR, high, across), (x, CEILING / 2, 0)) for x in (-out, out)),
        *((Cuboid(across, high, ARMOUR), (0, CEILING / 2, z)) for z in (-out, out)),
    ]


def corners() -> Array:
    """The lowest and the highest corner of the space inside."""
    return np.array([(-SIZE / 2, 0, -SIZE / 2), (SIZE / 2, CEILING, SIZE / 2)])


def nearest_inside(point: Vec, margin: float = 0.0) -> Vec:
    reach = max(0.0, SIZE / 2 - margin)
    return Vec(clamp(point.x, -reach, reach), clamp(point.z, -reach, reach))


def hazard_band() -> Model:
    """Slanting stripes for the inside of a wall."""
    count = round(SIZE * 1.5)
    wide, high = (SIZE - 0.3) / count, 0.3
    stripe = patch([Vec(0, 0), Vec(high, high), Vec(wide + high, high), Vec(wide, 0)]).turned(x=-90)
    stripes = [stripe.painted(STRIPE_COLOR if n % 2 else BAND_COLOR).moved(n * wide) for n in range(count)]
    return Model.joined(stripes).moved(-SIZE / 2, WALL_HEIGHT * 0.78, -WALL_THICKNESS / 2 - 0.02)


class ArenaLook(Solid):
    def __init__(self) -> None:
        super().__init__()
        across = SIZE + 2 * WALL_THICKNESS
        slab = box(across, FLOOR_THICKNESS, across).moved(y=-FLOOR_THICKNESS)
        Solid(
            slab.without_side((0, 1, 0)).shaded(0.85),
            parent=self,
            color=FLOOR_COLOR,
            backdrop=True,
            sunny=True,
        )
        rim, middle = (
            [at.at_height(0) for at in Box(ZERO, Vec(1, 1) * side).corners()] for side in (SIZE, SIZE - 2.4)
        )
        floor = loft([rim, middle])
        by_the_walls = abs(floor.points).max(1) > SIZE / 2 - 0.1
        floor = floor.shaded(np.where(by_the_walls, 0.8, 1))
        Glow(soft_ring(3, 0.09) + soft_ring(1, 0.09), parent=self, y=0.01, color="#ffffffc0")
        Solid(floor, parent=self, color=FLOOR_COLOR, grid=(GRID, 0.55), backdrop=True)

        wall = box(across, WALL_HEIGHT + 0.1, WALL_THICKNESS).moved(y=-0.1)
        wall = wall.painted(WALL_COLOR).grounded(WALL_HEIGHT, 0.8) + hazard_band()
        glass = patch(Box(ZERO, Vec(SIZE, WALL_HEIGHT)).corners()).turned(x=-90).moved(y=WALL_HEIGHT / 2)
        glass = glass.painted(theme.faded(GLASS_COLOR, 0.03)).painted(
            theme.faded(GLASS_COLOR, 0.08), where=glass.points[:, 1] > 1
        )
        self.walls = []
        for heading in (0, 90, 180, 270):
            side = Solid(
                parent=self, position=(toward(heading) * (SIZE / 2)).at_height(0), rotation_y=heading
            )
            solid = Solid(wall, parent=side, z=WALL_THICKNESS / 2)
            self.walls.append((toward(heading), solid, Glow(glass, parent=side)))

    def follow(self, eye: Point, seconds: float) -> None:
        """A wall between the camera and the floor sinks out of the way, and leaves a pane of glass."""
        for outward, wall, glass in self.walls:
            in_the_way = outward.dot(Vec(eye[0], eye[2])) > SIZE / 2
            wall.scale_y = ease(wall.scale_y, 0.02 if in_the_way else 1, SINK_RATE, seconds)
            glass.visible = in_the_way
