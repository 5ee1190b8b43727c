"""The workshop's props. The arena lies on a workbench, so they are all far larger than a dummy."""

import numpy as np

from common.kinematics import Vec
from common.stage import Model, lathe, patch
from common.worlds.props import glowing, tower
from drop_dummy.view.places.parts import Corners, brick, circle, flat, oblong, post

STEEL, DARK, WOOD = "#c3ccd9", "#39405a", "#e0a868"
SEAM, GRAIN = "#8a5a30", "#bf8a52"
ROOM, FAR = 23.0, 400.0  # units from the middle to each wall, and to the ends of the bench
PLANK = 4.6  # units across


def hanging_tools(color: str) -> Model:
    """Flat tools, each over its own shadow."""
    teeth = [(-1.6 + 0.12 * n - 0.35 * (n % 2), 9.5 - 0.5 * n) for n in range(15)]
    jaw = [
        (-0.4, 3),
        (-0.4, 9),
        (-1.3, 10),
        (-1, 11.8),
        (-0.5, 10.4),
        (0.5, 10.4),
        (1, 11.8),
        (1.3, 10),
        (0.4, 9),
        (0.4, 3),
    ]
    tools = {
        -14: flat(STEEL, [*teeth, (1.2, 2.5), (1.2, 9.5)]) + flat(color, oblong(-0.2, 10.8, 3, 2.6), 0.05),
        -9: flat(WOOD, oblong(0, 6.5, 0.8, 8))
        + flat(DARK, [(-2, 10), (-1, 11.7), (1.9, 11.7), (1.9, 10)], 0.05),
        -4.5: flat(STEEL, jaw),
        -1.5: flat(STEEL, jaw).scaled(0.75).moved(z=2.9),
        8: flat("#ffc933", [(-2, 4), (-2, 11.8), (-1, 11.8), (-1, 5), (3, 5), (3, 4)]),
        14.5: flat("#2f8fff", circle(0, 9.4, 2.3)) + flat(DARK, circle(0, 9.4, 1.3), 0.05),
    }
    for x in (1.5, 3.5):
        tools[x] = flat(STEEL, oblong(0, 6.5, 0.3, 5)) + flat(color, oblong(0, 10.2, 1.1, 3.2), 0.05)
    board = Model.joined([tool.moved(x) for x, tool in tools.items()])
    return board.painted("#a8733f").moved(0.3, -0.07, -0.3) + board


def wall_round(hole: Corners, color: str) -> Model:
    """A wall with a hole for what hangs on it, because even hidden pixels take time."""
    wall = patch(*([Vec(*at) for at in corners] for corners in (oblong(0, 1 + FAR / 2, 2 * FAR, FAR), hole)))
    return wall.painted(color) + flat("#f4ecdc", oblong(0, 0.5, 2 * FAR, 1))


def workbench(color: str = "#4a94c4") -> Model:
    """The room's walls, and the lines on the bench: its wood is the world's background, which costs nothing.

    A wall has only an inner face, so it never hides the arena.
    """
    seams = []
    for z in (np.arange(-9, 9) + 0.5) * PLANK:  # each half is one thin triangle, which starts at the arena
        x = 9 if abs(z) < 9 else 0
        seams += [flat(SEAM, [(way * x, z - 0.05), (way * x, z + 0.05), (way * FAR, z)]) for way in (-1, 1)]
    grain = [
        flat(GRAIN, [(x - 4, z), (x, z + 0.13), (x + 4, z), (x, z - 0.13)], -0.02)
        for x, z in np.random.default_rng(2).uniform(-ROOM * 1.2, ROOM * 1.2, (90, 2))
        if max(abs(x) + 4, abs(z)) > 9
    ]
    holes = [
        flat("#8a5a30", oblong(x, z, 0.22, 0.22), 0.2) for x in range(-17, 18, 2) for z in range(3, 14, 2)
    ]
    board = Model.joined(
        [flat("#e8bd84", oblong(0, 8, 37, 12), 0.1), *holes, hanging_tools("#f0503c").moved(y=0.4)]
    )
    panes = [
        flat("#bfe8ff", oblong(x, z, 6.4, 5.4), 0.2) for x in (-10.5, -3.5, 3.5, 10.5) for z in (6.5, 12.5)
    ]
    sky = Model.joined(panes)
    window = flat("#fff8ea", oblong(0, 9.5, 29, 13), 0.1) + glowing(
        sky.painted("#f2fbff", where=sky.points[:, 2] < 5)
    )
    walls = (
        board + wall_round(oblong(0, 8, 36.4, 11.4), color),
        window + wall_round(oblong(0, 9.5, 28.4, 12.4), color),
    )
    sides = [walls[n % 2].turned(x=-90).moved(z=ROOM).turned(y=90 * n) for n in range(4)]
    return Model.joined(seams + grain + sides)


