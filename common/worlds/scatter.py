"""Scatters a world's props round a site, and gives each a shadow or a pool of light."""

import math

import numpy as np

from common.colors import rgba
from common.kinematics import clamp
from common.levels.progress import checkpoint
from common.rotations import Array
from common.stage import Model
from common.worlds.site import Site
from common.worlds.terrain import FOAM, SHORE, Terrain
from common.worlds.world import Prop, World

MOST_TRIANGLES, MOST_PROPS = 40_000, 1600  # round one site; past either, there are fewer of each prop
MOST_REPEATS = 1.6  # times each prop's count, round a large site
LANDMARK = 3  # a prop with no higher count stands as near the middle as it can, so that it is seen
BEHIND = (0, 2)  # units from the middle: a landmark behind the site shows its front
SIZES = (0.75, 1.2)  # of the copies of a prop
CROWDING = 0.8  # two props may be as close as this share of their radii
LEAST_SHADOW, SHADOW_SIDES = 0.45, 7  # a prop of a smaller radius casts none
SHADOW_OPACITY, POOL_OPACITY = (0.52, 0.26), (0.55, 0.0)  # in the middle, and at the edge
DEEPEST = 2.0  # units below its foot, past which a prop is a building or a backdrop
POOL_RADIUS = 2.4  # units, beyond the prop
PAINTED_POOL = 3.0  # units; a pool of light with a larger radius is painted on the ground's corners


def copies(model: Model, places: Array, sizes: Array, angles: Array) -> Model:
    """One model made of many copies, each turned about y by an angle in radians."""
    sin, cos, zero = np.sin(angles), np.cos(angles), angles * 0
    axes = np.stack([cos, zero, -sin, zero, zero + 1, zero, sin, zero, cos], 1).reshape(-1, 3, 3)
    return Model(
        (model.points @ (axes * sizes[:, None, None]) + places[:, None]).reshape(-1, 3),
        (model.normals @ axes).reshape(-1, 3),
        np.tile(model.colors, (len(places), 1)),
        (model.triangles + np.arange(len(places))[:, None, None] * len(model.points)).reshape(-1, 3),
    )


def looks_of(prop: Prop, world: World) -> list[Model]:
    """A prop's model, in each of its colours."""
    make = world.maker_of(prop)
    return [make(color) for color in prop.colors] if prop.colors else [make()]


