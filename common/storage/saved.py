"""Settings and best results, kept in one file in the user's own folder.

Each change reads the file, alters one entry and writes it back, all under a lock. So two games that are
open at once lose nothing of each other's, and entries that this version does not know are kept.
"""

import contextlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from common.folders import app_data, write_safely
from common.words import short

FORMAT = 1  # the version of the file's layout
LOCK_TIMEOUT = 2.0  # seconds
RETRY_EVERY = 10.0  # seconds, after a save has failed

Result = Annotated[float, Field(gt=0)]  # lower is better; nobody could beat 0, so it is a bad entry


class Settings(BaseModel):
    model_config = ConfigDict(extra="allow")

    volume: Annotated[int, Field(ge=0, le=100)] = 70  # per cent
    music: Annotated[int, Field(ge=0, le=100)] = 80  # per cent of the volume
    muted: bool = False
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    fullscreen: bool = False
    large_text: bool = False
    reduced_motion: bool = False


class Contents(BaseModel):
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    format: int
    settings: Settings = Settings()
    best: dict[str, dict[str, Result]] = {}  # by game, then by level
    mods: dict[str, str] = {}  # those that are on, each with what tells it from another of its name


def drop_bad_entries(data: object) -> tuple[Contents, list[str]]:
    """The contents without the entries that make no sense, and the names of those entries."""
    try:
        return Contents.model_validate(data), []
    except ValidationError as error:
        places = [fault["loc"] for fault in error.errors()]
        if any(place in ((), ("format",)) for place in places):
            raise  # it is not a saved.json at all
    for *keys, name in places:
        table: Any = data
        for key in keys:
            table = table[key]
        del table[name]
    return Contents.model_validate(data), [str(place[-1]) for place in places]


def read_mods() -> dict[str, str]:
    """The mods that are on. This changes no file, so that --check and --headless can ask."""
    try:
        return drop_bad_entries(json.loads((app_data() / "saved.json").read_bytes()))[0].mods
    except (OSError, ValueError):
        return {}


class Replay(NamedTuple):
    """A file that goes with a best result, such as the maze's ghost."""

    title: str  # for a notice, as in "The ghost"
    result: float
    path: Path
    text: str

    def write(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_safely(self.path, self.text)


class Saved:
    """The save file. If it cannot be written, play goes on, and the changes are tried again later."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.path = app_data() / "saved.json"
        self.notify = notify
        self.contents = Contents(format=FORMAT)
        self.unsaved: list[Callable[[Contents], None]] = []
        self.unsaved_replays: dict[tuple[str, str], Replay] = {}  # by game and level
        self.last_notice = ""
        self.reset: list[str] = []  # the bad entries that the player was last told of
        self.tried_at = 0.0
        try:
            self.contents = Contents.model_validate(self._read_json())  # the usual case needs no lock
        except (OSError, ValueError):
            self.refresh()
            self._save()

    def set(self, name: str, value: object) -> None:
        self._change(lambda contents: setattr(contents.settings, name, value))

    def set_mod(self, key: str, identity: str | None) -> None:
        """Note that a mod is on, or with None that it is off."""

        def change(contents: Contents) -> None:
            contents.mods.pop(key, None)
            if identity is not None:
                contents.mods[key] = identity

        self._change(change)

    def best(self, game: str, level: str) -> float | None:
        return self.contents.best.get(game, {}).get(level)

    def record(self, game: str, level: str, result: float, replay: Replay | None = None) -> float | None:
        """Keep a result if it is the best so far. Returns the best before it, from any open game.

        The replay is written only once the result is in the file, so that the two always belong together.
        """

        def keep_lowest(contents: Contents) -> None:
            results = contents.best.setdefault(game, {})
            results[level] = min(result, results.get(level, result))

        self.refresh()
        before = self.best(game, level)
        if replay and (before is None or result <= before):
            self.unsaved_replays[game, level] = replay
        self._change(keep_lowest)
        return before

    def refresh(self) -> None:
        """Read what other open games have saved. If the file cannot be read, what is known stays."""
        with contextlib.suppress(OSError, ValueError):
            self.contents = self._with_changes(drop_bad_entries(self._read_json())[0])

    def retry(self, leaving: bool = False) -> None:
        """Try a failed save again: every so often, and as the game closes."""
        due = leaving or time.monotonic() >= self.tried_at + RETRY_EVERY
        if due and (self.unsaved or self.unsaved_replays):
            self._save(LOCK_TIMEOUT if leaving else 0)

    def _change(self, change: Callable[[Contents], None]) -> None:
        change(self.contents)
        self.unsaved.append(change)
        self._save()

    def _with_changes(self, contents: Contents) -> Contents:
        for change in self.unsaved:
            change(contents)
        return contents

    def _save(self, timeout: float = LOCK_TIMEOUT) -> None:
        from filelock import FileLock  # it is slow to import, and the game starts without it

        self.tried_at = time.monotonic()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=timeout):
                self.contents = self._with_changes(self._read_or_set_aside())
                unused = set() if self.contents.mods else {"mods"}
                write_safely(self.path, self.contents.model_dump_json(indent=2, exclude=unused))
                self.unsaved = []
                self._write_replays()
        except OSError as error:  # a lock that times out is one too
            reason = error.strerror or error
            self._notify_once(f"Settings and best results cannot be saved in {self.path.parent}: {reason}")

    def _write_replays(self) -> None:
        for (game, level), replay in list(self.unsaved_replays.items()):
            try:
                if replay.result == self.best(game, level):  # another game may have done better since
                    replay.write()
            except OSError as error:
                self._notify_once(f"{replay.title} cannot be saved in {replay.path.parent}: {error.strerror}")
            else:
                del self.unsaved_replays[game, level]
        if not self.unsaved_replays:
            self.last_notice = ""

    def _notify_once(self, message: str) -> None:
        """Give a notice, but not again at each try."""
        if message != self.last_notice:
            self.last_notice = message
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
            contents, reset = drop_bad_entries(self._read_json())
        except ValueError:
            aside = self.path.rename(self.path.with_name(f"saved-damaged-{time.time_ns()}.json"))
            self.notify(f"The saved settings and results were damaged. The file has been kept as {aside}")
            return self.contents.model_copy(deep=True)
        if reset and reset != self.reset:  # they stay in a file that cannot be written
            self.reset = reset
            names = short(", ".join(reset), 80)
            self.notify(f"Reset in {self.path.name}, because it made no sense: {names}")
        return contents
