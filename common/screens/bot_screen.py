"""The screen that is open while a bot has the controls."""

import math
from pathlib import Path
from typing import Any

from common.app.screens import Layer, Screen
from common.input import actions
from common.input.actions import Action
from common.menus.bot_pages.list_page import ListPage
from common.screens.bot_hud import BotHud
from common.screens.game import Game
from common.simulation import STEP

RUN_ON = 1.0  # seconds after an error. Then time stands still, so that the recording keeps what led to it.
NEXT_DECISION = Action("The bot's next decision", ("n",), "Next")
LAST_DECISION = Action("The decision before", ("b",), "Back")


class BotScreen(Screen):
    """Lets the bot steer, and can stop the game at each of its decisions."""

    layer = Layer.AUTOPILOT

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game, self.bots, self.playback = game, game.session.bots, game.playback
        self.screens = game.screens
        self.pages = ListPage(game.menu, game.session, self.watch, self.stop)
        self.last_run = self.bots.bot_run
        self.has_stopped = False  # at a decision, in this frame
        self.handlers = {LAST_DECISION: self.last_decision, NEXT_DECISION: self.next_decision}
        self.hud: BotHud | None = None  # made when a bot first plays

    def watch(self, file: Path, resume: bool = True) -> None:
        self.screens.open(self)
        self.bots.start(file)
        self.screens.let_go()
        if resume:
            self.screens.close(Layer.MENU)
            self.playback.resume()

    def stop(self) -> None:
        self.screens.close(self.layer)

    def on_open(self) -> None:
        if self.hud is None:
            steps = {f"{one.button} ({actions.key_label(one)})": act for one, act in self.handlers.items()}
            self.hud = BotHud(
                self.game.hud, steps, self.play_or_pause, self.stop, self.pages.tables.show_table
            )

    def on_close(self) -> None:
        self.bots.stop()
        if self.hud:
            self.hud.hide()

    def on_key(self, key: str) -> bool:
        return actions.perform(key, self.handlers)

    def next_decision(self) -> None:
        """Play on until the bot has answered again, and pause before the answer is carried out."""
        if bot_run := self.bots.bot_run:
            bot_run.stop_after = bot_run.now if bot_run.now in bot_run.turns else bot_run.now - 1
            self.playback.resume()

    def last_decision(self) -> None:
        """Rewind to the decision before, if the recording goes back that far."""
        if not (bot_run := self.bots.bot_run):
            return
        earliest = self.playback.history.span[0]
        steps = [step for step in bot_run.turns if earliest <= step * STEP and step < bot_run.now]
        self.playback.go_to(steps[-1] * STEP if steps else bot_run.rules.time, exactly=True)
        bot_run.stop_after = math.inf

    def play_or_pause(self) -> None:
        if bot_run := self.bots.bot_run:
            is_stepping = bot_run.stop_after < math.inf
            bot_run.stop_after = math.inf
            if self.playback.paused or not is_stepping:
                self.playback.toggle_pause()

    def before_frame(self, seconds: float) -> None:
        self.bots.think(running=not (self.playback.paused or self.screens.modal))

    def before_step(self) -> bool:
        history = self.playback.history
        if self.bots.bot_run is not self.last_run:  # what was recorded is another run's
            self.last_run = self.bots.bot_run
            history.start_new_future()
        if self.has_stopped:
            return False
        if self.playback.paused:  # a single step comes between two frames
            self.bots.allow_time()
        is_ready = history.in_past or self.bots.ready()  # a bot is not asked again about what was recorded
        bot_run = self.bots.bot_run
        if bot_run and bot_run.stop_after < bot_run.now and bot_run.now in bot_run.turns:
            bot_run.stop_after = math.inf
            self.playback.paused = self.has_stopped = True
        if bot_run and bot_run.result and bot_run.result.fault:
            is_ready &= bot_run.rules.time < bot_run.ended_at + RUN_ON
        return is_ready and not self.has_stopped

    def draw(self, seconds: float) -> None:
        self.has_stopped = False
        if self.hud and (bot_run := self.bots.bot_run):
            self.hud.refresh(bot_run, self.game.view, self.playback.paused, self.bots.contest is not None)
