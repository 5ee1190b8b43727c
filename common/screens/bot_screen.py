"""The screen that is open while a bot has the controls."""

from pathlib import Path

from common import theme
from common.app.playback import Playback
from common.app.screens import Layer, Screen
from common.bots.manager import BotManager
from common.hud import Button, Hud, Label, Panel, Row
from common.menus.bot_pages import BotPages
from common.menus.menu import Menu
from common.menus.parts import FAULT_COLOR
from common.words import short

PANEL_WIDTH = 236  # pixels
PRINTED_LINES = 3


class BotScreen(Screen):
    """Its panel says who is playing, how that goes, and what the bot has printed."""

    layer = Layer.AUTOPILOT

    def __init__(self, bots: BotManager, playback: Playback, hud: Hud, menu: Menu) -> None:
        self.bots, self.playback, self.screens = bots, playback, playback.screens
        self.pages = BotPages(menu, bots, self.watch, self.stop)
        self.last_run = bots.bot_run
        self.title = Label(color=theme.CYAN, bold=True, wrap=PANEL_WIDTH)
        self.status = Label(color=theme.ICE, wrap=PANEL_WIDTH)
        self.where = Label(size=15, color=theme.GOLD, bold=True, wrap=PANEL_WIDTH)
        self.what = Label(size=15, color=FAULT_COLOR, wrap=PANEL_WIDTH)
        self.printed = Label(size=14, wrap=PANEL_WIDTH)
        self.to_table = Button("Table", self.pages.show_table, text_size=14, padding=(12, 7))
        stop = Button("Stop the bot", self.stop, text_size=14, padding=(12, 7))
        self.labels = (self.title, self.status, self.where, self.what, self.printed)
        panel = Panel(*self.labels, Row(stop, self.to_table), border=theme.CYAN, gap=5)
        self.panel = hud.pin(panel, "top left")
        self.panel.shown = False

    def watch(self, file: Path, resume: bool = True) -> None:
        self.screens.open(self)
        self.bots.start(file)
        self.screens.let_go()
        if resume:
            self.screens.close(Layer.MENU)
            self.playback.resume()

    def stop(self) -> None:
        self.screens.close(self.layer)

    def on_close(self) -> None:
        self.bots.stop()
        self.panel.shown = False

    def before_frame(self, seconds: float) -> None:
        self.bots.think(running=not (self.playback.paused or self.screens.modal))
        self.refresh()

    def before_step(self) -> bool:
        history = self.playback.history
        if self.bots.bot_run is not self.last_run:  # what was recorded is another run's
            self.last_run = self.bots.bot_run
            history.start_new_future()
        if self.playback.paused:  # a single step comes between two frames
            self.bots.allow_time()
        return history.in_past or self.bots.ready()  # a bot is not asked again about what has been recorded

    def refresh(self) -> None:
        if not (bot_run := self.bots.bot_run):
            return
        result = bot_run.result
        self.title.text = short(bot_run.file.name, 40)
        if result:
            self.status.text = f"{'Stopped:' if result.fault else 'Finished in'} {result.progress}"
        else:
            self.status.text = "Thinking…" if bot_run.thought else bot_run.adapter.progress()
        self.where.text, self.what.text, _ = result.fault if result and result.fault else ("", "", "")
        lines = bot_run.process.printed.splitlines()[-PRINTED_LINES:]
        self.printed.text = "\n".join(short(line, 60) for line in lines)
        for label in self.labels:
            label.shown = bool(label.text)
        self.panel.shown, self.to_table.shown = True, self.bots.contest is not None
