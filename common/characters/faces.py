"""Expressions, as flat shapes that lie on a head. Each is one cached model, so a crowd can share it."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from common.rotations import UPRIGHT, Array, unit
from common.stage import Model

MOODS = ("calm", "blink", "wince", "scared", "dizzy", "happy")
INK, WHITE, MOUTH, TONGUE, CHEEK = "#1c1428", "#ffffff", "#6e1828", "#ff6f86", "#ff9a8c"
EYES = ((-0.4, 0.2, 0.35), (0.38, 0.18, 0.29))  # x, y and radius, in head radii: they do not match
PUPILS = {"calm": 0.16, "scared": 0.09}  # radius; in the other moods the eyes are shut or spinning
LAYER = 0.025  # head radii between one shape and the next on top of it
GAZE = 0.16  # radians that the pupils can turn
BLINK_EVERY, BLINK_TIME = 3.1, 0.14  # seconds
# A direction times this matrix is the axis, as part of a quaternion, that turns the z axis towards it.
TOWARDS = np.array([(0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 0, 0)], float)


def on_head(flat: Array, triangles: ArrayLike, color: str, layer: int) -> Model:
    """Wrap a flat drawing round the front of the head."""
    x, y = flat.T
    normals = np.stack([np.sin(x) * np.cos(y), np.sin(y), np.cos(x) * np.cos(y)], 1)
    return Model.of(normals * (1 + LAYER * layer), normals, triangles).painted(color)


def arc(x: float, y: float, wide: float, high: float, start: float = 0, end: float = 360) -> Array:
    """Points on an oval, between two angles in degrees. 0 is at the side, and 90 at the top."""
    angles = np.radians(np.linspace(start, end, 1 + round(abs(end - start) / 30)))
    return np.stack([x + wide * np.cos(angles), y + high * np.sin(angles)], 1)


def filled(outline: Array, color: str, layer: int = 1) -> Model:
    count = len(outline)
    fan = [(count, point, (point + 1) % count) for point in range(count)]
    return on_head(np.vstack([outline, outline.mean(0)]), fan, color, layer)


def stroke(points: ArrayLike, width: float = 0.12, layer: int = 1) -> Model:
    line = np.array(points, float)
    along = unit(np.gradient(line, axis=0))
    across = along[:, ::-1] * (width / 2, -width / 2)
    edges = np.stack([line - across, line + across], 1).reshape(-1, 2)
    triangle_strip = np.arange(len(edges) - 2)[:, None] + (0, 1, 2)
    return on_head(edges, triangle_strip, INK, layer)


def eye(mood: str, x: float, y: float, radius: float) -> Model:
    if mood == "blink":
        return stroke(arc(x, y, radius, 0.12, 180, 360))
    if mood == "happy":
        return stroke(arc(x, y - 0.1, radius * 0.8, 0.26, 0, 180), 0.15)
    if mood == "wince":  # > <
        corner = (x * 0.3, y)
        return Model.joined([stroke(np.linspace((x * 1.6, y + up), corner, 4), 0.15) for up in (-0.2, 0.24)])
    if mood == "scared":
        radius *= 1.15
    rim, white = (arc(x, y, size, size * 1.1) for size in (radius + 0.03, radius))
    model = filled(rim, INK) + filled(white, WHITE, 2)
    if mood == "dizzy":
        spiral = arc(0, 0, radius, radius, 0, np.sign(x) * 660)
        model += stroke(spiral * np.linspace(0.05, 0.9, len(spiral))[:, None] + (x, y), 0.08, 3)
    return model


def mouth(mood: str) -> Model:
    if mood == "happy":
        cheeks = [filled(arc(x, -0.16, 0.15, 0.11), CHEEK) for x in (-0.72, 0.72)]
        grin = filled(arc(0, -0.2, 0.48, 0.52, 180, 360), MOUTH)
        return Model.joined([grin, filled(arc(0.05, -0.55, 0.22, 0.14), TONGUE, 2), *cheeks])
    if mood == "scared":
        return filled(arc(0, -0.58, 0.24, 0.3), MOUTH) + filled(arc(0, -0.73, 0.14, 0.1), TONGUE, 2)
    if mood == "wince":
        teeth = filled(arc(0, -0.42, 0.46, 0.22), INK) + filled(arc(0, -0.42, 0.39, 0.15), WHITE, 2)
        return Model.joined([teeth, *(stroke([(x, -0.56), (x, -0.28)], 0.05, 3) for x in (-0.14, 0.14))])
    if mood == "dizzy":
        wobble = [(step / 10, -0.42 + 0.06 * np.sin(step * 1.6)) for step in range(-4, 5)]
        return filled(arc(0.16, -0.42, 0.15, 0.34, 180, 360), TONGUE) + stroke(wobble, 0.1, 2)
    tooth = np.array([(-0.1, -0.32), (0.08, -0.32), (0.08, -0.44), (-0.1, -0.44)])
    return filled(arc(0.04, -0.32, 0.3, 0.27, 180, 360), MOUTH) + filled(tooth, WHITE, 2)


@cache
def face(mood: str) -> Model:
    """The eyes and mouth for one of the MOODS, without the head or the pupils."""
    return Model.joined([mouth(mood), *(eye(mood, *place) for place in EYES)])


@cache
def pupils(mood: str) -> Model:
    """Both pupils, for a mood that is in PUPILS. Turn them about the middle of the head with gaze()."""
    return Model.joined([filled(arc(x, y, PUPILS[mood], PUPILS[mood] * 1.1), INK, 3) for x, y, _ in EYES])


def gaze(direction: ArrayLike) -> Array:
    """The quaternion that turns the pupils to look in a direction, in the head's own axes. Takes rows too."""
    return unit(unit(direction) @ TOWARDS * (GAZE / 2) + UPRIGHT)


def is_blinking(time: float, number: int = 0) -> bool:
    """Whether a calm face should show "blink". Each `number` in a crowd blinks at its own moments."""
    return (time + 1 + number * 0.77) % BLINK_EVERY < BLINK_TIME
