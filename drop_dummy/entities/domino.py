"""A domino. It stands facing along z; turn it with rotation = [0, degrees, 0].

Try it: set THICKNESS to 0.3, and see how far the run in scenes/dominoes.toml gets.
"""

from functools import cache

from common.kinematics import toward
from common.stage import Model, box, patch
from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part, Size

WIDTH: Positive = 0.5  # for each unit of its height
THICKNESS: Positive = 0.13
PIPS = ((-0.11, 0.36), (0.11, 0.14), (0, -0.25))


@cache
def spotted() -> Model:
    pip = patch([toward(45 * corner) * 0.055 for corner in range(8)]).turned(x=-90)
    face = Model.joined([pip.moved(x, y, -THICKNESS / 2 - 0.004) for x, y in PIPS]).painted("#303040")
    return box(WIDTH, 1, THICKNESS, bevel=0).moved(y=-0.5) + face + face.turned(y=180)


class Domino(Body):
    """In a scene file: [[domino]] with the position of its middle and, if you like, a height."""

    height: Size = 1.6
    mass: Positive = 2
    colors = (
        "#ff5d5d",
        "#ff8a3d",
        "#ffc233",
        "#b5e04a",
        "#3fd68a",
        "#2fd0e0",
        "#4f9bff",
        "#9b7bff",
        "#f070d0",
    )
    friction = 0.45
    sound = "clack"

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(WIDTH * self.height, self.height, THICKNESS * self.height), self.mass),)

    def look(self) -> list[Model]:
        return [spotted()]

    @property
    def scale(self) -> float:
        return self.height
