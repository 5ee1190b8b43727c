"""A flight of polished stairs. It comes down from a landing on the left.

Try it: set friction to 1, and the ragdolls in scenes/staircase.toml will need a push.
"""

from typing import Annotated, cast

from pydantic import Field

from common.stage import Model, box
from drop_dummy.body import Body, Cuboid, Part, Size

CARPET = "#5f86e0"
CARPET_WIDTH = 0.62  # its share of a step


class Stairs(Body):
    """In a scene file: [[stairs]] with the position of the middle of its foot."""

    steps: Annotated[int, Field(ge=1, le=60)] = 16
    rise: Annotated[float, Field(ge=0.05, le=2)] = 0.6  # units up for each step
    run: Size = 0.7  # units along for each step
    width: Size = 5
    landing: Size = 2.4  # units; the length of the top step
    colors = ("#ffe9bd",)
    group = ""
    friction = 0.12
    bounce = 1.0

    def parts(self) -> tuple[Part, ...]:
        """Each step is a block that reaches down to the ground."""
        parts = []
        for step in range(self.steps):
            length = self.landing if step == self.steps - 1 else self.run
            height = self.rise * (step + 1)
            parts.append(
                Part(Cuboid(length, height, self.width), 0, (-self.run * step - length / 2, height / 2, 0))
            )
        return tuple(parts)

    def look(self) -> list[Model]:
        """The face under each step is only as high as it shows. Hidden faces would slow the drawing."""
        pieces, parts = [], self.parts()
        for part in parts:
            length, height, width = cast(Cuboid, part.shape)
            x, foot = part.position[0], height - self.rise
            block = box(length, height, width, bevel=0).without_side((1, 0, 0))
            face = box(length, self.rise, width, bevel=0).moved(y=foot)
            block = block if part is parts[-1] else block.without_side((-1, 0, 0))
            step = block + face.only(face.normals[face.triangles[:, 0], 0] > 0.9)
            carpet = box(length + 0.03, self.rise, width * CARPET_WIDTH, bevel=0).painted(CARPET)
            pieces.append(carpet.moved(x + 0.02, foot + 0.025))
            pieces.append(step.moved(x).grounded(self.rise * self.steps, 0.85))
        x, y, _ = parts[0].position
        return [Model.joined(pieces).moved(-x, -y)]
