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


class View(NamedTuple):
    ball: Place
    cup: Place
    hole: int  # its number, from 1
    par: int
    strokes: int  # on this hole so far
    time: float  # seconds since the hole began

    def try_shot(self, heading: float, power: float) -> End:
        """Where that shot would end if it were played now. It costs no stroke."""
        return ask_game(heading, power)
