"""Builds what you see of a hole: the base, the fairway with its rails, the trees and the obstacles."""

from common import theme
from common.kinematics import Box, Outline, Vec
from common.scripting.game_object import Key
from common.stage import Model, Solid, patch, sphere
from common.stage.thing_look import ThingLook, match_looks
from ramp_rally.area import sweep
from ramp_rally.entities.ball import TURF
from ramp_rally.entities.cup import CupLook, opening
from ramp_rally.entities.trees import ROCK, islands, rows_of_trees, trees_behind
from ramp_rally.rules import Hole, Obstacle

BASE_MARGIN = Vec(3, 2)  # units round the fairway: at the sides, and at the ends
BASE_THICKNESS = 1.6
VERGE, ROCK_DEPTH = 1.7, 2.6  # round a fairway of any other outline, and under it
RAIL_WIDTH, RAIL_HEIGHT = 0.55, 0.55
STRIPE_WIDTH = 3.0
TALLEST = 5.0  # the shadows make room for things this high

BASE = "#17633a"
FAIRWAY = "#3ecb62"
RAIL = "#eef3fa"


def rails(outline: Outline) -> Model:
    top, bevel = TURF + RAIL_HEIGHT, 0.12
    outside = [(RAIL_WIDTH, 0), (RAIL_WIDTH, top - bevel), (RAIL_WIDTH - bevel, top)]
    return sweep(outline, [*outside, (bevel, top), (0, top - bevel), (0, TURF)]).painted(RAIL).grounded(top)


def square_base(base: Box, fairway: Outline) -> Model:
    edge = Outline(base.corners())
    sides = sweep(edge, [(0, -BASE_THICKNESS), (0, -0.25), (-0.25, 0)])
    return (sides + patch(edge.grown(-0.25), fairway.corners)).painted(BASE)


def shaped_base(fairway: Outline) -> Model:
    """The base of any hole but the classic one: a strip of grass round the rails, on a rock."""
    grass = sweep(fairway, [(VERGE, -0.6), (VERGE, -0.2), (VERGE - 0.2, 0), (RAIL_WIDTH, 0)]).painted(BASE)
    return grass + sweep(fairway, [(VERGE - 0.7, -ROCK_DEPTH), (VERGE, -0.6)]).painted(ROCK)


class Scenery(Solid):
    def __init__(self, hole: Hole) -> None:
        super().__init__()
        self.layout = layout = hole.layout
        self.base = layout.bounds._replace(size=layout.bounds.size + BASE_MARGIN * 2)
        outlines = layout.outlines
        if layout.is_classic:
            base, trees = square_base(self.base, outlines[0]), [rows_of_trees(self.base)]
        else:
            base = Model.joined([shaped_base(outline) for outline in outlines])
            trees = [tree for outline in outlines for tree in trees_behind(outline, VERGE - 0.5, layout)]
        Solid(base, parent=self, backdrop=True)
        turf = Model.joined(
            [patch(o.corners, *[opening(layout.cup)] * o.contains(layout.cup)) for o in outlines]
        )
        Solid(turf.moved(y=TURF), parent=self, color=FAIRWAY, stripes=(STRIPE_WIDTH, 0.16), backdrop=True)
        Solid(Model.joined([*map(rails, outlines), *trees]), parent=self)
        if layout.is_classic:
            Solid(islands(self.base), parent=self, backdrop=True, sunny=True)
        marker = sphere(0.2, 10).painted(theme.GOLD)
        Solid(marker.moved(x=-1.7) + marker.moved(x=1.7), parent=self, position=layout.tee.at_height(TURF))

        self.cup = CupLook(layout.cup)
        self.cup.parent = self
        self.looks: dict[Key, ThingLook] = {}
        self.shown: object = None  # the things that the looks were last matched to
        match_looks(self.looks, hole.with_shapes(), self)

    def flash(self, source: object) -> None:
        for look in self.looks.values():
            look.whiteness = 1.0 if look.thing == source else look.whiteness

    def refresh(self, hole: Hole, time: float, seconds: float) -> None:
        if self.shown is not hole.find(Obstacle):
            self.shown = hole.find(Obstacle)
            match_looks(self.looks, hole.with_shapes(), self)
        self.cup.follow(hole.ball, time, seconds)
        for look in self.looks.values():
            shape = look.thing.shape(time)
            look.put(shape.centre.at_height(TURF), shape.heading)
            look.refresh(time, seconds)
