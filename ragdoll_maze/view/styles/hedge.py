"""A hedge garden: leafy walls in flower, earth paths, lanterns and pumpkins."""

from random import Random

from common.stage import Model
from common.worlds.props import blob, glowing, sheet, tower
from ragdoll_maze.view.props import pumpkin
from ragdoll_maze.view.styles.parts import Materials, Style, faceted, lump, rough_ground, scattered


def wall(colors: Materials, chance: Random) -> Model:
    body = lump(chance, 0.05, 0.97, (-0.02, 0.04, 0.56), (0.12, 0.2, 0.85))
    model = faceted(body, chance, 0.07).tinted(colors.wall).grounded(0.9, 0.42)
    leaf = sheet((-0.15, 0.96, 0), (0, 1.0, 0.09), (0.15, 1.04, 0), (0, 0.98, -0.09)).painted(colors.wall)
    for _ in range(4):
        model += scattered(leaf.shaded(chance.choice((0.8, 1.15, 1.25))), chance, 0.52)
    if chance.random() < 0.3:
        rose = tower((0.1, 1.0), (0, 1.07)).painted(colors.trim).shaded(1.15)
        model += Model.joined([scattered(rose, chance, 0.45) for _ in range(2)])
    return model


def floor(colors: Materials, chance: Random) -> Model:
    return rough_ground(chance, 0.04).tinted(colors.floor)


def litter(colors: Materials, chance: Random) -> Model:
    stone = tower((0.19, 0.01), sides=6, rough=0.25).painted(colors.floor).shaded(1.28)
    leaf = sheet((-0.1, 0.012, 0), (0, 0.012, 0.06), (0.1, 0.012, 0), (0, 0.012, -0.06)).painted(colors.wall)
    bits = (leaf.shaded(0.75), stone, stone.scaled(0.6))
    return Model.joined([scattered(bit, chance, 0.48) for bit in bits])


def lamp(colors: Materials) -> Model:
    cap = tower((0.1, 0.44), (0, 0.56)).painted("#39344a")
    return glowing(blob(0.2, 0.4).moved(y=0.08).painted(colors.lamp)) + cap


def corner(colors: Materials) -> Model:
    return pumpkin().shaded(1.2).scaled(1.65).turned(x=12).moved(y=0.9)


STYLE = Style(wall, floor, litter, lamp, corner, overlap=0.33)
