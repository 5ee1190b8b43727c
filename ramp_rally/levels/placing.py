"""Checks that the tee, the cup and the things on a hole each stand on a floor that suits them."""

import math
from collections.abc import Iterator

from common.kinematics import Box, Circle, Shape, Vec, toward
from common.levels.errors import LevelError, TableStep
from ramp_rally.entities import ball, cup
from ramp_rally.rules import Fixture, Hole, Layout, Obstacle, Paving, Structure
from ramp_rally.rules.obstacle_keeper import is_shapeless, spots_under, wanted_height, whole_of
from ramp_rally.terrain.floor import JOIN, LOWEST_BRIDGE, THICKNESS, Slice
from ramp_rally.terrain.terrain import Terrain

FLAG_ROOM = 4.5  # units above the cup
LEEWAY = 0.5  # units by which a height in a course file may miss its floor
LEVEL = 0.05  # the steepest slope that counts as level ground
MOMENTS = [0.04 * n**2 for n in range(24)]  # seconds; uneven, so that they catch a motion at many stages

Holder = tuple[TableStep, Obstacle, Circle]  # a loop or the like, its table, and a circle round it


def check_places(hole: Hole, parts: list[tuple[TableStep, Obstacle]]) -> None:
    """`parts` are the hole's obstacles, each with the table that it comes from."""
    layout, terrain = hole.layout, hole.terrain
    if not terrain:
        check_flat(layout, parts)
        return
    check_end(terrain, "tee", layout.tee, layout.tee_height, ball.RADIUS)
    check_end(terrain, "cup", layout.cup, layout.cup_height, cup.RADIUS)
    if terrain.ceiling(layout.cup, hole.cup_level + JOIN) < hole.cup_level + FLAG_ROOM:
        raise LevelError("the cup is under a bridge, with no room for its flag: move it out", key="cup")
    parts = [(step, part) for step, part in parts if not (isinstance(part, Paving) or is_shapeless(part))]
    for step, part in parts:
        if type(whole_of(part) or part) is not type(part):
            continue  # a part such as a sail stands wherever its whole does
        middle, base, wanted = part.shape(0).centre, hole.base_of(part), wanted_height(part)
        if wanted is not None and abs(base - wanted) > LEEWAY:
            fault = in_mid_air(terrain, middle, wanted)
            raise LevelError(f"the {step[0]} {fault}", table=(step,), key="deck_height")
        if not (isinstance(part, Structure) and part.floors()) and (fault := misfit(part, base, terrain)):
            raise LevelError(f"the {step[0]} {fault}", table=(step,))
    holders = [(step, part, circle_round(part.shape(0))) for step, part in parts if holds_the_ball(part)]
    if holders:
        for step, part in parts:
            for kind, index in run_into_by(part, [one for one in holders if one[0] != step], hole):
                raise LevelError(f"the {step[0]} runs into {kind} {index + 1}: move one", table=(step,))


def check_flat(layout: Layout, parts: list[tuple[TableStep, Obstacle]]) -> None:
    for key in ("tee_height", "cup_height"):
        if getattr(layout, key):
            raise LevelError(f"the {key[:3]} is in mid-air: put a deck under it", key=key)
    for step, part in parts:
        if (wanted_height(part) or 0) > LEEWAY:
            raise LevelError(f"the {step[0]} is in mid-air: put a deck under it", table=(step,))


def check_end(terrain: Terrain, name: str, point: Vec, wanted: float | None, radius: float) -> None:
    """`name` is "tee" or "cup"."""
    if fault := in_mid_air(terrain, point, wanted):
        raise LevelError(f"the {name} {fault}", key=f"{name}_height")
    for fault in faults_of_spot(terrain, point, terrain.standing_height([point], wanted), radius + 0.15):
        raise LevelError(f"the {name} {fault}", key=name)


def holds_the_ball(thing: Obstacle) -> bool:
    """Whether the ball may travel inside a thing, as it does in a loop. It meets nothing else in there."""
    return thing.solid and isinstance(thing, Structure)


