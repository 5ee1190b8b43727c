"""Loads the open level again when one of its files is saved, or when other mods have been turned on."""

import gc
from pathlib import Path

from common.app.session.session import Session
from common.mods import layers
from common.mods.reloading import Watcher, forget_code
from common.storage.editing import Editing
from common.window.plain_ursina.assets import ASSETS


class Reloader:
    def __init__(self, session: Session) -> None:
        self.session = session

    def reload_if_saved(self) -> None:
        session = self.session
        while session.old_code and not session.fault:
            vars(session.old_code.pop()).clear()  # or Python's caches would keep it alive, with its models
        if level := session.next_start:
            session.next_start = None
            self._start_with_other_mods(level)
        if session.editing:
            self._watch_for_editor(session.editing)
        elif changed := session.watcher.changes() | ASSETS.changes():
            session.autosaver.save_now()
            session.document = None if session.level in changed else session.document
            session.level_changed |= session.level in changed
            if code := changed - {session.level}:
                session.old_code += forget_code(session.info, code)
            self._reload()
            session.notify("Reloaded " + ", ".join(sorted(path.name for path in changed)[:3]))
            gc.collect()  # old modules form reference cycles, which hold models and physics worlds
        if not session.fault and (file := session.bots.reload_if_saved()):
            session.notify(f"Reloaded {file.name}")

    def _watch_for_editor(self, editing: Editing) -> None:
        """A saved file changes the editor's level or its things. A try-out ends, since it is out of date."""
        session = self.session
        if session.level != editing.draft.path:  # it has been saved under another name
            session.level = editing.draft.path
            session.watcher.watch(session.level)
        changed, text = session.watcher.changes() | ASSETS.changes(), editing.draft.text
        if session.level in changed:
            editing.take_in_file()
        if code := changed - {session.level}:
            session.old_code += forget_code(session.info, code)
            editing.adviser.close()
            session.notify("Reloaded " + ", ".join(sorted(path.name for path in code)[:3]))
        if code or (editing.draft.text != text and (session.fault or not session.in_editor)):
            session.edit(editing)

    def _reload(self) -> None:
        """Keep the player's place, unless a fault has left a value there that the mended code cannot use."""
        session = self.session
        before = session.rules
        try:
            session.load()
        except Exception:
            if before is None or not session.fault:
                raise
            try:
                session.rules = None
                session.load()
            finally:
                session.rules = session.rules or before

    def _start_with_other_mods(self, level: Path) -> None:
        session = self.session
        session.autosaver.save_now()
        session.bots.stop()
        was_listed, session.mods_in_use = level in session.info.layered_levels(), session.mods.in_use()
        layers.use(mod.root for mod in session.mods_in_use)
        levels = session.info.layered_levels()
        if was_listed and level not in levels:  # it has gone, or been replaced
            level = next((other for other in levels if other.name == level.name), levels[0])
        session.old_code += forget_code(session.info, set())
        session.watcher = Watcher(level, session.watched_files)
        if session.editing and level == session.level:
            session.editing.adviser.close()
            session.edit(session.editing)
        else:
            session.open(level)
        gc.collect()
