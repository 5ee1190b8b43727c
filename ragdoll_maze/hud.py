"""The maze's panels, its four arrow buttons and its win dialog."""

from collections.abc import Callable

from common import theme
from common.hud import Button, Column, Dialog, Hud, Label, Panel, Row
from common.kinematics import Vec
from common.view import SCREEN_HEIGHT
from ragdoll_maze import medals
from ragdoll_maze.rules import Run

ARROW_SIZE = 52  # pixels across
TIP_WIDTH = 430  # pixels
COMPASS = "↑↗→↘↓↙←↖"
ARROWS = {"up arrow": "▲", "left arrow": "◀", "down arrow": "▼", "right arrow": "▶"}


class MazeHud(Hud):
    """With no `name` it is the opening screen, which has no clock and no tip."""

    def __init__(self, run: Run, name: str, buttons: dict[str, Callable[[], object]]) -> None:
        super().__init__()
        self.targets = medals.targets(run.maze)
        self.has_bag = any(tile.gives() for tile in run.maze.kinds)
        title = Label(name or "RAGDOLL MAZE", theme.TITLE, theme.GOLD, bold=True, wrap=TIP_WIDTH)
        self.status = Label("Reach the golden gate.", color=theme.ICE, wrap=TIP_WIDTH)
        self.has_clock = bool(name)
        self.compass = Label(color=theme.GOLD)
        self.pin(Panel(title, self.status, self.compass, gap=2), "top left")
        if name and run.maze.tip:
            self.pin(Panel(Label(run.maze.tip, wrap=TIP_WIDTH)), "top right")
        else:
            drag = Label("Drag the ragdoll", theme.TITLE - 2, bold=True)
            tilt = Label("or tilt with WASD / arrows.", color=theme.ICE)
            self.pin(Panel(drag, tilt, gap=4, align=1), "top right")

        self.arrows = {
            key: Button(sign, size=(ARROW_SIZE, ARROW_SIZE), corner=ARROW_SIZE, padding=(0, 0), line=1.5)
            for key, sign in ARROWS.items()
        }
        up, *others = self.arrows.values()
        self.pin(Column(up, Row(*others, gap=8), gap=4, align=0.5), "bottom")

        again = Button("Start again (R)", run.restart, bright=True)
        no_way = Label("There is no way out from here.", bold=True, centred=True)
        self.stuck = self.pin(Panel(no_way, again, border=theme.GOLD, align=0.5, gap=10), "bottom")
        self.stuck.shown = False

        self.dialog = self.pin(Dialog("Maze cleared", "", buttons, theme.GOLD), "centre")
        self.medal = Label(centred=True, bold=True, wrap=TIP_WIDTH)
        self.medal.parent = self.dialog
        self.dialog.parts.insert(-1, self.medal)  # above the buttons

    @property
    def covered(self) -> float:
        """How far down the window the two panels reach."""
        panels = [widget for widget, anchor in self.pinned if anchor in ("top left", "top right")]
        return max(panel.pixel_y + panel.height for panel in panels) * SCREEN_HEIGHT / self.window_size[1]

    def follow(self, run: Run, to_goal: Vec | None) -> None:
        """`to_goal` is for a maze that is too large to see whole."""
        state = run.state
        self.compass.shown = to_goal is not None and not state.won
        if to_goal is not None:
            self.compass.text = f"It lies this way: {COMPASS[round(to_goal.heading / 45) % 8]}"
        if self.has_clock:
            self.status.text = f"{int(state.elapsed)}s · {medals.next_target(state.elapsed, self.targets)}"
            if self.has_bag:
                self.status.text += f" · Carrying: {' '.join(sorted(state.spot.bag)) or 'nothing'}"
        self.stuck.shown = run.stuck
        self.dialog.shown = state.won
        if state.won:
            self.dialog.words.text = f"Your ragdoll made it out in {state.elapsed:.1f}s."
            self.medal.text = medals.verdict(state.elapsed, self.targets)
            self.medal.shown = not run.assisted
