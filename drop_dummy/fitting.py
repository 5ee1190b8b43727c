"""What can be fixed to a body, such as a pin or a balloon."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from common import theme
from common.rotations import Array
from common.scripting.game_object import GameObject
from common.simulation import Point
from common.stage import sphere
from common.things import Color, NotNegative, Number, Positive


class Fitting(GameObject):
    """Something fixed to a body. In a scene file it follows that body, as in [[cube.balloon]]."""

    at: tuple[Number, Number, Number] = (0, 0, 0)  # from the body's middle, in the body's own axes
    part: Annotated[int, Field(ge=1)] | None = None  # the part that it is on, if not the nearest
    color: Color | None = None  # without one, it takes the next of its kind's `colors`

    colors: ClassVar[Annotated[tuple[Color, ...], Field(min_length=1)]] = (theme.WHITE,)
    key: ClassVar[str] = ""  # the letter that fixes one on
    label: ClassVar[str] = ""  # on its button, if not the class's name
    hint: ClassVar[str] = "Click a thing to fix one on"
    sound: ClassVar[str] = "pop"
    anchors: ClassVar[bool] = False  # whether the place that it is on can never move
    length: ClassVar[Positive] = 1.0  # units from its foot to the middle of its head
    radius: ClassVar[Positive] = 0.3  # of its head, which is what the pointer finds
    lag: ClassVar[NotNegative] = 0.0  # seconds by which its head is drawn trailing behind

    @classmethod
    def put_on(cls, place: Point) -> Self:
        """Make the fitting that this kind's key puts on, at a place in the arena."""
        return cls()

    def pull(self, place: Point, velocity: Point, load: float, gravity: float) -> Point | None:
        """Its force in this step, in newtons. `load` is its share of the body's mass."""
        return None

    def force_along(self, load: float) -> float:
        """Its push in this step, in newtons, from its head towards its foot."""
        return 0.0

    def fixed_direction(self, grip: Point) -> Point | None:
        """The way from its foot to its head in the body's own axes, if not straight out from its part."""
        return None

    def direction(self, outward: Array, time: float, number: int) -> Array:
        """The direction from its foot to its head. `number` counts the body's earlier fittings."""
        return outward

    def look(self) -> Any:
        """A Model or an Entity, with its foot at the origin and its head above."""
        return sphere(self.radius).moved(y=self.length)
