"""The trees beside the fairway, and the islands that float round it. They are just for show.

Try it: change LEAVES to autumn colours, or SEED for another wood.
"""

import random
from functools import cache, lru_cache

from common import theme
from common.kinematics import Box, Outline, Vec, toward
from common.stage import Model, cone, cylinder, loft, ring, sphere
from ramp_rally.layout import Layout

SEED = 4
SPACING = 3.3  # units
MOST_TREES = 24  # behind one piece of fairway; behind a very long one they are further apart
TRUNK = "#6b4630"
LEAVES = ("#2cb562", "#4fd070", "#1fa878")
GRASS, ROCK = "#23874a", "#7f8cc0"
POND, FLOWERS = theme.CYAN, (theme.GOLD, theme.PINK, theme.WHITE)
# Each island: which side it is on, then how far out, how far down and how far along, and its radius.
ISLANDS = [
    (-1, 11, 7, -11, 3.2),
    (-1, 21, 11, 7, 4.4),
    (-1, 12, 9, 30, 3),
    (1, 13, 8, -3, 4),
    (1, 25, 14, 15, 3.2),
    (1, 13, 10, 33, 3.6),
]


@cache
def crown(pine: bool) -> Model:
    if pine:
        return cone(1.05, 1.7, 7).moved(y=0.5) + cone(0.8, 1.5, 7).moved(y=1.4)
    return (sphere(0.62, 7) + sphere(0.42, 6).moved(0.2, -0.1, 0.7)).moved(y=0.3)


@cache
def trunk() -> Model:
    return cylinder(0.2, 0.6, sides=5).painted(TRUNK)


def tree(chance: random.Random, leaves: str | None = None) -> Model:
    leaves = theme.mix(leaves, theme.WHITE, chance.uniform(0, 0.2)) if leaves else chance.choice(LEAVES)
    pine = chance.random() < 0.65
    model = crown(pine).painted(leaves)
    if pine:
        model = trunk() + model.grounded(3, 0.7)
    return model.scaled(chance.uniform(0.75, 1.05)).turned(y=chance.uniform(0, 360))


@lru_cache(4)  # one hole's base is often the next one's too
def rows_of_trees(base: Box) -> Model:
    """Trees in rows down both sides of the base."""
    chance, count = random.Random(SEED), max(1, min(40, int(base.size.z / SPACING)))
    models = []
    for side in (-1, 1):
        for number in range(count):
            along = (number + chance.uniform(0.3, 0.7)) / count - 0.5
            spot = base.centre + Vec(side * (base.size.x / 2 - 1.25), along * base.size.z)
            models.append(tree(chance).moved(*spot.at_height(0)))
    return Model.joined(models)


def trees_behind(outline: Outline, out_by: float, layout: Layout) -> list[Model]:
    """Trees along the edges that face away from the camera, where they hide nothing."""
    chance, models = random.Random(SEED), []
    edges = [(a, b) for a, b in Outline(outline.grown(out_by)).edges if 20 < (b - a).heading < 160]
    spacing = max(SPACING, sum((end - start).length for start, end in edges) / MOST_TREES)
    for start, end in edges:
        count = round((end - start).length / spacing)
        for number in range(count):
            spot = start.blended(end, (number + chance.uniform(0.2, 0.8)) / count)
            in_the_way = any(layout.contains(spot + Vec(0, behind)) for behind in (0, 1.5, 3))
            if chance.random() < 0.8 and not in_the_way:
                models.append(tree(chance, layout.leaves).moved(*spot.at_height(0)))
    return models


@lru_cache(4)
def islands(base: Box) -> Model:
    chance, models = random.Random(SEED), []
    for side, out, down, along, radius in ISLANDS:
        shore = [toward(45 * corner) * (radius * chance.uniform(0.8, 1.1)) for corner in range(8)]
        rings = [
            [(point * share).at_height(y) for point in shore]
            for share, y in ((0, -1.7 * radius), (0.8, -0.6 * radius), (1, -0.5), (1, -0.2), (0.92, 0))
        ]
        island = loft(rings[2:]).painted(GRASS) + loft(rings[:3], lid=False).painted(ROCK)
        for point in shore[::3]:
            island += tree(chance).moved(*(point * 0.55).at_height(0))
        for point in shore[1::2]:
            island += ring(0, 0.16, 5).moved(*(point * 0.7).at_height(0.1)).painted(chance.choice(FLOWERS))
        if radius > 3.5:
            island += ring(0, radius * 0.26, 9).moved(y=0.05).painted(POND)
        models.append(
            island.moved(*(base.centre + Vec(side * (base.size.x / 2 + out), along)).at_height(-down))
        )
    return Model.joined(models)
