"""The panel with the counts and the keys, the crosshair, and the strip of buttons."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.hud import Button, Column, Hud, Label, Notice, Panel, Plate, Row
from common.view import Pixel
from drop_dummy.ui.player import Player

HELP = (
    "Click ground to spawn ragdolls · Drag bodies to yank them around · B box · C ball · F slow-mo · R reset"
)
HOLDING = "Wheel or {q} / {e} to lower and raise · Let go while moving to throw"
GLASS = "#0f1a2ed0"
COMMANDS = {"f": "Slow", "r": "Reset", "lift": "Lift 0"}
CAMERA = {"a": "↺", "d": "↻", "w": "▲", "s": "▼", "q": "−", "e": "+"}  # each does what its key does
TOOLS = {  # the word on each one's button, and its hint
    "blast": ("Blast", "Click to set off a blast"),
    "delete": ("Delete", "Click a thing to delete it"),
}
STRIP_OPACITY = 0.85  # until the pointer comes to it


def small(text: str, action: Callable[[], object] = lambda: None) -> Button:
    return Button(text, action, text_size=theme.SMALL, size=(36, 34), padding=(10, 4), corner=10)


class SandboxHud(Hud):
    def __init__(
        self,
        command: Callable[[str], None],
        labels: dict[str, str],
        props: dict[str, str],
        fittings: dict[str, tuple[str, str]],
    ) -> None:
        """`props` are the names of what can be dropped, by key. `fittings` are more TOOLS."""
        super().__init__()
        self.status = Label()
        title, self.help = Label("Drop Dummy", 26, bold=True), Label(HELP, theme.SMALL, theme.ICE, wrap=348)
        self.pin(Panel(title, self.status, self.help, fill=GLASS, gap=4), "top left")
        self.crosshair = self.pin(Plate(14, 14, "#ffffff20", "#2a3a5560", line=2), "centre")
        self.cursor = self.pin(Plate(20, 20, "#ffffff70", "#101a30", line=3), "centre")

        self.commands = {key: small(text, partial(command, key)) for key, text in (props | COMMANDS).items()}
        self.camera = {key: small(sign) for key, sign in CAMERA.items()}
        self.fold = small("Tools", partial(command, "tools"))
        self.tools = fittings | TOOLS
        self.tool_buttons = {name: small("", partial(command, f"tool {name}")) for name in self.tools}
        self.pause = small("Pause", partial(command, "pause"))
        others = Row(small("Undo", partial(command, "u")), self.pause, gap=4)
        self.drawer = Row(Row(*self.tool_buttons.values(), gap=4), others, gap=10)
        self.drawer.shown = False
        always = Row(
            Row(*self.commands.values(), gap=4), Row(*self.camera.values(), self.fold, gap=4), gap=10
        )
        self.strip = self.pin(Column(self.drawer, always, gap=10), "bottom left")
        self.hint = self.pin(Notice(), "bottom")
        self.holding = HOLDING.format_map(labels)

    def refresh(self, player: Player, paused: bool, pointer: Pixel, lab_speed: float) -> None:
        sandbox, cursor = player.sandbox, player.cursor.place if player.cursor.by_keys else None
        self.status.text = sandbox.summary(lab_speed)
        self.help.shown = self.help.visible = self.room == self.window_size  # the lab needs the space
        self.hint.say(self.tools[player.tool][1] if player.tool else self.holding if sandbox.hand else "")
        self.commands["f"].lit = sandbox.slow
        self.commands["lift"].caption.text = f"Lift {player.lifts}"
        self.fold.lit, self.pause.caption.text = self.drawer.shown, "Play" if paused else "Pause"
        for name, button in self.tool_buttons.items():
            button.lit = name == player.tool
            button.caption.text = "✓ " * button.lit + self.tools[name][0]
        self.strip.opacity = 1.0 if self.strip.covers(*self.real(pointer)) else STRIP_OPACITY
        self.cursor.shown = cursor is not None
        if cursor is not None:  # it is laid out in the middle, and moved from there
            x, y = self.real(cursor)
            self.cursor.position = (x - self.room[0] / 2, self.room[1] / 2 - y, 0)
