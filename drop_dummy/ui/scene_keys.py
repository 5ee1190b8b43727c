"""The keys that a scene's motors and switches listen to. Each also has a button, and a way on the D-pad."""

from functools import partial

from common.hud import IconButton, Panel, Row
from common.input.actions import KEY_LABELS
from common.input.controls import Controls
from common.window.scene_cleaner import remove
from drop_dummy.rules import Sandbox

MOST_BUTTONS = 8
BUTTON_SIZE = (64, 54)  # pixels
WAYS = ("left", "right", "down", "up")  # the order of the buttons
AXES = (("right", "left"), ("up", "down"))  # for a motor: forward and backward


def d_pad_ways(groups: list[tuple[str, ...]]) -> dict[str, str]:
    """The way on the D-pad for each key, as far as they go: arrows, then pairs, and then single keys."""
    keys = [key for group in groups for key in group]
    ways = {key: key.split()[0] for key in keys if key.endswith(" arrow")}
    for group in groups:
        free = [axis for axis in AXES if not set(axis) & set(ways.values())]
        if len(group) == 2 and free and ways.keys().isdisjoint(group):
            ways |= zip(group, free[0], strict=True)
    spare = [way for way in reversed(WAYS) if way not in ways.values()]
    return ways | dict(zip([key for key in dict.fromkeys(keys) if key not in ways], spare, strict=False))


class SceneKeys(Panel):
    def __init__(self, sandbox: Sandbox, controls: Controls, fill: str) -> None:
        self.sandbox, self.controls, self.letters = sandbox, controls, controls.labels()
        self.row = Row(gap=4)
        super().__init__(self.row, fill=fill, padding=(4, 4))
        self.groups: list[tuple[str, ...]] = []
        self.keys: set[str] = set()
        self.ways: dict[str, str] = {}
        self.buttons: dict[str, IconButton] = {}
        self.typed: set[str] = set()  # those that are down on the keyboard...
        self.held: set[str] = set()  # ...and those that the sandbox has been told are down
        self.seen: object = None
        self.shown = False

    def refresh(self) -> None:
        sandbox = self.sandbox
        seen = sandbox.things.revision, sandbox.edits
        if seen != self.seen:
            self.seen = seen
            if (groups := sandbox.key_groups()) != self.groups:
                self.set_groups(groups)
        for key, button in self.buttons.items():
            button.lit = key in self.held

    def set_groups(self, groups: list[tuple[str, ...]]) -> None:
        self.groups, self.ways = groups, d_pad_ways(groups)
        keys = list(dict.fromkeys(key for group in groups for key in group))
        self.keys = set(keys)
        keys.sort(key=lambda key: (*WAYS, "").index(self.ways.get(key, "")))
        button = partial(IconButton, icon_size=22, text_size=15, size=BUTTON_SIZE, padding=(2, 3))
        self.buttons = {
            key: button(self.ways.get(key, "power"), KEY_LABELS.get(key, key.upper()), lambda: None)
            for key in keys[:MOST_BUTTONS]
        }
        for old in self.row.parts:
            remove(old)
        self.row.parts = []
        for new in self.buttons.values():
            self.row.add(new)

    def take(self, key: str, paused: bool) -> bool:
        """Whether the scene takes a key. With Shift, in a pause or from a gamepad, the game keeps it."""
        name = key.removesuffix(" up")
        if name in self.typed and key != name:
            self.typed.remove(name)
        elif key in self.keys and not (paused or self.controls.by_pad or "shift" in self.controls.held):
            self.typed.add(key)
        else:
            return False
        self.steer()
        return True

    def steer(self) -> None:
        """Tell the sandbox what is held, by any means."""
        controls = self.controls
        if self.typed:  # the cursor and the camera go by the keys' positions
            controls.held -= {
                key for key in controls.held if self.letters.get(key, key).lower() in self.typed
            }
        held = self.typed | {key for key, button in self.buttons.items() if button.pressed}
        self.hold(held | {key for key, way in self.ways.items() if controls.pad.get(f"D-pad {way}")})

    def hold(self, keys: set[str]) -> None:
        before, self.held = self.held, keys
        for key in [*(f"{key} up" for key in sorted(before - keys)), *sorted(keys - before)]:
            self.sandbox.commands += self.sandbox.press(key)

    def let_go(self) -> None:
        self.typed = set()
        self.hold(set())
