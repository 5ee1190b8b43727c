"""A wrecking ball, on a chain that hangs from a pin.

Try it: set LINKS to 1 for a stiff pendulum, or delete the pin in mid-swing.
"""

from typing import Annotated

from pydantic import Field

from common.rotations import between
from common.stage import Model, lathe, sphere
from common.things import Positive
from drop_dummy.body import Body, Capsule, Joint, Part, Size
from drop_dummy.entities.pin import Pin
from drop_dummy.fitting import Fitting

LINKS: Annotated[int, Field(ge=1, le=12)] = 4  # the stiff pieces that its chain is made of
CHAIN_SHARE = 0.35  # of the whole mass; a light chain on a heavy ball would stretch
RINGS = 4  # drawn on each piece
DOWN = tuple(between((1, 0, 0), (0, -1, 0)))


class WreckingBall(Body):
    """In a scene file: [[wrecking_ball]] with the position of its pin. A rotation draws it back."""

    chain: Annotated[float, Field(ge=2, le=18)] = 6.5  # units long
    radius: Size = 1.25
    mass: Positive = 320
    colors = ("#4a5468",)
    drag = 0.0
    gloss = 0.7

    def parts(self) -> tuple[Part, ...]:
        piece = self.chain / LINKS
        link = Part(Capsule(0.12, max(0, piece - 0.24)), self.mass * CHAIN_SHARE / LINKS)
        ball = Part(Capsule(self.radius), self.mass * (1 - CHAIN_SHARE), (0, -self.chain - self.radius, 0))
        parts = [*(link._replace(position=(0, -piece * (n + 0.5), 0)) for n in range(LINKS)), ball]
        return tuple(
            part._replace(joint=Joint(n - 1, (0, -piece * n, 0), DOWN, DOWN, 80, 80, 40) if n else None)
            for n, part in enumerate(parts)
        )

    def comes_with(self) -> tuple[Fitting, ...]:
        return (Pin(),)

    def look(self) -> list[Model]:
        gap = self.chain / LINKS / RINGS
        out = gap * 0.56
        ring = lathe([(out - 0.06, 0), (out, -0.06), (out + 0.06, 0), (out, 0.06), (out - 0.06, 0)], 7)
        piece = [ring.turned(x=90, y=90 * n).moved(y=gap * (n - (RINGS - 1) / 2)) for n in range(RINGS)]
        return [Model.joined(piece)] * LINKS + [sphere(self.radius)]
