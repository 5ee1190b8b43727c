"""The level that is open: loading it, loading it again when a file is saved, and what to do if that fails."""

import gc
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ursina import application

from common.faults import Fault, describe
from common.folders import PACK, app_data
from common.levels.errors import LevelError
from common.mods.reloading import Watcher, forget_code
from common.simulation import Simulation
from common.storage.autosave import Autosaver
from common.storage.autosave_files import level_for
from common.storage.records import Records
from common.window.scene_cleaner import SceneCleaner

if TYPE_CHECKING:
    from common.app.app import App
    from common.menus.menu import Menu
    from common.screens.game import Game


class Session:
    game: "Game[Any, Any]"  # these two are there whenever there is no fault
    menu: "Menu"

    def __init__(self, app: "App", level: Path) -> None:
        self.app, self.info = app, app.info
        self.cleaner = SceneCleaner()
        self.fault: Fault | None = None
        self.level_at_fault = False
        self.level, self.seed = level, app.options.seed
        self.watcher = Watcher(level, lambda: [PACK / "common" / "theme.py", *self.info.code()])
        self.rules: Simulation[Any] | None = None  # the last that ran, to carry on from
        self.level_changed = False  # since then
        self.opened: Simulation[Any] | None = None  # the last that ran, even if it was another level
        self.old_code: list[ModuleType] = []
        self.autosaves_on = not app.options.frames  # --frames must give the same picture on any computer
        folder = app_data() / "autosaves" / self.info.command
        self.autosaver = Autosaver(folder, app.notify, lambda: not (self.fault or app.lab.in_past))

    def open(self, level: Path, seed: int | None = None) -> None:
        """Start a level from its beginning."""
        self.autosaver.save_now()
        self.level, self.rules = level, None
        self.seed = self.seed if seed is None else seed
        self.watcher.watch(level)
        self._load()

    def restart(self) -> None:
        """Go back to the beginning. What was played so far can be continued from the menu."""
        self.autosaver.save_now()
        self.game.rules.restart()
        self.autosaver.start_new_file()
        self._autosave(self.game.rules)

    def _autosave(self, rules: Simulation[Any]) -> None:
        if self.autosaves_on:
            self.autosaver.watch(rules, self.level, self.records.mod)

    def autosaves(self) -> dict[Path, float]:
        """What there is to go back to, with the latest first, each with when it was saved."""
        return self.autosaver.earlier() if self.autosaves_on else {}

    def continue_from(self, path: Path) -> None:
        """Go back to an autosave. If it cannot be used, raise ValueError and change nothing."""
        autosave = self.autosaver.read(path)
        level = level_for(autosave, self.info)
        self.app.bots.stop()
        self.open(level)
        rules = self.game.rules
        rules.resume(autosave.progress)
        rules.assisted |= autosave.mod != self.records.mod  # part of it was played by other rules
        self.app.paused = autosave.paused
        self.app.lab.begin(rules)
        self.autosaver.start_new_file(continued_from=path)
        self._autosave(rules)

    def next_level(self) -> Path | None:
        """The one after this in the menu."""
        levels = self.info.levels()
        return levels[levels.index(self.level) + 1] if self.level in levels[:-1] else None

    def start_afresh(self) -> None:
        """The way out of a fault for someone who cannot mend it."""
        self.app.bots.stop()  # or it might run straight into the same fault
        self.open(self.info.find_level(None) if self.level_at_fault else self.level)

    def reload_if_saved(self) -> None:
        if changed := self.watcher.changes():
            self.autosaver.save_now()
            self.level_changed |= self.level in changed
            if code := changed - {self.level}:
                self.old_code += forget_code(self.info, code)
            self._load()
            self.app.notify("Reloaded " + ", ".join(sorted(path.name for path in changed)[:3]))
            gc.collect()  # the old code goes round in circles, and holds models and physics worlds
        if not self.fault:
            self.app.bots.reload_if_saved()

    def _load(self) -> None:
        rules = self.info.load(self.level, self.seed)
        if self.rules is None:
            self.app.paused = rules.starts_paused
        else:
            rules.resume_after_reload(self.rules, self.level_changed)
        self.records = Records(self.info, self.app.saved, rules)
        self.record_name = self.records.name_of(self.level, rules)
        if self.rules is None or self.level_changed:
            self.autosaver.start_new_file()
        self.show(rules, new_menu=True)
        self.records.adopt(self.level, rules, self.game.was_set_on)
        self._autosave(rules)
        if self.opened is not None:
            self.opened.close()
        self.opened = rules
        self.fault, self.level_changed, application.paused = None, False, False
        while self.old_code:  # Python's caches would keep it alive, with all its models and fonts
            vars(self.old_code.pop()).clear()

    def show(self, rules: Simulation[Any], new_menu: bool = False) -> None:
        """Build the stage and the HUD anew."""
        old = self.game if self.rules is not None else None
        self.cleaner.clear(keep=None if new_menu else self.menu)
        try:
            game = pkgutil.resolve_name(self.info.game)(self.app, rules)
            if old is not None:
                game.take_over(old)
            if new_menu:
                self.menu = pkgutil.resolve_name("common.menus.menu:Menu")(self.app)
        except Exception:
            self.cleaner.clear()  # half a stage is not worth seeing
            raise
        self.game, self.rules = game, rules

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """If anything goes wrong in the `with`, stop the game and wait for the file to be mended."""
        try:
            yield
        except Exception as error:  # a mod can raise anything
            self.fault, self.level_at_fault = describe(error), isinstance(error, LevelError)
            application.paused = True  # a mod's own update() functions too
            self.app.idle.wake()
            print(self.fault, file=sys.stderr)
