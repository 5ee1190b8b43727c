"""The level that is open in the editor. It outlasts the editor's screen, which goes during a try-out."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from common.folders import PACK, app_data, unused
from common.game_info import GameInfo
from common.levels.document import read_level
from common.levels.draft import ClashError, Draft
from common.levels.errors import LevelError
from common.levels.finding import bare_name
from common.storage.drafts import DraftFiles
from common.workers.adviser import Adviser


@dataclass
class EditorState:
    """Where the maker had got to. It holds only plain values, since the editor's code may be reloaded."""

    camera: tuple[float, ...] = ()
    tool: str = ""
    choice: str = ""  # in the palette
    page: int = 0  # such as the hole on show
    selection: list[Any] = field(default_factory=list)
    snapping: bool = True
    clipboard: Any = None
    scrolled: float = 0.0  # real pixels, down the palette
    own: dict[str, Any] = field(default_factory=dict)  # for whatever else a game's editor keeps


def new_path(info: GameInfo, taken: Collection[Path] = ()) -> Path:
    """A file for a new level, among the player's own. `taken` are files that do not exist yet, but will."""
    return unused(info.users_folder.resolve(), f"my {info.noun}", info.suffixes[0], taken)


def level_to_edit(info: GameInfo, name: str | None) -> Path:
    """For --edit: a level, or else a file for a new one. Raises LevelError if it is unreadable."""
    if not name:
        return new_path(info)
    try:
        level = info.find_level(name)
    except LevelError as error:
        if not error.place.unknown:
            raise
        has_suffix = name.lower().endswith(info.suffixes)
        path = Path(name if has_suffix else name + info.suffixes[0])
        is_bare_name = not has_suffix and path.name == str(path)
        return (info.users_folder / path if is_bare_name else path).resolve()
    read_level(level)
    return level


class Editing:
    def __init__(
        self, info: GameInfo, level: Path, files: DraftFiles, adviser: Adviser, text: str | None = None
    ) -> None:
        """If the level has no file yet, it begins as `text`, or else as the game's new level."""
        self.draft = draft = Draft(level, read_level(info.new_level)[1] if text is None else text)
        self.info, self.files, self.adviser = info, files, adviser
        self.notify, self.state = files.notify, EditorState()
        if unsaved := files.all().get(draft.path):
            draft.base = unsaved.base
            draft.change(unsaved.text)
            self.notify("Here is your unsaved work. Undo goes back to the level as it was.")
            self.take_in_file()

    @property
    def is_built_in(self) -> bool:
        """Whether its file is the pack's, or was unpacked from a zip. Such a file is never changed."""
        folders = (self.info.folder, PACK / "docs", app_data().resolve() / "unzipped")
        return any(self.draft.path.is_relative_to(folder) for folder in folders)

    def keep(self) -> None:
        """Call this after each change, so that it survives a crash."""
        self.files.keep(self.draft)

    def take_in_file(self) -> bool:
        """The file may have been saved by another program. If the two versions clash, each gets a file.

        Returns whether the draft may now be written to its path.
        """
        name, had_changes = self.draft.path.name, self.draft.has_changes
        try:
            if self.draft.take_in_file():
                self.notify(f"{name} has changed" + (", and has your changes too" if had_changes else ""))
                self.keep()
            return True
        except ClashError:
            cause = f"{name} has been changed in the same place"
        except LevelError as error:
            cause = str(error)
        if not had_changes:
            self.notify(cause)
        elif self.save_as(self.spare_path()):
            self.notify(f'{cause}. It is left as it is, and your version is now "{self.draft.path.name}".')
            return True
        return False

    def spare_path(self) -> Path:
        """A new file for a copy: beside the level, or among the player's own if it is built in."""
        path = self.draft.path
        if self.is_built_in:
            return unused(self.info.users_folder, "my " + bare_name(path), self.info.suffixes[0])
        return unused(path.parent, re.sub(r" \d+$", "", bare_name(path)), self.info.suffixes[0])

    def save(self) -> bool:
        """Returns whether the work is now in a file."""
        if not self.take_in_file():
            return False
        return self.save_as(self.spare_path() if self.is_built_in else self.draft.path)

    def rename(self, path: Path) -> None:
        """Save it under another name, in place of its own file."""
        if not self.take_in_file():
            return
        old = self.draft.path
        try:
            if old.exists() and not self.is_built_in:
                self.draft.path = old.rename(path)
        except OSError as error:
            self.notify(f"Cannot rename {old}: {error.strerror}")
            return
        self.files.forget(old)
        self.save_as(path)
        self.keep()

    def save_copy(self, path: Path) -> None:
        if path.exists():
            self.notify(f"{path.name} is this very file: give the copy another name")
        else:
            self.save_as(path)

    def save_as(self, path: Path) -> bool:
        old = self.draft.path
        try:
            self.draft.save(path.resolve())
        except OSError as error:
            self.notify(
                f"Cannot save {path}: {error.strerror}. Your work is kept: try Save a copy, in the menu."
            )
            return False
        self.files.forget(old)
        self.notify(f"Saved as {path}")
        return True