def paint_tin(color: str = "#f0503c") -> Model:
    bands = [
        tower((2.2, low), (2.2, high), sides=12).painted(paint)
        for paint, low, high in ((STEEL, 0, 0.7), (color, 0.7, 3.6), (STEEL, 3.6, 4.3))
    ]
    return Model.joined([*bands, flat(color, circle(0, 0, 1.8), 4.33)]).grounded(2, 0.75)


def pencil(color: str = "#ffc933") -> Model:
    lead = tower((0.14, 5.2), (0, 5.8), sides=6).painted(DARK)
    point = tower((0.42, 4), (0.14, 5.2), sides=6).painted("#f7dcae") + lead
    rubber = tower((0, -5), (0.42, -5), (0.42, -4), sides=6).painted("#ff8fa8")
    return (post(color, 0.42, 8, (0, -4, 0), 6) + point + rubber).turned(z=90).moved(y=0.4)


def pencil_pot(color: str = "#f4ecdc") -> Model:
    colors = ("#f0503c", "#ffc933", "#2f8fff", "#3fd68a")
    pencils = [
        pencil(c).scaled(0.8).turned(z=-78).moved(0.7, 4.2).turned(y=90 * n) for n, c in enumerate(colors)
    ]
    pot = lathe([(1.7, 0), (2, 4.4), (1.7, 4.4), (1.6, 2)], 10).painted(color).grounded(4, 0.7)
    return Model.joined([pot, *pencils])


def hammer(color: str = "#f0503c") -> Model:
    handle = brick(color, (5, 0.9, 1.1), (-2.5, 0, 0)) + brick(WOOD, (4, 0.7, 0.8), (2, 0.1, 0))
    return handle + brick(DARK, (1.6, 1.4, 4), (4.4, 0, 0))


def tape(color: str = "#2f8fff") -> Model:
    roll = lathe([(2, 0), (2, 1.4), (1.3, 1.4)], 12).painted(color)
    return roll + lathe([(1.3, 1.4), (1.3, 0)], 12).painted("#f4ecdc")


def nut(color: str = STEEL) -> Model:
    return lathe([(0.65, 0), (0.65, 0.45), (0.3, 0.45), (0.3, 0)], 6).painted(color)


def books(color: str = "#f0503c") -> Model:
    def book(cover: str) -> Model:
        covers = (
            brick(cover, (7, 0.2, 5))
            + brick(cover, (7, 0.2, 5), (0, 1.1, 0))
            + brick(cover, (7, 1.1, 0.2), (0, 0, 2.4))
        )
        return covers + brick("#fff8ea", (6.7, 1.1, 4.7))

    return Model.joined(
        [book(c).turned(y=17 * n * n).moved(y=1.3 * n) for n, c in enumerate((color, "#ffc933", "#3fd68a"))]
    )


PROPS = (workbench, paint_tin, pencil, pencil_pot, hammer, tape, nut, books)
