"""Builds a hole in its world's materials: the base, the fairway, the rails and the obstacles."""

from common import theme
from common.kinematics import Outline, Vec
from common.scripting.game_object import Key
from common.stage import Glow, Model, Solid, Stage, patch, sphere
from common.stage.thing_look import ThingLook, flash_look_of, match_looks
from common.worlds.props import tower
from common.worlds.shade import shade_along, shade_under
from ramp_rally.area import sweep
from ramp_rally.entities.ball import TURF
from ramp_rally.entities.cup import CupLook
from ramp_rally.entities.trees import islands, rows_of_trees, trees_behind
from ramp_rally.rules import Hole, Obstacle
from ramp_rally.view.ball_marks import BallMarks
from ramp_rally.view.decks import DeckModels, turf_in
from ramp_rally.view.groundwork import GROUND_LEVEL, Groundwork

BASE_THICKNESS = 1.6  # units, as are the other lengths here
ROCK_DEPTH = 2.6
RAIL_WIDTH, RAIL_HEIGHT = 0.55, 0.55
MOST_POSTS = 24
STRIPES = (3.0, 0.16)  # on the turf: their spacing, and how much darker
SHADE_WIDTH, SHADE_LIFT = 0.75, 0.03  # of the soft shade along the rails, and its height above the turf
MARKER_OFFSET = 1.7  # to each side of the tee
TALLEST = 5.0  # the shadows make room for things this high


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


def along_rails(outline: Outline, paint: dict[str, str]) -> Model:
    """Soft shade on the turf beside the rails. If they glow, it is their light."""
    if "glow" not in paint:
        return shade_along(outline, -SHADE_WIDTH).moved(y=TURF + SHADE_LIFT)
    tube = sweep(outline, [(RAIL_WIDTH - 0.15, 0), (0.15, 0)]).moved(y=TURF + RAIL_HEIGHT + 0.01)
    light = shade_along(outline, -SHADE_WIDTH, 0.45, paint["glow"]).moved(y=TURF + SHADE_LIFT)
    return light + tube.painted(paint["glow"])


def add_shade(look: ThingLook, time: float) -> None:
    """Give a thing that stands on the turf some shade round its foot."""
    is_standing = look.thing.solid and look.thing.span(time)[0] <= 0
    if is_standing and look.is_plain and look.look and look.look.model:
        Glow(shade_under(look.thing.shape(time)), parent=look.look, y=SHADE_LIFT)


class Grounds(Solid):
    """A hole without its obstacles."""

    def __init__(self, groundwork: Groundwork) -> None:
        super().__init__()
        self.layout = layout = groundwork.layout
        self.base = groundwork.base
        self.tallest = TALLEST + (layout.terrain.top if layout.terrain else 0)
        if Stage.current.quality.name == "low":  # the landscape needs the time that a second tap would take
            Stage.current.taps = 1
        if groundwork.decks:
            self.build_decks(groundwork.decks)
        else:
            self.build_flat(groundwork)
        marker = sphere(0.2, 10).painted(theme.GOLD)
        tee = layout.tee.at_height(TURF + layout.tee_level)
        markers = Solid(
            marker.moved(x=-MARKER_OFFSET) + marker.moved(x=MARKER_OFFSET), parent=self, position=tee
        )
        sides = (layout.tee + Vec(x, 0) for x in (-MARKER_OFFSET, MARKER_OFFSET))
        markers.visible = all(
            abs(layout.height_at(at, layout.tee_level) - layout.tee_level) < 0.1 for at in sides
        )

        self.cup = CupLook(layout.cup)
        self.cup.parent, self.cup.y = self, self.cup.y + layout.cup_level

    def build_decks(self, models: DeckModels) -> None:
        for is_bridge in (False, True):  # only a bridge's turf needs to cast a shadow
            if turf := models.turf(is_bridge):
                Solid(turf.moved(y=TURF), parent=self, stripes=STRIPES, backdrop=not is_bridge)
        Solid(models.solid.moved(y=TURF), parent=self, baked=True)
        Glow(models.marks.moved(y=TURF), parent=self)

    def build_flat(self, groundwork: Groundwork) -> None:
        layout, outlines, site = self.layout, self.layout.outlines, groundwork.site
        paint, verge, floats = groundwork.paint, groundwork.verge, groundwork.floats
        if layout.is_classic:
            base = square_base(site.outlines[0], outlines[0], paint)
            standing = [rows_of_trees(self.base)] if floats else []
        else:
            base = Model.joined([shaped_base(outline, verge, paint) for outline in outlines])
            standing = []
            if floats:
                standing = [tree for one in outlines for tree in trees_behind(one, verge - 0.5, layout)]
        standing += [post for outline in outlines for post in posts(outline, paint)]
        Solid(base, parent=self, backdrop=True)
        turf = Model.joined([turf_in(outline, layout.cup) for outline in outlines])
        Solid(turf.moved(y=TURF), parent=self, color=paint["fairway"], stripes=STRIPES, backdrop=True)
        standing += [rails(outline, paint) for outline in outlines]
        Solid(Model.joined(standing), parent=self, baked=not floats)  # trees need their own shadows
        shade = [along_rails(outline, paint) for outline in outlines]
        if not floats:
            edges = (Outline(outline.grown(site.margin - 0.1)) for outline in site.outlines)
            shade += [shade_along(edge, 0.85, 0.45).moved(y=GROUND_LEVEL + 0.06) for edge in edges]
        elif layout.is_classic:
            Solid(islands(self.base), parent=self, backdrop=True, sunny=True)
        Glow(Model.joined(shade), parent=self)


class Scenery(Grounds):
    def __init__(self, hole: Hole, groundwork: Groundwork) -> None:
        super().__init__(groundwork)
        self.ball_marks = BallMarks(self)
        self.looks: dict[Key, ThingLook] = {}
        self.heights: dict[Key, float] = {}  # at which the looks stand
        self.shown: object = None  # the things that the looks were last matched to
        self.match(hole)

    def match(self, hole: Hole) -> None:
        """Give each thing a look."""
        old = list(self.looks.values())
        match_looks(self.looks, hole.with_shapes(), self)
        self.heights = {key: TURF + hole.base_of(look.thing) for key, look in self.looks.items()}
        for look in set(self.looks.values()).difference(old):
            add_shade(look, hole.time)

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
