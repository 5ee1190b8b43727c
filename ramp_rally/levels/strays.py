"""Finds the things on a hole that lie wholly off the fairway, where no ball can meet them."""

from collections import Counter

from common.kinematics import Box, Outline, toward
from ramp_rally.area import Area
from ramp_rally.outlines import overlap
from ramp_rally.rules import Layout, Obstacle, Structure
from ramp_rally.rules.identity import kind_of

MOMENTS = [0.01 * n**2 for n in range(150)]  # seconds; uneven, so that they catch any motion at every stage


def footprint(obstacle: Obstacle, time: float) -> Outline:
    if isinstance(obstacle, Area):
        return obstacle.shores[0]
    shape = obstacle.shape(time)
    if isinstance(shape, Box):
        return Outline(shape.corners())
    return Outline([shape.centre + toward(heading) * shape.radius for heading in range(0, 360, 15)])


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


def strays(layout: Layout, things: list[Obstacle]) -> list[str]:
    """The names of the things that are off the fairway, such as "jump 2" for the second [[hole.jump]]."""
    counts, names = Counter[str](), []
    for thing in things:
        kind = kind_of(thing)
        counts[kind] += 1
        if not any(reaches_fairway(part, layout) for part in thing.parts()):
            names.append(f"{kind} {counts[kind]}")
    return names
