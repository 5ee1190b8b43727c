"""The cup and its flag.

Try it: set FASTEST_DROP to 30, and every ball that crosses the cup falls in.
"""

import math

from common import theme
from common.kinematics import ZERO, Vec, ease, toward, wave
from common.simulation import STEP
from common.stage import Solid, cylinder, lathe, loft, sphere
from common.things import Positive
from ramp_rally.entities.ball import GRAVITY, TURF, Ball

RADIUS: Positive = 0.85  # units; a ball whose centre is this near can drop...
FASTEST_DROP = 2.2  # ...if it is slower than this, in units/s
LIP_GRIP = 0.3  # the share of its speed into the lip that a faster ball loses
DEPTH = 0.75
SIDES = 24
POLE_HEIGHT = 3.4
FLAG = Vec(1.7, 1.2)  # width and height
FLAG_COLOR = theme.CYAN
FLAG_STRIPS = 4
FLAG_LIFT = 1.0  # the flag is lifted this far out of the way of a ball that comes near


def takes(ball: Ball, cup: Vec) -> bool:
    return math.dist(ball.position, cup) <= RADIUS and ball.velocity.length < FASTEST_DROP and ball.grounded


def rattles(ball: Ball, cup: Vec) -> bool:
    """A ball that was too fast hits the far lip as it leaves, and hops. Returns whether it just has."""
    was_over = math.dist(ball.previous[::2], cup) <= RADIUS
    if not (was_over and ball.grounded and math.dist(ball.position, cup) > RADIUS):
        return False
    outward = (ball.position - cup).capped(0.5) * 2
    impact = max(0.0, ball.velocity.dot(outward))
    ball.velocity -= outward * min(impact * LIP_GRIP, 1.5)
    ball.climb = min(impact, 4.5)
    return True


def swallow(ball: Ball, cup: Vec) -> None:
    """One step of a sunk ball's fall to the bottom."""
    ball.velocity = ZERO
    ball.position = ball.position.blended(cup, ease(0, 1, 9, STEP))
    ball.climb -= GRAVITY / 2 * STEP
    ball.height += ball.climb * STEP
    if ball.height < -DEPTH:
        ball.height, ball.climb = -DEPTH, ball.climb * -0.4


def opening(cup: Vec) -> list[Vec]:
    """The outline of the hole to cut in the fairway."""
    return [cup + toward(360 * side / SIDES) * RADIUS for side in range(SIDES)]


class CupLook(Solid):
    def __init__(self, cup: Vec) -> None:
        rim = lathe(
            [(RADIUS + 0.14, 0), (RADIUS + 0.1, 0.05), (RADIUS - 0.01, 0.05), (RADIUS - 0.01, -0.08)], SIDES
        )
        inside = lathe([(RADIUS, -0.08), (RADIUS, -DEPTH), (0, -DEPTH)], SIDES).painted("#16241f")
        super().__init__(rim + inside, position=cup.at_height(TURF))
        pole = cylinder(0.075, POLE_HEIGHT + DEPTH, sides=8).moved(y=-DEPTH)
        self.pole = Solid(
            pole + sphere(0.16, 10).moved(y=POLE_HEIGHT).painted(theme.GOLD), parent=self, glow=0.3
        )

        # The flag is a chain of strips, each hinged to the last, so that a ripple can run along it.
        self.strips: list[Solid] = []
        holder = Solid(parent=self.pole, y=POLE_HEIGHT - 0.2 - FLAG.z / 2, rotation_x=25)
        width = FLAG.x / FLAG_STRIPS
        for number in range(FLAG_STRIPS):
            near, far = (FLAG.z / 2 * (1 - edge / FLAG_STRIPS) for edge in (number, number + 1))
            rings = [
                [
                    (0, way * near, 0.02),
                    (width, way * far, 0.02),
                    (width, way * far, -0.02),
                    (0, way * near, -0.02),
                ]
                for way in (-1, 1)
            ]
            holder = Solid(loft(rings), parent=holder, x=width if number else 0, color=FLAG_COLOR, glow=0.35)
            self.strips.append(holder)

    def follow(self, ball: Ball, time: float, seconds: float) -> None:
        near = math.dist(ball.position, (self.x, self.z)) < 2.5
        self.pole.y = ease(self.pole.y, DEPTH + FLAG_LIFT if near else 0, 9, seconds)
        for number, strip in enumerate(self.strips):
            strip.rotation_y = (10 + 7 * number) * wave(time - 0.24 * number, 1.3)
