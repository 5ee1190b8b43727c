"""Settings and best results, kept in one file in the user's own folder.

Each change reads the file, alters one entry and writes it back, all under a lock. So two games that are
open at once lose nothing of each other's, and entries that this version does not know are kept.
"""

import json
import os
import time
from collections.abc import Callable
from typing import Annotated, Literal

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field

from common.folders import app_data

FORMAT = 1  # the version of the file's layout
LOCK_PATIENCE = 2.0  # seconds


class Settings(BaseModel):
    model_config = ConfigDict(extra="allow")

    volume: Annotated[int, Field(ge=0, le=100)] = 70  # per cent
    muted: bool = False
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    fullscreen: bool = False
    large_text: bool = False
    reduced_motion: bool = False


class Contents(BaseModel):
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    format: int
    settings: Settings = Settings()
    best: dict[str, dict[str, float]] = {}  # by game, then by level; lower is better


class Saved:
    """Where the file cannot be written, play goes on, and changes last until the game is closed."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.path = app_data() / "saved.json"
        self.notify = notify
        self.contents = Contents(format=FORMAT)
        self.unsaved: list[Callable[[Contents], None]] = []
        self.told = ""
        try:
            self.contents = Contents.model_validate(self._read_json())  # the usual case needs no lock
        except (OSError, ValueError):
            self._save()

    def set(self, name: str, value: object) -> None:
        self._change(lambda contents: setattr(contents.settings, name, value))

    def best(self, game: str, level: str) -> float | None:
        return self.contents.best.get(game, {}).get(level)

    def record(self, game: str, level: str, result: float) -> None:
        """Keep a result if it is the best so far."""

        def keep_lowest(contents: Contents) -> None:
            results = contents.best.setdefault(game, {})
            results[level] = min(result, results.get(level, result))

        self._change(keep_lowest)

    def _change(self, change: Callable[[Contents], None]) -> None:
        change(self.contents)
        self.unsaved.append(change)
        self._save()

    def _save(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=LOCK_PATIENCE):
                contents = self._read_or_set_aside()
                for change in self.unsaved:
                    change(contents)
                self._write(contents)
            self.contents, self.unsaved = contents, []
        except OSError as error:  # a lock that times out is one too
            message = (
                f"Settings and best results cannot be saved in {self.path.parent}: {error.strerror or error}"
            )
            if message != self.told:
                self.told = message
                self.notify(message)

    def _read_json(self) -> object:
        try:
            data = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return self.contents.model_dump()
        if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise OSError("the file there is from a newer version of the games")
        return data

    def _read_or_set_aside(self) -> Contents:
        try:
            return Contents.model_validate(self._read_json())
        except ValueError:
            aside = self.path.rename(self.path.with_name(f"saved-damaged-{time.time_ns()}.json"))
            self.notify(f"The saved settings and results were damaged. The file has been kept as {aside}")
            return self.contents.model_copy(deep=True)

    def _write(self, contents: Contents) -> None:
        """Write beside the file and then swap, so that a crash leaves either the old one or the new."""
        draft = self.path.with_suffix(".new")
        with draft.open("w", encoding="utf-8") as file:
            file.write(contents.model_dump_json(indent=2))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)
