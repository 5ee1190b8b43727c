"""A maze bot with a memory: from each cell, it takes the way that it has taken least often.

Try it: make it break a tie by the distance from view.goal, or keep away from view.spooks.
"""

from ragdoll_maze.bot_view import View

BACK = {"up": "down", "down": "up", "left": "right", "right": "left"}

memory: dict[object, dict[str, float]] = {}  # for each place, how often it has gone each way
came_by = "right"


def steer(view: View) -> str:
    global came_by
    here = (view.cell, view.bag)  # with a new key, an old cell is worth another look
    if here not in memory:
        memory[here] = dict.fromkeys(BACK, 0.0)
        memory[here][BACK[came_by]] = 0.5  # so that it tries the others before it goes back
    taken = memory[here]
    came_by = min(sorted(view.open), key=lambda direction: taken[direction])
    taken[came_by] += 1
    return came_by
