"""The playground's props."""

import math

from common.stage import Model, ring
from common.worlds.props import around, block, glowing, tower
from drop_dummy.view.places.parts import brick, circle, flat, post

LAWN = "#96d162"  # the world's background: ground that is left undrawn costs nothing
HILLS = 130.0  # units away
WOOD, YELLOW, BLUE = "#c98a4b", "#ffc933", "#2f8fff"


def slide(color: str = "#ff5347") -> Model:
    legs = around(post(WOOD, 0.2, 6, (1.2, 0, 1.2), 5), 4)
    rungs = [brick(YELLOW, (0.16, 0.16, 2.4), (-1.2, y * 0.7, 0)) for y in range(1, 5)]
    chute = brick(YELLOW, (6.4, 0.15, 1.7)) + around(brick(color, (6.4, 0.5, 0.16), (0, 0, 0.9)), 2)
    roof = tower((0, 6), (2.4, 6), (0, 7.9), sides=4).painted(color)
    deck = brick(BLUE, (2.8, 0.3, 2.8), (0, 3.2, 0)) + around(brick(BLUE, (2.4, 1, 0.12), (0, 3.5, 1.2)), 2)
    return Model.joined([legs, *rungs, roof, deck, chute.turned(z=31).moved(4, 1.7)]).moved(-2.5)


def swings(color: str = BLUE) -> Model:
    leg = post(color, 0.18, 6.3, sides=5).moved(y=-6.3)
    frame = around(around(leg.turned(x=18), 2).moved(3.8, 5.9), 2)
    beam = post(YELLOW, 0.24, 8.2, sides=6).moved(y=-4.1).turned(z=90).moved(y=5.9)
    chains = around(brick("#e9edf5", (0.08, 4.5, 0.08), (0.7, -4.5, 0)), 2)
    seat = chains + brick("#ff5347", (1.7, 0.2, 0.8), (0, -4.6, 0))
    return frame + beam + seat.turned(x=14).moved(-1.7, 5.9) + seat.turned(x=-6).moved(1.7, 5.9)


def roundabout(color: str = "#ff5347") -> Model:
    deck = post(color, 2.6, 0.5, sides=12) + ring(1.1, 1.8, 12).painted("#fff6e0").moved(y=0.52)
    handle = post(YELLOW, 0.1, 1.4, (0, 0.5, 2.1), 4) + brick(YELLOW, (0.16, 0.16, 2.2), (0, 1.85, 1.1))
    return deck + around(handle, 4) + post(BLUE, 0.3, 2.2, sides=6)


def park_bench(color: str = WOOD) -> Model:
    slats = brick(color, (3.8, 0.16, 1.1), (0, 0.9, 0)) + brick(color, (3.8, 0.8, 0.14), (0, 1.3, 0.6))
    return slats + Model.joined([brick("#39445c", (0.2, 0.9, 1.1), (x, 0, 0)) for x in (-1.5, 1.5)])


def sandpit(color: str = "#f7e3a8") -> Model:
    castle = around(post("#e8c67c", 0.4, 1.3, (0.7, 0, 0.7), 6), 4) + block(1.4, 0.9, 1.4).painted("#e8c67c")
    bucket = tower((0.3, 0.2), (0.45, 0.9), sides=7).painted("#ff5347").moved(1.7, 0, -1.2)
    return (
        post(WOOD, 3.1, 0.3, sides=6) + flat(color, circle(0, 0, 2.7, 6), 0.32).turned(y=30) + castle + bucket
    )


def paving(color: str = "#e9dfd0") -> Model:
    """A path round the arena, and four that lead away."""
    side = flat(color, [(-11.4, 11.4), (11.4, 11.4), (9.2, 9.2), (-9.2, 9.2)], 0.05)
    stones = [flat(color, circle(0.5 * (-1) ** n, 12.6 + 2 * n, 0.85, 6), 0.05) for n in range(7)]
    return around(Model.joined([side, *stones]), 4)


def hills(color: str = "#a9d9a8") -> Model:
    """A ring of hills on the horizon. They have only inner faces, so they never hide the arena."""
    ridge = [(x, 19 + 5 * math.sin(x / 11) + 3 * math.sin(x / 5)) for x in range(-45, 46, 9)]
    hill = flat(color, [(-62, -3), *ridge, (62, -3)]).turned(x=-90)
    hill = glowing(hill.painted(LAWN, where=hill.points[:, 1] < 0))
    return Model.joined(
        [hill.scaled(1 + n % 3 / 6).moved(z=HILLS + 9 * (n % 2)).turned(y=36 * n) for n in range(10)]
    )


PROPS = (hills, slide, swings, roundabout, park_bench, sandpit, paving)
