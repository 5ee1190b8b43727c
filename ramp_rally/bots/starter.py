"""A golf bot that tries some shots, and plays the one that would end nearest the cup.

The game calls shoot() for each stroke. It must return a heading in degrees (0 is away from the camera,
and 90 is to the right) and a power from 0 to 1.
    view.ball, view.cup              where they are: (x, z)
    view.try_shot(heading, power)    where that shot would end

Try it: add more numbers to TURNS or POWERS, and save. Or put print(view.ball) in shoot().
"""

import math

from ramp_rally.bot_view import View

TURNS = [0, -12, 12, -35, 35, -55, 55, -80, 80, 180]  # degrees away from straight at the cup
POWERS = [0.07, 0.14, 0.25, 0.45, 0.7, 1.0]


def shoot(view: View) -> tuple[float, float]:
    at_cup = math.degrees(math.atan2(view.cup.x - view.ball.x, view.cup.z - view.ball.z))
    best, nearest = (at_cup, 1.0), math.inf
    for turn in TURNS:
        for power in POWERS:
            end = view.try_shot(at_cup + turn, power)
            if end.sunk:
                return at_cup + turn, power
            if math.dist(end, view.cup) < nearest and not end.lost:
                best, nearest = (at_cup + turn, power), math.dist(end, view.cup)
    return best
