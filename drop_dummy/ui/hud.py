"""The panel with the counts and the keys, the crosshair, and the strip of buttons."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.hud import Button, Column, Hud, Label, Notice, Panel, Plate, Row
from common.input.actions import PAUSE, Handlers, key_label
from common.view import Pixel
from drop_dummy import actions
from drop_dummy.ui.player import Player

HELP = (
    "Click ground to spawn ragdolls · Drag bodies to yank them around · B box · C ball · "
    f"{key_label(actions.SLOW_MOTION)} slow-mo · {key_label(actions.RESET)} reset"
)
HOLDING = "Wheel or {} / {} to lower and raise · Let go while moving to throw"
GLASS = "#0f1a2ed0"
CAMERA = (
    actions.TURN_LEFT,
    actions.TURN_RIGHT,
    actions.TILT_UP,
    actions.TILT_DOWN,
    actions.ZOOM_OUT,
    actions.ZOOM_IN,
)
TOOLS = {  # the word on each one's button, and its hint
    "blast": (actions.BLAST.button, "Click to set off a blast"),
    "delete": (actions.DELETE.button, "Click a thing to delete it"),
}
STRIP_OPACITY = 0.85  # until the pointer comes to it


def small(text: str, action: Callable[[], object] = lambda: None) -> Button:
    return Button(text, action, text_size=theme.SMALL, size=(36, 34), padding=(10, 4), corner=10)


class SandboxHud(Hud):
    def __init__(self) -> None:
        super().__init__()
        self.status = Label()
        title, self.help = Label("Drop Dummy", 26, bold=True), Label(HELP, theme.SMALL, theme.ICE, wrap=348)
        self.pin(Panel(title, self.status, self.help, fill=GLASS, gap=4), "top left")
        self.crosshair = self.pin(Plate(14, 14, "#ffffff20", "#2a3a5560", line=2), "centre")
        self.cursor = self.pin(Plate(20, 20, "#ffffff70", "#101a30", line=3), "centre")

    def add_strip(
        self, player: Player, handlers: Handlers, pause: Callable[[], None], letters: dict[str, str]
    ) -> None:
        """The buttons along the bottom: for the props, the camera and the tools."""
        self.player, kinds = player, player.sandbox.fitting_kinds
        props = [
            small(action.button, partial(player.drop_at_last_spot, action.keys[0])) for action in player.props
        ]
        self.slow, reset, undo = (
            small(action.button, handlers[action])
            for action in (actions.SLOW_MOTION, actions.RESET, actions.UNDO)
        )
        self.lift = small("Lift 0", player.cycle_lift)
        self.camera = {action: small(action.button) for action in CAMERA}
        self.fold = small("Tools", self.toggle_drawer)
        self.tools = {name: (kind.label or kind.__name__, kind.hint) for name, kind in kinds.items()} | TOOLS
        self.tool_buttons = {name: small("", partial(player.toggle_tool, name)) for name in self.tools}
        self.pause = small(PAUSE.button, pause)
        others = Row(undo, self.pause, gap=4)
        self.drawer = Row(Row(*self.tool_buttons.values(), gap=4), others, gap=10)
        self.drawer.shown = False
        always = Row(
            Row(*props, self.slow, reset, self.lift, gap=4),
            Row(*self.camera.values(), self.fold, gap=4),
            gap=10,
        )
        self.strip = self.pin(Column(self.drawer, always, gap=10), "bottom left")
        self.hint = self.pin(Notice(), "bottom")
        self.holding = HOLDING.format(
            key_label(actions.ZOOM_OUT, letters), key_label(actions.ZOOM_IN, letters)
        )

    def toggle_drawer(self) -> None:
        """Show or hide the tools. Either selects the hand, so that a hidden tool is never in use."""
        self.drawer.shown, self.player.tool = not self.drawer.shown, ""

    def refresh(self, paused: bool, pointer: Pixel, lab_speed: float) -> None:
        player = self.player
        sandbox, cursor = player.sandbox, player.cursor.place if player.cursor.by_keys else None
        self.status.text = sandbox.summary(lab_speed)
        self.help.shown = self.help.visible = self.room == self.window_size  # the lab needs the space
        self.hint.say(self.tools[player.tool][1] if player.tool else self.holding if sandbox.hand else "")
        self.slow.lit = sandbox.slow
        self.lift.caption.text = f"Lift {player.lifts}"
        self.fold.lit, self.pause.caption.text = self.drawer.shown, "Play" if paused else PAUSE.button
        for name, button in self.tool_buttons.items():
            button.lit = name == player.tool
            button.caption.text = "✓ " * button.lit + self.tools[name][0]
        self.strip.opacity = 1.0 if self.strip.covers(*self.real(pointer)) else STRIP_OPACITY
        self.cursor.shown = cursor is not None
        if cursor is not None:  # it is laid out in the middle, and moved from there
            x, y = self.real(cursor)
            self.cursor.position = (x - self.room[0] / 2, self.room[1] / 2 - y, 0)
