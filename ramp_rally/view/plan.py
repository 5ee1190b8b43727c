"""Draws a hole from above, as a small picture for the menu."""

import itertools
import sys
from collections.abc import Iterable

from PIL import Image, ImageDraw

from common import theme
from common.kinematics import Outline, Segment, Vec
from ramp_rally.area import Area
from ramp_rally.outlines import corners_of
from ramp_rally.rules import Layout, Obstacle, Paving
from ramp_rally.rules.obstacle_keeper import is_shapeless, whole_of
from ramp_rally.view.groundwork import MATERIALS, world_of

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


class Plan:
    """A hole that is longer than it is wide is turned, so that it runs from left to right."""

    def __init__(self, layout: Layout, obstacles: list[Obstacle]) -> None:
        world = world_of(layout)
        self.paint = MATERIALS | world.materials
        self.bounds, size = layout.bounds, layout.bounds.size
        self.turn = 90 if size.z > size.x else 0
        self.scale = MARGIN * min(SIZE.x / max(size), SIZE.z / min(size))
        land = world.ground.colors[:2][-1] if world.ground else theme.NAVY
        self.picture = Image.new("RGB", (int(SIZE.x), int(SIZE.z)), theme.mix(land, theme.NAVY, 0.15))
        self.pen = ImageDraw.Draw(self.picture, "RGBA")
        if terrain := layout.terrain:
            owners = [list(slabs) for _, slabs in itertools.groupby(terrain.slabs, lambda slab: slab.owner)]
            for slabs in sorted(owners, key=lambda slabs: max(slab.high for slab in slabs)):
                self.draw_shadows([slab.outline for slab in slabs])
                for slab in sorted(slabs, key=lambda slab: slab.high):
                    rails = [wall.line for wall in terrain.walls_of(slab) if wall.kind == "rail"]
                    self.draw_floor(slab.outline, rails, slab.high)
        else:
            self.draw_shadows(layout.outlines)
            for outline in layout.outlines:
                self.draw_floor(outline, outline.edges, 0)
        shown = [one for one in obstacles if not (is_shapeless(one) or isinstance(one, Paving))]
        for thing in sorted(shown, key=lambda thing: (thing.solid, not isinstance(thing, Area))):
            self.draw_thing(thing)
        self.draw_ends(layout)

    def pixels(self, points: Iterable[Vec]) -> list[tuple[float, float]]:
        offsets = ((point - self.bounds.centre).turned(self.turn) * self.scale for point in points)
        return [(SIZE.x / 2 + x, SIZE.z / 2 - z) for x, z in offsets]

    def draw_shadows(self, outlines: list[Outline]) -> None:
        for outline in outlines:
            self.pen.polygon([(x + 10, y + 14) for x, y in self.pixels(outline.corners)], SHADOW)

    def draw_floor(self, outline: Outline, rails: list[Segment], height: float) -> None:
        """The higher a floor is, the lighter."""
        paint = self.paint
        self.pen.polygon(
            self.pixels(outline.corners), theme.mix(paint["fairway"], "#fbffe0", min(0.6, height / 9))
        )
        for rail in rails:
            self.pen.line(self.pixels(rail), paint.get("glow") or paint.get("trim") or paint["rail"], RAIL)

    def draw_thing(self, thing: Obstacle) -> None:
        color = color_of(thing)
        if isinstance(thing, Area):
            for number, shore in enumerate(thing.shores):
                self.pen.polygon(self.pixels(shore.corners), self.paint["fairway"] if number else color)
        else:
            is_faint = not thing.solid and type(whole_of(thing) or thing) is not type(thing)  # as wind is
            self.pen.polygon(self.pixels(corners_of(thing.shape(0))), (*color[:3], 70) if is_faint else color)

    def draw_ends(self, layout: Layout) -> None:
        pen = self.pen
        (x, y), (tee_x, tee_y) = self.pixels([layout.cup, layout.tee])
        pen.ellipse((tee_x - 11, tee_y - 11, tee_x + 11, tee_y + 11), theme.WHITE, theme.INK, 2)
        pen.ellipse((x - 13, y - 13, x + 13, y + 13), theme.INK, theme.WHITE, 3)
        pen.line([(x, y), (x, y - 56)], theme.WHITE, 5)
        pen.polygon([(x + 2, y - 58), (x + 38, y - 44), (x + 2, y - 30)], theme.CYAN, theme.INK)
