"""The level that is open: loading it, loading it again when a file is saved, and what to do if that fails."""

import gc
import pkgutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ursina import application

from common.entity import Broom
from common.faults import Fault, LevelError, describe
from common.records import RecordNames
from common.reloading import Watcher, forget_code
from common.simulation import Simulation

if TYPE_CHECKING:
    from common.app import App
    from common.game import Game
    from common.menu import Menu


class Session:
    game: "Game[Any, Any]"  # these two are there whenever there is no fault
    menu: "Menu"

    def __init__(self, app: "App", level: Path) -> None:
        self.app, self.about = app, app.about
        self.broom = Broom()
        self.fault: Fault | None = None
        self.level_at_fault = False
        self.level = level
        self.watcher = Watcher(self.about, level)
        self.rules: Simulation[Any] | None = None  # the last that ran, to carry on from
        self.level_changed = False  # since then

    def open(self, level: Path) -> None:
        """Start a level from its beginning."""
        self.level, self.rules = level, None
        self.watcher.watch(level)
        self._load()

    def start_afresh(self) -> None:
        """The way out of a fault for someone who cannot mend it."""
        self.open(self.about.find_level(None) if self.level_at_fault else self.level)

    def reload_if_saved(self) -> None:
        if changed := self.watcher.changes():
            self.level_changed |= self.level in changed
            if code := changed - {self.level}:
                forget_code(self.about, code)
            self._load()
            self.app.notify("Reloaded " + ", ".join(sorted(path.name for path in changed)[:3]))
            gc.collect()  # the old code goes round in circles, and holds models and physics worlds

    def _load(self) -> None:
        rules = self.about.load(self.level, self.app.options.seed)
        if self.rules is None:
            self.app.paused = rules.starts_paused
        else:
            rules.carry_on(self.rules, self.level_changed)
        self.names = RecordNames(self.about)
        self.record_name = self.names.of(self.level)
        self.show(rules, new_menu=True)
        self.fault, self.level_changed, application.paused = None, False, False

    def show(self, rules: Simulation[Any], new_menu: bool = False) -> None:
        """Build the stage and the HUD anew."""
        old = self.game if self.rules is not None else None
        self.broom.sweep(keep=None if new_menu else self.menu)
        game = pkgutil.resolve_name(self.about.game)(self.app, rules)
        if old is not None:
            game.take_over(old)
        if new_menu:
            self.menu = pkgutil.resolve_name("common.menu:Menu")(self.app)
        self.game, self.rules = game, rules

    def fail(self, error: Exception) -> None:
        """Stop everything, and wait for the file to be mended."""
        self.fault, self.level_at_fault = describe(error), isinstance(error, LevelError)
        application.paused = True  # a mod's own update() functions too
        print(self.fault, file=sys.stderr)
