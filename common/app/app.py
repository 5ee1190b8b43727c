"""The loop that draws one frame after another, with what is round any game: pause, settings and records."""

import argparse
import itertools
import math
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from common.app.fault_screen import FaultScreen
from common.app.keys import PAUSED, Keys
from common.app.session import Session
from common.audio.speaker import Speaker
from common.bots.manager import BotManager
from common.game_info import GameInfo
from common.input.controls import Controls
from common.lab.data import DataFile
from common.lab.lab import Lab
from common.storage.saved import Replay, Saved
from common.window.display import Display
from common.window.idle import Idle
from common.window.opening import open_window
from common.window.pacing import Pacer
from common.window.quality import LEVELS, AutoQuality, Quality

if TYPE_CHECKING:  # the real ones are imported by the session, afresh after each change to the code
    from common.menus.menu import Menu
    from common.screens.game import Game

NOTICE_TIME = 1.5  # seconds, and more for a long one
READING_SPEED = 20  # characters a second
SPARK_LIFE = 10.0  # seconds; none lasts longer


class App:
    def __init__(
        self, info: GameInfo, options: argparse.Namespace, level: Path, data: DataFile | None
    ) -> None:
        self.info, self.options = info, options
        self.lab, self.bots, self.keys = Lab(data), BotManager(self), Keys(self)
        self.notice, self.notice_left = "", 0.0
        self.paused = False
        if data:
            data.on_error = self.notify
        self.base = open_window(info.title, options.size)
        self.idle, self.pacer = Idle(self.base), Pacer(self.base, real_time=not options.frames)
        self.saved = Saved(self.notify)
        self.settings = self.saved.contents.settings.model_copy()
        # What the command line asks for holds for this run only.
        self.settings.quality = options.quality or self.settings.quality
        self.settings.muted |= options.mute
        if options.fullscreen or options.size or options.frames:
            self.settings.fullscreen = options.fullscreen

        self.display, self.fault_screen = Display(self.base), FaultScreen()
        self.controls = Controls(self.base, self.input)
        self.speaker = Speaker(self.base.sfxManagerList[0])
        self.auto_quality = AutoQuality(self.base.win.getGsg().getDriverRenderer())
        self.session = Session(self, level)
        self.apply_settings()

    @property
    def game(self) -> "Game[Any, Any]":
        return self.session.game

    @property
    def menu(self) -> "Menu":
        return self.session.menu

    @property
    def quality(self) -> Quality:
        return LEVELS[self.auto_quality.name if self.settings.quality == "auto" else self.settings.quality]

    def set(self, name: str, value: object) -> None:
        """Change a setting, and remember it."""
        setattr(self.settings, name, value)
        self.saved.set(name, value)
        self.apply_settings()

    def apply_settings(self) -> None:
        share = 0 if self.settings.muted else self.settings.volume / 100
        self.speaker.set_volume(share**2)  # squared, so that half way sounds half as loud
        self.display.set_fullscreen(self.settings.fullscreen)

    def toggle_fullscreen(self) -> None:
        self.set("fullscreen", not self.settings.fullscreen)

    def take_picture(self) -> None:
        """Save a picture of the game, without the menu if that is open."""
        self.menu.visible, self.game.hud.visible = False, True
        self.base.graphicsEngine.renderFrame()
        self.notify(self.display.save_picture(f"{self.info.command} {time.strftime('%Y-%m-%d %H.%M.%S')}"))
        self.menu.visible = True

    def notify(self, text: str) -> None:
        """Show a line of news for a few seconds."""
        self.notice, self.notice_left = text, NOTICE_TIME + len(text) / READING_SPEED
        self.idle.wake()

    def pause(self) -> None:
        self.void_record("Paused")
        self.paused = True
        self.let_go()

    def void_record(self, cause: str) -> None:
        """Time has been stopped by something other than the menu."""
        if self.game.rules.on_record:
            self.game.rules.assisted = True
            self.notify(f"{cause}, so this run sets no record. Esc pauses without that.")

    def resume(self) -> None:
        self.paused = False

    def restart(self) -> None:
        self.session.restart()
        self.lab.start_new_future()
        self.paused = self.game.rules.starts_paused

    def let_go(self) -> None:
        """End any drag, and forget the keys that are held."""
        self.controls.held.clear()
        self.game.hud.pressed = None
        self.game.input("focus lost")
        if self.game.overlay is not None:
            self.game.overlay.let_go()

    def toggle_lab(self) -> None:
        self.let_go()
        self.lab.open = not self.lab.open
        if self.lab.altered and not self.lab.open:
            self.notify("The speed and the sliders stay as they are, until a level is opened")

    def go_to(self, moment: float, exactly: bool = False) -> None:
        """Pause at a moment on the timeline."""
        self.void_record("Paused")
        self.paused = True
        self.game.input("focus lost")
        self.lab.go_to(moment, exactly)
        self.game.sparks.refresh(SPARK_LIFE)  # they belong to another moment

    @property
    def record_name(self) -> str:
        """What the best result for this level, played this way, is kept under."""
        return f"{self.session.record_name} {self.game.rules.variant}".strip()

    def record(self, result: float, replay: Replay | None = None) -> str:
        """Note a finished run; lower is better. Returns a line for the player, on how it compares."""
        if not self.lab.live:
            return "This is a replay, so it sets no record"
        self.session.autosaver.discard()
        if self.game.rules.assisted:
            return "Paused, helped or changed on the way, so it sets no record"
        before = self.saved.record(self.info.command, self.record_name, result, replay)
        return (
            "★ New best!" if before is None or result < before else f"Best: {self.game.result_text(before)}"
        )

    def best(self, level: Path) -> float | None:
        return self.session.records.best(level, self.game.was_set_on)

    def input(self, key: str) -> None:
        self.idle.wake()
        with self.session.guarded():
            self.keys.handle(key)

    def frame(self, seconds: float) -> None:
        if not self.options.frames:
            self.session.reload_if_saved()
        self.saved.retry()
        self.fault_screen.refresh(self.session.fault)
        if self.session.fault:
            return
        self.controls.look_for_pointer()
        if self.settings.quality == "auto" and not (self.options.frames or self.still):
            self.auto_quality.watch(self.pacer.work)
        if self.game.stage.quality != self.quality:
            self.session.show(self.game.rules)
        if (self.paused or self.idle.minimised) and not self.menu.page:
            self.void_record("Paused" if self.paused else "Minimised")
        self.bots.frame()
        self.session.autosaver.frame(time.monotonic(), by_bot=bool(self.bots.bot_run), paused=self.paused)
        self.game.frame(seconds, paused=self.paused, in_menu=bool(self.menu.page) or self.idle.minimised)

        self.notice_left -= min(seconds, 0.1)
        notice = self.notice if self.notice_left > 0 else ""
        self.game.notice.say(notice or (PAUSED if self.paused and not self.lab.open else ""))
        self.menu.notice.say(notice if self.menu.page else "")
        self.menu.refresh()
        self.game.hud.visible = not self.menu.page
        overlay, eased = self.game.overlay, math.inf if self.settings.reduced_motion else seconds
        self.game.hud.large = self.menu.large = self.settings.large_text
        self.game.hud.lay_out(self.controls.pointer, eased, None if overlay is None else overlay.free)
        self.menu.lay_out(self.controls.pointer, eased)
        if (notice or self.controls.held) and not self.idle.minimised:
            self.idle.wake()

    @property
    def still(self) -> bool:
        """Whether time stands still."""
        return bool(self.session.fault or self.paused or self.menu.page or self.idle.minimised)

    def run(self, frames: int | None = None, screenshot: Path | None = None) -> None:
        """Play until the window is closed, or draw a number of frames as fast as possible."""
        try:
            self._draw_frames(frames, screenshot)
        finally:  # Quit, the window's close button and Ctrl+C all pass through here
            self.saved.retry(leaving=True)
            self.session.autosaver.save_now()

    def _draw_frames(self, frames: int | None, screenshot: Path | None) -> None:
        def each_frame(task: Any) -> int:
            with self.session.guarded():
                self.frame(self.pacer.seconds)
            return task.cont

        # After the input has been read (sort 0) and before the picture is drawn (sort 50).
        self.base.taskMgr.add(each_frame, "game", sort=10)
        with self.session.guarded():
            self.session.open(self.session.level)
        for _ in range(frames) if frames else itertools.count():
            with self.session.guarded():  # Ursina itself calls a mod's update() and input()
                self.base.step()
                if self.still and not frames:
                    self.idle.wait(self.session.reload_if_saved)
            if frames and self.session.fault:
                sys.exit(1)
        if screenshot:
            try:
                self.display.picture().save(screenshot)
            except OSError as error:
                sys.exit(f"{screenshot}: cannot save the picture: {error.strerror}")
