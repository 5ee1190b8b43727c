"""Keeps track of the obstacles on a hole as they come and go, and of the floor that each stands on."""

from collections.abc import Sequence

from common.kinematics import Box, Shape, Vec
from common.scripting.game_object import Key, has_hook, home_of
from common.scripting.level import HOOKS, Level
from common.scripting.store import freeze, is_added
from ramp_rally.entities.ball import RADIUS
from ramp_rally.layout import Layout
from ramp_rally.rules.nearby import Nearby
from ramp_rally.rules.obstacle import Fixture, Obstacle, Paving, Structure
from ramp_rally.terrain.floor import Floor, Slab
from ramp_rally.terrain.terrain import Terrain

SPOTS = [Vec(x, z) * 0.35 for x in (0, -1, 1) for z in (0, -1, 1)]  # under a thing, as shares of its size


def parts_of(thing: Obstacle) -> list[Obstacle]:
    """A thing, and the obstacles that it is made of. Each notes its whole, so that they go together."""
    is_only_hooks = type(thing).shape is Obstacle.shape and any(has_hook(type(thing), hook) for hook in HOOKS)
    parts = [part for part in thing.parts() if not (part is thing and is_only_hooks)]
    for part in parts:
        if part is not thing:
            part._whole = thing
    if thing not in parts:
        thing._is_shapeless = True
        parts.append(thing)
    return parts


def whole_of(part: Obstacle) -> Obstacle | None:
    return vars(part).get("_whole")


def is_shapeless(thing: Obstacle) -> bool:
    """Whether a thing has hooks and a memory but no shape, as a clock has, or a whole that is all parts."""
    return "_is_shapeless" in vars(thing)


def is_moving_hazard(thing: Obstacle) -> bool:
    if isinstance(thing, Fixture) or not thing.solid:
        return False
    return len({(thing.shape(time), *thing.span(time)) for time in (0, 0.7, 1.9)}) > 1


def wanted_height(thing: Obstacle) -> float | None:
    """A thing's deck_height, unless a mod has given that name another meaning."""
    own, usual = (kind.model_fields.get("deck_height") for kind in (type(thing), Obstacle))
    return thing.deck_height if own and usual and own.annotation == usual.annotation else None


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


class ObstacleKeeper(Level[Obstacle]):
    """Until something changes, collisions use the course file's originals, which all trial shots share."""

    def __init__(self, obstacles: list[Obstacle], layout: Layout) -> None:
        self.originals, self.layout = obstacles, layout
        for key, original in enumerate(obstacles):
            freeze(original, key)
        self.load_things([(one, [key]) for key, one in enumerate(obstacles)], obstacles.__getitem__)
        self.first_colliders = {key: one for key, one in enumerate(obstacles) if not is_shapeless(one)}
        self.colliders = self.first_colliders
        build_terrain(layout, obstacles)
        self.terrain = layout.terrain
        self.nearby = Nearby(self._bounds(), [] if self.terrain else layout.rails)

    def _bounds(self) -> dict[Key, Shape | None]:
        return {key: one.bounds() for key, one in self.colliders.items() if not isinstance(one, Paving)}

    def base_of(self, thing: Obstacle) -> float:
        """The height of the floor that a thing stands on. A course file's thing keeps to its first floor."""
        if not self.terrain:
            return 0.0
        if (base := self.layout.bases.get(thing)) is None:
            whole, home = whole_of(thing) or thing, home_of(thing)
            if type(whole) is not type(thing) and type(whole).shape is not Obstacle.shape:
                return self.base_of(whole)
            wanted = wanted_height(thing if type(whole) is type(thing) else whole)
            if home is None or is_added(home.key):
                return standing_height(thing, self.terrain, wanted)
            base = self.layout.bases[thing] = standing_height(self.originals[home.key], self.terrain, wanted)
        return base

    @property
    def obstacles(self) -> list[Obstacle]:
        """Each thing that has a shape, as it is now. To change one, get it from find()."""
        self.apply_changes()
        return list(self.colliders.values())

    def with_shapes(self) -> dict[Key, Obstacle]:
        things = [thing for thing in self.find(Obstacle) if not is_shapeless(thing)]
        return {home.key: thing for thing in things if (home := home_of(thing))}

    def apply_changes(self) -> None:
        """Bring the colliders up to date. Call it after any hook, since a hook may change anything."""
        if self.things.dirty:
            self.colliders = self.with_shapes()
            self.things.dirty.clear()
            bounds = self._bounds()
            if bounds != self.nearby.bounds:
                self.nearby = Nearby(bounds, self.nearby.rails)

    def burden(self) -> float:
        """Roughly how many times as long a step takes as on an empty hole."""
        stepping = len(self.with_hook("on_step"))
        burden = self.nearby.burden() + (1 if self.terrain else 0)
        return burden + ((stepping + len(self.colliders)) / 4 if stepping else 0)

    def place(self, thing: Obstacle) -> None:
        if not whole_of(thing):
            for part in parts_of(thing):
                if part is not thing:
                    self.add(part)

    def remove(self, thing: Obstacle) -> None:
        super().remove(thing)
        for part in self.find(Obstacle):
            if whole_of(part) == thing:
                super().remove(part)
