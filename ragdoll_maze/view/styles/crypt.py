"""A crypt: rows of tombs with skulls in their niches, a chequered floor, torches and obelisks."""

from random import Random

from common.stage import Model
from common.worlds.props import sheet, tower
from ragdoll_maze.maze import CELL
from ragdoll_maze.view.props import bone, candles, skull
from ragdoll_maze.view.styles.parts import Materials, Style, flame, panel, paving, scattered, slab

LID = 0.9  # units high
DARK, MOSS = "#17101f", "#6c8c7c"
COFFIN = ((-0.12, -0.46), (-0.26, 0.2), (-0.14, 0.46), (0.14, 0.46), (0.26, 0.2), (0.12, -0.46))


def carving(chance: Random) -> Model:
    """What is cut into a tomb's lid: a coffin, or lines of writing."""
    if chance.random() < 0.5:
        return sheet(*((x, 0, z) for x, z in COFFIN))
    ends = [(chance.uniform(0.18, 0.38), z) for z in (-0.25, -0.03, 0.19)]
    return Model.joined([sheet((-x, 0, z), (x, 0, z), (x, 0, z + 0.07), (-x, 0, z + 0.07)) for x, z in ends])


def wall(colors: Materials, chance: Random) -> Model:
    body = slab(CELL, CELL, (0, 0), (0, 0.7)).without_side((0, 1, 0)).grounded(0.7, 0.55).shaded(0.72)
    lid = slab(CELL, CELL, (0, 0.7), (0.03, 0.8), (0.14, LID)).shaded(chance.uniform(0.9, 1.08))
    extras = []
    if chance.random() < 0.6:
        lid = carving(chance).moved(y=LID + 0.01).shaded(0.72) + lid
    elif chance.random() < 0.35:
        extras.append(scattered(candles(colors.lamp).scaled(0.8), chance, 0.3).moved(y=LID))
    if chance.random() < 0.45:
        moss = scattered(tower((0.3, 0), sides=6, rough=0.4), chance, 0.28)
        extras.append(moss.moved(y=LID + 0.005).painted(MOSS))
    model = Model.joined([*extras, (lid + body).tinted(colors.wall)])
    model = panel(-0.45, 0.45, 0.12, 0.56, 0.01).painted(DARK) + model
    if chance.random() < 0.5:
        model = skull(colors.trim).scaled(0.62).moved(chance.uniform(-0.25, 0.25), 0.12, -CELL / 2) + model
    return model


def floor(colors: Materials, chance: Random) -> Model:
    diamond = [[(0, 0), (x, 0), (0, z)] for x in (-1, 1) for z in (-1, 1)]
    corners = [[(x, z), (x, 0), (0, z)] for x in (-1, 1) for z in (-1, 1)]
    light, dark = paving(chance, diamond, 0.015).shaded(1.08), paving(chance, corners, 0.015).shaded(0.9)
    return (light + dark).tinted(colors.floor)


def litter(colors: Materials, chance: Random) -> Model:
    return scattered(bone(colors.trim).scaled(0.5).shaded(0.62), chance, 0.45)


def lamp(colors: Materials) -> Model:
    return tower((0.06, -0.1), (0.15, 0.26), sides=5).painted(DARK) + flame(colors.lamp, 0.33).moved(y=0.24)


def corner(colors: Materials) -> Model:
    shaft = slab(1.05, 1.05, (0, LID), (0, 1.15), (0.18, 1.2), (0.26, 1.9))
    shaft = shaft.painted(colors.wall).grounded(2, 0.4)
    return shaft + skull(colors.trim).scaled(1.5).turned(x=15).moved(y=1.85)


STYLE = Style(wall, floor, litter, lamp, corner)
