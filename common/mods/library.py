"""The mods that there are: the player's folders and zips, and the examples. Nothing here runs any of them."""

import contextlib
import hashlib
import os
import re
import shutil
import tempfile
import time
from functools import cached_property, lru_cache
from pathlib import Path

from common.folders import PACK, app_data, documents
from common.game_info import GameInfo
from common.levels.finding import is_named
from common.mods import archive
from common.mods.layers import THEME, entity_files
from common.mods.source import code_of

EXAMPLES = PACK / "docs" / "examples"
GAMES = {"ramp_rally": "courses", "ragdoll_maze": "mazes", "drop_dummy": "scenes"}  # with their level folders
ID_FILE = ".mod-id"  # written into a folder as it is turned on, to tell it from a later one of its name
UNZIPPED_KEPT = 7 * 24 * 3600  # seconds for which an unzipped copy is kept after its last use
DEEPEST = 3  # folders that may be wrapped round a mod, as "Extract All" wraps one


def mods_folder() -> Path:
    return documents() / "mods"


class Mod:
    """A folder or a zip. If it has a `problem`, nothing else about it can be asked."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
        self.is_zip = not os.path.isdir(path)  # noqa: PTH112
        self.is_example = self.path.parent == EXAMPLES
        self.name = self.path.name
        self.key = f"examples/{self.name}" if self.is_example else self.name  # in saved.json

    @property
    def option(self) -> str:
        """What to put after --mod for it."""
        word = self.name if find_mod(self.name).path == self.path else str(self.path)
        return f'"{word}"' if " " in word else word

    def identity(self) -> str:
        """What tells it from another mod of the same name."""
        try:
            return checksum(self.path, self.path.stat()) if self.is_zip else text_of(self.path / ID_FILE)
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
        if not self.path.exists():
            raise ValueError("there is no such folder, zip or mod")
        if self.path.suffix.lower() != ".zip":
            raise ValueError(advice_for(self.path))
        return unzipped(self.path)

    @cached_property
    def problem(self) -> str:
        """Why it cannot be used, or nothing."""
        try:
            _ = self.root  # looking for it finds any problem
        except ValueError as error:
            return str(error)
        return ""

    def is_for(self, package: str) -> bool:
        """Whether it changes a game. One with nothing but assets or a theme changes all three."""
        games = [game for game in GAMES if not self.problem and (self.root / game).is_dir()]
        return package in games or not games

    @property
    def description(self) -> str:
        """The first sentence of its README, or else of the docstring of its first entity file."""
        readmes = [path for path in visible(self.root) if path.stem.lower() == "readme"]
        texts = [re.sub(r"(?m)^#.*", "", text_of(path)) for path in readmes]
        files = [file for game in GAMES for file in entity_files(game, [self.root]).values()]
        texts += [text.split('"""')[1] for text in map(text_of, files[:1]) if text.startswith('"""')]
        one_line = " ".join(texts[0].split()) if texts else ""
        return re.split(r"(?<=[.!?]) ", one_line)[0]

    def has(self, info: GameInfo, name: str) -> bool:
        """Whether it seems to have a level, world, thing or map character. Its files are read, not run."""
        files = entity_files(info.package, [self.root])
        code = "".join(map(code_of, files.values()))
        names = {*files, *(word.lower() for word in re.findall(r"(?m)^class (\w+)", code))}
        characters = "".join(re.findall(r"""\bcharacters\b[^=\n]*= *["'](.*)["']""", code)).upper()
        if len(name) == 1 and name.upper() in characters:
            return True
        levels = [*info.levels_of(self.root), *visible(self.root / info.package / "worlds")]
        return bool({name, name.replace("_", "")} & names) or any(is_named(level, name) for level in levels)


def unzipped(file: Path) -> Path:
    """The folder that holds a zip's files. It is unzipped the first time, and kept while it is in use."""
    folder = app_data() / "unzipped" / checksum(file, file.stat()) / file.name
    if not folder.exists():
        for old in visible(folder.parent.parent):
            if old.stat().st_mtime < time.time() - UNZIPPED_KEPT:
                shutil.rmtree(old, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:  # so none is left half done
            whole = Path(temporary, "whole")
            whole.mkdir()
            archive.unzip(file, whole)
            with contextlib.suppress(OSError):  # another open game may have been quicker
                whole.rename(folder)
    os.utime(folder.parent)
    return folder


def text_of(file: Path) -> str:
    """The start of a text file, or nothing if it cannot be read."""
    with contextlib.suppress(OSError), file.open(encoding="utf-8-sig", errors="replace") as opened:
        return opened.read(10_000)
    return ""


def checksum(file: Path, stat: os.stat_result) -> str:
    if stat.st_size > archive.LARGEST * 10**6:
        raise ValueError(f"it is larger than the limit of {archive.LARGEST} MB")
    return hash_of(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


@lru_cache(256)
def hash_of(file: Path, *stamp: int) -> str:
    """`stamp` is only for the cache, so that a file is read again when it has changed."""
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:32]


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
    raise ValueError(advice_for(min(files, key=lambda path: path.suffix != ".py", default=Path())))


def advice_for(file: Path) -> str:
    """Where a loose file belongs in a mod."""
    if file.suffix.lower() in (".rar", ".7z", ".gz", ".tar", ".zip"):
        return f"{file.name} must be unpacked first: a mod is a folder or one .zip"
    if file.suffix.lower() == ".py":
        game = re.search("|".join(GAMES), text_of(file))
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


def find_mod(name: str) -> Mod:
    """A mod from its path, or from the name of one of the player's or of an example."""
    named = (mod for mod in all_mods() if name.casefold() in (mod.name.casefold(), mod.path.stem.casefold()))
    return Mod(name) if os.path.exists(name) else next(named, Mod(name))  # noqa: PTH110
