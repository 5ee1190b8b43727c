"""Keeps the editor's unsaved work in files of its own, so that it survives a quit or a crash."""

import contextlib
import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from pydantic import BaseModel, ConfigDict

from common.folders import app_data, write_safely
from common.levels.draft import Draft

FORMAT = 1  # the version of the file's layout


class Unsaved(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: int
    path: str  # of the level's file, which may not exist yet; quoted, as it need not be valid Unicode
    base: str  # the text that the changes were made to
    text: str

    @property
    def level(self) -> Path:
        return Path(os.fsdecode(unquote_to_bytes(self.path)))


class DraftFiles:
    """One game's unsaved levels. A thread writes them, so that no frame waits for the disk."""

    def __init__(self, game: str, notify: Callable[[str], object]) -> None:
        self.folder, self.notify = app_data() / "drafts" / game, notify
        self.writer = ThreadPoolExecutor(1)
        self.waiting: dict[Path, Unsaved | None] = {}  # by their files; None is for one to delete
        self.failing = False

    def file_for(self, level: Path) -> Path:
        return self.folder / f"{hashlib.sha256(os.fsencode(level)).hexdigest()[:20]}.json"

    def all(self) -> dict[Path, Unsaved]:
        """The unsaved work for each level. A file that is damaged or from a newer version is left alone."""
        self.finish()
        found = {}
        for file in sorted(self.folder.glob("[!.]*.json")):
            with contextlib.suppress(OSError, ValueError):
                if (unsaved := Unsaved.model_validate_json(file.read_bytes())).format <= FORMAT:
                    found[unsaved.level] = unsaved
        return found

    def keep(self, draft: Draft) -> None:
        """Keep a draft's changes, or forget them if it has none."""
        base, text = (one.encode(errors="replace").decode() for one in (draft.base, draft.text))
        unsaved = Unsaved(format=FORMAT, path=quote(os.fsencode(draft.path)), base=base, text=text)
        self._queue(draft.path, unsaved if draft.has_changes else None)

    def forget(self, level: Path) -> None:
        self._queue(level, None)

    def finish(self) -> None:
        """Wait until all is on the disk."""
        self.writer.submit(self._write).result()

    def _queue(self, level: Path, unsaved: Unsaved | None) -> None:
        self.waiting[self.file_for(level)] = unsaved
        self.writer.submit(self._write)

    def _write(self) -> None:
        while self.waiting:
            file = next(iter(self.waiting.copy()))  # a copy, since the main thread may be adding to it
            unsaved = self.waiting.pop(file)
            try:
                if unsaved:
                    self.folder.mkdir(parents=True, exist_ok=True)
                    write_safely(file, unsaved.model_dump_json())
                    self.failing = False
                elif file.exists():
                    file.unlink()
            except OSError as error:
                if not self.failing:
                    self.notify(
                        f"Unsaved work cannot be kept in {self.folder}: {error.strerror}. Save often."
                    )
                self.failing = True
