"""Checks that the tee, the cup and the things on a hole with height each stand on a floor that suits them."""

from collections.abc import Iterator

from common.kinematics import Vec, toward
from common.levels.errors import LevelError, TableStep
from ramp_rally.entities import ball, cup
from ramp_rally.levels.strays import MOMENTS
from ramp_rally.rules import Hole, Obstacle, Paving, Structure
from ramp_rally.rules.obstacle_keeper import is_shapeless, spots_under, wanted_height, whole_of
from ramp_rally.terrain.floor import JOIN, LOWEST_BRIDGE, Slice
from ramp_rally.terrain.terrain import Terrain

FLAG_ROOM = 4.5  # units above the cup


def check_places(hole: Hole, terrain: Terrain, parts: list[tuple[TableStep, Obstacle]]) -> None:
    layout = hole.layout
    ends = (
        ("tee", layout.tee, layout.tee_height, ball.RADIUS),
        ("cup", layout.cup, layout.cup_height, cup.RADIUS),
    )
    for name, point, wanted, radius in ends:
        level = layout.height_at(point, wanted)
        if fault := in_mid_air(terrain, point, wanted):
            raise LevelError(f"the {name} {fault}", key=f"{name}_height")
        for fault in faults_of_spot(terrain, point, level, radius + 0.15):
            raise LevelError(f"the {name} {fault}", key=name)
    if terrain.ceiling(layout.cup, hole.cup_level + JOIN) < hole.cup_level + FLAG_ROOM:
        raise LevelError("the cup is under a bridge, with no room for its flag: move it out", key="cup")
    for step, part in parts:
        if isinstance(part, Paving) or is_shapeless(part) or type(whole_of(part) or part) is not type(part):
            continue
        middle, base, wanted = part.shape(0).centre, hole.base_of(part), wanted_height(part)
        if wanted is not None and abs(base - wanted) > 0.5:
            raise LevelError(
                f"the {step[0]} {in_mid_air(terrain, middle, wanted)}", table=(step,), key="deck_height"
            )
        if not (isinstance(part, Structure) and part.floors()) and (fault := misfit(part, base, terrain)):
            raise LevelError(f"the {step[0]} {fault}", table=(step,))
    solids = [(step, part) for step, part in parts if part.solid and not is_shapeless(part)]
    for own, structure in (pair for pair in solids if isinstance(pair[1], Structure)):
        for step, other in solids:
            if step != own and runs_into(other, structure, hole):
                raise LevelError(f"the {step[0]} runs into {own[0]} {own[1] + 1}: move one", table=(step,))


def runs_into(thing: Obstacle, structure: Obstacle, hole: Hole) -> bool:
    """Whether a thing ever reaches well into a structure, such as a loop, where a ball could not meet it."""
    bottom = hole.base_of(thing) - hole.base_of(structure)
    if bottom >= structure.span(0)[1] or bottom <= -LOWEST_BRIDGE + JOIN:
        return False  # they are on different floors
    middle, *around = spots_under(structure)
    spots = [middle, *(middle.blended(spot, share) for spot in around for share in (0.4, 0.8))]
    if (bounds := thing.bounds()) and not any(bounds.contact(spot, ball.RADIUS) for spot in spots):
        return False
    shapes = {thing.shape(time) for time in MOMENTS}
    return any(shape.contact(spot, ball.RADIUS) for shape in shapes for spot in spots)


def misfit(thing: Obstacle, base: float, terrain: Terrain) -> str:
    """What is wrong with the floors under and over a thing, if anything."""
    spots, top = spots_under(thing), base + thing.span(0)[1]
    facet, height = terrain.under(spots[0], base + JOIN)
    if facet and height > base - JOIN and facet.slope.length > 0.05:
        if not thing.solid or isinstance(thing, Structure):
            return "needs level ground, and is on a slope: move it"
        if any(abs(facet.height(spot) - base) > ball.RADIUS for spot in spots):
            return "is too long for so steep a slope: move it to more level ground"
    if thing.solid and any(base + 1 < terrain.ceiling(spot, base + 1) < top - 0.4 < 100 for spot in spots):
        return "is too tall to stand under that bridge: move one of them"
    if thing.solid and isinstance(thing, Structure):  # the ball may travel through it
        rim = [spots[0].blended(spot, share) for spot in spots for share in (0.5, 1, 1.35)]
        if any(terrain.ceiling(spot, base + JOIN) < top for spot in rim):
            return "runs into a higher floor: move one of them"
    return ""


def in_mid_air(terrain: Terrain, point: Vec, wanted: float | None) -> str:
    heights = [height for height, _ in terrain.surfaces(point)]
    if wanted is None or any(abs(height - wanted) <= 0.5 for height in heights):
        return ""
    floors = " or ".join(f"{round(height, 1):g}" for height in heights)
    return f"is in mid-air at a height of {wanted:g}: " + (
        f"the floor there is at {floors}" if floors else "move it"
    )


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
