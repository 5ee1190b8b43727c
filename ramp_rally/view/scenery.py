"""Builds a hole in its world's materials: the base, the fairway, the rails and the obstacles."""

import zlib

from common import theme
from common.kinematics import Outline, Vec
from common.scripting.game_object import Key
from common.stage import Glow, Model, Solid, Stage, patch, sphere
from common.stage.thing_look import ThingLook, flash_look_of, match_looks
from common.worlds.props import tower
from common.worlds.shade import shade_along, shade_under
from common.worlds.site import Site
from common.worlds.world import World, load_world
from ramp_rally.area import sweep
from ramp_rally.entities.ball import TURF
from ramp_rally.entities.cup import CupLook, opening
from ramp_rally.entities.trees import ROCK, SEED, islands, rows_of_trees, trees_behind
from ramp_rally.rules import Hole, Layout, Obstacle
from ramp_rally.terrain.floor import FOOT
from ramp_rally.terrain.terrain import Terrain
from ramp_rally.view.ball_marks import BallMarks
from ramp_rally.view.decks import DeckModels, footprints
from ramp_rally.view.props import LEAFY

BASE_MARGIN = Vec(3, 2)  # units round the classic fairway: at the sides, and at the ends
BASE_THICKNESS = 1.6  # units, as are the other lengths here
VERGE, FLOATING_VERGE = 1.15, 1.7  # round a fairway of any other outline; with no ground, trees stand on it
ROCK_DEPTH = 2.6
GROUND_LEVEL = -0.6
RAIL_WIDTH, RAIL_HEIGHT = 0.55, 0.55
MOST_POSTS = 24
STRIPE_WIDTH = 3.0
SHADE_WIDTH, SHADE_LIFT = 0.75, 0.03  # of the soft shade along the rails, and its height above the turf
TALLEST = 5.0  # the shadows make room for things this high
MATERIALS = {"fairway": "#3ecb62", "rail": "#eef3fa", "base": "#17633a", "rock": ROCK}  # unless a world says


def world_of(layout: Layout) -> World:
    """A hole's world, with the hole's own colour of leaves."""
    world = load_world("ramp_rally", layout.world)
    if not layout.leaves:
        return world
    shades = {"colors": [theme.mix(layout.leaves, theme.WHITE, share) for share in (0, 0.1, 0.2)]}
    props = [prop.model_copy(update=shades if prop.name in LEAFY else {}) for prop in world.prop]
    return world.model_copy(update={"prop": props})


def rails(outline: Outline, paint: dict[str, str]) -> Model:
    top, bevel = TURF + RAIL_HEIGHT, 0.12
    outside = [(RAIL_WIDTH, 0), (RAIL_WIDTH, top - bevel), (RAIL_WIDTH - bevel, top)]
    model = sweep(outline, [*outside, (bevel, top), (0, top - bevel), (0, TURF)]).painted(paint["rail"])
    return model.painted(paint.get("trim", paint["rail"]), where=model.normals[:, 1] > 0.9).grounded(top)


def posts(outline: Outline, paint: dict[str, str]) -> list[Model]:
    """A post on the rails at each corner, unless there are so many that the rails are a curve."""
    post = tower((0.46, 0), (0.46, TURF + RAIL_HEIGHT + 0.16), (0.32, TURF + RAIL_HEIGHT + 0.3), sides=6)
    cap = paint.get("glow") or paint.get("trim") or paint["base"]
    post = post.painted(paint["rail"]).painted(cap, where=post.normals[:, 1] > 0.5).grounded(RAIL_HEIGHT)
    corners = outline.grown(0.42) if len(outline.corners) <= MOST_POSTS else []
    return [post.moved(*corner.at_height(0)) for corner in corners]


def square_base(edge: Outline, fairway: Outline, paint: dict[str, str]) -> Model:
    sides = sweep(edge, [(0, -BASE_THICKNESS), (0, -0.25), (-0.25, 0)])
    return (sides + patch(edge.grown(-0.25), fairway.corners)).painted(paint["base"])


def shaped_base(fairway: Outline, verge: float, paint: dict[str, str]) -> Model:
    """The base of any hole but the classic one: a strip round the rails, on a rock."""
    strip = sweep(fairway, [(verge, -0.4), (verge, -0.2), (verge - 0.2, 0), (RAIL_WIDTH, 0)])
    rock = sweep(fairway, [(verge - 0.5, -ROCK_DEPTH), (verge, -0.4)])
    return strip.painted(paint["base"]) + rock.painted(paint["rock"])


def turf_in(outline: Outline, cup: Vec) -> Model:
    return patch(outline.corners, opening(cup)) if outline.contains(cup) else patch(outline.corners)


def along_rails(outline: Outline, paint: dict[str, str]) -> Model:
    """Soft shade on the turf beside the rails. If they glow, it is their light."""
    if "glow" not in paint:
        return shade_along(outline, -SHADE_WIDTH).moved(y=TURF + SHADE_LIFT)
    tube = sweep(outline, [(RAIL_WIDTH - 0.15, 0), (0.15, 0)]).moved(y=TURF + RAIL_HEIGHT + 0.01)
    light = shade_along(outline, -SHADE_WIDTH, 0.45, paint["glow"]).moved(y=TURF + SHADE_LIFT)
    return light + tube.painted(paint["glow"])


