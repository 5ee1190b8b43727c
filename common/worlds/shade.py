"""Soft shade in corners and under things (ambient occlusion), baked into vertex colours so that it is cheap."""

import numpy as np

from common.kinematics import Box, Circle, Outline, toward
from common.stage import Model, loft

COLOR = (0.02, 0.04, 0.12)


def shade_along(outline: Outline, width: float, opacity: float = 0.3) -> Model:
    """A strip for a Glow, which fades out from an outline. With a negative width, it lies inside."""
    rings = [outline.corners, outline.grown(width * 0.35), outline.grown(width)]
    strip = loft([[point.at_height(height) for point in ring] for height, ring in enumerate(rings)], lid=False)
    strip.colors[:, :3] = COLOR
    strip.colors[:, 3] = np.interp(strip.points[:, 1], (0, 1, 2), (opacity, opacity * 0.35, 0))
    strip.points[:, 1] = 0
    return strip


def shade_under(shape: Box | Circle, width: float = 0.7, opacity: float = 0.3) -> Model:
    """A strip for a Glow, round the foot of a thing."""
    if isinstance(shape, Circle):
        corners = [shape.centre + toward(heading) * shape.radius * 0.95 for heading in range(0, 360, 30)]
    else:
        inner = shape._replace(size=shape.size - type(shape.size)(1, 1) * shape.corner * 2).corners()
        turns = [(corner, 90 * side + turn) for side, corner in enumerate(inner) for turn in (0, 45, 90)]
        corners = [corner + toward(shape.heading + turn) * max(0.01, shape.corner) for corner, turn in turns]
    return shade_along(Outline(corners), width, opacity)
