"""A little castle tower. One stands at each corner of the maze, just for show.

Try it: set HEIGHT to 4, or give it twelve BATTLEMENTS.
"""

from functools import cache

from common.stage import Model, Solid, box, lathe

HEIGHT = 2.1  # units
RADIUS = 0.6
BATTLEMENTS = 6
STONE = "#7386ae"
WINDOW = "#ffb454"


@cache
def stonework() -> Model:
    rim = RADIUS + 0.12
    profile = [(RADIUS, 0), (RADIUS, HEIGHT - 0.3), (rim, HEIGHT - 0.18), (rim, HEIGHT), (0, HEIGHT)]
    tooth = box(0.36, 0.28, 0.18, bevel=0.03).moved(y=HEIGHT - 0.03, z=rim - 0.11)
    teeth = [tooth.turned(y=360 * number / BATTLEMENTS) for number in range(BATTLEMENTS)]
    return Model.joined([lathe(profile, sides=12), *teeth]).grounded(HEIGHT, 0.4)


def look() -> Solid:
    tower = Solid(stonework(), color=STONE)
    Solid(box(0.14, 0.28, 0.1, bevel=0.03), parent=tower, position=(0, 1.25, -RADIUS), color=WINDOW, glow=1)
    return tower
