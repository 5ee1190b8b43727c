"""A target that never moves. Unturned, it stands across x. A machine with touch = "its name" hears a hit.

Try it: set bounce to 1, and throw a ball at it.
"""

from common.stage import Model, Solid, lathe, ring
from drop_dummy.body import Body, Cylinder, Part, Size

THICKNESS = 0.4  # units
RINGS = ("#ffd23f", "#f5483f", "#ffffff", "#2f8cff", "#ffffff")  # from the middle outward


class Target(Body):
    """In a scene file: [[target]] with the position of its middle and, if you like, a radius."""

    radius: Size = 2
    colors = ("#f5483f",)
    group = ""
    faces_middle = True

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cylinder(self.radius, THICKNESS), mass=0, rotation=(0, 0, 90)),)

    def look(self) -> Solid:
        paints = (*RINGS, self.color or self.colors[0])
        step, half = self.radius / len(paints), THICKNESS / 2
        rings = [ring(n * step, (n + 1) * step, 24).painted(paint) for n, paint in enumerate(paints)]
        face = Model.joined(rings).moved(y=half)
        rim = lathe([(self.radius, -half), (self.radius, half)], 24).painted(paints[-1])
        return Solid((face + face.turned(x=180) + rim).turned(z=90))
