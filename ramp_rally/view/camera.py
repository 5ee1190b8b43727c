"""Aims the camera.

On the classic fairway it keeps its place, and tilts only to leave room to drag back from the ball.
On any other hole it moves until the hole fills the window.
On a large hole it shows only the cup and the ground round the ball, so it comes closer as the ball does.
"""

import math
from dataclasses import replace

from common.kinematics import Vec, clamp, toward
from common.simulation import Point
from common.view import SCREEN_HEIGHT, Margins, View
from ramp_rally.entities.cup import POLE_HEIGHT
from ramp_rally.rules import Layout

CAMERA = View(eye=(0, 34, -31), pitch=54.9, fov=48)
BALL_ZONE = 14.0  # degrees above or below the middle of the window; a ball within it has room for a pull
SHOWN_ZONE = 23.0  # the flag and the tee stay within this, whatever the ball needs
SIDE_ROOM = 1.2  # units to show beyond the fairway's sides
LONG_LENS = replace(CAMERA, pitch=50, fov=28)  # so that a flag at the side of a wide hole does not lean
# Pixels to keep clear round any hole but the classic fairway.
MARGINS = Margins(top=122, side=112, bottom=104)
UPRIGHT_MARGINS = Margins(top=172, side=20, bottom=116)  # the HUD takes more of a tall, narrow window
LARGE_TEXT_MARGINS = Margins(top=246, side=20, bottom=170)  # the same, with large text
PULL_ROOM = 4.0  # units to show all round the tee
USUAL_DISTANCE = 42.0  # units to the middle of the picture; the fog is set for this
NEAREST = 40.0  # units; the camera comes no nearer, so a tiny hole does not look huge
SHOT_ROOM = 26.0  # units to show round the ball on a large hole: about as far as a shot rolls
PLAIN_DISTANCE = 160.0  # from further away, the ball and the flag are drawn larger so that they still show


def landmarks(layout: Layout, ball: Vec) -> list[Point]:
    """The points that must show."""
    points, middles = [layout.cup.at_height(POLE_HEIGHT + layout.cup_level)], [layout.tee]
    if layout.is_large:
        high, _, low, _ = layout.bounds.corners()
        around = (ball + toward(heading) * SHOT_ROOM for heading in range(0, 360, 45))
        points += [(clamp(x, low.x, high.x), 0.7, clamp(z, low.z, high.z)) for x, z in around]
        middles = [ball, layout.cup]
    elif layout.terrain:
        corners = [(x, y + slab.travel, z) for slab in layout.terrain.slabs for x, y, z in slab.corners]
        points += [(x, y + up, z) for x, y, z in corners for up in (0.7, -0.7)]
    else:
        points += [rail.start.at_height(0.7) for rail in layout.rails]
    room = [toward(heading) * PULL_ROOM for heading in range(0, 360, 45)]
    return points + [
        (middle + aside).at_height(layout.height_at(middle)) for middle in middles for aside in room
    ]


def centred(view: View, points: list[Point], margins: Margins) -> tuple[View, float]:
    """The view that the points just fill, and its distance from the ground in the middle of the picture."""
    view = view.centred_on(points, margins, NEAREST)
    return view, view.eye[1] / math.sin(math.radians(view.pitch))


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
        view = min(views, key=lambda view: centred(view, landmarks(layout, layout.tee), margins)[1])
        view, distance = centred(view, landmarks(layout, ball or layout.tee), margins)
        return view, distance - USUAL_DISTANCE
    bounds = layout.bounds
    view = replace(CAMERA, width=width).moved(bounds.centre.at_height(0))
    corners = bounds._replace(size=bounds.size + Vec(2 * SIDE_ROOM, 0)).corners()
    return view.fitted(corner.at_height(0) for corner in corners)


def pitch_for(view: View, layout: Layout, ball: Vec) -> float:
    """The classic camera's pitch: it leaves room to pull back from the ball, and still shows the hole."""

    def pitch_to(point: Vec, height: float = 0.5) -> float:
        return math.degrees(math.atan2(view.eye[1] - height, point.z - view.eye[2]))

    pitch = clamp(CAMERA.pitch, pitch_to(ball) - BALL_ZONE, pitch_to(ball) + BALL_ZONE)
    ends = pitch_to(layout.tee), pitch_to(layout.cup, POLE_HEIGHT)
    lowest, highest = max(ends) - SHOWN_ZONE, min(ends) + SHOWN_ZONE
    return clamp(pitch, min(lowest, CAMERA.pitch), max(highest, CAMERA.pitch))
