"""The plan of a hole: its fairway, its tee and its cup."""

from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator, Field

from common.kinematics import ZERO, Box, Outline, Segment, Vec
from common.things import Color, Thing
from ramp_rally.outlines import crosses_itself

FAIRWAY = Box(ZERO, Vec(22, 48))  # unless a hole gives its own
LONGEST_IN_ONE_VIEW = 80  # units; on a longer hole, the camera follows the ball


def check_outline(corners: list[Vec]) -> list[Vec]:
    if len({(round(x, 1), round(z, 1)) for x, z in corners}) < 3 or crosses_itself(Outline(corners)):
        raise ValueError("crosses or touches itself: list three or more corners in order, once round")
    return corners


Corners = Annotated[list[Vec], Field(max_length=200), AfterValidator(check_outline)]
Islands = Annotated[tuple[Corners, ...], Field(max_length=8)]


class Layout(Thing):
    """A [[hole]] in a course file."""

    name: Annotated[str, Field(max_length=24)] = ""
    hint: Annotated[str, Field(max_length=80)] = ""
    par: Annotated[int, Field(ge=1, le=99)]
    tee: Vec
    cup: Vec
    fairway: Corners = FAIRWAY.corners()
    islands: Islands = ()  # more pieces of fairway, each with rails of its own
    world: Annotated[str, AfterValidator(str.lower)] = "meadow"  # unless the hole or its course names another
    landscape: Annotated[int, Field(ge=0, le=999_999)] = 0  # another number, other hills and trees
    leaves: Color | None = None  # the colour of the trees round it

    @cached_property
    def outlines(self) -> list[Outline]:
        return [Outline(corners) for corners in (self.fairway, *self.islands)]

    @cached_property
    def rails(self) -> list[Segment]:
        return [edge for outline in self.outlines for edge in outline.edges]

    @cached_property
    def bounds(self) -> Box:
        return Outline([rail.start for rail in self.rails]).bounds()

    @cached_property
    def is_classic(self) -> bool:
        """Whether the fairway is the default rectangle, which gets a fixed camera and a square base."""
        return self.fairway == FAIRWAY.corners() and not self.islands

    @cached_property
    def is_large(self) -> bool:
        return max(self.bounds.size) > LONGEST_IN_ONE_VIEW

    def contains(self, point: Vec) -> bool:
        return any(outline.contains(point) for outline in self.outlines)
