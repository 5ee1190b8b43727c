"""A golf bot that tries nothing: it aims at the cup, and hits harder the further away that is.

Try it: change POWER_A_UNIT, and find the number that needs the fewest strokes.
"""

import math

from ramp_rally.bot_view import View

POWER_A_UNIT = 0.022  # for each unit of distance
LEAST_POWER = 0.025


def shoot(view: View) -> tuple[float, float]:
    heading = math.degrees(math.atan2(view.cup.x - view.ball.x, view.cup.z - view.ball.z))
    return heading, min(1.0, LEAST_POWER + POWER_A_UNIT * math.dist(view.ball, view.cup))
