"""The main loop. It makes the parts that last as long as the window, and runs one frame after another."""

import argparse
import itertools
import pkgutil
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

from common.app.clips import Clips
from common.app.history import History
from common.app.notices import Notices
from common.app.playback import Playback
from common.app.preferences import Preferences
from common.app.screens import Layer, Screen, ScreenStack
from common.app.session import Reloader, Session
from common.audio.music import Music
from common.audio.speaker import Speaker
from common.bots.manager import BotManager
from common.game_info import GameInfo
from common.input import actions
from common.input.controls import Controls
from common.input.pad_controls import PadControls
from common.lab.data import Recorder
from common.lab.lab import Lab
from common.simulation import Simulation
from common.storage.background import BackgroundSaver
from common.storage.drafts import DraftFiles
from common.storage.editing import Editing
from common.storage.saved import Saved
from common.window.display import Display, save_picture
from common.window.idle import Idle
from common.window.opening import open_window
from common.window.pacing import Pacer
from common.window.plain_ursina.assets import ASSETS
from common.window.plain_ursina.running import UrsinaLoop
from common.window.scene_cleaner import SceneCleaner
from common.workers.adviser import Adviser

WIRING = "common.screens.wiring:build_screens"  # imported by name, so that a reload finds the new code


class App:
    def __init__(
        self, info: GameInfo, options: argparse.Namespace, level: Path, data: Recorder | None
    ) -> None:
        self.info, self.options = info, options
        self.base = open_window(info.title, options.size)
        self.idle, self.pacer = Idle(self.base), Pacer(self.base, real_time=not options.frames)
        self.display, self.speaker = Display(self.base), Speaker(self.base.sfxManagerList[0])
        self.ursina = UrsinaLoop(self.base)
        self.controls = Controls(self.base, self.on_key)
        self.notices, self.screens, self.cleaner = Notices(), ScreenStack(), SceneCleaner()
        self.pad = PadControls(self.base.devices, self.controls, self.notify)
        self.music = Music(self.base.musicManager, self.notify)
        self.clips = Clips(self.display, info.command, self.notify)
        self.saver = BackgroundSaver(self.notify)
        self.saved, ASSETS.notify = Saved(self.notify), self.notify
        self.preferences = Preferences(self.saved, options, self.speaker, self.music, self.display)
        self.lab = Lab(data)
        if data:
            data.on_error = self.notify
        self.playback = Playback(History(self.lab), self.screens, self.notify)
        self.bots = BotManager(info, options.bot, patient=bool(options.frames))
        self.drafts, self.adviser = DraftFiles(info.command, self.notify), Adviser(info, self.idle.wake)
        self.game: Screen | None = None  # the last that was built, which the next takes over from
        self.session = Session(
            info,
            options,
            level,
            self.saved,
            self.playback,
            self.bots,
            self.build_screens,
            self.edit,
            self.notify,
        )
        self.reloader = Reloader(self.session)
        self.shortcuts: actions.Handlers = {  # these work on every screen
            actions.FULL_SCREEN: partial(self.preferences.toggle, "fullscreen"),
            actions.PICTURE: self.take_picture,
            actions.CLIP: self.clips.save,
            actions.MUTE: self.toggle_sound,
        }

    def build_screens(self, rules: Simulation[Any] | None) -> None:
        """With no simulation, it builds the editor."""
        self.game = pkgutil.resolve_name(WIRING)(self, rules)
        self.music.look_again()

    def edit(self, level: Path, text: str | None = None, page: int = 0) -> None:
        """Open a level in the editor. `text` is for one that has no file yet."""
        editing = Editing(self.info, level, self.drafts, self.adviser, text)
        editing.state.page = page
        self.session.edit(editing)

    def notify(self, text: str) -> None:
        self.notices.notify(text)
        self.idle.wake()

    def toggle_sound(self) -> None:
        self.preferences.toggle("muted")
        self.notify("Sound off" if self.preferences.settings.muted else "Sound on")

    def take_picture(self) -> None:
        """Save a picture of the game, without the menu if that is open."""
        for screen in self.screens:
            screen.before_picture()
        name = f"{self.info.command} {time.strftime('%Y-%m-%d %H.%M.%S')}"
        self.saver.start(partial(save_picture, self.display.picture(), name))

    def on_key(self, key: str) -> None:
        """Pass a key or a click to the screens' widgets, the shortcuts, mods' entities and the screens."""
        self.idle.wake()
        with self.session.guarded():
            if not any(screen.on_widgets(key) for screen in self.screens.listening()):
                if not (actions.perform(key, self.shortcuts) or self.ursina.on_key(key)):
                    any(screen.on_key(key) for screen in self.screens.listening())
            elif key != "left mouse down":
                self.speaker.play("click", 0.4)

    @property
    def stopped(self) -> bool:
        """Whether time stands still for a reason other than a pause."""
        return self.screens.modal or self.idle.minimised

    def frame(self, seconds: float) -> None:
        session, playback, screens = self.session, self.playback, self.screens
        if not self.options.frames:
            self._reload_if_saved()
        self.saved.retry()
        self._tell_of_saved_data()
        self._read_gamepad(seconds)
        self.music.choose(self.game.music if self.game else "")
        if self.music.frame(seconds, silent=Layer.LAB in screens or self.idle.minimised):
            self.idle.wake()
        running = not (playback.paused or self.stopped)
        self.ursina.set_running(running)
        if Layer.FAULT in screens:  # the screens beneath it may be what is broken
            screens.layers[Layer.FAULT].draw(seconds)
            return
        self.controls.look_for_pointer()
        if session.in_editor:
            self._editor_frame(seconds)
            return
        if running and self.preferences.settings.quality == "auto" and not self.options.frames:
            self.preferences.auto_quality.watch(self.pacer.work)
        if not running and not screens.modal:
            playback.void_record("Paused" if playback.paused else "Minimised")
        if any(screen.outdated for screen in screens):
            self.build_screens(playback.rules)

        for screen in screens:
            screen.before_frame(seconds)
        session.autosaver.frame(time.monotonic(), by_bot=bool(self.bots.bot_run), paused=playback.paused)
        playback.advance(seconds, self.stopped)
        self.notices.count_down(seconds)
        with self.ursina.frame(seconds, playback.rate):
            for screen in screens:
                screen.draw(seconds)
        if self.bots.busy or ((self.notices.text or self.controls.held) and not self.idle.minimised):
            self.idle.wake()
        self.clips.frame(seconds, hidden=self.stopped or self.idle.slept, paused=playback.paused)
        self.idle.slept = False

    def _editor_frame(self, seconds: float) -> None:
        """No time passes in the editor, so it has no simulation."""
        if any(screen.outdated for screen in self.screens):
            self.build_screens(None)
        self.notices.count_down(seconds)
        for screen in self.screens:
            screen.before_frame(seconds)
        with self.ursina.frame(seconds, 0):
            for screen in self.screens:
                screen.draw(seconds)
        if (self.notices.text or self.controls.held) and not self.idle.minimised:
            self.idle.wake()

    def _read_gamepad(self, seconds: float) -> None:
        listening = list(self.screens.listening()) if self.pad.pads else []
        table = actions.pad_table(sum((screen.table for screen in listening), ()))
        self.pad.frame(seconds, table, in_menu=any(screen.has_dialog for screen in listening))
        if self.pad.down:
            self.idle.wake()

    def _reload_if_saved(self) -> None:
        if not self.saver.busy:  # a reload would take the code away from under a save
            self.reloader.reload_if_saved()

    def _tell_of_saved_data(self) -> None:
        self.saver.report()
        if news := self.lab.take_news():
            self.notify(news)

    def _while_idle(self) -> None:
        self._tell_of_saved_data()
        self._reload_if_saved()
        if self.pad.has_changed():
            self.idle.wake()

    def run(self, frames: int | None = None, screenshot: Path | None = None) -> None:
        """Play until the window is closed, or draw a number of frames as fast as possible."""
        try:
            self._draw_frames(frames, screenshot)
        finally:  # Quit, the window's close button and Ctrl+C all pass through here
            self.saved.retry(leaving=True)
            self.session.autosaver.save_now()
            self.drafts.finish()
            self.saver.finish()
            self.clips.finish()
            self.lab.close()

    def _draw_frames(self, frames: int | None, screenshot: Path | None) -> None:
        def each_frame(task: Any) -> int:
            with self.session.guarded():
                self.frame(self.pacer.seconds)
            return task.cont

        # After the input has been read (sort 0) and before the picture is drawn (sort 50).
        self.base.taskMgr.add(each_frame, "game", sort=10)
        with self.session.guarded():
            (self.session.open if self.options.edit is None else self.edit)(self.session.level)
        for _ in range(frames) if frames else itertools.count():
            with self.session.guarded():  # Ursina itself calls a mod's input()
                self.base.step()
                if (self.playback.paused or self.stopped) and not frames:
                    self.idle.wait(self._while_idle)
            if frames and self.session.fault:
                sys.exit(1)
        if screenshot:
            try:
                self.display.picture().save(screenshot)
            except OSError as error:
                sys.exit(f"{screenshot}: cannot save the picture: {error.strerror}")
