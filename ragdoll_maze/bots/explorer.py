"""A maze bot with a memory: from each cell, it takes the way that it has taken least often.

Try it: make it break a tie by the distance from view.goal, or keep away from view.spooks.
"""

from collections import Counter

from ragdoll_maze.bot_view import View

BACK = {"up": "down", "down": "up", "left": "right", "right": "left"}

taken: Counter[object] = Counter()
came_by = "right"


def steer(view: View) -> str:
    global came_by
    here = (view.cell, view.bag)  # with a new key, an old cell is worth another look
    taken[here, BACK[came_by]] += 1  # the way back is nothing new either
    came_by = min(
        sorted(view.open), key=lambda direction: (taken[here, direction], direction == BACK[came_by])
    )
    taken[here, came_by] += 2
    return came_by
