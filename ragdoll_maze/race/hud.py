"""A race's HUD: a panel for each player, the line between their halves, the countdown and the result."""

import math
from collections.abc import Callable, Mapping

from common import theme
from common.hud import Button, Dialog, Hud, Label, Panel, Plate
from common.input.actions import key_label
from common.view import SCREEN_HEIGHT
from ragdoll_maze.race.actions import KEYS, PAD_LUNGE, PAD_STEP_BACK
from ragdoll_maze.race.looks import COLORS
from ragdoll_maze.race.rules import NAMES, Race
from ragdoll_maze.rules import Run
from ragdoll_maze.ui.compass import Compass
from ragdoll_maze.ui.hud import corner_button, map_caption

WRAP = 300  # pixels
GO_TIME = 0.6  # seconds for which "Go!" shows
HELP_TIME = 4.0  # seconds into the race for which the keys and the maze's tip show
RESULT_DELAY = 1.5  # seconds after a win, so that a late press of a barge key chooses nothing in the dialog
LINE, MARGIN = 6, 50  # pixels: between the halves, and above and below the maze in each


class Divider(Plate):
    """The line between the two halves."""

    def __init__(self, hud: "RaceHud") -> None:
        super().__init__(0, 0, theme.NAVY)
        self.hud = hud

    def content(self) -> object:
        return self.hud.stacked

    def put(self, left: int, top: int) -> None:
        width, height = self.hud.room
        line = LINE * self.zoom
        if self.hud.stacked:
            self.box.fit(0, (height - line) / 2, width, line, 0)
        else:
            self.box.fit((width - line) / 2, 0, line, height, 0)


class PlayerPanel(Panel):
    def __init__(self, player: int, step_back: Callable[[int], object]) -> None:
        self.player = player
        self.title = Label("", theme.TITLE, COLORS[player], bold=True)
        self.task = Label(color=theme.ICE, wrap=WRAP)
        self.news = Label(color=theme.GOLD, bold=True, wrap=WRAP)
        self.keys = Label(size=14, wrap=WRAP)
        self.way_out = Button("", lambda: step_back(player), bright=True)
        super().__init__(
            self.title, self.task, self.news, self.keys, self.way_out, border=COLORS[player], gap=2
        )

    def refresh(self, race: Race, compass: Compass, wins: int, letters: Mapping[str, str], pad: bool) -> None:
        run, keys = race.runs[self.player], KEYS[self.player]
        lunge, back = key_label(keys.lunge), key_label(keys.step_back)
        moves = " ".join(key_label(move, letters) for move in keys.moves)
        if pad:
            moves, lunge, back = f"Gamepad {self.player + 1}", PAD_LUNGE.pad[0], PAD_STEP_BACK.pad[0]
        self.title.text = f"{NAMES[self.player]}  ★ {wins}" if wins else NAMES[self.player]
        has_task = compass.goals and not run.is_over
        self.task.text = "  ".join(compass.read(run)).replace(".", "") if has_task else ""
        self.news.text = "\n".join(news_of(run))
        hints = f"{moves} · {lunge} to barge" + (f"\n{back} to step back" if run.maze.puzzle else "")
        self.keys.text = hints if is_new(race) else ""
        self.way_out.caption.text = f"No way out: step back ({back})"
        for label in (self.task, self.news, self.keys):
            label.shown = bool(label.text)
        self.way_out.shown = run.stuck


def is_new(race: Race) -> bool:
    return race.elapsed < HELP_TIME and not race.winners


def news_of(run: Run) -> list[str]:
    """What a player has picked up, and what their tiles have to say."""
    bag = f"Bag: {' '.join(sorted(run.state.spot.bag))}" if run.state.spot.bag else ""
    counters = [f"{label} {value}" for label, value in run.status.counters]
    lines = [bag, " · ".join(run.captions), *counters, run.status.verdict or run.saying]
    return [line for line in lines if line]


class RaceHud(Hud):
    def __init__(
        self,
        race: Race,
        name: str,
        buttons: Mapping[str, Callable[[], object]],
        switch_map: Callable[[], object],
    ) -> None:
        super().__init__()
        self.compass = Compass(race.maze)
        self.name_of_maze = name
        self.stacked = False
        self.pin(Divider(self), "centre")
        self.panels = [PlayerPanel(player, race.step_back) for player in range(len(NAMES))]
        self.pin(self.panels[0], "top left")
        self.pin(self.panels[1], "top right")
        self.map_button = self.pin(corner_button("", switch_map), "bottom left")
        self.tip = self.pin(Panel(Label(race.maze.tip, centred=True, wrap=2 * WRAP)), "bottom")
        self.count = Label("", 72, theme.GOLD, bold=True)
        self.countdown = self.pin(
            Panel(Label(name, color=theme.ICE, centred=True, wrap=WRAP), self.count, align=0.5, gap=0),
            "centre",
        )
        self.dialog = self.pin(Dialog("", "", buttons, theme.GOLD), "bottom")
        self.heading = next(part for part in self.dialog.parts if isinstance(part, Label))

    def free(self, player: int) -> tuple[float, float]:
        """The top and the bottom of the space that the HUD leaves in a player's half, in its own pixels."""
        panel = self.panels[player]
        scale = (2 if self.stacked else 1) * SCREEN_HEIGHT / self.window_size[1]
        if self.stacked and player == 1:
            return MARGIN, panel.pixel_y * scale - SCREEN_HEIGHT
        return (panel.pixel_y + panel.height) * scale, SCREEN_HEIGHT - MARGIN

    def stack(self, stacked: bool) -> None:
        """In a tall window, the second player's half is the lower one, and their panel goes with it."""
        self.stacked = stacked
        anchor = "bottom right" if stacked else "top right"
        self.pinned = [(part, anchor if part is self.panels[1] else at) for part, at in self.pinned]

    def refresh(self, race: Race, wins: list[int], seen_whole: bool) -> None:
        self.map_button.caption.text = map_caption(seen_whole)
        self.map_button.shown = not race.winners
        self.tip.shown = bool(race.maze.tip) and is_new(race) and not self.stacked
        self.countdown.shown = race.elapsed < GO_TIME and not race.winners
        self.count.text = "Go!" if race.elapsed >= 0 else str(math.ceil(-race.elapsed - 1e-6))
        self.dialog.shown = race.time >= race.ended_at + RESULT_DELAY
        if race.winners:
            is_tie = len(race.winners) > 1
            self.heading.text = "A dead heat!" if is_tie else f"{NAMES[race.winners[0]]} wins!"
            self.dialog.words.text = f"{self.name_of_maze}, in {race.elapsed:.1f}s"
            self.dialog.set_note(f"{NAMES[0]}  {wins[0]} : {wins[1]}  {NAMES[1]}")
