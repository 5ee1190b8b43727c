"""The level that is open: loading it, playing or editing it, and what to do if that fails."""

import argparse
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from common.app.fault_screen import FaultScreen
from common.app.playback import Playback
from common.app.screens import Layer
from common.bots.manager import BotManager
from common.faults import Fault, blamed_files, describe
from common.folders import LAYERS, app_data
from common.game_info import GameInfo
from common.lessons.lesson import Lesson
from common.levels.document import Document
from common.levels.errors import LevelError
from common.levels.progress import checkpoint
from common.mods import layers
from common.mods.library import Mod
from common.mods.reloading import Watcher, forget_code
from common.simulation import Simulation
from common.storage.autosave import Autosaver
from common.storage.autosave_files import level_for
from common.storage.editing import Editing
from common.storage.mod_switches import ModSwitches
from common.storage.records import Records
from common.storage.saved import Replay, Saved
from common.window.plain_ursina.running import end_level, start_files
from common.window.scene_cleaner import release_memory


class Session:
    def __init__(
        self,
        info: GameInfo,
        options: argparse.Namespace,
        level: Path,
        saved: Saved,
        playback: Playback,
        bots: BotManager,
        build_screens: Callable[[Simulation[Any] | None], None],
        edit_file: Callable[[Path], None],
        notify: Callable[[str], None],
    ) -> None:
        self.info, self.saved, self.bots = info, saved, bots
        self.build_screens, self.edit_file, self.notify = build_screens, edit_file, notify
        self.playback, self.history, self.screens = playback, playback.history, playback.screens
        self.level, self.seed = level, options.seed
        self.lesson: Lesson | None = options.lesson  # the one that the pupil is doing
        self.lesson_is_new = True  # whether its page has yet to be shown
        self.racing: bool = options.race  # whether each level opens as a race for two
        self.winners: dict[object, list[int]] = {}  # of each race so far, for the tally
        self.watcher = Watcher(level, self.watched_files)
        self.mods: ModSwitches = options.mods
        self.mods_in_use = self.mods.in_use()
        self.next_start: Path | None = None  # the level to open with other mods, before the next frame
        self.mod_to_show: Mod | None = None  # whose page the menu opens at, once the screens are rebuilt
        self.rules: Simulation[Any] | None = None  # the last simulation that ran, which a reload resumes from
        self.level_changed = False  # since then
        self.on_best: Callable[[float | None], None] | None = None  # it is given the best result before
        self.opened: Simulation[Any] | None = None  # the same, but kept when another level is opened
        self.old_code: list[ModuleType] = []
        self.editing: Editing | None = None  # while the editor is open, or its level is being played
        self.document: Document | None = None  # what is played in place of the level's file, if anything
        self.autosaves_on = not options.frames  # --frames must give the same picture on any computer
        folder = app_data() / "autosaves" / self.info.command
        self.autosaver = Autosaver(folder, notify, lambda: not (self.fault or self.history.in_past))

    def watched_files(self) -> list[Path]:
        """The files to watch, besides the level."""
        folders = (layer / self.info.package / name for layer in LAYERS for name in layers.DATA_FOLDERS)
        data = (file for folder in folders for file in folder.glob("**/[!.]*.*"))
        return [*(layer / layers.THEME for layer in LAYERS), *data, *self.info.code()]

    @property
    def fault(self) -> Fault | None:
        screen = self.screens.layers.get(Layer.FAULT)
        return screen.fault if isinstance(screen, FaultScreen) else None

    def open(self, level: Path, seed: int | None = None) -> None:
        """Start a level from its beginning."""
        self.autosaver.save_now()
        self.lesson = self.lesson if self.lesson and self.lesson.level == level else None
        if self.editing:
            self.editing.adviser.close()
        self.level, self.rules, self.editing, self.document = level, None, None, None
        self.seed = self.seed if seed is None else seed
        self.watcher.watch(level)
        self.load()

    def open_lesson(self, lesson: Lesson) -> None:
        level = lesson.level  # first, so that a lesson with no level changes nothing
        self.set_racing(False)  # it stops any bot too: the experiment is the pupil's to do
        self.lesson, self.lesson_is_new = lesson, True
        self.open(level)

    def use_document(self, document: Document | None) -> None:
        """Play an edited version of the open level, as though its file had been saved. None takes that back.

        Raises LevelError, and changes nothing, if the version is at fault.
        """
        if self.editing and document is None:  # its file may be out of date, or not there
            document = self.info.document(self.editing.draft.text, self.level.name)
        self.autosaver.save_now()
        self.level_changed = True
        self._load_instead(document)

    def _load_instead(
        self, document: Document | None, prepare: Callable[[Any], object] = lambda rules: None
    ) -> None:
        before, self.document = self.document, document
        try:
            self.load(prepare)
        except LevelError:
            self.document = before
            if self.old_code and self.editing and self.in_editor:  # the editor's own code is among it
                self.edit(self.editing)
            raise

    def edit(self, editing: Editing) -> None:
        """Open the editor, or go back to it."""
        self.autosaver.save_now()
        self.autosaver.stop()
        for layer in (Layer.LAB, Layer.AUTOPILOT):
            self.screens.close(layer)
        self.editing, self.racing, self.lesson = editing, False, None
        self.level, self.rules, self.document = editing.draft.path, None, None
        self.watcher.watch(self.level)
        self._end_level()
        self.screens.close(Layer.MENU)
        self.build_screens(None)
        self.screens.close(Layer.FAULT)

    @property
    def in_editor(self) -> bool:
        return self.editing is not None and self.document is None

    def try_out(self, document: Document, prepare: Callable[[Any], object]) -> None:
        """Play the editor's level. `prepare` is given its simulation. Raises LevelError if it is at fault."""
        assert self.editing
        self.editing.adviser.rest()
        self._load_instead(document, prepare)

    def set_racing(self, racing: bool) -> None:
        """Choose between one player and a race for two, for the levels that are opened from now on."""
        self.bots.stop()
        self.racing, self.winners = racing, {}

    def restart(self) -> None:
        """Go back to the beginning. What was played so far can be continued from the menu."""
        self.autosaver.save_now()
        self.playback.rules.restart()
        self.autosaver.start_new_file()
        self._autosave(self.playback.rules)
        self.history.start_new_future()
        self.playback.paused = self.playback.rules.starts_paused

    def _autosave(self, rules: Simulation[Any]) -> None:
        if self.autosaves_on and self.document is None:
            self.autosaver.watch(rules, self.level, self.records.mod)
        else:
            self.autosaver.stop()

    def autosaves(self) -> dict[Path, float]:
        """The autosaves that can be continued, latest first, each with the time when it was saved."""
        return self.autosaver.earlier() if self.autosaves_on else {}

    def continue_from(self, path: Path) -> None:
        """Go back to an autosave. If it cannot be used, raise ValueError and change nothing."""
        autosave = self.autosaver.read(path)
        level = level_for(autosave, self.info)
        self.bots.stop()
        self.open(level)
        rules = self.playback.rules
        rules.resume(autosave.progress)
        rules.assisted |= autosave.mod != self.records.mod  # part of it was played by other rules
        self.playback.begin(rules)
        self.playback.paused = autosave.paused
        self.autosaver.start_new_file(continued_from=path)
        self._autosave(rules)

    def next_level(self) -> Path | None:
        """The level after the open one in the menu's list."""
        levels = self.info.levels()
        return levels[levels.index(self.level) + 1] if self.level in levels[:-1] else None

    @property
    def record_name(self) -> str:
        """What the best result for this level, played this way, is kept under."""
        return f"{self.level_name} {self.playback.rules.variant}".strip()

    def record(self, result: float, as_text: Callable[[float], str], replay: Replay | None = None) -> str:
        """Note a finished run; lower is better. Returns a line for the player, on how it compares."""
        if self.bots.bot_run:
            return "A bot played this, so it sets no record"
        if self.document is not None:
            return "This is a try-out, so it sets no record"
        if not self.history.live:
            return "This is a replay, so it sets no record"
        self.autosaver.discard()
        if self.playback.rules.assisted:
            return "Paused, helped or changed on the way, so it sets no record"
        before = self.saved.record(self.info.command, self.record_name, result, replay)
        if self.on_best and (before is None or result < before) and self.record_name == self.level_name:
            self.on_best(before)
        return "★ New best!" if before is None or result < before else f"Best: {as_text(before)}"

    def start_afresh(self, level_at_fault: bool) -> None:
        """Leave a fault without mending it: restart the level, or open the first if the level is at fault."""
        self.bots.stop()  # or it might run straight into the same fault
        if self.editing and not self.in_editor:
            self.edit(self.editing)
        else:
            self.open(self.info.find_level(None) if level_at_fault or self.editing else self.level)

    def turn_mods(self, mods: list[Mod], on: bool, level: Path | None = None) -> None:
        """Turn mods on or off, and start a level: by default, the open one."""
        for mod in mods:
            self.mods.turn(mod, on, self.saved)
        self.next_start = level or self.level  # not at once, since the code that asks is about to be replaced

    def _show_mod(self, mod: Mod) -> None:
        self.mod_to_show = mod
        self.start_afresh(level_at_fault=True)

    def _ways_out(self, error: Exception) -> dict[str, Callable[[], object]]:
        """The buttons on the fault panel."""
        ways: dict[str, Callable[[], object]] = {
            "Start afresh": partial(self.start_afresh, isinstance(error, LevelError))
        }
        if needed := self.mods.needed_by(error):
            return ways | {f'Show me "{needed.name}"': partial(self._show_mod, needed)}
        if isinstance(error, LevelError) and error.place.file == self.level.name and not self.editing:
            ways["Open it in the editor"] = partial(self.edit_file, self.level)
        files = [self.level] if isinstance(error, LevelError) else blamed_files(error)
        at_fault = [mod for mod in self.mods_in_use if any(file.is_relative_to(mod.root) for file in files)]
        ways |= {f'Turn off "{mod.name}"': partial(self.turn_mods, [mod], False) for mod in at_fault}
        if len(self.mods_in_use) > len(at_fault):  # the fault may lie in any of them
            ways["Turn off all mods"] = partial(self.turn_mods, self.mods_in_use, False)
        return ways

    def _end_level(self) -> None:
        if end_level():
            self.old_code += forget_code(self.info, set())
        layers.check_clashes(self.info.package)

    def load(self, prepare: Callable[[Any], object] = lambda rules: None) -> None:
        """Build the open level and its screens. If it has been running, it carries on from where it was."""
        self._end_level()
        if self.document is None:
            rules = self.info.load(self.level, self.seed)
        else:
            rules = self.info.build(self.document, self.seed)
        checkpoint()
        prepare(rules)
        if self.racing:
            rules = pkgutil.resolve_name(self.info.race)(rules)
        if self.rules is not None:
            rules.resume_after_reload(self.rules, self.level_changed)
        self.records = Records(self.info, self.saved, rules)
        self.level_name = self.records.name_of(self.level, rules)
        if self.rules is None or self.level_changed:
            self.autosaver.start_new_file()
        self.screens.close(Layer.MENU)
        self.playback.begin(rules, reloaded=self.rules is not None)
        self.bots.use_level(rules, self.seed)
        self.build_screens(rules)
        checkpoint()
        start_files(self.info.package)
        self.rules = rules
        self._autosave(rules)
        if self.opened is not None:
            self.opened.close()
            release_memory()
        self.opened = rules
        self.screens.close(Layer.FAULT)
        self.level_changed = False

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """If anything goes wrong in the `with`, stop the game and wait for the file to be mended."""
        try:
            yield
        except Exception as error:  # a mod can raise anything
            self.screens.open(FaultScreen(self.mods.explain(error, describe(error)), self._ways_out(error)))
            self.notify("")  # any notice is out of date, and this wakes an idle window
            print(self.fault, file=sys.stderr)
