"""Things that give a hole its height, and how their floors are put together."""

from collections.abc import Sequence

from common.kinematics import Box, Vec
from ramp_rally.entities.ball import RADIUS
from ramp_rally.layout import Layout
from ramp_rally.rules.obstacle import Ground, Obstacle
from ramp_rally.terrain.floor import Floor, Opening, Slab
from ramp_rally.terrain.terrain import Terrain

SPOTS = [Vec(x, z) * 0.35 for x in (0, -1, 1) for z in (0, -1, 1)]  # under a thing, as shares of its size


class Structure(Ground):
    """A thing with floors of its own, which the game draws. They are fixed when the course is read."""

    def floors(self) -> list[Floor]:
        """Their heights count from the floor that the thing stands on."""
        return []

    def openings(self) -> list[Opening]:
        return []

    def travel(self) -> float:
        """How far its floors rise, if they move. Rails open for them at the bottom and at the top."""
        return 0.0

    def rise(self, time: float) -> float:
        """How far its floors have risen, from 0 to travel()."""
        return 0.0


class Paving(Structure):
    """A structure that is only fairway. It stands on nothing, has no look, and touch() is never called."""

    def look(self) -> None:
        return None


def wanted_height(thing: Obstacle) -> float | None:
    """A thing's deck_height, unless a mod has given that name another meaning."""
    return thing.deck_height if isinstance(thing.deck_height, int | float) else None


def spots_under(thing: Obstacle) -> list[Vec]:
    """Its middle, and eight places round that."""
    shape = thing.shape(0)
    size = shape.size if isinstance(shape, Box) else Vec(2, 2) * shape.radius
    return [shape.centre + Vec(x * size.x, z * size.z).turned(shape.heading) for x, z in SPOTS]


def standing_height(thing: Obstacle, terrain: Terrain, wanted: float | None) -> float:
    return 0.0 if isinstance(thing, Paving) else terrain.standing_height(spots_under(thing), wanted)


def build_terrain(layout: Layout, things: Sequence[Obstacle]) -> None:
    """Give a layout the terrain that its things make. A hole with no structure and no open edge has none."""
    structures = [thing for thing in things if isinstance(thing, Structure)]
    if vars(layout).get("built_from") == structures:
        return
    vars(layout).update(built_from=structures, terrain=None, bases={})
    if not (structures or layout.open):
        return
    openings = [opening for thing in structures for opening in thing.openings()]
    fairways = [
        Floor([at.at_height(0) for at in outline.corners], layout.open) for outline in layout.outlines
    ]
    slabs = [Slab(floor, -1 - number) for number, floor in enumerate(fairways)]
    terrain = Terrain(list(slabs), openings, RADIUS)
    for paving in (True, False):  # the other structures stand on the paving
        for owner, thing in enumerate(structures):
            if isinstance(thing, Paving) == paving:
                base = layout.bases[thing] = standing_height(thing, terrain, wanted_height(thing))
                rise = thing.rise if thing.travel() else None
                slabs += [Slab(floor, owner, base, rise, thing.travel()) for floor in thing.floors()]
        terrain = Terrain(list(slabs), openings, RADIUS)
    vars(layout).update(terrain=terrain)
