"""The rooftop's props, and the city round it. The roof is at the height 0, and the streets are far below."""

import numpy as np

from common.stage import Model
from common.worlds.props import around, glowing, tower
from drop_dummy.view.places.parts import brick, circle, flat, oblong, post

ROOF, DEPTH = 15.0, 30.0  # units from the middle to the roof's edge, and down to the streets
BLOCK, BLOCKS = 19.0, 4  # units from one building to the next, and how many there are each way
STOREY = 3.4  # units
WALLS = ("#8a6fb0", "#6a74b8", "#c07a90", "#5a5f9e", "#d8927c")
HAZE = "#f7ac96"  # the sky's colour at the horizon, which the streets are lost in
LIT, UNLIT, METAL, DARK = "#ffdf8e", "#3c3a72", "#c5c2dc", "#3a3654"


def building(color: str, width: float, top: float, storeys: int, seed: int) -> Model:
    """It has windows in only its highest storeys."""
    random = np.random.default_rng(seed)
    walls = brick(color, (width, DEPTH + top, width), (0, -DEPTH, 0))
    walls = walls.painted(HAZE + "00", where=walls.points[:, 1] == -DEPTH)  # with 00, no light falls on it
    parts = [walls]
    panes = [
        flat(UNLIT, oblong(0, top - 2.4 - STOREY * storey, width * 0.8, 1.4), 0.05)
        for storey in range(storeys)
    ]
    for storey in range(storeys):
        wide = random.integers(1, 4) * width * 0.16
        x = random.choice((-1, 1)) * (width * 0.4 - wide / 2) * random.integers(0, 2)
        panes.append(glowing(flat(LIT, oblong(x, top - 2.4 - STOREY * storey, wide, 1.4), 0.15)))
    return Model.joined([*parts, around(Model.joined(panes).turned(x=-90).moved(z=-width / 2), 4)])


def skyscraper(color: str = WALLS[0]) -> Model:
    spire = tower((0.4, 13), (0, 20), sides=3).painted(METAL)
    return building(color, 11, 12, 9, sum(color.encode())) + spire


def city(color: str = "#c9705a") -> Model:
    """The roof that the arena is on, and all the buildings that are lower than it."""
    random = np.random.default_rng(4)
    coping = brick("#f0dcd0", (2 * ROOF + 0.3, 0.2, 1), (0, 0.9, ROOF - 0.35))
    wall = brick(color, (2 * ROOF, 0.9, 0.7), (0, 0, ROOF - 0.35)) + coping
    ours = building(color, 2 * ROOF, -0.1, 4, 0).without_side((0, 1, 0))
    deck = around(flat("#8f86a8", [(-ROOF, ROOF), (ROOF, ROOF), (9, 9), (-9, 9)]), 4)
    parts = [ours, deck, around(wall, 4)]
    for x in range(-BLOCKS, BLOCKS + 1):
        for z in range(-BLOCKS, BLOCKS + 1):
            if 1.5 < (far := np.hypot(x, z)) < BLOCKS + 0.2:
                width, top = random.uniform((10, -17), (15, -5))
                house = building(random.choice(WALLS), width, top, 3 if far < 2.5 else 2, len(parts))
                house += brick(METAL, (width * 0.3, 1.4, width * 0.25), (width * 0.2, top, 1))
                parts.append(house.moved(x * BLOCK, 0, z * BLOCK))
    return Model.joined(parts)


def water_tank(color: str = "#b9744a") -> Model:
    hoops = [post(DARK, 2.06, 0.14, (0, y, 0), 10).without_side((0, 1, 0)) for y in (3.3, 5.2)]
    lid = tower((2.3, 6.1), (0, 7.4), sides=10).painted(DARK)
    legs = around(post(DARK, 0.14, 2.7, (1.2, 0, 1.2), 4), 4)
    return Model.joined([legs, post(color, 2, 3.5, (0, 2.6, 0), 10), lid, *hoops])


def vent(color: str = METAL) -> Model:
    fans = [flat(DARK, circle(x, 0, 0.62, 8), 1.52) for x in (-0.8, 0.8)]
    return Model.joined([brick(color, (3.2, 1.5, 1.8)).grounded(1.5, 0.7), *fans])


def stairwell(color: str = "#c9705a") -> Model:
    light = glowing(brick(LIT, (0.8, 0.3, 0.3), (0, 3.4, -1.8)))
    door = brick("#2fb8a8", (1.7, 3.1, 0.1), (0, 0, -1.75)) + light
    roof = brick("#f0dcd0", (5, 0.3, 3.9), (0, 4.2, 0))
    return brick(color, (4.6, 4.2, 3.5)).grounded(4, 0.75) + roof + door


def planter(color: str = "#4fae62") -> Model:
    shrubs = [tower((0.5, 0.6), (0.8, 1.3), (0, 2.1), sides=5).painted(color).moved(x) for x in (-1, 0, 1)]
    return Model.joined([brick("#b9744a", (3.4, 0.8, 1.3)), *shrubs]).grounded(1.6, 0.7)


PROPS = (city, skyscraper, water_tank, vent, stairwell, planter)
