"""What you see of a bot: its panel, what it saw and answered, and its trail on the stage."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from common import theme
from common.bots.bot_run import BotRun, Turn
from common.hud import Button, Column, Hud, Label, Panel, Row, Sketch
from common.hud.sketch import joined_up
from common.menus.parts import FAULT_COLOR
from common.rotations import Array
from common.simulation import Point
from common.view import SCREEN_HEIGHT, View
from common.words import short

PANEL_WIDTH, DETAILS_WIDTH = 236, 330  # pixels
PRINTED_LINES = 3
LONGEST_LINE = 90  # characters, of a call or a decision
LONGEST_STRIDE = 3.0  # units between two points of the trail; any more was a teleport, and gets no line
HISTORY_PARTS = 2  # lists of what led to an error: the calls, and the decisions
ARROW_HEAD = 12  # pixels
TRAIL, SEEN, ANSWER, OUTLINE = theme.CYAN, theme.WHITE, theme.GOLD, theme.NAVY

Handler = Callable[[], object]


def small_button(caption: str, action: Handler) -> Button:
    return Button(caption, action, text_size=14, padding=(10, 8))


class BotHud:
    def __init__(
        self, hud: Hud, steps: Mapping[str, Handler], play_or_pause: Handler, stop: Handler, table: Handler
    ) -> None:
        self.hud = hud
        self.sketch = Sketch()
        self.sketch.reparentTo(hud, -1)  # beneath every panel
        self.drawn: object = None

        self.title = Label(color=theme.CYAN, bold=True, wrap=PANEL_WIDTH)
        self.status = Label(color=theme.ICE, wrap=PANEL_WIDTH)
        self.printed = Label(size=14, wrap=PANEL_WIDTH)
        self.pause = small_button("Pause", play_or_pause)
        self.to_table = small_button("Table", table)
        stepping = Row(*(small_button(*step) for step in steps.items()), self.pause, gap=5)
        others = Row(small_button("Stop the bot", stop), self.to_table, gap=5)
        panel = Panel(self.title, self.status, stepping, others, self.printed, border=theme.CYAN, gap=5)
        self.panel = hud.pin(panel, "top left")

        self.heading = Label(size=15, color=theme.GOLD, bold=True, wrap=DETAILS_WIDTH)
        self.error = Label(size=15, color=FAULT_COLOR, wrap=DETAILS_WIDTH)
        self.names, self.values = Label(size=14, color=theme.ICE), Label(size=14, bold=True)
        self.seen = Row(self.names, self.values, gap=12)
        self.answer = Label(size=15, color=ANSWER, bold=True, wrap=DETAILS_WIDTH)
        self.history = [  # a heading and its lines
            (Label(size=13, color=theme.ICE, bold=True), Label(size=13, wrap=DETAILS_WIDTH))
            for _ in range(HISTORY_PARTS)
        ]
        history = [label for pair in self.history for label in pair]
        self.more = Column(self.seen, *history, gap=4)
        self.fold = small_button("Less", self.switch_more)
        parts = Row(self.fold, self.heading), self.error, self.answer, self.more
        self.details = hud.pin(Panel(*parts, fill=theme.DIALOG, border=theme.CYAN, gap=4), "top right")
        self.optional = (self.printed, self.error, self.answer, *history)  # they take no room when empty
        self.hide()

    def switch_more(self) -> None:
        """In a small window, the details may be in front of what they describe."""
        self.more.shown = not self.more.shown
        self.fold.caption.text = "Less" if self.more.shown else "More"

    def hide(self) -> None:
        self.panel.shown = self.details.shown = self.sketch.visible = False

    def refresh(self, bot_run: BotRun, view: View, paused: bool, has_table: bool) -> None:
        result = bot_run.result
        self.title.text = short(bot_run.file.name, 40)
        if result:
            self.status.text = f"{'Stopped:' if result.fault else 'Finished in'} {result.progress}"
        else:
            self.status.text = "Thinking…" if bot_run.thought else bot_run.adapter.progress()
        lines = bot_run.process.printed.splitlines()[-PRINTED_LINES:]
        self.printed.text = "\n".join(short(line, 60) for line in lines)
        self.pause.caption.text = "Play" if paused else "Pause"
        self.panel.shown = True
        self.to_table.shown = has_table

        has_failed = bool(result and result.fault)
        is_stepping = paused or bot_run.stop_after < math.inf
        turns = bot_run.turns_so_far() if has_failed or (is_stepping and not result) else []
        turn = turns[-1] if turns else None
        self.details.shown = has_failed or bool(turns)
        if self.details.shown:
            self.explain(bot_run, turn)
        for label in self.optional:
            label.shown = bool(label.text)
        self.draw_on_stage(bot_run, view, turn)

    def explain(self, bot_run: BotRun, turn: Turn | None) -> None:
        """Show what led to the error if there is one, and otherwise the last decision."""
        result = bot_run.result
        history = list(result.history().items()) if result else []
        for number, (heading, items) in enumerate(self.history):
            heading.text, lines = history[number] if number < len(history) else ("", ())
            items.text = "\n".join(short(line, LONGEST_LINE) for line in lines)
        self.seen.shown = not result
        self.error.text = self.answer.text = ""
        if result and result.fault:
            self.heading.text, self.error.text, _ = result.fault
        elif turn:
            self.heading.text = f"Decision {turn.number}"
            self.names.text = "\n".join(f"view.{name}" for name in turn.sight.seen)
            self.values.text = "\n".join(short(value, 30) for value in turn.sight.seen.values())
            self.answer.text = f"Line {turn.line} returned {turn.answer}" if turn.answer else "No answer"

    def draw_on_stage(self, bot_run: BotRun, view: View, turn: Turn | None) -> None:
        """The trail; and for a decision, a dot on each place that it saw and an arrow for its answer."""
        self.sketch.visible = True
        now, scene = bot_run.now, bot_run.adapter.scene()
        scale = self.hud.window_size[1] / SCREEN_HEIGHT
        picture = (bot_run, now, view, scale, turn and turn.number)
        if picture == self.drawn:
            return
        self.drawn = picture

        def pixels(points: list[Point] | Array) -> Array:
            """Where some lines show, given their ends. Those that reach behind the camera are left out."""
            places, depths = view.all_to_screen(np.reshape(points, (-1, 2, 3)))
            return places[depths.min(axis=1) > 0] * scale

        def outlined(lines: Array, color: str, width: float) -> None:
            self.sketch.lines(lines, OUTLINE, (width + 2.5) * scale)
            self.sketch.lines(lines, color, width * scale)

        trail = [one.place for one in bot_run.trail if one.step <= now and one.scene == scene]
        if len(trail) > 1:
            lines = joined_up(trail)
            is_walked = np.linalg.norm(lines[:, 1] - lines[:, 0], axis=1) < LONGEST_STRIDE
            outlined(pixels(lines[is_walked]), TRAIL, 2.5)
        if turn and turn.sight.places:
            outlined(pixels(np.repeat(turn.sight.places, 2, axis=0)), SEEN, 8)
        arrows = pixels(list(turn.sight.arrow)) if turn and turn.sight.arrow else ()
        for start, tip in arrows:
            back = (start - tip) / max(1, math.dist(start, tip)) * ARROW_HEAD * scale
            side = np.array([-back[1], back[0]]) * 0.7
            outlined(np.array([(start, tip), (tip, tip + back + side), (tip, tip + back - side)]), ANSWER, 5)
        self.sketch.show_all()
