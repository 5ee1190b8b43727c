"""The slow sums behind a hole's scenery. They are done in the pause before it, so that no frame is long."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from common import theme
from common.kinematics import Outline, Vec, toward
from common.worlds.site import Site
from common.worlds.surroundings import Land, land_for
from common.worlds.world import World, load_world
from ramp_rally.entities.ball import TURF
from ramp_rally.entities.trees import ROCK, SEED
from ramp_rally.rules import Layout
from ramp_rally.terrain.floor import FOOT
from ramp_rally.terrain.terrain import Terrain
from ramp_rally.view.decks import DeckModels
from ramp_rally.view.props import LEAFY

BASE_MARGIN = Vec(3, 2)  # units round the classic fairway: at the sides, and at the ends
VERGE, FLOATING_VERGE = 1.15, 1.7  # round a fairway of any other outline; with no ground, trees stand on it
GROUND_LEVEL = -0.6
HEADINGS = (0, 90, -90)  # in which the camera may look
SLABS_A_FRAME = 4
USUAL_SIZE = 42  # units; a larger hole with height gets a coarser landscape, which leaves time for its decks
FLIGHT = ((-2, 0), (-3, 11), (3, 11), (2, 0))  # the ground ahead of a kicker, which props keep off
MATERIALS = {"fairway": "#3ecb62", "rail": "#eef3fa", "base": "#17633a", "rock": ROCK}  # unless a world says


def world_of(layout: Layout) -> World:
    """A hole's world, with the hole's own colour of leaves."""
    world = load_world("ramp_rally", layout.world)
    if not layout.leaves:
        return world
    shades = {"colors": [theme.mix(layout.leaves, theme.WHITE, share) for share in (0, 0.1, 0.2)]}
    props = [prop.model_copy(update=shades if prop.name in LEAFY else {}) for prop in world.prop]
    return world.model_copy(update={"prop": props})


def footprints(terrain: Terrain) -> list[Outline]:
    """Coarse outlines that cover the hole, and the ground that a ball may fly over from a kicker."""
    outlines, small = [], []
    for slab in terrain.slabs:
        if slab.floor.under == "either" or not slab.is_level:
            small.append(slab)
        else:
            outlines.append(slab.outline)
        if slab.floor.color and not slab.is_level:
            middle, way = slab.outline.bounds().centre, toward(slab.facets[0].slope.heading)
            outlines.append(Outline([middle + way * z + way.turned(90) * x for x, z in FLIGHT]))
    for owner in {slab.owner for slab in small}:
        own = [slab for slab in small if slab.owner == owner]
        for first in range(0, len(own), 3):
            corners = [corner for slab in own[first : first + 3] for corner in slab.outline.corners]
            outlines.append(Outline(Outline(corners).bounds().corners()))
    return outlines


class Groundwork:
    """Each part is worked out when it is first asked for, by advance() or by whatever needs it."""

    last_land: ClassVar[tuple[object, Land | None]] = (None, None)  # the editor and its try-outs share it

    def __init__(self, layout: Layout) -> None:
        self.layout, self.world = layout, world_of(layout)
        self.paint = MATERIALS | self.world.materials
        self.base = layout.bounds._replace(size=layout.bounds.size + BASE_MARGIN * 2)
        self.floats = not (self.world.ground or self.world.water)
        self.verge = FLOATING_VERGE if self.floats else VERGE
        self._parts = self._each_part()

    @cached_property
    def site(self) -> Site:
        layout = self.layout
        seed = zlib.crc32(f"{layout.name}{SEED}{layout.landscape}".encode())
        if terrain := layout.terrain:
            site = Site(footprints(terrain), TURF + FOOT, VERGE, headings=HEADINGS, seed=seed)
            level = (slab for slab in terrain.slabs if slab.is_level and not slab.rise)
            solid = Site([slab.outline for slab in level if terrain.foot(slab) == FOOT])
            return replace(site, usual_size=USUAL_SIZE, solid_part=solid)
        if layout.is_classic:
            return Site([Outline(self.base.corners())], GROUND_LEVEL, 0, seed=seed)
        return Site(layout.outlines, GROUND_LEVEL, self.verge, headings=HEADINGS, seed=seed)

    @cached_property
    def landscape(self) -> object:
        """A value that is equal for two holes if their landscapes are."""
        site = self.site
        return (
            self.world,
            site.seed,
            site.level,
            site.edges.tolist(),
            site.solid_part and site.solid_part.edges.tolist(),
        )

    @cached_property
    def land(self) -> Land | None:
        if Groundwork.last_land[0] != self.landscape:
            Groundwork.last_land = self.landscape, land_for(self.world, self.site)
        return Groundwork.last_land[1]

    @cached_property
    def decks(self) -> DeckModels | None:
        return DeckModels(self.layout, self.layout.terrain, self.paint) if self.layout.terrain else None

    def advance(self) -> None:
        """One frame's share of the work."""
        next(self._parts, None)

    def _each_part(self) -> Iterator[object]:
        if terrain := self.layout.terrain:
            for first in range(0, len(terrain.slabs), SLABS_A_FRAME):
                yield [terrain.walls_of(slab) for slab in terrain.slabs[first : first + SLABS_A_FRAME]]
        if decks := self.decks:
            yield decks
            yield decks.solid
            yield decks.marks
        yield self.site
        yield self.land
