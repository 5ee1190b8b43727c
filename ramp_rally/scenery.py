"""Builds what you see of a hole: the base, the fairway with its rails, the trees and the obstacles."""

import random

from common.kinematics import Box, Outline, Vec
from common.stage import Glow, Model, Solid, cone, cylinder, loft, patch, ring, sphere
from ramp_rally.entities.ball import TURF
from ramp_rally.entities.cup import CupLook, opening
from ramp_rally.rules import Hole

BASE_MARGIN = Vec(3, 2)  # units round the fairway: at the sides, and at the ends
BASE_THICKNESS = 1.6
RAIL_WIDTH, RAIL_HEIGHT = 0.55, 0.55
STRIPE_WIDTH = 3.0
TREE_SPACING = 3.3
TALLEST = 5.0  # the shadows make room for things this high

BASE = "#17633a"
FAIRWAY = "#3ecb62"
RAIL = "#eef3fa"
TRUNK = "#6b4630"
LEAVES = ("#1f9a55", "#28ad5c", "#178a5c")


def sweep(outline: Outline, profile: list[tuple[float, float]]) -> Model:
    """Run a line of (distance outward, height) points all the way round an outline."""
    return loft([[corner.at_height(y) for corner in outline.grown(out)] for out, y in profile], lid=False)


def rails(outline: Outline) -> Model:
    top, bevel = TURF + RAIL_HEIGHT, 0.12
    outside = [(RAIL_WIDTH, 0), (RAIL_WIDTH, top - bevel), (RAIL_WIDTH - bevel, top)]
    return sweep(outline, [*outside, (bevel, top), (0, top - bevel), (0, TURF)]).painted(RAIL).grounded(top)


def trees(base: Box) -> Model:
    """Pines and bushes down both sides of the base. The seed is fixed, so they never move."""
    chance = random.Random(4)
    models = []
    count = max(1, min(40, int(base.size.z / TREE_SPACING)))
    for side in (-1, 1):
        for number in range(count):
            leaves = chance.choice(LEAVES)
            if chance.random() < 0.6:
                crown = cone(1.05, 1.7, 7).moved(y=0.5) + cone(0.8, 1.5, 7).moved(y=1.4)
                tree = cylinder(0.2, 0.6, sides=5).painted(TRUNK) + crown.painted(leaves).grounded(3, 0.7)
            else:
                tree = (sphere(0.62, 7) + sphere(0.42, 6).moved(0.2, -0.1, 0.7)).moved(y=0.3).painted(leaves)
            along = (number + chance.uniform(0.3, 0.7)) / count - 0.5
            spot = base.centre + Vec(side * (base.size.x / 2 - 1.25), along * base.size.z)
            tree = tree.scaled(chance.uniform(0.75, 1.05)).turned(y=chance.uniform(0, 360))
            models.append(tree.moved(*spot.at_height(0)))
    return Model.joined(models)


class Scenery(Solid):
    def __init__(self, hole: Hole) -> None:
        super().__init__()
        self.layout = layout = hole.layout
        bounds = layout.outline.bounds()
        self.base = bounds._replace(size=bounds.size + BASE_MARGIN * 2)
        edge = Outline(self.base.corners())
        sides = sweep(edge, [(0, -BASE_THICKNESS), (0, -0.25), (-0.25, 0)])
        Solid(
            sides + patch(edge.grown(-0.25), layout.outline.corners), parent=self, color=BASE, backdrop=True
        )
        turf = patch(layout.outline.corners, opening(layout.cup)).moved(y=TURF)
        Solid(turf, parent=self, color=FAIRWAY, stripes=(STRIPE_WIDTH, 0.16), backdrop=True)
        Solid(rails(layout.outline) + trees(self.base), parent=self)
        Glow(ring(0.85, 1.0), parent=self, position=layout.tee.at_height(TURF + 0.02), color="#ffffff70")

        self.cup = CupLook(layout.cup)
        self.cup.parent = self
        self.obstacles = [(obstacle, obstacle.look()) for obstacle in hole.obstacles]
        for _, look in self.obstacles:
            look.parent = self

    def follow(self, hole: Hole, time: float, seconds: float) -> None:
        self.cup.follow(hole.ball, time, seconds)
        for obstacle, look in self.obstacles:
            shape = obstacle.shape(time)
            look.position, look.rotation_y = shape.centre.at_height(TURF), shape.heading
            obstacle.animate(look, time)
