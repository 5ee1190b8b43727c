"""A barrel. It stands upright; lay it down with rotation = [90, 0, 0], and it rolls along x.

Try it: stack six in a pyramid, and fire a cannon at them.
"""

from functools import lru_cache

from common.stage import Model, lathe
from common.things import Positive
from drop_dummy.body import Body, Cylinder, Part, Size

SIDES = 14
BULGE = 0.14  # the share of its radius by which its ends are narrower
HOOP_COLOR = "#566078"
# Each ring of its upper half: its share of the way up from the middle, and whether a hoop begins there.
RINGS = ((0, False), (0.3, True), (0.44, False), (0.78, True), (0.92, False), (1, False))


@lru_cache(32)
def staved(half: float) -> Model:
    """A barrel of radius 1, which is `half` high above and below its middle."""
    outline = [(1 - BULGE * share**2, half * share) for share, _ in RINGS]
    bands = [lathe(outline[n : n + 2], SIDES) for n in range(len(RINGS) - 1)]
    bands = [
        band.painted(HOOP_COLOR) if hoop else band for band, (_, hoop) in zip(bands, RINGS, strict=False)
    ]
    lid = lathe([outline[-1], (0.74, half), (0.74, half * 0.92), (0, half * 0.92)], SIDES).shaded(0.82)
    top = Model.joined([*bands, lid])
    bung = lathe([(0.13, 0), (0.13, 0.05), (0, 0.05)], 6).shaded(0.5).moved(y=0.97).turned(x=-90)
    return top + top.turned(x=180) + bung


class Barrel(Body):
    """In a scene file: [[barrel]] with the position of its middle and, if you like, a radius and a height."""

    radius: Size = 0.65
    height: Size = 1.6
    mass: Positive = 16
    colors = ("#d98a45", "#e5533f", "#3f9be0")
    spin_drag = 0.3
    sound = "bonk"

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cylinder(self.radius, self.height), self.mass),)

    def look(self) -> list[Model]:
        return [staved(self.height / self.radius / 2)]

    @property
    def scale(self) -> float:
        return self.radius
