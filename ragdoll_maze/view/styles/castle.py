"""A castle: courses of stone under coping stones, flagstones, banners and braziers."""

from random import Random

from common.stage import Model
from common.worlds.props import sheet, tower
from ragdoll_maze.maze import CELL
from ragdoll_maze.view.styles.parts import (
    HALF,
    Materials,
    Style,
    flame,
    on_sides,
    panel,
    paving,
    scattered,
    slab,
)

COURSES = ((0.0, 0.28, (-0.24, 0.24)), (0.28, 0.55, (0.0,)), (0.55, 0.8, (-0.24, 0.24)))  # heights, joints


def wall(colors: Materials, chance: Random) -> Model:
    def masonry() -> Model:
        stones = [
            panel(left, right, low, high).shaded(chance.uniform(0.7, 1.05))
            for low, high, joints in COURSES
            for left, right in zip((-HALF, *joints), (*joints, HALF), strict=True)
        ]
        return Model.joined(stones).grounded(0.8, 0.62)

    def coping(width: float, length: float) -> Model:
        stone = slab(width, length, (0, 0.8), (0.06, chance.uniform(0.85, 0.89)))
        return stone.shaded(chance.uniform(0.9, 1.1))

    split = chance.uniform(0.55, 0.9)
    top = coping(split, HALF).moved(split / 2 - HALF, 0, HALF / 2) + coping(CELL, HALF).moved(z=-HALF / 2)
    top += coping(CELL - split, HALF).moved(split / 2, 0, HALF / 2)
    model = (top.turned(y=90 * chance.randrange(4)) + on_sides(masonry)).tinted(colors.wall)
    if chance.random() < 0.2:
        cloth = panel(-0.24, 0.24, 0.12, 0.8, 0.02).painted(colors.trim)
        model += cloth + panel(-0.09, 0.09, 0.38, 0.6, 0.03).painted("#ffd257")
    return model


def floor(colors: Materials, chance: Random) -> Model:
    near, far = chance.uniform(-0.3, 0), chance.uniform(0, 0.3)
    spans = [(-1, near, -1), (near, 1, -1), (-1, far, 0), (far, 1, 0)]
    stones = [[(left, z), (right, z), (right, z + 1), (left, z + 1)] for left, right, z in spans]
    return paving(chance, stones, 0.07).tinted(colors.floor)


def litter(colors: Materials, chance: Random) -> Model:
    moss = sheet((-0.2, 0.01, 0), (-0.05, 0.01, 0.12), (0.22, 0.01, 0.04), (0.06, 0.01, -0.1))
    moss = moss.painted("#35565a")
    chip = tower((0.09, 0), (0.05, 0.06), sides=4).painted(colors.wall).shaded(0.7)
    return scattered(moss, chance, 0.45) + scattered(chip, chance, 0.55)


def lamp(colors: Materials) -> Model:
    bowl = tower((0.1, 0), (0.26, 0.2), sides=6).painted("#2a2638")
    return bowl + flame(colors.lamp, 0.3).moved(y=0.2)


STYLE = Style(wall, floor, litter, lamp)
