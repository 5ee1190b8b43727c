"""A level as a document: read -> document -> build, and document -> write.

Each game's level module has read(path) and build(document). A document never changes: an edit returns a
new one, so undo only has to keep the old. It may hold a level that is at fault, which build() reports.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from common.folders import write_safely
from common.levels.errors import LevelError, place

LARGEST_FILE = 1_000_000  # bytes
TOO_LARGE = f"the file is larger than the limit of {LARGEST_FILE:,} bytes"
NOT_UTF8 = "this is not UTF-8 text: save it again with the encoding UTF-8 (in Notepad, it is under Save as)"
RICH_TEXT = "this is rich text: save it as plain text (in TextEdit, Format > Make Plain Text)"


def read_level(path: Path) -> tuple[bytes, str]:
    """A level file's bytes, and its text with no byte order mark and with \\n at the end of each line."""
    with place(file=path.name):
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise LevelError(TOO_LARGE)
            data = path.read_bytes()
            text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
        except OSError as error:
            raise LevelError(f"cannot read it: {error.strerror}") from None
        except UnicodeDecodeError:
            raise LevelError(NOT_UTF8) from None
        if "\0" in text:  # in UTF-16, every other byte is zero
            raise LevelError(NOT_UTF8)
        if text.startswith("{\\rtf"):
            raise LevelError(RICH_TEXT)
    return data, text


@dataclass(frozen=True)
class Document:
    """The text of a level, exactly as its author typed it."""

    text: str = ""
    file: str = ""  # its file's name, if it has one

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(read_level(path)[1], path.name)

    def write(self, path: Path) -> None:
        # A level may be named after a file whose name is not valid Unicode.
        write_safely(path, self.text.encode(errors="replace").decode())

    @property
    def name(self) -> str:
        """What the level is called, unless it gives a name of its own."""
        return Path(self.file).stem

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Add what the document knows to the place of any LevelError that is raised in the `with` block."""
        with place(file=self.file):
            yield
