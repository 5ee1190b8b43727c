"""A maze bot that keeps its right hand on the wall.

The game calls steer() at each cell. It must return "up", "down", "left" or "right".
    view.cell   where the ragdoll is: (column, row) from the top left
    view.goal   where the gate is
    view.open   the directions that are free, such as {"up", "left"}

Try it: swap "right" and "left" in TURNS, and save. Or put print(view.cell) in steer().
"""

from ragdoll_maze.bot_view import View

TURNS = ["right", "ahead", "left", "back"]  # it takes the first of these that is free

CLOCKWISE = ["up", "right", "down", "left"]
QUARTERS = {"ahead": 0, "right": 1, "back": 2, "left": 3}  # how far round each turn is
facing = "right"  # it is outside the function, so it is remembered from one cell to the next


def steer(view: View) -> str:
    global facing
    for turn in TURNS:
        direction = CLOCKWISE[(CLOCKWISE.index(facing) + QUARTERS[turn]) % 4]
        if direction in view.open:
            facing = direction
            break
    return facing