class Scatter:
    def __init__(self, world: World, site: Site, terrain: Terrain) -> None:
        self.world, self.site, self.terrain = world, site, terrain
        self.random = np.random.default_rng(site.seed)
        self.taken = np.zeros((0, 3))  # the x, z and radius of each prop so far
        self.models: list[Model] = []
        self.shadows: list[Model] = []
        self.pools: list[tuple[Array, float, Array]] = []  # of light: each has a place, a radius and a colour
        self.stands: list[Array] = []  # for each of the models: the x, z, radius and top of each copy in it
        props = [prop for prop in world.prop if self.random.random() < prop.chance and prop.count]
        looks = [looks_of(prop, world) for prop in props]
        counts = np.array([len(prop.at) or prop.count for prop in props])
        triangles = counts @ [len(models[0].triangles) for models in looks]
        edge = np.hypot(*(site.edges[:, 1] - site.edges[:, 0]).T).sum()
        share = min(
            clamp(edge / 100, 1, MOST_REPEATS),
            MOST_TRIANGLES / (triangles + 1),
            MOST_PROPS / (counts.sum() + 1),
        )
        spare = MOST_TRIANGLES
        for prop, models, count in zip(props, looks, counts, strict=True):
            # Each has random numbers of its own, so that a change to one prop leaves the others in place.
            self.random = np.random.default_rng([site.seed, world.prop.index(prop)])
            wanted = math.ceil(count * (min(1, share) if count <= LANDMARK else share))
            if allowed := min(wanted, spare // max(1, len(models[0].triangles))):
                spare -= allowed * len(models[0].triangles)
                self._add(prop, models, allowed)

    def _add(self, prop: Prop, models: list[Model], count: int) -> None:
        checkpoint()
        points = models[0].points
        radius, height = np.hypot(points[:, 0], points[:, 2]).max(), points[:, 1].max()
        if prop.at:
            at = np.array(prop.at[:count])
            spots, sizes, groups = at[:, :2], np.full(len(at), prop.size), np.arange(len(at))
            angles = np.radians(at[:, 2])
        else:
            spots, sizes, groups = self._find_room(prop, count, radius, height)
            angles = self.random.uniform(-1, 1, len(spots)) * math.radians(prop.turn)
        is_backdrop = len(prop.at) == 1 and not spots.any()  # it is placed in the middle, and goes all round
        if not is_backdrop:
            self.taken = np.concatenate([self.taken, np.column_stack([spots, radius * sizes])])
        places = np.insert(spots, 1, self._height_at(spots), axis=1)
        stands = np.column_stack([spots, radius * sizes, places[:, 1] + height * sizes])
        is_grounded = points[:, 1].min() > -DEEPEST and not (is_backdrop or (prop.at and height < radius / 2))
        for number, model in enumerate(models):
            mine = groups % len(models) == number
            self.models.append(copies(model, places[mine], sizes[mine], angles[mine]))
            self.stands.append(stands[mine])
            glowing = model.colors[model.colors[:, 3] <= 0]
            if len(glowing) and is_grounded:
                self._add_pools(places[mine], radius * sizes[mine] + POOL_RADIUS, glowing[0])
        if radius * prop.size > LEAST_SHADOW and prop.on != "water" and not len(glowing) and is_grounded:
            shade = np.array(rgba(self.world.light.sky[0])) * (0.1, 0.12, 0.26, 1)
            self._add_ovals(places, radius * sizes * 0.9, height / radius, shade, SHADOW_OPACITY)

    def _add_pools(self, places: Array, radii: Array, color: Array) -> None:
        """Light the ground round props that glow. Small pools are ovals, and wide ones are painted later."""
        is_painted = (radii > PAINTED_POOL) & bool(self.world.ground)
        wide = zip(places[is_painted], radii[is_painted], strict=True)
        self.pools += [(place, radius, color[:3]) for place, radius in wide]
        self._add_ovals(places[~is_painted], radii[~is_painted], 0, color, POOL_OPACITY)

    def with_pools(self, ground: Model) -> Model:
        """The ground with its wide pools of light painted on. See-through ovals are far slower to draw."""
        x, _, z = np.ascontiguousarray(ground.points.T)
        for place, radius, color in self.pools:
            near = np.flatnonzero((abs(x - place[0]) < radius) & (abs(z - place[2]) < radius))
            closeness = np.maximum(0, 1 - np.hypot(x[near] - place[0], z[near] - place[2]) / radius)
            difference = color - ground.colors[near, :3]
            ground.colors[near, :3] += difference * closeness[:, None] * POOL_OPACITY[0]
        return ground

    def _height_at(self, spots: Array) -> Array:
        return self.terrain.height_of(self.terrain.field_at(spots))

    def _find_room(self, prop: Prop, count: int, radius: float, height: float) -> tuple[np.ndarray, ...]:
        """Places for up to `count` copies, with the size of each and the number of its group."""
        site, random, stretch = self.site, self.random, self.site.scale**0.5
        tries = count * (3 if prop.on == "land" else 10) + 150
        groups = np.arange(tries) // prop.group
        spots = site.random_points(tries, (prop.away[0], prop.away[1] * stretch), random)[groups]
        spots += random.normal(0, (radius * prop.size + 0.2) * math.sqrt(prop.group - 1) * 0.7, (tries, 2))
        if prop.count <= LANDMARK:
            spots = spots[np.argsort((abs(spots - site.middle - BEHIND) / (site.size + 8)).max(1))]
        distances = site.distance(spots)
        sizes = prop.size * (random.uniform(*SIZES, tries) if prop.count > LANDMARK else np.ones(tries))
        sizes *= np.interp(distances, (15, 100), (1, 2))  # fewer and larger, far away
        radii, field = sizes * radius, self.terrain.field_at(spots)
        depth = self.world.water.level - field if self.world.water else np.full_like(field, -np.inf)
        fits = {
            "land": depth < -SHORE,
            "shore": abs(depth + SHORE / 2) < SHORE,
            "water": depth > FOAM + radii * 0.2,
        }
        rim = np.array(
            [self._height_at(spots + np.outer(radii * 0.6, way)) for way in ((1, 0), (-1, 1), (-1, -1))]
        )
        wanted = fits[prop.on] & (np.ptp(rim, axis=0) < 0.15 + radii * 0.45)  # not on a cliff
        wanted &= distances > prop.away[0] + radii * 0.8
        wanted &= ~site.is_hidden_by(spots, radii, rim.max(0) + sizes * height)
        chosen = np.flatnonzero(wanted)[: count * 2 + 60]
        mine = np.column_stack([spots, radii])[chosen]
        x, z, reach = np.concatenate([self.taken, mine]).T.astype(np.float32)
        new = slice(len(self.taken), None)
        least = (reach[new, None] + reach) * CROWDING
        touching = (x[new, None] - x) ** 2 + (z[new, None] - z) ** 2 < least**2
        # Each one touches itself. It is free if it touches none that comes before it.
        free = np.flatnonzero(touching.argmax(1) >= np.arange(len(x))[new])[:count] if len(mine) else chosen
        return spots[chosen[free]], sizes[chosen[free]], groups[chosen[free]]

    def _add_ovals(
        self, places: Array, radii: Array, tallness: float, color: Array, opacity: tuple[float, float]
    ) -> None:
        """See-through ovals on the ground, stretched away from the sun by things `tallness` radii high."""
        x, y, z = self.world.light.sun_from
        length = min(2.2, tallness * math.hypot(x, z) / max(y, 1e-3) * 0.45)
        turns = np.arange(SHADOW_SIDES) * math.tau / SHADOW_SIDES
        rim = np.stack([np.sin(turns), turns * 0, np.cos(turns) * (1 + length * 0.55) + length], 1)
        fan = [(0, 1 + side, 1 + (side + 1) % SHADOW_SIDES) for side in range(SHADOW_SIDES)]
        oval = Model.of([(0, 0, length * 0.4), *rim], [(0, 1, 0)] * (SHADOW_SIDES + 1), fan)
        oval.colors[:], oval.colors[0, 3] = (*color[:3], opacity[1]), opacity[0]
        ovals = copies(oval, places, radii, np.full(len(places), math.atan2(-x, -z)))
        heights = self._height_at(ovals.points[:, ::2])
        ovals.colors[abs(heights - ovals.points[:, 1]) > 0.8, 3] = 0  # it fades out over a cliff
        ovals.points[:, 1] = heights + 0.08
        self.shadows.append(ovals)
