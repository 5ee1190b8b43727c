"""What a golf bot is shown. It is a copy, so nothing that a bot does to it changes the game."""

from typing import NamedTuple, Self

from common.bots.host import ask_game


class _Pair(NamedTuple):
    x: float  # to the right
    z: float  # away from the camera


class Place(_Pair):
    """A place is just (x, z), so that math.dist() and `x, z = place` work on any hole."""

    height = 0.0  # above the fairway

    def at(self, height: float) -> Self:
        self.height = height
        return self


class End(Place):
    """Where a shot leaves the ball."""

    sunk = False  # it dropped, and so this is the cup
    lost = False  # it cost a penalty stroke, as water does


class Hazard(NamedTuple):
    """A thing that moves, as it is now."""

    kind: str  # such as "sweeper", "spinner", "sail" or "lift"
    place: Place  # its middle, with the height of its underside
    heading: float  # degrees, from 0 to 360
    velocity: Place  # units/s; its height is the speed at which it rises


class _Basics(NamedTuple):
    ball: Place
    cup: Place
    hole: int  # its number, from 1
    par: int
    strokes: int  # on this hole so far
    time: float  # seconds since the hole began


class View(_Basics):
    """`hazards` is kept out of the tuple, so that a bot which unpacks a view into six names still works."""

    hazards: list[Hazard]

    def try_shot(self, heading: float, power: float, wait: float = 0) -> End:
        """Where that shot would end if it were played after `wait` seconds. It costs no stroke."""
        return ask_game(heading, power, wait) if wait else ask_game(heading, power)
