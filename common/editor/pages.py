"""The editor's menu: saving, naming, sharing and leaving."""

import contextlib
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from common import theme
from common.app.session import Session
from common.editor import actions
from common.folders import PACK, layer_of, reveal
from common.hud import Label, Widget
from common.inspector.keys import KeyInfo
from common.inspector.prompts import Prompt
from common.levels.errors import LevelError
from common.levels.finding import bare_name
from common.menus import settings_pages
from common.menus.menu import MAIN_PAGE, Menu
from common.menus.mod_pages import ModPages
from common.menus.parts import FAULT_COLOR, LIST_WIDTH, MAKE, Entry, Grid, entry_list, note, tool, wide
from common.mods.library import Mod
from common.simulation import Trial
from common.storage.editing import Editing
from common.words import short

LONGEST_NAME = 60  # characters
# Windows allows none of these in a file's name, and a level is for sending to anyone.
BAD_NAME = re.compile(r'[<>:"/\\|?*]|^\.|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)


class EditorPages:
    def __init__(self, menu: Menu, session: Session, editing: Editing) -> None:
        self.menu, self.session, self.editing = menu, session, editing
        self.info = session.info

    def show_main(self, share: Callable[[], object], others: dict[str, Entry]) -> None:
        menu, noun = self.menu, self.info.noun
        entries = {
            "Save": Entry(MAKE, "save", menu.closing(self.editing.save), "It is under Play from then on"),
            "Rename": Entry(MAKE, "pencil", self.rename, f"Give the {noun}'s file another name"),
            "Save a copy": Entry(
                MAKE, "copy", self.save_copy, "Go on in a new file, and leave this one as it is"
            ),
            "Share": Entry(MAKE, "share", share, "Find its file, to send to a friend"),
            **others,
            "Keys": Entry(MAKE, "keys", self.show_keys, "Quicker ways to do what the buttons do"),
        }
        buttons = [
            tool("pencil", "Back to the editor", menu.close, bright=True),
            tool("left", "Leave", self.leave),
        ]
        parts: list[Widget] = [Grid(buttons, LIST_WIDTH, 46, 200), entry_list(entries)]
        menu.show_page(short(bare_name(self.editing.draft.path), 28), parts, name=MAIN_PAGE, back=False)

    def show_keys(self) -> None:
        settings_pages.show_controls(self.menu, actions.TABLE, self.menu.controls.labels(), shared=())

    def ask_name(self, title: str, first: Path, done: Callable[[Path], object]) -> None:
        """Ask for the name of a new file, which will lie beside `first`."""

        suffix = first.name.removeprefix(bare_name(first))

        def check(name: str) -> None:
            if problem := self.problem_with(name, suffix, first.parent):
                self.menu.notify(problem)
                Prompt(self.menu, key, name, check).ask()
            else:
                done(first.with_name(name + suffix))

        key = KeyInfo(title, "text", limits=((0, LONGEST_NAME),), is_needed=True)
        Prompt(self.menu, key, bare_name(first), check).ask()

    def problem_with(self, name: str, suffix: str, folder: Path) -> str:
        """Why a new file cannot have this name, if it cannot."""
        if not name or BAD_NAME.search(name):
            return 'A file needs a name with none of < > : " / \\ | ? * and no dot at either end'
        path, own = folder / (name + suffix), self.editing.draft.path
        if path.exists() and not (own.exists() and path.samefile(own)):
            return f"There is a file called {path.name} already: choose another name"
        return ""

    def rename(self) -> None:
        editing = self.editing
        first = editing.spare_path() if editing.is_built_in else editing.draft.path
        self.ask_name("Its name", first, editing.rename)

    def save_copy(self) -> None:
        editing = self.editing
        own = self.info.users_folder / editing.spare_path().name  # its own folder may be read-only
        self.ask_name("The copy's name", own, editing.save_copy)

    def share(self, files_used: Iterable[Path], fault: str) -> None:
        """`files_used` are those of its things and its worlds."""
        if not self.editing.save():
            return
        path = self.editing.draft.path
        layers = {layer_of(file) for file in files_used} - {PACK}
        mods = [mod for mod in self.session.mods_in_use if mod.root in layers]
        reveal(path)
        where = f"Documents/Tumble Pack/{self.info.users_folder.name}"
        parts: list[Widget] = [
            Label(path.name, 20, theme.GOLD, bold=True, wrap=LIST_WIDTH),
            note(f"It is in {path.parent}"),
            note(f"Send that file. Your friend puts it in {where}, and finds it under Play.", theme.WHITE),
        ]
        if fault:
            parts.append(note(f"It still has a fault. {fault}", FAULT_COLOR))
        if mods:
            names = ", ".join(f'"{mod.name}"' for mod in mods)
            which = "this mod" if len(mods) == 1 else "these mods"
            parts.append(note(f"It needs {which} too: {names}", theme.YELLOW))
        else:
            parts.append(note("It needs no mods.", theme.GREEN))
        parts += [self.mod_button(mod) for mod in mods if not mod.is_example]
        parts.append(wide("Show the file", partial(reveal, path), bright=True))
        self.menu.notify("")
        self.menu.show_page("Share", parts, name="share", back=self.menu.close)

    def mod_button(self, mod: Mod) -> Widget:
        """A button that finds a mod's zip file, or else makes one."""
        name = short(mod.name, 24)
        if mod.is_zip:
            return wide(f'Show "{name}", to send', partial(reveal, mod.path))
        return wide(f'Zip "{name}", to send', self.menu.guarded(ModPages(self.menu, self.session).zip, mod))

    def leave(self) -> None:
        if not self.editing.draft.has_changes:
            self.go()
            return
        parts: list[Widget] = [
            wide("Save, and leave", lambda: self.go() if self.editing.save() else None, bright=True),
            wide("Keep them for later", self.go),
            wide("Throw them away", self.discard),
        ]
        self.menu.show_page("Your changes are not saved", parts, name="leave", back=self.menu.open)

    def discard(self) -> None:
        self.editing.files.forget(self.editing.draft.path)
        self.go()

    def go(self) -> None:
        """Play the level as its file has it, or else the game's first."""
        level = self.info.find_level(None)
        with contextlib.suppress(LevelError), Trial():
            self.info.load(self.editing.draft.path, 0).close()
            level = self.editing.draft.path
        self.session.open(level)
