"""The bots in the window: the one that has the controls, and the table's contest. This outlasts a reload."""

import math
import time
from functools import partial
from pathlib import Path
from typing import Any

from common.bots.adapter import adapter_for
from common.bots.bot_run import BotRun
from common.bots.contest import Contest, levels_for, tables
from common.bots.files import bots_in
from common.bots.process import show
from common.game_info import GameInfo
from common.mods.reloading import Watcher
from common.simulation import Simulation

TIME_A_FRAME = 0.012  # seconds that a frame may spend on the bots


class BotManager:
    def __init__(self, info: GameInfo, wanted: Path | None, patient: bool) -> None:
        self.info = info
        self.wanted = wanted  # the file or folder from --bot, until there is a level to play
        self.patient = patient  # --frames must give the same picture on any computer, so it waits for bots
        self.bot_run: BotRun | None = None
        self.contest: Contest | None = None
        self.ranked = Path()  # the contest's folder
        self.levels: list[Path] = []  # for a contest, if the teacher has chosen some
        self.workbook: Path | None = None  # from --xlsx
        self.has_stepped = False
        self.deadline = 0.0

    def use_level(self, rules: Simulation[Any], seed: int) -> None:
        """A level has been opened or reloaded."""
        self.rules, self.seed = rules, seed

    def start(self, file: Path) -> None:
        """Hand over the controls, from the beginning of the level."""
        self.stop()
        self.watcher = Watcher(file)
        self.bot_run = BotRun(file, adapter_for(self.info, self.rules), self.seed)
        self.has_stepped = False

    def stop(self) -> None:
        if self.bot_run:
            self.bot_run.process.close()
        self.bot_run = None

    def contest_levels(self) -> list[Path]:
        return self.levels or levels_for(self.info)

    def rank(self, folder: Path) -> None:
        """Start a contest, in place of the last."""
        if self.contest:
            self.contest.close()
        entries = bots_in(folder, self.info)
        self.ranked = folder
        publish = partial(tables.publish, workbook=self.workbook)
        self.contest = Contest(self.info, entries, self.contest_levels(), self.seed, on_over=publish)
        if self.patient:
            self.contest.wait()

    def reload_if_saved(self) -> Path | None:
        """If the playing bot's file has been saved, start it again, and return the file."""
        if self.bot_run and self.watcher.changes():
            self.start(self.bot_run.file)
            return self.bot_run.file
        return None

    @property
    def busy(self) -> bool:
        """Whether a bot is working out an answer, which needs frames."""
        return bool(self.bot_run and self.bot_run.thought)

    def allow_time(self) -> None:
        self.deadline = math.inf if self.patient else time.monotonic() + TIME_A_FRAME

    def think(self, running: bool) -> None:
        """Give the playing bot its time for this frame: in a pause too, so that it is ready for a step."""
        if self.bot_run and self.bot_run.rules is not self.rules:
            self.start(self.bot_run.file)
        if self.bot_run and (running or self.bot_run.thought):
            self.allow_time()
            self.bot_run.think(self.deadline)

    def ready(self) -> bool:
        """Whether the game may take a step. It may not while the bot is thinking."""
        if self.bot_run and self.has_stepped and not self.bot_run.rules.time:  # a restart
            self.start(self.bot_run.file)
        if not self.bot_run:
            return True
        had_ended = bool(self.bot_run.result)
        ready = self.bot_run.ready(self.deadline)
        self.has_stepped |= ready
        if self.bot_run.result and not had_ended:
            show(str(self.bot_run.result))
        return ready
