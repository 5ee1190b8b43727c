"""The props that any game's worlds can scatter, and the parts to build more from.

A prop is a function from a colour to a model of a few dozen triangles. A game adds its own in a table called
PROPS, in its file view/props.py.
"""

import importlib
import importlib.util
import math
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from common.levels.errors import LevelError
from common.rotations import cross, unit
from common.simulation import Point
from common.stage import Model, loft
from common.worlds.model_file import model_from_file

BARK, STONE, SNOW = "#7a5238", "#9aa0ad", "#ffffff"
UNDERSIDE = -0.6  # a face whose normal points further down is never seen, and is left out
SWAY = 0.03  # units for each unit of height

MakeProp = Callable[..., Model]


def tower(*levels: tuple[float, float], sides: int = 5, rough: float = 0.0) -> Model:
    """Flat faces over rings, each given as (radius, height). `rough` moves corners by up to that share."""
    turns = (np.arange(sides) + 0.5) * math.tau / sides
    bumps = 1 + np.random.default_rng(sides).uniform(-rough, rough, (len(levels), sides))
    rings = [
        np.stack([np.sin(turns) * radius * bump, np.full(sides, height), np.cos(turns) * radius * bump], 1)
        for (radius, height), bump in zip(levels, bumps, strict=True)
    ]
    return loft(rings, lid=levels[-1][0] > 0)


def block(width: float, height: float, length: float, top: float = 1.0) -> Model:
    """A box with no bevel and no underside. `top` narrows its top from front to back: 0 makes a roof."""
    corners = np.array([(1, 0, 1), (1, 0, -1), (-1, 0, -1), (-1, 0, 1)]) * (width / 2, 0, length / 2)
    return loft([corners, corners * (1, 1, top) + (0, height, 0)])


def blob(radius: float, height: float, sides: int = 6) -> Model:
    """A rough dome."""
    if sides < 5:
        return tower((0, 0), (radius, height / 2), (0, height), sides=sides)
    return tower(
        (radius * 0.75, 0),
        (radius, height * 0.42),
        (radius * 0.55, height * 0.88),
        (0, height),
        sides=sides,
        rough=0.13,
    )


def sheet(*corners: Point) -> Model:
    """One flat face, seen from above."""
    points = np.array(corners, float)
    normal = unit(cross(points[1] - points[0], points[2] - points[0]))
    fan = [(0, n, n + 1) for n in range(1, len(points) - 1)]
    return Model.of(points, [normal if normal[1] >= 0 else -normal] * len(points), fan)


def around(model: Model, count: int) -> Model:
    return Model.joined([model.turned(y=360 * number / count) for number in range(count)])


def glowing(model: Model) -> Model:
    """A copy that shines in its own colour, and lights the ground round it. Paint it first."""
    return Model(model.points, model.normals, model.colors * (1, 1, 1, 0), model.triangles)


def swaying(model: Model, sway: float = SWAY) -> Model:
    """A copy whose top moves in the wind. Paint it first."""
    colors = model.colors.copy()
    colors[:, 3] = 1 + np.maximum(0, model.points[:, 1]) * sway
    return Model(model.points, model.normals, colors, model.triangles)


def trunk(height: float, color: str = BARK) -> Model:
    return tower((0.26, -0.3), (0.15, height), sides=4).without_side((0, 1, 0)).painted(color)


def tree(color: str = "#4fae45") -> Model:
    crown = blob(1.55, 2.4, 7).moved(y=1.0)
    return swaying(trunk(1.3) + crown.painted(color).grounded(3.2, 0.62))


def birch(color: str = "#f2c230") -> Model:
    return swaying(trunk(1.8, "#f0ead8") + blob(0.95, 2.8, 5).moved(y=1.5).painted(color).grounded(4, 0.6))


def pine(color: str = "#2a8a58", snowy: bool = False) -> Model:
    model = trunk(0.8)
    for radius, foot in ((1.3, 0.6), (1.0, 1.6), (0.68, 2.55)):
        boughs = tower((radius, 0), (0, radius + 0.55), sides=6).painted(color).grounded(1.2, 0.72)
        if snowy:
            boughs += tower((radius * 0.72, 0.2 + radius * 0.32), (0, radius + 0.62), sides=6).painted(SNOW)
        model += boughs.moved(y=foot).turned(y=foot * 31)
    return swaying(model, SWAY / 2)


def dead_tree(color: str = "#5a4a48") -> Model:
    branch = tower((0.12, 0), (0, 1.5), sides=3)
    branches = [branch.turned(z=50).moved(y=1 + 0.4 * n).turned(y=140 * n) for n in range(4)]
    return Model.joined([tower((0.3, -0.3), (0, 3.4), sides=4), *branches]).painted(color)


def bush(color: str = "#3f9a48") -> Model:
    return (blob(0.7, 0.85, 5) + blob(0.45, 0.55, 5).moved(0.65, 0, -0.2)).painted(color).grounded(0.8, 0.7)


def rock(color: str = STONE) -> Model:
    return tower((0.75, -0.3), (0.8, 0.3), (0.42, 0.75), rough=0.25).painted(color).grounded(0.7, 0.75)


