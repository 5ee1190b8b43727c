"""What a golfer can ask for, and the keys for it."""

from common.input.actions import Action, Table

DRAG = Action("Pull back to aim, and let go to shoot", ("left mouse down",), gesture="Drag the ball")
TURN_LEFT = Action("Turn the aim", ("left arrow", "a"), held=True, pad=("Left stick left",))
TURN_RIGHT = Action("", ("right arrow", "d"), held=True, pad=("Left stick right",))
NUDGE_RIGHT = Action("Turn it finely (or hold Shift)", ("up arrow", "w"), held=True, pad=("D-pad right",))
NUDGE_LEFT = Action("", ("down arrow", "s"), held=True, pad=("D-pad left",))
CHARGE = Action("Hold to charge, and let go to shoot", ("space",), pad=("A",))
CANCEL = Action("Call the shot off", ("backspace", "right mouse down"), pad=("B",))
SCORECARD = Action("The scorecard", ("c",), "Scorecard", pad=("Y",))
UNDO = Action("In practice: undo", ("u",), "Undo", pad=("X",))
NEXT_HOLE = Action("next hole", ("n",), "Next hole", pad=("RB",))
LEAVE = Action("leave", ("q",), "Leave", pad=("LB",))

TABLE: Table = (
    (DRAG,),
    (TURN_LEFT, TURN_RIGHT),
    (NUDGE_RIGHT, NUDGE_LEFT),
    (CHARGE,),
    (CANCEL,),
    (SCORECARD,),
    (UNDO, NEXT_HOLE, LEAVE),
)
