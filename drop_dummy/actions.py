"""What a player in the sandbox can ask for, and the keys for it. Props name their keys in entities/."""

from common.input.actions import POINTER, Action, Table

CLICK = Action("Drop a ragdoll on the ground", ("left mouse down",), gesture="Click", pad=("A",))
DRAG = Action("Grab a thing; let go to throw", gesture="Drag", pad=("A",))
CURSOR_LEFT = Action("Move a cursor", ("left arrow",), held=True, pad=POINTER)
CURSOR_RIGHT = Action("", ("right arrow",), held=True)
CURSOR_UP = Action("", ("up arrow",), held=True)
CURSOR_DOWN = Action("", ("down arrow",), held=True)
PRESS = Action("Drop, grab, let go", ("space", "enter"))
WHEEL = Action("Zoom, or lift what you hold", ("scroll up", "scroll down"), gesture="Wheel")
ZOOM_OUT = Action("", ("q",), "Out", held=True, pad=("LT",))
ZOOM_IN = Action("", ("e",), "In", held=True, pad=("RT",))
ORBIT = Action("Turn the camera", ("right mouse down",), gesture="Right-drag")
TILT_UP = Action("", ("w",), "Up", held=True, pad=("Right stick up",))
TURN_LEFT = Action("", ("a",), "Left", held=True, pad=("Right stick left",))
TILT_DOWN = Action("", ("s",), "Down", held=True, pad=("Right stick down",))
TURN_RIGHT = Action("", ("d",), "Right", held=True, pad=("Right stick right",))
PAN = Action("Pan, instead of turning (or hold Shift)", ("y",), "Pan", pad=("Back",))
FOLLOW = Action("follow a thing", ("o",), "Follow")
DRAWER = Action("Choose a thing to drop, or a tool", ("i",), "Things", pad=("Y",))
FRAME = Action("Frame everything, and follow the action", ("v",), "Frame", pad=("Left stick click",))
SLOW_MOTION = Action("Slow motion", ("f",), "Slow", pad=("LB",))
RESET = Action("reset", ("r",), "Reset")
BLAST = Action("Blast", ("x",), "Blast", pad=("X",))
DELETE = Action("delete one thing", ("delete", "backspace"), "Delete", pad=("RB",))
UNDO = Action("undo", ("u",), "Undo", pad=("B",))

TABLE: Table = (
    (CLICK,),
    (DRAG,),
    (CURSOR_LEFT, CURSOR_RIGHT, CURSOR_UP, CURSOR_DOWN),
    (PRESS,),
    (DRAWER,),
    (WHEEL, ZOOM_OUT, ZOOM_IN),
    (ORBIT, TILT_UP, TURN_LEFT, TILT_DOWN, TURN_RIGHT),
    (PAN, FOLLOW),
    (FRAME,),
    (SLOW_MOTION, RESET),
    (BLAST, DELETE, UNDO),
)
