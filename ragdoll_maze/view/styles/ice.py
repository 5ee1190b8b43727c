"""An ice cave: blocks of old glacier hung with icicles, dark rock underfoot, and crystals that shine."""

from random import Random

from common.stage import Model
from common.worlds.props import crystal, sheet, tower
from ragdoll_maze.view.styles.parts import HALF, Materials, Style, faceted, lump, rough_ground, scattered


def icicle(chance: Random) -> Model:
    x, wide, z = chance.uniform(-0.5, 0.5), chance.uniform(0.07, 0.12), -HALF - 0.03
    corners = [(x - wide, 0.74, z + 0.03), (x + wide, 0.74, z + 0.03), (x, chance.uniform(0.1, 0.4), z)]
    return Model.of(corners, [(0, 0.5, -0.86)] * 3, [(0, 1, 2)])


def wall(colors: Materials, chance: Random) -> Model:
    top = chance.uniform(0.86, 0.96)
    body = lump(chance, 0.045, top + 0.1, (0.04, 0.07, 0.72), (0.2, 0.24, top))
    model = faceted(body, chance, 0.1).tinted(colors.wall).grounded(0.95, 0.4)
    model += Model.joined([icicle(chance) for _ in range(3)]).painted(colors.trim)
    if chance.random() < 0.25:
        spike = tower((0.22, 0.85), (0, 1.4), sides=4).painted(colors.wall).shaded(1.3)
        model += scattered(spike + spike.scaled(0.88).moved(0.24), chance, 0.22)
    return model


def floor(colors: Materials, chance: Random) -> Model:
    return rough_ground(chance, 0.07).tinted(colors.floor)


def litter(colors: Materials, chance: Random) -> Model:
    crack = sheet((-0.35, 0.01, 0), (0, 0.01, 0.1), (0.35, 0.01, -0.04), (0, 0.01, 0.04))
    crack = crack.painted(colors.floor)
    shard = tower((0.08, 0), (0, 0.14), sides=3).painted(colors.wall)
    return scattered(crack.shaded(1.5), chance, 0.3) + scattered(shard, chance, 0.55)


def lamp(colors: Materials) -> Model:
    return crystal(colors.lamp).scaled(0.4)


def corner(colors: Materials) -> Model:
    return crystal(colors.lamp).scaled(1.15).moved(y=0.7)


STYLE = Style(wall, floor, litter, lamp, corner, overlap=0.14)
