"""A golf bot that waits for its moment: where things move, it tries each shot at several times.

It returns a heading, a power, and the seconds to wait before the shot.
    view.hazards                           the things that move, each with a kind, a place and a velocity
    view.try_shot(heading, power, wait)    where that shot would end, after that wait

Try it: set WAITS to [0], and count the strokes that it loses. Or put print(view.hazards) in shoot().
"""

import math

from ramp_rally.bot_view import View

TURNS = [0, -12, 12, -35, 35, -55, 55, -80, 80, 180]  # degrees away from straight at the cup
POWERS = [0.07, 0.14, 0.25, 0.45, 0.7, 1.0]
WAITS = [0, 0.6, 1.2]  # seconds


def shoot(view: View) -> tuple[float, float, float]:
    at_cup = math.degrees(math.atan2(view.cup.x - view.ball.x, view.cup.z - view.ball.z))
    best, nearest = (at_cup, 1.0, 0.0), math.inf
    for turn in TURNS:
        for power in POWERS:
            for wait in WAITS if view.hazards else [0]:
                shot = (at_cup + turn, power, wait)
                end = view.try_shot(*shot)
                if end.sunk:
                    return shot
                if math.dist(end, view.cup) < nearest and not end.lost:
                    best, nearest = shot, math.dist(end, view.cup)
    return best
