"""A level while it is being edited: its text, undo and redo, and how it stands to its file."""

import codecs
import os
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from common.folders import write_safely
from common.levels.document import LARGEST_FILE, TOO_LARGE, read_level
from common.levels.errors import LevelError
from common.levels.merging import merged


class ClashError(Exception):
    """The file and the draft have both changed, in a way that cannot be merged."""


class Step(NamedTuple):
    """An earlier or a later version of the text. It is compressed, so that there can be thousands."""

    packed: bytes
    focus: object  # what was selected, which undo and redo bring back

    @staticmethod
    def of(text: str, focus: object) -> "Step":
        return Step(zlib.compress(text.encode(errors="surrogatepass"), 1), focus)

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed).decode(errors="surrogatepass")


class Draft:
    def __init__(self, path: Path, new_text: str = "") -> None:
        """`new_text` is what to begin with if there is no file yet. Raises LevelError if it is unreadable."""
        self.path = path
        self.data, self.text = read_level(path) if path.exists() else (b"", new_text)
        self.as_read = self.text  # what `data` says, so that this text is written back as those very bytes
        self.base = self.text  # the text that the unsaved changes were made to
        self.undos: list[Step] = []
        self.redos: list[Step] = []

    @property
    def has_changes(self) -> bool:
        return self.text != self.base

    def change(self, text: str, focus: object = None, amend: bool = False) -> None:
        """Make one step that can be undone. With `amend`, it becomes a part of the last step instead."""
        if len(self.encoded(text)) > LARGEST_FILE:
            raise LevelError(f"with that, {TOO_LARGE}")
        if text != self.text:
            if not amend:
                self.undos.append(Step.of(self.text, focus))
            self.text, self.redos = text, []

    def undo(self, focus: object = None) -> object:
        """`focus` is what is selected now. Returns what was selected before the step."""
        return self._take(self.undos, self.redos, focus)

    def redo(self, focus: object = None) -> object:
        return self._take(self.redos, self.undos, focus)

    def _take(self, source: list[Step], target: list[Step], focus: object) -> object:
        if not source:
            return focus
        target.append(Step.of(self.text, focus))
        step = source.pop()
        self.text = step.text
        return step.focus

    def encoded(self, text: str) -> bytes:
        """A text with the line endings and the byte order mark that the file had."""
        if text == self.as_read and self.data:
            return self.data
        found = re.search(rb"\r\n|\r|\n", self.data)
        ending = found[0] if found else os.linesep.encode()
        mark = codecs.BOM_UTF8 if self.data.startswith(codecs.BOM_UTF8) else b""
        return mark + text.encode(errors="replace").replace(b"\n", ending)

    def take_in_file(self) -> bool:
        """Take in what another program has changed in the file, as a step. Returns whether there was any.

        Raises ClashError or LevelError, and changes nothing, if that cannot be done.
        """
        if not self.path.exists():
            return False
        data, theirs = read_level(self.path)
        is_new = theirs != self.base
        if is_new:
            both = merged(self.base, self.text, theirs) if self.has_changes else theirs
            if both is None:
                raise ClashError
            self.change(both)
        if is_new or data != self.encoded(theirs):
            self.data, self.as_read, self.base = data, theirs, theirs
        return is_new

    def save(self, path: Path) -> None:
        """Write it, and belong to that file from now on. A file that is already right is not touched."""
        data = self.encoded(self.text)
        if not (path.exists() and path.read_bytes() == data):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_safely(path, data)
        self.path, self.base = path, self.text
