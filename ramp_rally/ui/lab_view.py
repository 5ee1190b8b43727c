"""Shows the lab where things are on a hole."""

import numpy as np

from common.kinematics import Circle
from common.screens.lab.lab_view import BODY_COLOR, SOLID_COLOR, ZONE_COLOR, LabView, Wires, outline
from common.simulation import Point
from common.view import Pixel
from ramp_rally.entities import cup
from ramp_rally.entities.ball import RADIUS, TURF
from ramp_rally.rules.round import Round

TALLEST = 2.0  # units; a thing that no ball can clear is drawn this high


class GolfLabView(LabView[Round]):
    ground = TURF + RADIUS
    arrow_scale = 9.0

    def colliders(self, chosen: str) -> Wires:
        hole = self.rules.hole
        time, ball = hole.state.time, hole.ball
        wires = {
            ZONE_COLOR: [outline(Circle(hole.layout.cup, cup.RADIUS), TURF)],
            SOLID_COLOR: [np.array([[end.at_height(TURF) for end in rail] for rail in hole.layout.rails])],
            BODY_COLOR: [outline(Circle(ball.position, RADIUS), ball.centre()[1])],
        }
        for obstacle in hole.obstacles:
            bottom, top = (TURF + max(0, min(TALLEST, height)) for height in obstacle.span(time))
            lines = outline(obstacle.shape(time), bottom, top if obstacle.solid else None)
            wires[SOLID_COLOR if obstacle.solid else ZONE_COLOR].append(lines)
        return wires

    def pointed_at(self, pointer: Pixel) -> tuple[Point, str]:
        place = self.view.ground_under(pointer, TURF)
        return place.at_height(TURF), f"position = [{place.x:z.1f}, {place.z:z.1f}]"