class Scenery(Solid):
    def __init__(self, hole: Hole, world: World) -> None:
        super().__init__()
        self.layout = layout = hole.layout
        self.base = layout.bounds._replace(size=layout.bounds.size + BASE_MARGIN * 2)
        self.tallest = TALLEST + (layout.terrain.top if layout.terrain else 0)
        if Stage.current.quality.name == "low":  # the landscape needs the time that a second tap would take
            Stage.current.taps = 1
        paint, seed = (
            MATERIALS | world.materials,
            zlib.crc32(f"{layout.name}{SEED}{layout.landscape}".encode()),
        )
        if layout.terrain:
            self.build_decks(layout.terrain, paint, seed)
        else:
            self.build_flat(paint, seed, floats=not (world.ground or world.water))
        marker, tee = sphere(0.2, 10).painted(theme.GOLD), layout.tee.at_height(TURF + layout.tee_level)
        markers = Solid(marker.moved(x=-1.7) + marker.moved(x=1.7), parent=self, position=tee)
        sides = (layout.tee + Vec(x, 0) for x in (-1.7, 1.7))
        markers.visible = all(
            abs(layout.height_at(at, layout.tee_level) - layout.tee_level) < 0.1 for at in sides
        )

        self.cup = CupLook(layout.cup)
        self.cup.parent, self.cup.y = self, self.cup.y + layout.cup_level
        self.ball_marks = BallMarks(self)
        self.looks: dict[Key, ThingLook] = {}
        self.heights: dict[Key, float] = {}  # at which the looks stand
        self.shown: object = None  # the things that the looks were last matched to
        self.match(hole)

    def build_decks(self, terrain: Terrain, paint: dict[str, str], seed: int) -> None:
        self.site = Site(
            footprints(terrain), TURF + FOOT, VERGE, headings=(0, 90, -90), seed=seed, hides_ground=False
        )
        models = DeckModels(self.layout, terrain, paint)
        for is_bridge, turf in models.turf.items():  # only a bridge's turf needs to cast a shadow
            Solid(turf.moved(y=TURF), parent=self, stripes=(STRIPE_WIDTH, 0.16), backdrop=not is_bridge)
        Solid(models.solid.moved(y=TURF), parent=self)
        Glow(models.marks.moved(y=TURF), parent=self)

    def build_flat(self, paint: dict[str, str], seed: int, floats: bool) -> None:
        layout, outlines = self.layout, self.layout.outlines
        verge = FLOATING_VERGE if floats else VERGE
        if layout.is_classic:
            self.site = Site([Outline(self.base.corners())], GROUND_LEVEL, 0, seed=seed)
            base = square_base(self.site.outlines[0], outlines[0], paint)
            standing = [rows_of_trees(self.base)] if floats else []
        else:
            self.site = Site(outlines, GROUND_LEVEL, verge, headings=(0, 90, -90), seed=seed)
            base = Model.joined([shaped_base(outline, verge, paint) for outline in outlines])
            standing = []
            if floats:
                standing = [tree for one in outlines for tree in trees_behind(one, verge - 0.5, layout)]
        standing += [post for outline in outlines for post in posts(outline, paint)]
        Solid(base, parent=self, backdrop=True)
        turf = Model.joined([turf_in(outline, layout.cup) for outline in outlines])
        Solid(
            turf.moved(y=TURF),
            parent=self,
            color=paint["fairway"],
            stripes=(STRIPE_WIDTH, 0.16),
            backdrop=True,
        )
        Solid(Model.joined([*(rails(outline, paint) for outline in outlines), *standing]), parent=self)
        shade = [along_rails(outline, paint) for outline in outlines]
        if not floats:
            edges = (Outline(outline.grown(self.site.margin - 0.1)) for outline in self.site.outlines)
            shade += [shade_along(edge, 0.85, 0.45).moved(y=GROUND_LEVEL + 0.06) for edge in edges]
        elif layout.is_classic:
            Solid(islands(self.base), parent=self, backdrop=True, sunny=True)
        Glow(Model.joined(shade), parent=self)

    def match(self, hole: Hole) -> None:
        """Give each thing a look, and each new one that stands on the turf some shade round its foot."""
        old = list(self.looks.values())
        match_looks(self.looks, hole.with_shapes(), self)
        self.heights = {key: TURF + hole.base_of(look.thing) for key, look in self.looks.items()}
        for look in set(self.looks.values()).difference(old):
            if (
                look.is_plain
                and look.look
                and look.look.model
                and look.thing.solid
                and look.thing.span(hole.time)[0] <= 0
            ):
                Glow(shade_under(look.thing.shape(hole.time)), parent=look.look, y=SHADE_LIFT)

    def flash(self, source: object) -> None:
        flash_look_of(source, self.looks)

    def refresh(self, hole: Hole, time: float, seconds: float) -> None:
        if self.shown is not hole.find(Obstacle):
            self.shown = hole.find(Obstacle)
            self.match(hole)
        self.cup.follow(hole.ball, time, seconds)
        for key, look in self.looks.items():
            if look.look is None:
                continue
            shape = look.thing.shape(time)
            look.put(shape.centre.at_height(self.heights[key]), shape.heading)
            look.refresh(time, seconds)
