"""Turns a drag into a shot, and shows where it points."""

import math
from typing import NamedTuple

import numpy as np

from common.kinematics import Vec, ease
from common.simulation import Point
from common.stage import Glow, Model, Solid, patch, soft_ring
from common.view import SCREEN_HEIGHT, Pixel, View
from ramp_rally.entities.ball import RADIUS

GRAB_REACH = 40  # pixels from the ball within which a press starts the aim
FULL_PULL = 150  # pixels
PUTTING_PULL = 40  # pixels; up to this, a pull means the same beside the window's edge as anywhere
SHORTEST_PULL = 5  # pixels; anything less is no shot
EDGE = 3  # pixels at the window's edge that a pointer is not asked to reach
LINE_LENGTH = 11.0  # units, at full power
SHORTEST_LINE = 1.8
LINE_WIDTH = 0.16


class Shot(NamedTuple):
    heading: float
    power: float


def can_grab(view: View, ball: Point, pointer: Pixel) -> bool:
    return math.dist(view.to_screen(ball), pointer) <= GRAB_REACH


def to_ball(view: View, ball: Point, pointer: Pixel) -> Vec:
    """The way along the ground from the pointer to the ball, however far off the camera is."""
    x, y, z = view.ray(pointer).tolist()
    eye_x, eye_y, eye_z = view.eye
    distance = (ball[1] - eye_y) / min(y, -0.01)  # the sky counts as ground a long way off
    return Vec(ball[0] - eye_x - x * distance, ball[2] - eye_z - z * distance)


def shot_for(view: View, ball: Point, pressed_at: Pixel, pointer: Pixel) -> Shot | None:
    """The shot that letting go now would make, if any."""
    start = view.to_screen(ball)
    pull = math.dist(start, pointer)
    if min(pull, math.dist(pressed_at, pointer)) < SHORTEST_PULL:
        return None
    # Where the window's edge leaves no room for a full pull, reaching the edge is full power.
    full = float(FULL_PULL)
    for at, to, size in ((start.x, pointer.x, view.width), (start.y, pointer.y, SCREEN_HEIGHT)):
        if to != at:
            room = (size - at if to > at else at) - EDGE
            full = min(full, max(SHORTEST_PULL, room * pull / abs(to - at)))
    away = to_ball(view, ball, pointer)
    fine = min(PUTTING_PULL, full / 2)
    return Shot(away.heading, float(np.interp(pull, (0, fine, full), (0, fine / FULL_PULL, 1))))


def line() -> Model:
    """A model of a line, one unit long, that fades to each side so that its edges look smooth."""
    points = [(side * LINE_WIDTH, 0, z) for z in (0, 1) for side in (-1, 0, 1)]
    model = Model.of(points, [(0, 1, 0)] * 6, [(0, 1, 4), (0, 4, 3), (1, 2, 5), (1, 5, 4)])
    return model.painted("#ffffff00", where=model.points[:, 0] != 0)


class AimLook(Solid):
    def __init__(self) -> None:
        super().__init__()
        self.arrow = Solid(parent=self)
        self.ahead = Glow(line(), parent=self.arrow, z=RADIUS, on_top=True)
        tip = patch([Vec(0, 0.7), Vec(0.38, -0.1), Vec(0, 0.08), Vec(-0.38, -0.1)])
        self.tip = Glow(tip, parent=self.arrow, on_top=True)
        self.behind = Glow(
            line(), parent=self.arrow, z=-RADIUS, rotation_y=180, color="#ffffff60", on_top=True
        )
        self.halo = Glow(
            soft_ring(1.0, 0.16), parent=self, y=0.04 - RADIUS, color="#ffffffd0", scale=0.01, on_top=True
        )

    def refresh(self, ball: Point, shot: Shot | None, pulled: float) -> None:
        """`pulled` is how many units behind the ball the pointer is."""
        self.position, self.arrow.visible = ball, shot is not None
        if shot:
            self.arrow.rotation_y = shot.heading
            self.ahead.scale_z = SHORTEST_LINE + (LINE_LENGTH - SHORTEST_LINE) * shot.power
            self.tip.z = RADIUS + self.ahead.scale_z
            self.behind.scale_z = max(0.01, pulled - RADIUS)

    def invite(self, ready: bool, bright: bool, seconds: float) -> None:
        """A ring shows that the ball can be played. It grows when a press would take hold."""
        self.halo.visible = ready
        self.halo.scale = ease(self.halo.scale_x, 1.5 if bright else 1, 14, seconds) if ready else 0.3
