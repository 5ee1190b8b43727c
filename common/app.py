"""The loop that draws one frame after another, with what is round any game: menu, pause and settings."""

import argparse
import math
import pkgutil
import sys
import time
from pathlib import Path
from typing import Any

from panda3d.core import ClockObject

from common.about import About
from common.controls import Controls
from common.game import Game
from common.levels import LevelError
from common.menu import Menu
from common.quality import LEVELS, AutoQuality, Quality
from common.saved import Saved, Settings
from common.screen import Screen
from common.simulation import Simulation
from common.sound import Speaker
from common.window import open_window

FRAME_RATE = 60  # a second
NOTICE_TIME = 2.0  # seconds, and more for a long one
READING_SPEED = 20  # characters a second
PAUSED = "Paused · P to go on · . for one step"


class App:
    def __init__(
        self, about: About, options: argparse.Namespace, level: Path, rules: Simulation[Any]
    ) -> None:
        self.about, self.options, self.level = about, options, level
        self.notice, self.notice_left = "", 0.0
        self.paused = False
        self.saved = Saved(self.notify)
        # What the command line asks for holds for this run only.
        asked = {"quality": options.quality, "muted": options.mute, "fullscreen": options.fullscreen}
        self.settings: Settings = self.saved.contents.settings.model_copy(
            update={k: v for k, v in asked.items() if v}
        )
        if (options.size or options.frames) and not options.fullscreen:
            self.settings.fullscreen = False

        self.base = open_window(about.title, options.size)
        self.screen = Screen(self.base)
        self.controls = Controls(self.base, self.handle)
        self.speaker = Speaker(self.base.sfxManagerList[0])
        self.auto_quality = AutoQuality(self.base.win.getGsg().getDriverRenderer())
        self.game: Game[Any, Any] = pkgutil.resolve_name(about.game)(self, rules)
        self.menu = Menu(self)
        self.apply_settings()

    @property
    def quality(self) -> Quality:
        return LEVELS[self.auto_quality.name if self.settings.quality == "auto" else self.settings.quality]

    def set(self, name: str, value: object) -> None:
        """Change a setting, and remember it."""
        setattr(self.settings, name, value)
        self.saved.set(name, value)
        self.apply_settings()

    def apply_settings(self) -> None:
        self.speaker.set_volume(
            0 if self.settings.muted else (self.settings.volume / 100) ** 2
        )  # as ears hear it
        self.screen.set_fullscreen(self.settings.fullscreen)

    def notify(self, text: str) -> None:
        self.notice, self.notice_left = text, NOTICE_TIME + len(text) / READING_SPEED

    def show(self, rules: Simulation[Any]) -> None:
        old = self.game
        old.remove()
        self.game = pkgutil.resolve_name(self.about.game)(self, rules)
        if rules is old.rules:
            self.game.take_over(old)

    def open_level(self, path: Path) -> None:
        try:
            rules = pkgutil.resolve_name(self.about.load)(path, self.options.seed)
        except LevelError as error:
            self.notify(str(error))
            return
        self.level, self.paused = path, False
        self.show(rules)

    def resume(self) -> None:
        self.paused = False

    def restart(self) -> None:
        self.game.rules.restart()
        self.resume()

    def quit(self) -> None:
        sys.exit()

    def let_go(self) -> None:
        """End any drag, and forget the keys that are held."""
        self.controls.held.clear()
        self.game.hud.pressed = None
        self.game.input("focus lost")

    def record(self, result: float) -> str:
        """Note a finished run. Returns a line for the player, on how it compares."""
        if self.game.rules.assisted:
            return "Played step by step, so it sets no record"
        before = self.saved.best(self.about.command, self.about.record_name(self.level))
        self.saved.record(self.about.command, self.about.record_name(self.level), result)
        return "★ New best!" if before is None or result < before else self.best_text(self.level)

    def best_text(self, level: Path) -> str:
        best = self.saved.best(self.about.command, self.about.record_name(level))
        return "" if best is None else f"Best: {self.game.result_text(best)}"

    def handle(self, key: str) -> None:
        pointer = self.controls.pointer
        if key == "escape":
            self.menu.back() if self.menu.page else self.menu.open()
        elif key == "m":
            self.set("muted", not self.settings.muted)
            self.notify("Sound off" if self.settings.muted else "Sound on")
        elif key == "f11":
            self.set("fullscreen", not self.settings.fullscreen)
        elif key == "f12":
            self.notify(
                self.screen.save_picture(f"{self.about.command} {time.strftime('%Y-%m-%d %H.%M.%S')}")
            )
        elif self.menu.page:
            if self.menu.handle(key, pointer) and key != "left mouse down":
                self.speaker.play("click", 0.4)
        elif key == "p" or (key == "." and not self.paused):
            self.paused = not self.paused
            self.let_go()
        elif key == ".":
            self.game.rules.assisted = True
            self.game.steer(0)
            self.game.rules.step()
        elif self.game.hud.handle(key, pointer):
            if key != "left mouse down":
                self.speaker.play("click", 0.4)
        elif not self.paused:
            self.game.input(key)

    def frame(self, seconds: float) -> None:
        self.controls.look_for_pointer()
        if self.settings.quality == "auto" and not self.options.frames:
            self.auto_quality.watch(seconds)
        if self.game.stage.quality != self.quality:
            self.show(self.game.rules)
        self.game.frame(seconds, playing=not self.paused and not self.menu.page)

        self.notice_left -= min(seconds, 0.1)
        notice = self.notice if self.notice_left > 0 else ""
        self.game.notice.say(notice or (PAUSED if self.paused else ""))
        self.menu.notice.say(notice if self.menu.page else "")
        self.menu.follow()
        self.game.hud.visible = not self.menu.page
        for hud in (self.game.hud, self.menu):
            hud.large = self.settings.large_text
            hud.refresh(self.controls.pointer, math.inf if self.settings.reduced_motion else seconds)

    def run(self, frames: int | None = None, screenshot: Path | None = None) -> None:
        """Play until the window is closed, or draw a number of frames as fast as possible."""
        clock = ClockObject.getGlobalClock()
        clock.setMode(ClockObject.MNonRealTime if frames else ClockObject.MLimited)
        clock.setFrameRate(FRAME_RATE)

        def each_frame(task: Any) -> int:
            self.frame(clock.getDt())
            return task.cont

        # After the input has been read (sort 0) and before the picture is drawn (sort 50).
        self.base.taskMgr.add(each_frame, "game", sort=10)
        if frames is None:
            self.base.taskMgr.run()
            return
        for _ in range(frames):
            self.base.step()
        if screenshot:
            try:
                self.screen.picture().save(screenshot)
            except OSError as error:
                sys.exit(f"{screenshot}: cannot save the picture: {error.strerror}")
