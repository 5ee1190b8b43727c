"""Actions: what a player can ask for, and the keys and the gamepad's controls that are bound to each.

The table here holds the actions that all games share, and each game has its own in actions.py. The keys, the
buttons, the Controls page and the check for clashes all go by these tables, so a key is changed in one place.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from common.words import capitalised

KEY_LABELS = {
    "escape": "Esc",
    "right mouse down": "right-click",
    ".": "dot",
    ",": "comma",
    "-": "−",
    "left arrow": "←",
    "right arrow": "→",
    "up arrow": "↑",
    "down arrow": "↓",
}

WAYS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
POINTER = tuple(f"Left stick {way}" for way in WAYS)  # an action with all of these gives the pad a pointer

TAKEN_BY_MODS: set[str] = set()  # keys that mods' things have, and that the game's own actions do without


class Action(NamedTuple):
    meaning: str  # for the Controls page; empty where the action before it in the row says it all
    keys: tuple[str, ...] = ()  # Ursina's names for them; any one will do
    button: str = ""  # the caption of its button, if it has one
    held: bool = False  # it lasts while a key is down, and goes by the key's position rather than its label
    gesture: str = ""  # the Controls page shows this in place of the keys
    of_thing: bool = False  # a thing's own file names its key
    pad: tuple[str, ...] = ()  # the gamepad's controls for it, by their names in gamepad.py

    @property
    def bound(self) -> tuple[str, ...]:
        """Its keys, without any that a mod has taken."""
        if self.of_thing or not TAKEN_BY_MODS:
            return self.keys
        return tuple(key for key in self.keys if key not in TAKEN_BY_MODS)


Table = tuple[tuple[Action, ...], ...]  # one row for each line of the Controls page
Handlers = Mapping[Action, Callable[[], object]]  # the function that carries out each action

MENU = Action("This menu", ("escape",), pad=("Start",))
PAUSE = Action("Pause", ("p",), "Pause")
STEP = Action("one step", (".",), "Step")
REWIND = Action("rewind", (",",), "Rewind")
STEP_BACK = Action("One step back", ("page up",), "Back")
STEP_ON = Action("one step on", ("page down",))  # a presenter's remote control has these two keys
SLOWER = Action("Slower", ("-",), "−")
FASTER = Action("faster", ("+", "="), "+")
LAB = Action("The lab", ("l",))
NEXT_BODY = Action("and its next body", ("tab",))
LEND_ARROWS = Action("Lend the arrow keys to the lab", ("shift+l",))
MUTE = Action("Sound on or off", ("m",))
FULL_SCREEN = Action("Full screen", ("f11",), "Full screen")
PICTURE = Action("take a picture", ("f12",), "Take a picture")
CLIP = Action("Save a clip of the last 10 s", ("f9",), pad=("Right stick click",))
TRY_OUT = Action("Edit this level, or play it", ("f5",), "Edit")
POINT = Action("A pointer, on or off: the left stick moves it, and A clicks", pad=("Back",))

SHARED: Table = (
    (MENU,),
    (PAUSE, STEP, REWIND),
    (STEP_BACK, STEP_ON),
    (SLOWER, FASTER),
    (LAB, NEXT_BODY),
    (LEND_ARROWS,),
    (TRY_OUT,),
    (MUTE,),
    (FULL_SCREEN, PICTURE),
    (CLIP,),
)


def perform(key: str, handlers: Handlers) -> bool:
    """Carry out the action that a key is bound to. Returns whether there is one."""
    for action, handler in handlers.items():
        if key in action.bound:
            handler()
            return True
    return False


def bound_keys(table: Table) -> set[str]:
    """Every key that a game uses, with the shared ones. Raises ValueError if two actions have one key."""
    bound: dict[str, Action] = {}
    for action in (action for row in table + SHARED for action in row):
        for key in action.bound:
            if bound.setdefault(key, action) != action:
                raise ValueError(f'two actions have the key "{key}": choose another for one of them')
    return set(bound)


def key_label(action: Action, letters: Mapping[str, str] | None = None, choice: int = 0) -> str:
    """What is printed on one of an action's keys. `letters` has the label in each letter key's position."""
    if (key := action.keys[choice]) not in action.bound:
        return "(none)"
    if action.held and letters and letters.get(key):
        return letters[key]
    return KEY_LABELS.get(key) or key.title()


def describe(row: tuple[Action, ...], letters: Mapping[str, str]) -> tuple[str, str]:
    """A line of the Controls page, such as ("← →  or  A D", "Turn the aim")."""
    meaning = ", ".join(action.meaning for action in row if action.meaning)
    gesture, keyed = row[0].gesture, [action for action in row if not action.gesture]
    separator = " " if all(action.held for action in keyed) else ", "
    choices = range(min((len(action.keys) for action in keyed), default=0))
    keys = [separator.join(key_label(action, letters, choice) for action in keyed) for choice in choices]
    return "  or  ".join(filter(None, [gesture, *keys])), meaning


def pad_table(table: Table) -> Table:
    """A game's actions with the shared ones, and POINT unless the game has a pointer all the time."""
    return table + SHARED if has_pointer(table) else (*table, *SHARED, (POINT,))


def has_pointer(table: Table) -> bool:
    return any(action.pad == POINTER for row in table for action in row)


def describe_pad(table: Table) -> list[tuple[str, str]]:
    """The lines of the Controls page for a gamepad, such as ("Left stick ← →", "Turn the aim")."""
    controls: dict[str, list[str]] = {}
    meaning = ""
    for action in (action for row in pad_table(table) for action in row):
        meaning = action.meaning.partition(" (")[0] or meaning  # what is in brackets is for the keys
        controls.setdefault(capitalised(meaning), []).extend(action.pad)
    return [(pad_label(names), meaning) for meaning, names in controls.items() if names]


def pad_label(names: list[str]) -> str:
    """A stick or the D-pad is named once, with arrows unless all four ways are in use."""
    parts: dict[str, list[str]] = {}
    for name in names:
        part, _, way = name.rpartition(" ")
        parts.setdefault(part if way in WAYS else name, []).append(WAYS.get(way, ""))
    return ", ".join(
        part if len(ways) == 4 else " ".join([part, *sorted(ways)]).strip() for part, ways in parts.items()
    )
