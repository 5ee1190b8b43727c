"""The editor's keys. Each of them has a button too, so that one pointer can do everything."""

from common.input.actions import FULL_SCREEN, MENU, PICTURE, POINTER, TRY_OUT, Action, Table

SAVE = Action("Save", ("ctrl+s",), "Save")
UNDO = Action("Undo", ("ctrl+z",), "Undo", pad=("LB",))
REDO = Action("redo", ("ctrl+y", "ctrl+shift+z"), "Redo", pad=("RB",))
COPY = Action("Copy", ("ctrl+c",))
CUT = Action("cut", ("ctrl+x",))
PASTE = Action("paste", ("ctrl+v",), "Paste")
DUPLICATE = Action("Make another", ("ctrl+d",), "Copy")
DELETE = Action("Delete", ("delete", "backspace"), "Delete", pad=("X",))
SELECT_ALL = Action("Select all", ("ctrl+a",))
TURN = Action("Turn what is selected", ("r",), "Turn")
TURN_BACK = Action("turn it back", ("shift+r",))
LEFT = Action("Move what is selected, or else the view", ("left arrow",))
RIGHT = Action("", ("right arrow",))
UP = Action("", ("up arrow",))
DOWN = Action("", ("down arrow",))
SNAP = Action("Snap to the grid, or not", ("g",), "Snap")
ZOOM_IN = Action("Zoom in", ("+", "="), pad=("D-pad up",))
ZOOM_OUT = Action("zoom out", ("-",), pad=("D-pad down",))
VIEW_LEFT = Action("Turn the view", ("q",), pad=("D-pad left",))
VIEW_RIGHT = Action("", ("e",), pad=("D-pad right",))
TILT = Action("Look from above, or not", ("t",))
FIT = Action("Show it all", ("f",))

TABLE: Table = (
    (Action("Select, move or draw", gesture="Click or drag", pad=POINTER),),
    (Action("Select several", gesture="Shift and click or drag"),),
    (Action("Turn the view, or move it", gesture="Right or middle drag"),),
    (TRY_OUT,),
    (SAVE,),
    (UNDO, REDO),
    (COPY, CUT, PASTE),
    (DUPLICATE,),
    (DELETE,),
    (SELECT_ALL,),
    (TURN, TURN_BACK),
    (LEFT, RIGHT, UP, DOWN),
    (SNAP,),
    (ZOOM_IN, ZOOM_OUT),
    (VIEW_LEFT, VIEW_RIGHT),
    (TILT,),
    (FIT,),
    (MENU,),
    (FULL_SCREEN, PICTURE),
)
