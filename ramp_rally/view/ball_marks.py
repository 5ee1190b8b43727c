"""On a hole with height: the ball's shadow on the floor beneath it, and a ghost of it while it is hidden."""

import math

from common import theme
from common.kinematics import Vec
from common.stage import Glow, Solid, ring, sphere
from common.view import View
from ramp_rally.entities.ball import RADIUS, TURF, BallLook
from ramp_rally.rules import Hole
from ramp_rally.terrain.terrain import Terrain

STRIDE = 0.3  # units between the points that are tested on the line from the ball to the camera


def is_hidden(terrain: Terrain, centre: Vec, y: float, view: View, time: float) -> bool:
    """Whether a floor, or the rail on one, lies between a point and the camera."""
    eye_x, eye_y, eye_z = view.eye
    way = (Vec(eye_x, eye_z) - centre) * (1 / max(1.0, eye_y - y))
    for step in range(1, math.ceil((terrain.top + 1 - y) / STRIDE)):
        point, up = centre + way * (step * STRIDE), y + step * STRIDE
        if terrain.ceiling(point, max(y + 0.5, up - 0.9), time) < up:
            return True
    return False


class BallMarks(Solid):
    def __init__(self, parent: Solid) -> None:
        super().__init__(parent=parent)
        ghost = ring(RADIUS, RADIUS * 1.2, 16).turned(x=-40).painted(theme.BLUE)
        ghost += sphere(RADIUS, 12).painted("#ffffff80")
        self.ghost = Glow(ghost, parent=self, on_top=True, visible=False)
        self.seen: tuple[object, ...] = ()  # the places of the ball and the camera at the last test

    def refresh(self, look: BallLook, hole: Hole, view: View) -> None:
        ball, terrain = hole.ball, hole.terrain
        is_sinking = ball.floor - RADIUS * 2 < ball.height < ball.floor
        look.visible = is_sinking or not (terrain and hole.state.trip)
        if not terrain:
            look.shadow.rotation = (0, 0, 0)
            return
        place, y = Vec(look.x, look.z), look.y - TURF
        facet, floor = terrain.under(place, y, hole.time)
        look.shadow.visible = bool(facet and look.visible and ball.height >= floor - 0.1 and not hole.is_over)
        if facet:
            look.shadow.y = TURF + floor + 0.04
            look.shadow.rotation = (-math.degrees(math.atan(facet.slope.length)), facet.slope.heading, 0)
        seen = place, y, view.eye, hole.is_over, look.visible
        if seen != self.seen:
            self.seen = seen
            self.ghost.position, self.ghost.scale = look.position, look.scale
            if hole.is_over or not look.visible:
                self.ghost.visible = False
            else:
                self.ghost.visible = bool(hole.state.ride) or is_hidden(terrain, place, y, view, hole.time)
