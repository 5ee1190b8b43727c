"""Aims the camera.

On the classic fairway it keeps its place, and tilts only as much as it takes to leave room for a pull.
On any other it stands wherever the hole fills the window.
On a large hole it shows only the cup and the ground round the ball, so it comes closer as the ball does.
"""

import math
from dataclasses import replace

import numpy as np

from common.kinematics import Vec, clamp, toward
from common.simulation import Point
from common.view import SCREEN_HEIGHT, View
from ramp_rally.entities.cup import POLE_HEIGHT
from ramp_rally.rules import Layout

CAMERA = View(eye=(0, 34, -31), pitch=54.9, fov=48)
BALL_ZONE = 14.0  # degrees above or below the middle of the window; a ball within it has room for a pull
SHOWN_ZONE = 23.0  # the flag and the tee stay within this, whatever the ball needs
SIDE_ROOM = 1.2  # units to show beyond the fairway's sides
LONG_LENS = replace(CAMERA, pitch=50, fov=28)  # so that a flag at the side of a wide hole does not lean
# Pixels to keep clear round a hole of any other outline: at the top, at the sides and at the bottom.
MARGINS = 84, 72, 96
UPRIGHT_MARGINS = 172, 20, 116  # in a window that is higher than it is wide, the HUD takes up more...
LARGE_TEXT_MARGINS = 246, 20, 170  # ...and with larger text, more again
PULL_ROOM = 4.0  # units to show all round the tee
USUAL_DISTANCE = 42.0  # units to the middle of the picture; the fog is set for this
NEAREST = 40.0  # a tiny hole is not blown up further than this
SHOT_ROOM = 26.0  # units to show round the ball on a large hole: about as far as a shot rolls
PLAIN_DISTANCE = 160.0  # from further away, the ball and the flag are drawn larger so that they still show


def landmarks(layout: Layout, ball: Vec) -> list[Point]:
    """The points that must show."""
    points, middles = [layout.cup.at_height(POLE_HEIGHT)], [layout.tee]
    if layout.is_large:
        high, _, low, _ = layout.bounds.corners()
        around = (ball + toward(heading) * SHOT_ROOM for heading in range(0, 360, 45))
        points += [(clamp(x, low.x, high.x), 0.7, clamp(z, low.z, high.z)) for x, z in around]
        middles = [ball, layout.cup]
    else:
        points += [rail.start.at_height(0.7) for rail in layout.rails]
    room = [toward(heading) * PULL_ROOM for heading in range(0, 360, 45)]
    return points + [(middle + aside).at_height(0) for middle in middles for aside in room]


def fitted(points: list[Point], view: View, margins: tuple[int, int, int]) -> tuple[View, float]:
    """The view, moved so that the points just fit within the margins; and how far it is from the ground."""
    x, y, depth = view.axes @ np.transpose(points)
    top, side, bottom = margins
    across, up, down = (
        max(1, half - margin) / view.focal_length
        for half, margin in ((view.width / 2, side), (SCREEN_HEIGHT / 2, top), (SCREEN_HEIGHT / 2, bottom))
    )
    # Each margin is a plane through the eye. Slide each one up to the hole, and see where they meet.
    right, left = max(x - across * depth), min(x + across * depth)
    high, low = max(y - up * depth), min(y + down * depth)
    back = min((left - right) / (2 * across), (low - high) / (up + down), min(depth) - NEAREST)
    eye = np.array([(left + right) / 2, (high + low + (up - down) * back) / 2, back]) @ view.axes
    return replace(view, eye=(eye[0], eye[1], eye[2])), eye[1] / math.sin(math.radians(view.pitch))


def framed(
    layout: Layout, width: float, large_text: bool = False, ball: Vec | None = None
) -> tuple[View, float]:
    """The camera for a hole in a window of this width, and how far it had to back off to show it."""
    if not layout.is_classic:
        headings, margins = [0.0], MARGINS
        if width < SCREEN_HEIGHT:  # a wide hole is seen from the tee's end, if that shows it larger
            headings.append(math.copysign(90, layout.cup.x - layout.tee.x))
            margins = LARGE_TEXT_MARGINS if large_text else UPRIGHT_MARGINS
        elif layout.is_large:  # and a very long one from the side
            headings.append(math.copysign(90, layout.tee.z - layout.cup.z))
        views = [replace(LONG_LENS, width=width, heading=heading) for heading in headings]
        view = min(views, key=lambda view: fitted(landmarks(layout, layout.tee), view, margins)[1])
        view, distance = fitted(landmarks(layout, ball or layout.tee), view, margins)
        return view, distance - USUAL_DISTANCE
    bounds = layout.bounds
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
