"""What each of the two players can ask for. The first gamepad is the Duck's, and the second the Viking's."""

from typing import NamedTuple

from common.input.actions import Action, Table
from ragdoll_maze import actions


class Keys(NamedTuple):
    moves: tuple[Action, ...]  # up, left, down and right
    lunge: Action
    step_back: Action


def keys_for(player: int, name: str, lunge: str, step_back: str) -> Keys:
    """A player has one of the two keys that each move has in a maze for one."""
    moves = [
        Action(move.meaning and f"{name}: move", (move.keys[player],), held=True) for move in actions.MOVES
    ]
    return Keys(tuple(moves), Action(f"{name}: barge", (lunge,)), Action("step back", (step_back,)))


KEYS = (keys_for(0, "Duck", "space", "x"), keys_for(1, "Viking", "enter", "backspace"))
# These have no keys, so that each gamepad can be asked about them by itself.
PAD_MOVES = tuple(move._replace(keys=()) for move in actions.MOVES)
PAD_LUNGE, PAD_STEP_BACK = Action("Barge", pad=("A",)), Action("Step back", pad=("B",))

TABLE: Table = (
    *(row for keys in KEYS for row in (keys.moves, (keys.lunge, keys.step_back))),
    PAD_MOVES,
    (PAD_LUNGE,),
    (PAD_STEP_BACK,),
    (actions.DRAG,),
    (actions.MAP,),
)
