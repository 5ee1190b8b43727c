"""What a player in the maze can ask for, and the keys for it."""

from common.input.actions import Action, Table

UP = Action("Move", ("w", "up arrow"), "▲", held=True)
LEFT = Action("", ("a", "left arrow"), "◀", held=True)
DOWN = Action("", ("s", "down arrow"), "▼", held=True)
RIGHT = Action("", ("d", "right arrow"), "▶", held=True)
MOVES = (UP, LEFT, DOWN, RIGHT)
DRAG = Action("Pull the ragdoll along", ("left mouse down",), gesture="Drag")
HOLD_BUTTON = Action("Hold a button to move", gesture=" ".join(move.button for move in MOVES))
RESTART = Action("Start again", ("r",), "Start again")

TABLE: Table = (MOVES, (DRAG,), (HOLD_BUTTON,), (RESTART,))
