"""The mods that there are: the player's folders and zips, and the examples. Nothing here runs any of them."""

import contextlib
import hashlib
import os
import re
import tempfile
from functools import cached_property
from pathlib import Path

from common.folders import PACK, app_data, documents
from common.mods import archive
from common.mods.layers import THEME

EXAMPLES = PACK / "docs" / "examples"
GAMES = {
    "ramp_rally": "courses",
    "ragdoll_maze": "mazes",
    "drop_dummy": "scenes",
}  # and their levels' folders
DEEPEST = 3  # folders that may be wrapped round a mod, as "Extract All" wraps one


def mods_folder() -> Path:
    return documents() / "mods"


class Mod:
    """A folder or a zip. Where it cannot be used, `root` and `checksum` raise ValueError to say why."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
        self.is_zip, self.is_example = not os.path.isdir(path), self.path.parent == EXAMPLES  # noqa: PTH112
        self.name = self.path.name
        self.key = f"examples/{self.name}" if self.is_example else self.name  # in saved.json

    @cached_property
    def checksum(self) -> str:
        """What tells a zip from another of the same name. A folder, being for editing, has none."""
        if not self.is_zip:
            return ""
        try:
            if self.path.stat().st_size > archive.LARGEST * 10**6:
                raise ValueError(f"it is larger than the limit of {archive.LARGEST} MB")
            with self.path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:32]
        except OSError as error:
            raise ValueError(f"it cannot be read: {error.strerror}") from None

    @cached_property
    def root(self) -> Path:
        """The folder that is laid over the pack."""
        try:
            return find_root(self._unzipped() if self.is_zip else self.path)
        except OSError as error:
            raise ValueError(f"it cannot be read: {error.strerror}") from None

    def _unzipped(self) -> Path:
        if self.path.suffix.lower() != ".zip":
            raise ValueError(advice_for(self.path))
        folder = app_data() / "unzipped" / self.checksum / self.name
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(
                dir=folder.parent
            ) as temporary:  # so that none is left half done
                (whole := Path(temporary, "whole")).mkdir()
                archive.unzip(self.path, whole)
                with contextlib.suppress(OSError):  # another open game may have been quicker
                    whole.rename(folder)
        return folder

    @cached_property
    def problem(self) -> str:
        """Why it cannot be used, or nothing."""
        try:
            return "" if self.root else "it is empty"
        except ValueError as error:
            return str(error)

    def is_for(self, package: str) -> bool:
        """Whether it changes a game. One with nothing but assets or a theme changes all three."""
        games = [game for game in GAMES if not self.problem and (self.root / game).is_dir()]
        return package in games or not games


def find_root(folder: Path) -> Path:
    level = [folder]
    for _ in range(DEEPEST + 1):
        roots = [path for path in level if any((path / name).exists() for name in (*GAMES, "assets", THEME))]
        if len(roots) > 1:
            raise ValueError("it holds several mods: move each of them into the mods folder by itself")
        if roots and (roots[0] / "common" / "launch").is_dir():
            raise ValueError(
                "it is a whole copy of the game: start it from its own folder, "
                "or move the files that you changed into a new mod"
            )
        if roots:
            return roots[0]
        level = [path for parent in level for path in visible(parent) if path.is_dir()]
    files = [path for path in (*visible(folder), *folder.glob("[!._]*/[!.]*")) if path.is_file()]
    raise ValueError(advice_for(min(files, key=lambda path: path.suffix != ".py", default=folder)))


def advice_for(file: Path) -> str:
    """Where a loose file belongs in a mod."""
    if file.suffix.lower() in (".rar", ".7z", ".gz", ".tar", ".zip"):
        return f"{file.name} must be unpacked first: a mod is a folder or one .zip"
    if file.suffix.lower() == ".py":
        game = re.search("|".join(GAMES), file.read_text("utf-8", "replace"))
        place = f"my-mod/{game[0] if game else 'ragdoll_maze'}/entities/{file.name}"
        return f"{file.name} must be inside a mod's folders, as in {place}"
    return f"a mod needs a folder called {', '.join(GAMES)} or assets, in small letters"


def visible(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if not archive.JUNK.search(f"{path.name}/")]
    except OSError:  # the mods folder is made only when it is wanted
        return []
    return sorted(paths, key=lambda path: path.name.casefold())


def all_mods() -> list[Mod]:
    """The player's mods, and then the examples. Loose files that were meant to be mods are listed too."""
    paths = visible(mods_folder()) + visible(EXAMPLES)
    suffixes = (".zip", ".py", ".rar", ".7z")
    return [Mod(path) for path in paths if os.path.isdir(path) or path.suffix.lower() in suffixes]  # noqa: PTH112
