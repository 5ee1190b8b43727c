"""The maze's panels, its four arrow buttons and its win dialog."""

from collections.abc import Callable

from common import theme
from common.hud import Button, Column, Dialog, Hud, Label, Panel, Row
from common.kinematics import Vec
from ragdoll_maze.rules import State

ARROW_SIZE = 52  # pixels across
COMPASS = "↑↗→↘↓↙←↖"
ARROWS = {"up arrow": "▲", "left arrow": "◀", "down arrow": "▼", "right arrow": "▶"}


class MazeHud(Hud):
    def __init__(self, play_again: Callable[[], None], more_levels: Callable[[], None]) -> None:
        super().__init__()
        title = Label("RAGDOLL MAZE", theme.TITLE, theme.GOLD, bold=True)
        self.compass = Label(color=theme.GOLD)
        self.pin(
            Panel(title, Label("Reach the golden gate.", color=theme.ICE), self.compass, gap=2), "top left"
        )
        drag = Label("Drag the ragdoll", theme.TITLE - 2, bold=True)
        tilt = Label("or tilt with WASD / arrows.", color=theme.ICE)
        self.pin(Panel(drag, tilt, gap=4, align=1), "top right")

        self.arrows = {
            key: Button(sign, size=(ARROW_SIZE, ARROW_SIZE), corner=ARROW_SIZE, padding=(0, 0), line=1.5)
            for key, sign in ARROWS.items()
        }
        up, *others = self.arrows.values()
        self.pin(Column(up, Row(*others, gap=8), gap=4, align=0.5), "bottom")

        buttons = {"Play again": play_again, "More levels": more_levels}
        self.dialog = self.pin(Dialog("Maze cleared", "", buttons, theme.GOLD), "centre")

    def follow(self, state: State, to_goal: Vec | None) -> None:
        """`to_goal` is for a maze that is too large to see whole."""
        self.compass.shown = to_goal is not None and not state.won
        if to_goal is not None:
            self.compass.text = f"It lies this way: {COMPASS[round(to_goal.heading / 45) % 8]}"
        self.dialog.shown = state.won
        if state.won:
            self.dialog.words.text = f"Your ragdoll made it out in {state.elapsed:.1f}s."
