"""The panel with the counts and the keys, the crosshair, and the bar of buttons."""

from collections.abc import Callable

from common import theme
from common.hud import Button, Column, Hud, Icon, IconButton, Label, Notice, Panel, Plate, Row, Sheet
from common.hud.button import SOFT
from common.input.actions import PAUSE, Action, Handlers, key_label
from common.view import Pixel
from drop_dummy import actions
from drop_dummy.ui.drawer import TOOLS, Drawer
from drop_dummy.ui.link_sheet import LinkSheet
from drop_dummy.ui.player import Player
from drop_dummy.ui.scene_keys import SceneKeys
from drop_dummy.view.samples import name_of

HELP = (
    "Click ground to spawn ragdolls · Drag bodies to yank them around · B box · C ball · "
    f"{key_label(actions.SLOW_MOTION)} slow-mo · {key_label(actions.RESET)} reset"
)
HOLDING = "Wheel or {} / {} to lower and raise · Let go to throw"
GLASS = "#0f1a2ed0"
CAMERA_ICONS = {
    actions.TURN_LEFT: "left",
    actions.TURN_RIGHT: "right",
    actions.TILT_UP: "up",
    actions.TILT_DOWN: "down",
    actions.ZOOM_OUT: "minus",
    actions.ZOOM_IN: "plus",
}
LIFT_ICON = "line 12,15 12,3; line 7,8 12,3 17,8; line 4,20 20,20"
FOLLOW_ICON = (
    "ring 12,12,6.5; disc 12,12,2; line 12,2 12,5; line 12,19 12,22; line 2,12 5,12; line 19,12 22,12"
)
BUTTON_SIZE, ICON_SIZE = (50, 46), 20  # pixels
CLEAR = ((theme.CLEAR, theme.CLEAR), *SOFT[1:])  # a button has no box until the pointer comes to it


def bar_button(icon: str | Icon, name: str, action: Callable[[], object] = lambda: None) -> Button:
    button = IconButton(
        icon, name, action, icon_size=ICON_SIZE, text_size=12, size=BUTTON_SIZE, padding=(2, 3)
    )
    button.colors = CLEAR
    return button


def bar_of(*buttons: Button) -> Panel:
    """In a narrow window it breaks into rows of four."""
    rows = Row(*(Row(*buttons[n : n + 4], gap=0) for n in range(0, len(buttons), 4)), gap=0)
    return Panel(rows, fill=GLASS, padding=(3, 3))


