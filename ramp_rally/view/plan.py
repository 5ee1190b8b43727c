"""Draws a hole from above, as a small picture for the menu."""

import sys
from collections.abc import Iterable

from PIL import Image, ImageDraw

from common import theme
from common.kinematics import Box, Circle, Vec, toward
from ramp_rally.area import Area
from ramp_rally.rules import Layout, Obstacle
from ramp_rally.rules.obstacle_keeper import is_shapeless, whole_of
from ramp_rally.view.scenery import MATERIALS, world_of

SIZE = Vec(660, 400)  # pixels; it is shown smaller, which smooths its edges
MARGIN = 0.76  # the share of the picture that the hole may fill
RAIL = 8  # pixels across
SHADOW, PLAIN = (0, 0, 0, 80), (255, 255, 255, 120)  # the second is for a thing with no colour


def color_of(thing: Obstacle) -> tuple[int, ...]:
    """A thing's `color` key, or else the COLOR in its file."""
    color = getattr(thing, "color", None) or getattr(sys.modules.get(type(thing).__module__), "COLOR", None)
    try:
        return tuple(round(255 * share) for share in theme.rgba(color)) if color else PLAIN
    except (ValueError, TypeError):  # a mod may mean something else by those names
        return PLAIN


def corners_of(shape: Box | Circle) -> list[Vec]:
    if isinstance(shape, Box):
        return shape.corners()
    return [shape.centre + toward(heading) * shape.radius for heading in range(0, 360, 15)]


def draw_plan(layout: Layout, obstacles: list[Obstacle]) -> Image.Image:
    """A hole that is longer than it is wide is turned, so that it runs from left to right."""
    world, bounds = world_of(layout), layout.bounds
    paint, land = MATERIALS | world.materials, world.ground.colors[:2][-1] if world.ground else theme.NAVY
    turn = 90 if bounds.size.z > bounds.size.x else 0
    scale = MARGIN * min(SIZE.x / max(bounds.size), SIZE.z / min(bounds.size))
    picture = Image.new("RGB", (int(SIZE.x), int(SIZE.z)), theme.mix(land, theme.NAVY, 0.15))
    pen = ImageDraw.Draw(picture, "RGBA")

    def pixels(points: Iterable[Vec]) -> list[tuple[float, float]]:
        offsets = ((point - bounds.centre).turned(turn) * scale for point in points)
        return [(SIZE.x / 2 + x, SIZE.z / 2 - z) for x, z in offsets]

    for outline in layout.outlines:
        pen.polygon([(x + 8, y + 12) for x, y in pixels(outline.grown(0.4))], SHADOW)
    for outline in layout.outlines:
        pen.polygon(pixels(outline.corners), paint["fairway"])
    shown = [one for one in obstacles if not is_shapeless(one)]
    for thing in sorted(shown, key=lambda thing: (thing.solid, not isinstance(thing, Area))):
        color = color_of(thing)
        if isinstance(thing, Area):
            for shore in thing.shores:
                pen.polygon(pixels(shore.corners), color if shore is thing.shores[0] else paint["fairway"])
        else:
            is_faint = not thing.solid and type(whole_of(thing) or thing) is not type(thing)  # as wind is
            pen.polygon(pixels(corners_of(thing.shape(0))), (*color[:3], 70) if is_faint else color)
    for outline in layout.outlines:
        edge = pixels(outline.corners)
        pen.line(edge + edge[:2], paint.get("glow") or paint.get("trim") or paint["rail"], RAIL, "curve")
    (x, y), (tee_x, tee_y) = pixels([layout.cup, layout.tee])
    pen.ellipse((tee_x - 11, tee_y - 11, tee_x + 11, tee_y + 11), theme.WHITE, theme.INK, 2)
    pen.ellipse((x - 13, y - 13, x + 13, y + 13), theme.INK, theme.WHITE, 3)
    pen.line([(x, y), (x, y - 56)], theme.WHITE, 5)
    pen.polygon([(x + 2, y - 58), (x + 38, y - 44), (x + 2, y - 30)], theme.CYAN, theme.INK)
    return picture
