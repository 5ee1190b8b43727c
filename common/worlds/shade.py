"""Soft shade in corners and under things (ambient occlusion), baked into vertex colours."""

from common.kinematics import ZERO, Box, Circle, Outline, Vec, toward
from common.stage import Model, loft

COLOR = "#050a1f"


def shade_along(outline: Outline, width: float, opacity: float = 0.3, color: str = COLOR) -> Model:
    """A strip for a Glow, which fades out from an outline. With a negative width, it lies inside."""
    rings = [outline.corners, outline.grown(width)]
    # The outer ring is raised to y = 1 for now, so that a point's height tells which ring it is on.
    raised = [[point.at_height(height) for point in ring] for height, ring in enumerate(rings)]
    strip = loft(raised, lid=False).painted(color)
    strip.colors[:, 3] = opacity * (1 - strip.points[:, 1])
    strip.points[:, 1] = 0
    return strip


def shade_under(shape: Box | Circle, width: float = 0.7, opacity: float = 0.35) -> Model:
    """A strip for a Glow, round the foot of a thing. It is at the origin, and not turned."""
    if isinstance(shape, Box):
        size, radius = shape.size, shape.corner
    else:
        size, radius = Vec(2, 2) * shape.radius, shape.radius
    corners = Box(ZERO, size - Vec(2, 2) * radius).corners()
    turns = [(corner, 90 * side + turn) for side, corner in enumerate(corners) for turn in (0, 45, 90)]
    foot = Outline([at + toward(turn) * max(0.02, radius * 0.9) for at, turn in turns])
    return shade_along(foot, width, opacity)
