"""Builds what you see of a hole: the base, the fairway with its rails, the trees and the obstacles."""

from common import theme
from common.kinematics import Outline, Vec, ease
from common.stage import Model, Solid, loft, patch, sphere
from ramp_rally.entities.ball import TURF
from ramp_rally.entities.cup import CupLook, opening
from ramp_rally.entities.trees import islands, rows_of_trees
from ramp_rally.rules import Hole

BASE_MARGIN = Vec(3, 2)  # units round the fairway: at the sides, and at the ends
BASE_THICKNESS = 1.6
RAIL_WIDTH, RAIL_HEIGHT = 0.55, 0.55
STRIPE_WIDTH = 3.0
FLASH_FADE = 7.0  # per second
TALLEST = 5.0  # the shadows make room for things this high

BASE = "#17633a"
FAIRWAY = "#3ecb62"
RAIL = "#eef3fa"


def sweep(outline: Outline, profile: list[tuple[float, float]]) -> Model:
    """Run a line of (distance outward, height) points all the way round an outline."""
    return loft([[corner.at_height(y) for corner in outline.grown(out)] for out, y in profile], lid=False)


def rails(outline: Outline) -> Model:
    top, bevel = TURF + RAIL_HEIGHT, 0.12
    outside = [(RAIL_WIDTH, 0), (RAIL_WIDTH, top - bevel), (RAIL_WIDTH - bevel, top)]
    return sweep(outline, [*outside, (bevel, top), (0, top - bevel), (0, TURF)]).painted(RAIL).grounded(top)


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
        Solid(rails(layout.outline) + rows_of_trees(self.base), parent=self)
        Solid(islands(self.base), parent=self, backdrop=True, sunny=True)
        marker = sphere(0.2, 10).painted(theme.GOLD)
        Solid(marker.moved(x=-1.7) + marker.moved(x=1.7), parent=self, position=layout.tee.at_height(TURF))

        self.cup = CupLook(layout.cup)
        self.cup.parent = self
        self.obstacles = [(obstacle, obstacle.look()) for obstacle in hole.obstacles]
        self.flashes: dict[int, float] = {}
        for _, look in self.obstacles:
            look.parent = self

    def flash(self, source: object) -> None:
        for obstacle, _ in self.obstacles:
            if obstacle is source:
                self.flashes[id(obstacle)] = 1.0

    def follow(self, hole: Hole, time: float, seconds: float) -> None:
        self.cup.follow(hole.ball, time, seconds)
        for obstacle, look in self.obstacles:
            shape = obstacle.shape(time)
            look.position, look.rotation_y = shape.centre.at_height(TURF), shape.heading
            if flash := self.flashes.get(id(obstacle)):
                self.flashes[id(obstacle)] = flash = (
                    ease(flash, 0, FLASH_FADE, seconds) if flash > 0.03 else 0
                )
                look.flash(flash)
            obstacle.animate(look, time)
