"""The plan of a hole: its fairway, its tee and its cup."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from common.kinematics import ZERO, Box, Outline, Segment, Vec
from common.things import Color, Thing
from ramp_rally.outlines import crosses_itself
from ramp_rally.terrain.curves import with_round_corners
from ramp_rally.terrain.terrain import Terrain

FAIRWAY = Box(ZERO, Vec(22, 48))  # unless a hole gives its own
CLASSIC = FAIRWAY.corners()
LONGEST_IN_ONE_VIEW = 80  # units; on a longer hole, the camera follows the ball


def check_outline(corners: list[Vec]) -> list[Vec]:
    if len({(round(x, 1), round(z, 1)) for x, z in corners}) < 3 or crosses_itself(Outline(corners)):
        raise ValueError("crosses or touches itself: list three or more corners in order, once round")
    return corners


Corners = Annotated[list[Vec], Field(max_length=200), AfterValidator(check_outline)]
Islands = Annotated[tuple[Corners, ...], Field(max_length=8)]
Height = Annotated[float, Field(ge=0, le=20)]  # units above the fairway
Rounding = Annotated[float, Field(ge=0, le=100)]  # units before a corner at which its curve starts


class Layout(Thing):
    """A [[hole]] in a course file."""

    name: Annotated[str, Field(max_length=24)] = ""
    hint: Annotated[str, Field(max_length=80)] = ""  # shown as the hole begins
    par: Annotated[int, Field(ge=1, le=99)]  # the strokes that a good player takes
    tee: Vec
    cup: Vec
    fairway: Corners = FAIRWAY.corners()
    islands: Islands = ()  # more pieces of fairway, each with rails of its own
    rounding: Rounding = 0  # units before each corner at which its curve starts
    open: bool = False  # whether the fairway and the islands have no rails
    tee_height: Height | None = None  # of the floor that it is on; by default, the top one there
    cup_height: Height | None = None
    world: Annotated[str, AfterValidator(str.lower)] = "meadow"  # unless the hole or its course names another
    landscape: Annotated[int, Field(ge=0, le=999_999)] = 0  # another number, other hills and trees
    leaves: Color | None = None  # the colour of the trees round it

    @cached_property
    def outlines(self) -> list[Outline]:
        return [Outline(with_round_corners(one, self.rounding)) for one in (self.fairway, *self.islands)]

    @cached_property
    def terrain(self) -> Terrain | None:
        """Its floors and walls, if it has height. They come from its things, so build_terrain() sets this."""
        return None

    @cached_property
    def bases(self) -> dict[Any, float]:
        """A cache of the height at which each of the course file's things stands."""
        return {}

    def height_at(self, point: Vec, near: float | None = None) -> float:
        """The height of the top floor at a point, or of the one that is nearest to a height."""
        return self.terrain.standing_height([point], near) if self.terrain else 0.0

    def level_heights(self, point: Vec) -> list[float]:
        """The heights of the level floors at a point."""
        facets = self.terrain.facets_at(point) if self.terrain else []
        return [one.slab.low for one in facets if one.slab.is_level and one.slab.floor.under != "either"]

    @property
    def tee_level(self) -> float:
        return self.height_at(self.tee, self.tee_height)

    @property
    def cup_level(self) -> float:
        return self.height_at(self.cup, self.cup_height)

    @cached_property
    def rails(self) -> list[Segment]:
        return [edge for outline in self.outlines for edge in outline.edges]

    @property
    def bounds(self) -> Box:
        return self.terrain.bounds if self.terrain else self.fairway_bounds

    @cached_property
    def fairway_bounds(self) -> Box:
        return Outline([rail.start for rail in self.rails]).bounds()

    @property
    def is_classic(self) -> bool:
        """Whether the fairway is the default rectangle, which gets a fixed camera and a square base."""
        return self.fairway == CLASSIC and not (self.islands or self.rounding or self.terrain)

    @property
    def is_large(self) -> bool:
        return max(self.bounds.size) > LONGEST_IN_ONE_VIEW

    def contains(self, point: Vec) -> bool:
        if self.terrain:
            return bool(self.terrain.facets_at(point))
        return any(outline.contains(point) for outline in self.outlines)
