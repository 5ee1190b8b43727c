"""The maze's panels, its four arrow buttons and its win dialog."""

from collections.abc import Callable

from common import theme
from common.hud import Button, Column, Dialog, Hud, Label, Panel, Row
from common.input.actions import key_label
from common.view import SCREEN_HEIGHT, Pixel
from ragdoll_maze import actions
from ragdoll_maze.rules import Run, medals
from ragdoll_maze.ui.compass import COLLECT, TASK, Compass
from ragdoll_maze.view.camera import NEAR_WALL

ARROW_SIZE = 52  # pixels across
TIP_WIDTH = 430  # pixels
WIDE = 1.3  # a window at least this many times as wide as it is high has room beside the dialog


def corner_button(caption: str, on_click: Callable[[], object]) -> Button:
    return Button(caption, on_click, size=(0, 44), padding=(16, 0))


def map_caption(seen_whole: bool) -> str:
    words = "Close up" if seen_whole else actions.MAP.button
    return f"{words} ({key_label(actions.MAP)})"


class MazeHud(Hud):
    """The classic maze has no `name`, and its HUD has no clock, no tip and no map button."""

    def __init__(
        self,
        run: Run,
        name: str,
        buttons: dict[str, Callable[[], object]],
        switch_map: Callable[[], object],
        step_back: Callable[[], object],
    ) -> None:
        super().__init__()
        self.targets = medals.targets(run.maze)
        self.guide = Compass(run.maze)
        self.has_compass = True
        self.route = run.maze.known_route  # the one that the targets were worked out from
        self.has_bag = any(tile.gives() for tile in run.maze.kinds)
        title = Label(name or "RAGDOLL MAZE", theme.TITLE, theme.GOLD, bold=True, wrap=TIP_WIDTH)
        self.clock = Label(color=theme.ICE, wrap=TIP_WIDTH)
        self.clock.shown = bool(name)
        self.captions = Label(bold=True, wrap=TIP_WIDTH)
        self.task = Label(TASK, color=theme.ICE)
        self.compass = Label(color=theme.GOLD)
        heading = self.pin(
            Panel(title, self.clock, self.captions, self.task, self.compass, gap=2), "top left"
        )
        if name and run.maze.tip:
            tip = self.pin(Panel(Label(run.maze.tip, wrap=TIP_WIDTH)), "top right")
        else:
            drag = Label("Drag the ragdoll", theme.TITLE - 2, bold=True)
            tilt = Label("or tilt with WASD / arrows.", color=theme.ICE)
            tip = self.pin(Panel(drag, tilt, gap=4, align=1), "top right")
        self.panels = (heading, tip)

        self.arrows = {
            move: Button(
                move.button, size=(ARROW_SIZE, ARROW_SIZE), corner=ARROW_SIZE, padding=(0, 0), line=1.5
            )
            for move in actions.MOVES
        }
        up, *others = self.arrows.values()
        self.pad = self.pin(Column(up, Row(*others, gap=8), gap=4, align=0.5), "bottom")

        self.map_button = self.pin(corner_button("", switch_map), "bottom left")

        back = f"{actions.UNDO.button} ({key_label(actions.UNDO)})"
        self.back_button = self.pin(corner_button(back, step_back), "bottom right")
        self.gives_way = [*self.panels, self.pad, self.map_button, self.back_button]
        self.way_back = Button(back, step_back, bright=True)
        restart = f"{actions.RESTART.button} ({key_label(actions.RESTART)})"
        again = Row(self.way_back, Button(restart, run.restart, bright=not run.maze.puzzle))
        no_way = Label("There is no way out from here.", bold=True, centred=True)
        self.stuck = self.pin(Panel(no_way, again, border=theme.GOLD, align=0.5, gap=10), "bottom")
        self.stuck.shown = False

        self.dialog = self.pin(Dialog("Maze cleared", "", buttons, theme.GOLD), "centre")
        self.medal = Label(centred=True, bold=True, wrap=TIP_WIDTH)
        self.medal.parent = self.dialog
        self.dialog.parts.insert(-1, self.medal)  # above the buttons

    @property
    def free(self) -> tuple[float, float]:
        """The top and the bottom of the space between the two panels and the arrow buttons, in pixels."""
        scale = SCREEN_HEIGHT / self.window_size[1]
        if self.pad in self.cleared:
            return theme.MARGIN, self.room[1] * scale - NEAR_WALL
        top = max(panel.pixel_y + panel.height for panel in self.panels)
        return top * scale, self.arrows[actions.UP].pixel_y * scale

    @property
    def beside_dialog(self) -> Pixel | None:
        """While the dialog is up, a place where the ragdoll can be seen: to its left, or else above it."""
        if not (self.dialog.shown and self.dialog.width):
            return None
        scale = SCREEN_HEIGHT / self.window_size[1]
        left, top = self.dialog.pixel_x * scale, self.dialog.pixel_y * scale
        if self.window_size[0] >= self.window_size[1] * WIDE:
            return Pixel(left * 0.55, SCREEN_HEIGHT * 0.58)
        return Pixel(left + self.dialog.width * scale / 2, top * 0.55)

    def refresh(self, run: Run, seen_whole: bool, watching: bool = False) -> None:
        """`watching` hides the panels, because a search has its own."""
        state = run.state
        in_the_way = state.won and self.clock.shown and self.window_size[0] < self.window_size[1] * WIDE
        for part in (*self.panels, self.pad):
            part.shown = not (watching or in_the_way)
        self.map_button.shown = self.clock.shown and not (watching or state.won)
        self.map_button.caption.text = map_caption(seen_whole)
        if self.clock.shown:
            self.clock.text = f"{int(state.elapsed)}s"
            if self.targets:
                self.clock.text += f" · {medals.next_target(state.elapsed, self.targets)}"
            if self.has_bag:
                self.clock.text += f" · Bag: {' '.join(sorted(state.spot.bag)) or 'empty'}"
        if run.maze.puzzle:
            self.refresh_puzzle(run)
        self.captions.shown = bool(self.captions.text)
        self.way_back.shown = run.can_step_back
        self.back_button.shown = run.can_step_back and not watching
        self.compass.shown = self.has_compass and bool(self.guide.goals) and not (seen_whole or state.won)
        self.task.shown = self.compass.shown or not self.clock.shown
        if self.compass.shown:
            self.task.text, arrow = self.guide.read(run)
            subject = "The nearest" if self.task.text == COLLECT else "It"
            self.compass.text = f"{subject} lies this way: {arrow}"
        self.stuck.shown = run.stuck
        self.dialog.shown = state.won and not watching
        if state.won:
            usual = f"Your ragdoll made it out in {state.elapsed:.1f}s."
            self.dialog.words.text = run.status.verdict or usual
            self.medal.text = medals.verdict(state.elapsed, self.targets)
            self.medal.shown = self.medal.visible = bool(self.targets) and not run.assisted

    def refresh_puzzle(self, run: Run) -> None:
        if self.route is not run.maze.known_route:  # the solver has just finished
            self.route, self.targets = run.maze.known_route, medals.targets(run.maze)
        # A line that came and went would resize the panel, and the camera would move.
        captions = run.captions
        if captions or self.captions.text:
            self.captions.text = " · ".join(captions) or " "
