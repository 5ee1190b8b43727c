"""Aims the camera. It keeps its place, and tilts only as much as it takes to leave room for a pull."""

import math
from dataclasses import replace

from common.kinematics import Vec, clamp
from common.view import View
from ramp_rally.entities.cup import POLE_HEIGHT
from ramp_rally.rules import Layout

CAMERA = View(eye=(0, 34, -31), pitch=54.9, fov=48)
BALL_ZONE = 14.0  # degrees above or below the middle of the window; a ball within it has room for a pull
SHOWN_ZONE = 23.0  # the flag and the tee stay within this, whatever the ball needs
SIDE_ROOM = 1.2  # units to show beyond the fairway's sides


def framed(layout: Layout, width: float) -> tuple[View, float]:
    """The camera for a hole in a window of this width, and how far it had to back off to show it."""
    bounds = layout.outline.bounds()
    x, y, z = CAMERA.eye
    view = replace(CAMERA, eye=(x + bounds.centre.x, y, z + bounds.centre.z), width=width)
    corners = bounds._replace(size=bounds.size + Vec(2 * SIDE_ROOM, 0)).corners()
    set_back = view.shortfall(corner.at_height(0) for corner in corners)
    return view.backed_off(set_back), set_back


def pitch_for(view: View, layout: Layout, ball: Vec) -> float:
    def pitch_to(point: Vec, height: float = 0.5) -> float:
        return math.degrees(math.atan2(view.eye[1] - height, point.z - view.eye[2]))

    pitch = clamp(CAMERA.pitch, pitch_to(ball) - BALL_ZONE, pitch_to(ball) + BALL_ZONE)
    landmarks = pitch_to(layout.tee), pitch_to(layout.cup, POLE_HEIGHT)
    lowest, highest = max(landmarks) - SHOWN_ZONE, min(landmarks) + SHOWN_ZONE
    return clamp(pitch, min(lowest, CAMERA.pitch), max(highest, CAMERA.pitch))
