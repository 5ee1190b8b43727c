"""The bots in the window: the one that has the controls, and the table. This outlasts a reload."""

import math
import time
from pathlib import Path
from typing import TYPE_CHECKING

from common.bots.bot_run import BotRun
from common.bots.contest import Contest
from common.bots.files import bots_in
from common.bots.process import show
from common.mods.reloading import Watcher

if TYPE_CHECKING:
    from common.app.app import App

TIME_A_FRAME = 0.012  # seconds that a frame may spend on the bots
TABLE = "bot table"  # the name of its page in the menu


class BotManager:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.bot_run: BotRun | None = None
        self.contest: Contest | None = None
        self.wanted: Path | None = app.options.bot  # a file or a folder, as soon as there is a level to play
        self.rules: object = None  # that those were started on
        self.has_stepped = False
        self.deadline = 0.0

    @property
    def note(self) -> str:
        """For the end of a level, in place of how the result compares."""
        return "A bot played this, so it sets no record" if self.bot_run else ""

    def start(self, file: Path) -> None:
        """Hand over the controls, from the beginning of the level."""
        self.stop()
        self.watcher = Watcher(file)
        self.bot_run = BotRun(file, self.app.info.adapter_for(self.app.game.rules), self.app.session.seed)
        self.has_stepped = False
        self.app.let_go()

    def stop(self) -> None:
        if self.bot_run:
            self.bot_run.process.close()
        self.bot_run = None

    def rank(self, folder: Path) -> None:
        self.drop_contest()
        app = self.app
        self.contest = Contest(app.info, bots_in(folder, app.info), app.game.rules, app.session.seed)
        if self.contest.is_over:  # nothing in the folder can be run
            show(self.contest.table())

    def drop_contest(self) -> None:
        if self.contest:
            self.contest.close()
        self.contest = None

    def reload_if_saved(self) -> None:
        if self.bot_run and self.watcher.changes():
            self.start(self.bot_run.file)
            self.app.notify(f"Reloaded {self.bot_run.file.name}")

    def allow_time(self) -> None:
        # --frames must give the same picture on any computer, so it waits for the bots.
        self.deadline = math.inf if self.app.options.frames else time.monotonic() + TIME_A_FRAME

    def frame(self) -> None:
        """Called before each frame's steps."""
        app = self.app
        self.allow_time()
        if self.rules is not app.game.rules:  # another level, or the game was reloaded
            self.rules = app.game.rules
            self.drop_contest()
            if self.bot_run:
                self.start(self.bot_run.file)
        if self.wanted:
            (self.rank if self.wanted.is_dir() else self.start)(self.wanted)
            self.wanted = None
        if self.contest and not self.contest.is_over and app.menu.page == TABLE:
            app.idle.wake()
            self.contest.play(self.deadline)
            if self.contest.is_over:
                show(self.contest.table())
        elif self.bot_run and self.bot_run.thought:
            app.idle.wake()
            self.bot_run.think(self.deadline)  # in a pause too, so that it is ready for the next step

    def ready(self) -> bool:
        """Whether the game may take a step. It may not while the bot is thinking."""
        if self.bot_run and self.has_stepped and not self.bot_run.rules.time:  # a restart
            self.start(self.bot_run.file)
        if not self.bot_run:
            return True
        if self.app.paused:  # a single step comes between two frames
            self.allow_time()
        had_ended = bool(self.bot_run.result)
        ready = self.bot_run.ready(self.deadline)
        self.has_stepped |= ready
        if self.bot_run.result and not had_ended:
            show(str(self.bot_run.result))
        return ready