def grass(color: str = "#8fd15a") -> Model:
    blade = sheet((-0.09, 0, 0.03), (0.09, 0, 0.03), (0, 0.5, 0.3))
    blade.normals[:] = (0, 1, 0)  # lit like the ground
    return swaying(around(blade, 4).painted(color).grounded(0.5, 0.8), 0.15)


def flower(color: str = "#ffffff") -> Model:
    petals = tower((0.2, 0.3), sides=5).painted(color) + tower((0.09, 0.33), sides=3).painted("#ffc933")
    return swaying(petals, 0.15)


def fallen_leaf(color: str = "#f08a2a") -> Model:
    return sheet((-0.26, 0.1, 0), (0, 0.1, 0.16), (0.26, 0.1, 0), (0, 0.1, -0.16)).painted(color)


def mushroom(color: str = "#e8453c") -> Model:
    spots = around(sheet((0.12, 0.6, 0), (0.3, 0.5, 0.08), (0.3, 0.5, -0.08)), 3)
    cap = tower((0.42, 0.3), (0.26, 0.48), (0, 0.58), sides=6).painted(color)
    return trunk(0.35, "#fff1dc").scaled(0.8) + cap + spots


def log(color: str = BARK) -> Model:
    wood = tower((0, -1), (0.33, -1), (0.33, 1), sides=6)
    is_cut_end = abs(wood.normals[:, 1]) > 0.9
    return wood.painted(color).painted("#e8c48e", where=is_cut_end).turned(z=90).moved(y=0.25)


def fence(color: str = "#f5ecd8") -> Model:
    parts = [block(0.18, 1.2, 0.18).moved(x, -0.2) for x in (-1.2, 0, 1.2)]
    return Model.joined(parts + [block(2.7, 0.14, 0.1).moved(y=y) for y in (0.3, 0.68)]).painted(color)


def crystal(color: str = "#6fe6ff") -> Model:
    shard = tower((0.2, -0.2), (0.34, 1.2), (0, 1.75), sides=4)
    shards = shard + shard.scaled(0.62).turned(z=35, y=20) + shard.scaled(0.5).turned(z=-40, y=-50)
    brightness = 0.8 + 0.2 * shards.normals @ (-0.8, 0.6, 0)
    return glowing(shards.painted(color).shaded(brightness).grounded(1.2, 0.6))


def lantern(color: str = "#ffd27a") -> Model:
    globe = glowing(blob(0.33, 0.66).painted(color).grounded(0.5, 0.88).moved(y=1.4))
    return globe + tower((0.14, -0.2), (0.06, 1.2), (0.2, 1.45), sides=4).painted("#39344a")


def house(color: str = "#fff1dc", roof: str = "#e2573f", lit: bool = False) -> Model:
    walls = (block(3.4, 2.3, 2.6).moved(y=-0.6) + block(3.4, 1.2, 2.6, 0).moved(y=1.7)).painted(color)
    slopes = block(3.9, 1.5, 3.2, 0).without_side((1, 0, 0)).without_side((-1, 0, 0)).moved(y=1.55)
    panes = Model.joined([block(0.6, 0.6, 2.66).moved(x, 0.6) for x in (-1.05, 1.05)])
    panes += block(3.46, 0.6, 0.7).moved(y=0.8)
    door = block(0.75, 1.25, 2.68).painted(BARK)
    chimney = block(0.45, 1.2, 0.45).moved(0.9, 2.1, 0.4).painted(STONE)
    windows = glowing(panes.painted("#ffcf70")) if lit else panes.painted("#5aa9e0")
    return walls.grounded(1.5, 0.8) + slopes.painted(roof) + chimney + door + windows


def ripple(color: str = "#ffffff") -> Model:
    crest = sheet((-0.6, 0.03, 0), (0, 0.03, 0.09), (0.6, 0.03, 0), (0, 0.03, -0.03)).painted(color)
    return swaying(crest, 12)


PROPS: dict[str, MakeProp] = {
    **{make.__name__: make for make in (tree, birch, pine, dead_tree, bush, rock, grass, flower, mushroom)},
    **{make.__name__: make for make in (fallen_leaf, log, fence, crystal, lantern, house, ripple)},
    "snowy_pine": partial(pine, snowy=True),
    "cabin": lambda color="#9c5238": house(color, "#5c6cb0", lit=True),
}


@lru_cache(256)
def cached(make: MakeProp, *color: str) -> Model:
    model = make(*color)
    return model.only(model.normals[model.triangles[:, 0], 1] > UNDERSIDE)


def find_prop(package: str, name: str) -> MakeProp:
    """A prop of the game's, or of this kit, or else a model file. Raises LevelError if there is none."""
    module = f"{package}.view.props"
    kit = PROPS | (importlib.import_module(module).PROPS if importlib.util.find_spec(module) else {})
    if make := kit.get(name.strip().lower().replace(" ", "_")):
        return partial(cached, make)
    if model := model_from_file(name):
        return lambda color="#ffffff": model.tinted(color)
    choices = f"the props are {', '.join(sorted(kit))}, or the name of a model file in your mod"
    raise LevelError(f'there is no prop "{name}" ({choices})', key="name")