def spots_inside(thing: Obstacle, shares: tuple[float, ...] = (0.4, 0.8)) -> list[Vec]:
    """Its middle, and rings of places round that. A share of 1.4 is at its edge."""
    middle, *around = spots_under(thing)
    return [middle, *(middle.blended(spot, share) for spot in around for share in shares)]


def circle_round(shape: Shape) -> Circle:
    return Circle(shape.centre, shape.size.length / 2) if isinstance(shape, Box) else shape


def run_into_by(thing: Obstacle, others: list[Holder], hole: Hole) -> Iterator[TableStep]:
    """Those of the others on its floor that a thing ever reaches well into, if it is solid or raised."""
    if not thing.solid and type(thing).lift is Obstacle.lift:
        return
    start = thing.shape(0)
    shapes = {start} if isinstance(thing, Fixture) else set(map(thing.shape, MOMENTS))
    reach = max(math.dist(start.centre, shape.centre) + circle_round(shape).radius for shape in shapes)
    for step, other, outside in others:
        if math.dist(start.centre, outside.centre) < reach + outside.radius:
            above = hole.base_of(thing) - hole.base_of(other)
            inside = (shape.contact(spot, ball.RADIUS) for spot in spots_inside(other) for shape in shapes)
            if JOIN - LOWEST_BRIDGE < above < other.span(0)[1] and any(inside):
                yield step


def misfit(thing: Obstacle, base: float, terrain: Terrain) -> str:
    """What is wrong with the floors under and over a thing, if anything."""
    spots, top = spots_under(thing), base + thing.span(0)[1]
    facet, height = terrain.under(spots[0], base + JOIN)
    if facet and height > base - JOIN:
        if thing.solid and any(one.slab.rise for one in terrain.facets_at(spots[0])):
            return "is on a moving floor, which would leave it behind: move it"
        if facet.slope.length > LEVEL and (not thing.solid or isinstance(thing, Structure)):
            return "needs level ground, and is on a slope: move it"
        if facet.slope.length > LEVEL and any(abs(facet.height(at) - base) > ball.RADIUS for at in spots):
            return "is too long for so steep a slope: move it to more level ground"
    ceilings = (terrain.ceiling(spot, base + 1) for spot in spots)
    if thing.solid and top < math.inf and any(base + 1 < ceiling < top - THICKNESS for ceiling in ceilings):
        return "is too tall to stand under that bridge: move one of them"
    if holds_the_ball(thing):
        if any(terrain.ceiling(spot, base + JOIN) < top for spot in spots_inside(thing, (0.5, 1, 1.35))):
            return "runs into a higher floor: move one of them"
        if any(terrain.under(spot, base + JOIN)[1] < base - LEEWAY for spot in spots_inside(thing)):
            return "hangs over an edge: move it further in"
    return ""


def in_mid_air(terrain: Terrain, point: Vec, wanted: float | None) -> str:
    heights = [height for height, _ in terrain.surfaces(point)]
    if wanted is None or any(abs(height - wanted) <= LEEWAY for height in heights):
        return ""
    floors = " or ".join(f"{round(height, 1):g}" for height in heights)
    advice = f"the floor there is at {floors}" if floors else "move it"
    return f"is in mid-air at a height of {wanted:g}: {advice}"


def faults_of_spot(terrain: Terrain, point: Vec, level: float, room: float) -> Iterator[str]:
    """What is wrong with a place that needs one level floor for some way round it."""
    if not terrain.facets_at(point):
        yield "is off the fairway: move it onto the fairway or a deck"
    rim = [point + toward(heading) * room for heading in range(0, 360, 30)]
    for spot in (point, *rim):
        for facet in terrain.facets_at(spot):
            slab, is_here = facet.slab, abs(facet.height(spot) - level) <= JOIN
            if is_here and (not slab.is_level or slab.rise):
                yield "is on a slope or a moving floor: move it to level ground"
            if is_here and room > cup.RADIUS and not all(map(slab.outline.contains, rim)):
                yield "is on an edge or a track: move it wholly onto the fairway or one deck"
    walls = (Slice(wall, level + ball.RADIUS, 0) for spot in rim for wall in terrain.walls_near(spot))
    if any(wall.wall.kind != "hidden" and wall.contact(point, room) for wall in walls):
        yield "is too near to an edge, a rail or a wall: move it further in"
