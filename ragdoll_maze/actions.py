"""What a player in the maze can ask for, and the keys for it."""

from common.input.actions import Action, Table

UP = Action("Move", ("w", "up arrow"), "▲", held=True, pad=("Left stick up", "D-pad up"))
LEFT = Action("", ("a", "left arrow"), "◀", held=True, pad=("Left stick left", "D-pad left"))
DOWN = Action("", ("s", "down arrow"), "▼", held=True, pad=("Left stick down", "D-pad down"))
RIGHT = Action("", ("d", "right arrow"), "▶", held=True, pad=("Left stick right", "D-pad right"))
MOVES = (UP, LEFT, DOWN, RIGHT)
DRAG = Action("Pull the ragdoll along", ("left mouse down",), gesture="Drag")
HOLD_BUTTON = Action("Hold a button to move", gesture=" ".join(move.button for move in MOVES))
RESTART = Action("Start again", ("r",), "Start again", pad=("X",))
UNDO = Action("Step back to before the last push", ("u", "backspace"), "Step back", pad=("B",))
MAP = Action("The whole map, or close up", ("v",), "Map", pad=("Y",))

TABLE: Table = (MOVES, (DRAG,), (HOLD_BUTTON,), (RESTART,), (UNDO,), (MAP,))
