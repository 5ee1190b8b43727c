"""Finds the things on a hole that lie wholly off the fairway, or that lead nowhere."""

from collections import Counter
from collections.abc import Iterator

from common.kinematics import Outline, Vec
from ramp_rally.area import Area
from ramp_rally.outlines import corners_of, overlap
from ramp_rally.rules import Hole, Layout, Obstacle, Structure
from ramp_rally.rules.identity import kind_of
from ramp_rally.terrain.floor import JOIN

MOMENTS = [0.01 * n**2 for n in range(150)]  # seconds; uneven, so that they catch any motion at every stage


def footprint(obstacle: Obstacle, time: float) -> Outline:
    if isinstance(obstacle, Area):
        return obstacle.shores[0]
    return Outline(corners_of(obstacle.shape(time)))


def reaches_fairway(obstacle: Obstacle, layout: Layout) -> bool:
    if isinstance(obstacle, Structure):
        return True  # it may stand by itself
    moments = {obstacle.shape(time): time for time in MOMENTS}  # just one, if it never moves
    if not isinstance(obstacle, Area) and any(layout.contains(shape.centre) for shape in moments):
        return True
    outlines = (footprint(obstacle, time) for time in moments.values())
    pieces = [slab.outline for slab in layout.terrain.slabs] if layout.terrain else layout.outlines
    # A mod's shape may have no size at all.
    return any(overlap(own, piece) for own in outlines if own.edges for piece in pieces)


def named(things: list[Obstacle]) -> Iterator[tuple[str, Obstacle]]:
    """Each thing with a name, such as "jump 2" for the second [[hole.jump]]."""
    counts = Counter[str]()
    for thing in things:
        counts[kind_of(thing)] += 1
        yield f"{kind_of(thing)} {counts[kind_of(thing)]}", thing


def strays(layout: Layout, things: list[Obstacle]) -> list[str]:
    """The names of the things that are off the fairway."""
    return [
        name for name, one in named(things) if not any(reaches_fairway(part, layout) for part in one.parts())
    ]


def loose_ends(hole: Hole, things: list[Obstacle]) -> Iterator[str]:
    """A remark for each end of a track or the like that meets no floor."""
    for name, thing in named(things):
        for x, y, z in thing.ends() if isinstance(thing, Structure) else ():
            y += hole.base_of(thing)
            facets = hole.terrain.facets_at(Vec(x, z)) if hole.terrain else []
            heights = [one.height(Vec(x, z)) + rise for one in facets for rise in (0, one.slab.travel)]
            if all(abs(height - y) > JOIN for height in heights):
                yield f"{name} meets no floor at [{x:.1f}, {z:.1f}] and a height of {y:g}"
