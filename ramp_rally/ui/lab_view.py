"""Shows the lab where things are on a hole."""

import numpy as np

from common.kinematics import Circle
from common.screens.lab.lab_view import BODY_COLOR, SOLID_COLOR, ZONE_COLOR, LabView, Wires, outline
from common.simulation import Point
from common.view import Pixel
from ramp_rally.entities import cup
from ramp_rally.entities.ball import RADIUS, TURF
from ramp_rally.rules import Hole, Paving
from ramp_rally.rules.round import Round
from ramp_rally.terrain.terrain import Terrain

TALLEST = 2.0  # units; a thing that no ball can clear is drawn this high
STRIDE = 0.2  # units of height between the points that are tested along the pointer's ray


def edges(hole: Hole) -> list[list[Point]]:
    """The rails of a flat hole, or the edges of the floors of one with height."""
    if not hole.terrain:
        return [[end.at_height(0) for end in rail] for rail in hole.layout.rails]
    lines = []
    for wall in (one for one in hole.terrain.walls if one.kind in ("rail", "open")):
        rise = wall.slab.rise(hole.time) if wall.slab.rise else 0
        lines.append([end.at_height(top + rise) for end, top in zip(wall.line, wall.tops, strict=True)])
    return lines


class GolfLabView(LabView[Round]):
    ground = TURF + RADIUS
    arrow_scale = 9.0

    def colliders(self, chosen: str) -> Wires:
        hole = self.rules.hole
        time, ball = hole.state.time, hole.ball
        wires = {
            ZONE_COLOR: [outline(Circle(hole.layout.cup, cup.RADIUS), TURF + hole.cup_level)],
            SOLID_COLOR: [np.add(edges(hole), (0, TURF, 0))],
            BODY_COLOR: [outline(Circle(ball.position, RADIUS), ball.centre()[1])],
        }
        for obstacle in (one for one in hole.obstacles if not isinstance(one, Paving)):
            floor = TURF + hole.base_of(obstacle)
            bottom, top = (floor + max(0, min(TALLEST, height)) for height in obstacle.span(time))
            lines = outline(obstacle.shape(time), bottom, top if obstacle.solid else None)
            wires[SOLID_COLOR if obstacle.solid else ZONE_COLOR].append(lines)
        return wires

    def height_under(self, pointer: Pixel, terrain: Terrain) -> float:
        """The height of the first floor that the pointer's ray meets."""
        for y in np.arange(terrain.top, 0, -STRIDE).tolist():
            floor = terrain.under(self.view.ground_under(pointer, TURF + y), y + STRIDE)[1]
            if floor > y - STRIDE:
                return floor
        return 0.0

    def pointed_at(self, pointer: Pixel) -> tuple[Point, str]:
        terrain = self.rules.hole.terrain
        height = self.height_under(pointer, terrain) if terrain else 0.0
        place = self.view.ground_under(pointer, TURF + height)
        deck = f", deck_height = {height:.1f}" if height else ""
        return place.at_height(TURF + height), f"position = [{place.x:z.1f}, {place.z:z.1f}]{deck}"