class SandboxHud(Hud):
    def __init__(self) -> None:
        super().__init__()
        self.status = Label()
        title, self.help = Label("Drop Dummy", 26, bold=True), Label(HELP, theme.SMALL, theme.ICE, wrap=348)
        panel = self.pin(Panel(title, self.status, self.help, fill=GLASS, gap=4), "top left")
        self.crosshair = self.pin(Plate(14, 14, "#ffffff20", "#2a3a5560", line=2), "centre")
        self.cursor = self.pin(Plate(20, 20, "#ffffff70", "#101a30", line=3), "centre")
        self.gives_way = [panel, self.crosshair]

    def add_bar(
        self, player: Player, handlers: Handlers, pause: Callable[[], None], letters: dict[str, str]
    ) -> None:
        self.player = player
        self.drawer, self.link_sheet = Drawer(player), LinkSheet(player.sandbox)
        player.edit_link = self.link_sheet.open
        self.things = bar_button("grid", actions.DRAWER.button, self.drawer.toggle)
        self.lift = bar_button(LIFT_ICON, "Lift 0", player.cycle_lift)

        def button_for(action: Action, icon: str) -> Button:
            return bar_button(icon, action.button, handlers[action])

        self.slow = button_for(actions.SLOW_MOTION, "clock")
        undo = button_for(actions.UNDO, "undo")
        reset = button_for(actions.RESET, "restart")
        frame = button_for(actions.FRAME, "expand")
        self.pause_icon = Icon("pause", ICON_SIZE)
        self.pause = bar_button(self.pause_icon, PAUSE.button, pause)
        self.fold = bar_button("film", "View", self.toggle_camera_bar)
        self.camera = {action: bar_button(icon, action.button) for action, icon in CAMERA_ICONS.items()}
        self.pan = bar_button("move", actions.PAN.button, player.camera_controls.toggle_pan)
        self.follow = bar_button(FOLLOW_ICON, actions.FOLLOW.button, self.toggle_follow)
        self.camera_bar = bar_of(*self.camera.values(), self.pan, self.follow, frame)
        self.camera_bar.shown = False
        bar = bar_of(self.things, self.lift, self.fold, self.slow, self.pause, undo, reset)
        self.done = IconButton("close", "Done", player.choose, beside=True, icon_size=16, bright=True)
        self.gives_way.append(self.pin(Column(self.done, self.camera_bar, bar), "bottom left"))
        self.scene_keys = self.pin(SceneKeys(player.sandbox, player.controls, GLASS), "bottom right")
        self.pin(self.link_sheet, "bottom left")
        self.pin(self.drawer, "bottom left")
        self.hint = self.pin(Notice(), "bottom")
        self.holding = HOLDING.format(
            key_label(actions.ZOOM_OUT, letters), key_label(actions.ZOOM_IN, letters)
        )

    @property
    def open_sheet(self) -> Sheet | None:
        return next((sheet for sheet in (self.drawer, self.link_sheet) if sheet.shown), None)

    def toggle_camera_bar(self) -> None:
        self.camera_bar.shown = not self.camera_bar.shown

    def toggle_follow(self) -> None:
        """Stop following a body, or else let the next click choose one."""
        self.player.choose("" if self.follow.lit else "follow")
        self.player.camera.follow(None)

    def handle(self, key: str, pointer: Pixel) -> bool:
        if super().handle(key, pointer):
            return True
        sheet = self.open_sheet
        if sheet is not None and key in ("escape", "left mouse down"):  # they only shut it
            sheet.shown = key != "escape" and sheet.covers(*self.real(pointer))
            return True
        if key == "escape" and self.player.link_tool.first:
            self.player.link_tool.cancel()
            return True
        return False

    def advice(self) -> str:
        """What a click or a drag will do, where that needs saying."""
        player = self.player
        if kind := player.sandbox.fitting_kinds.get(player.tool):
            return kind.hint
        if player.link_kind:
            return player.link_tool.advice
        if player.tool == "follow":
            return "Click a thing for the camera to follow"
        if player.tool:
            return TOOLS[player.tool].hint
        if player.sandbox.hand:
            return self.holding
        return f"{name_of(player.kind)}: click to drop one" if player.kind and player.has_chosen else ""

    def refresh(self, paused: bool, lab_speed: float) -> None:
        player, sandbox = self.player, self.player.sandbox
        self.status.text = sandbox.summary(lab_speed)
        # The lab needs the space, and a scene with a hint explains itself.
        self.help.shown = self.help.visible = self.room == self.window_size and not sandbox.scene.hint
        self.link_sheet.shown &= not self.drawer.shown
        self.link_sheet.refresh()
        self.scene_keys.refresh()
        self.scene_keys.shown = bool(self.scene_keys.keys) and not self.drawer.shown
        self.hint.say(self.advice() if self.open_sheet is None else "")
        self.done.shown = player.has_chosen and not self.drawer.shown
        self.things.lit = self.drawer.shown
        self.fold.lit = self.camera_bar.shown
        self.slow.lit = sandbox.slow
        self.pan.lit = player.camera_controls.pan_is_on
        self.follow.lit = player.tool == "follow" or bool(player.camera.subject)
        self.lift.caption.text = f"Lift {player.lifts}"
        self.pause_icon.icon, self.pause.caption.text = ("play", "Play") if paused else ("pause", "Pause")
        cursor = player.cursor.place if player.cursor.by_keys else None
        self.cursor.shown = cursor is not None
        if cursor is not None:  # it is laid out in the middle, and moved from there
            x, y = self.real(cursor)
            self.cursor.position = (x - self.room[0] / 2, self.room[1] / 2 - y, 0)
