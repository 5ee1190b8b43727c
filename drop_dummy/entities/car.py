"""The body of a crash-test car, with its nose along x. scenes/crash-test.toml gives it wheels and a driver.

Try it: set its mass to 60, and see how far the rocket takes it.
"""

from common.kinematics import ZERO, toward
from common.stage import Model, Solid, box, cylinder, lathe, loft, patch
from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part

WIDTH = 2.2  # units
DARK, GLASS, LAMP, TAIL_LAMP = "#232838", "#bfeaff", "#fffbe0", "#ff3b30"
BONNET = ((0.5, 0.8, 2.7), (0.8, 0.8, 2.45), (0.98, 0.9, 1.3))  # rings: a height, and x at the back and front
BOOT = ((0.5, -2.7, -1.0), (1.05, -2.55, -1.0), (1.15, -2.2, -1.0))


def panel(rings: tuple[tuple[float, float, float], ...]) -> Model:
    z = WIDTH / 2
    return loft([[(x, y, z), (nose, y, z), (nose, y, -z), (x, y, -z)] for y, x, nose in rings])


def badge(radius: float) -> Model:
    """A crash-test mark, lying flat."""
    quarter = patch([ZERO, *(toward(degrees) * radius for degrees in (0, 30, 60, 90))])
    return Model.joined([quarter.turned(y=90 * n).painted(DARK if n % 2 else "#ffffff") for n in range(4)])


class Car(Body):
    """In a scene file: [[car]] with the position of the middle of its floor. Its seats are 0.5 above that."""

    mass: Positive = 220
    colors = ("#ffc21a",)
    friction = 0.3
    sound = "bonk"

    def parts(self) -> tuple[Part, ...]:
        """Its floor, bonnet, seat and boot, and two doors. The gap in front of the seat is for legs."""
        return (
            Part(Cuboid(5.6, 0.15, WIDTH), self.mass * 0.5, (0, -0.25, 0)),
            Part(Cuboid(1.8, 0.9, WIDTH), self.mass * 0.25, (1.9, 0.3, 0)),
            Part(Cuboid(0.7, 0.65, WIDTH), self.mass * 0.05, (-0.45, 0.15, 0)),
            Part(Cuboid(1.9, 1.3, WIDTH), self.mass * 0.1, (-1.75, 0.5, 0)),
            *(Part(Cuboid(1.8, 0.7, 0.15), self.mass * 0.05, (0.1, 0.15, z)) for z in (-1.03, 1.03)),
        )

    def look(self) -> Solid:
        shell = box(5.4, 0.8, WIDTH, bevel=0).moved(y=-0.3) + panel(BONNET) + panel(BOOT)
        trim = [box(0.3, 0.35, WIDTH + 0.2).moved(x, -0.25) for x in (-2.7, 2.7)]
        trim += [box(1.8, 0.03, WIDTH - 0.2, bevel=0).moved(-0.1, 0.5), box(0.1, 0.22, 1).moved(2.68, 0.2)]
        steering = lathe([(0.26, 0), (0.34, -0.04), (0.34, 0.04), (0.26, 0)], 10)
        trim += [steering.turned(z=-65).moved(0.65, 1.25, -0.55)]
        pieces = [box(0.08, 0.4, WIDTH - 0.2).turned(z=-30).moved(1.1, 0.95).painted(GLASS)]
        pieces += [badge(0.5).turned(z=9).moved(1.85, 0.91), badge(0.45).moved(-1.6, 1.16)]
        for side in (-1, 1):
            z = side * (WIDTH / 2 + 0.01)
            trim += [box(0.22, 1.25, 0.8).turned(z=-8).moved(-0.85, 0.5, side * 0.55)]
            trim += [box(0.2, 0.2, 0.02, 0).moved(n * 0.2 - 2.5, 0.1 + n % 2 * 0.2, z) for n in range(26)]
            pieces += [badge(0.42).turned(x=90 * side).moved(0, 0.1, z + side * 0.02)]
            lamp = cylinder(0.2, 0.14, sides=10).turned(z=90).moved(2.62, 0.45, side * 0.78)
            pieces += [
                lamp.painted(LAMP),
                box(0.1, 0.2, 0.5).moved(-2.68, 0.55, side * 0.7).painted(TAIL_LAMP),
            ]
        paint = self.color or self.colors[0]
        return Solid(Model.joined([shell.painted(paint), Model.joined(trim).painted(DARK), *pieces]))
