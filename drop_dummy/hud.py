"""The panel with the counts and the keys, and the crosshair."""

from common import theme
from common.hud import Hud, Label, Panel, Plate
from drop_dummy.rules import LIMITS, Sandbox

HELP = (
    "Click ground to spawn ragdolls · Drag bodies to yank them around · B box · C ball · F slow-mo · R reset"
)
HOLDING = "Wheel or Q / E to lower and raise · Let go while moving to throw"
NOTICE_TIME = 3.0  # seconds
GLASS = "#0f1a2ed0"


class SandboxHud(Hud):
    def __init__(self) -> None:
        super().__init__()
        self.status = Label()
        title, keys = Label("Drop Dummy", 26, bold=True), Label(HELP, theme.SMALL, theme.ICE, wrap=330)
        self.pin(Panel(title, self.status, keys, fill=GLASS, gap=4), "top left")
        self.pin(Plate(14, 14, "#ffffff20", "#2a3a5560", line=2), "centre")
        self.notice = Label(size=14, centred=True)
        self.bar = self.pin(Panel(self.notice, fill=GLASS, padding=(18, 8), corner=18), "bottom")
        self.notice_left = 0.0

    def say_reused(self, group: str) -> None:
        self.notice.text = f"The arena holds {LIMITS[group]} {group.lower()}, so the oldest was reused"
        self.notice_left = NOTICE_TIME

    def follow(self, sandbox: Sandbox, seconds: float) -> None:
        self.status.text = sandbox.summary()
        self.notice_left -= seconds
        if sandbox.hand and self.notice_left <= 0:
            self.notice.text = HOLDING
        self.bar.shown = sandbox.hand is not None or self.notice_left > 0
