"""What every thing on a hole can do. Each kind has a file in entities/."""

import math
from typing import TYPE_CHECKING, Any, ClassVar

from common.kinematics import Contact, Shape, Vec
from common.scripting.game_object import GameObject
from common.simulation import Point
from ramp_rally.entities.ball import Ball
from ramp_rally.layout import Height, Layout
from ramp_rally.terrain.floor import Floor, Opening

if TYPE_CHECKING:
    from ramp_rally.rules.hole import Hole

RAIL_BOUNCE = 0.78  # speed out for each unit of speed in


class Obstacle(GameObject):
    """Anything on a hole besides the ball and the cup."""

    solid: ClassVar[bool] = True  # if not, the ball passes through its shape, and touch() still hears of it
    is_simple: ClassVar[bool] = False  # whether the solver can cope, even though a hit changes the hole
    deck_height: Height | None = None  # of the floor that it stands on; by default, the one under most of it

    def shape(self, time: float) -> Shape:
        """The obstacle's shape and place. To make it move, return different shapes at different times."""
        raise NotImplementedError

    def span(self, time: float) -> tuple[float, float]:
        """The heights of its bottom and its top. The ball can roll under the one and fly over the other."""
        return 0.0, math.inf

    def bounds(self) -> Shape | None:
        """A shape that the obstacle never leaves, or None. Outside it, collision tests are skipped."""
        return None

    def parts(self) -> list["Obstacle"]:
        """The obstacles that this one is made of. Override it for a thing with several shapes."""
        return [self]

    def fault(self, layout: Layout) -> str | None:
        """What is wrong with where a course file has put it, if anything."""
        return None

    def touch(self, ball: Ball, contact: Contact, hole: "Hole") -> None:
        """A rolling ball has just met its shape."""
        ball.bounce(contact, RAIL_BOUNCE)

    def carry(self, ball: Ball, hole: "Hole") -> None:
        """Called in each step while the ball touches its shape."""

    def lift(self, point: Vec) -> float:
        """How far it raises a ball at a point. Only asked while the ball touches its shape."""
        return 0.0

    def swallows(self, point: Vec) -> bool:
        """Whether it would take away a ball that lay at a point."""
        return False

    def look(self) -> Any:
        """An Entity at the origin and with a heading of 0, or None. The game keeps it on the shape."""
        raise NotImplementedError


class Fixture(Obstacle):
    """An obstacle that never moves."""

    def bounds(self) -> Shape:
        return self.shape(0)


class Ground(Fixture):
    """A fixture that the ball rolls over, and does not bounce off."""

    solid = False

    def touch(self, ball: Ball, contact: Contact, hole: "Hole") -> None:
        pass


class Structure(Ground):
    """A thing with floors of its own, which the game draws. They are fixed when the course is read."""

    def floors(self) -> list[Floor]:
        """Their heights count from the floor that the thing stands on."""
        return []

    def openings(self) -> list[Opening]:
        return []

    def ends(self) -> list[Point]:
        """Places just past it where another floor should carry on. A failed check says where none does."""
        return []

    def travel(self) -> float:
        """How far its floors rise, if they move. Rails open for them at the bottom and at the top."""
        return 0.0

    def rise(self, time: float) -> float:
        """How far its floors have risen, from 0 to travel()."""
        return 0.0


class Paving(Structure):
    """A structure that is only fairway. It stands on nothing, has no look, and touch() is never called."""

    def look(self) -> None:
        return None
