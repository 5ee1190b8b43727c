"""What the kit knows about a game, and where it finds that game's levels."""

import math
import os
import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from common.folders import LAYERS, PACK, documents
from common.levels import finding
from common.levels.document import Document
from common.levels.errors import LevelError
from common.levels.finding import HIDDEN_SUFFIX
from common.simulation import Simulation

MOST_CHOICES = 5  # levels of one name that a message lists


class Chapter(NamedTuple):
    title: str
    levels: str  # the file names of built-in levels, with no suffix, and with spaces between them


class GameInfo(NamedTuple):
    """Describes a game. Its code is named and imported on demand, so a reload finds the new version."""

    title: str
    blurb: str
    first_level: str  # from the top of the pack; the game's other levels lie beside it
    loader: str  # "module:function" that turns a level's path and a seed into a Simulation
    checker: str  # "module:function" that proves a Simulation's level can be played, for --check
    game: str  # "module:class" of the Game that shows it
    document_class: str = "common.levels.toml.document:TomlDocument"  # "module:class" of its levels' Document
    adapter: str = ""  # "module:class" of the BotAdapter through which a bot plays it, if one can
    other_suffixes: tuple[str, ...] = ()  # that its levels may have, besides the first level's
    daily_level: str = ""  # the file name of the built-in level that is different each day
    former_names: tuple[tuple[str, str], ...] = ()  # a built-in level's file, and what its records go by
    race: str = ""  # "module:class" that turns a level's Simulation into a race for two, if the game has one
    race_game: str = ""  # "module:class" of the Game that shows that
    chapters: tuple[Chapter, ...] = ()  # a campaign, which follows the first level in this order
    order: tuple[str, ...] = ()  # names of built-in levels that come next, before any others

    @property
    def command(self) -> str:
        return self.title.lower().replace(" ", "-")

    @property
    def package(self) -> str:
        return self.game.partition(".")[0]

    @property
    def folder(self) -> Path:
        return PACK / self.package

    @property
    def noun(self) -> str:
        """What its levels are called, such as "course"."""
        return self.users_folder.name.removesuffix("s")

    @property
    def new_level(self) -> Path:
        """The file that a new level in the editor begins as a copy of."""
        return (self.folder / "editor" / "new").with_suffix(self.suffixes[0])

    @property
    def users_folder(self) -> Path:
        """Where the player keeps levels of their own."""
        return documents() / Path(self.first_level).parent.name

    def code(self) -> list[Path]:
        """The Python files of the game and of its mods. Bots are no part of it."""
        files = [path for depth in range(3) for path in self.folder.glob("[!._]*/" * depth + "[!.]*.py")]
        files += [path for mod in LAYERS[:-1] for path in mod.glob(f"{self.package}/entities/[!.]*.[pP][yY]")]
        return [path for path in files if path.parent.name != "bots"]

    @property
    def suffixes(self) -> tuple[str, ...]:
        return (Path(self.first_level).suffix, *self.other_suffixes)

    def levels_in(self, folder: Path, notify: Callable[[str], object] = lambda text: None) -> list[Path]:
        """The levels in a folder and its subfolders. `notify` is told of each that cannot be read."""
        return finding.find(folder, self.suffixes, notify)

    def built_in_levels(self) -> list[Path]:
        first = PACK / self.first_level
        places = {name: number for number, name in enumerate(self.order)}
        levels = sorted(self.levels_in(first.parent), key=lambda path: places.get(path.stem, math.inf))
        return sorted(levels, key=lambda path: (path != first, self.place_of(path)[1] or math.inf))

    def place_of(self, level: Path) -> tuple[str, int]:
        """The chapter and the number in the campaign of a built-in level, or of a mod's in its place."""
        names = [(chapter.title, name) for chapter in self.chapters for name in chapter.levels.split()]
        for number, (title, name) in enumerate(names, 1):
            if name == level.stem and any(level.parents[2:3] == (layer,) for layer in LAYERS):
                return title, number
        return "", 0

    def lesson_levels(self) -> list[Path]:
        """The built-in lessons' levels. A lesson's lab.toml says what the lab shows, and is no level."""
        return [path for path in self.levels_in(self.folder / "lessons") if path.name != "lab.toml"]

    def levels_of(self, mod: Path) -> list[Path]:
        return self.levels_in(mod / Path(self.first_level).parent)

    def layered_levels(self) -> list[Path]:
        """The built-in levels, and then the mods'. One with a built-in level's name takes its place."""
        levels: dict[object, Path] = {path.name: path for path in self.built_in_levels()}
        for path in (path for mod in LAYERS[:-1] for path in self.levels_of(mod)):
            levels[path.name.lower() if path.name.lower() in levels else path] = path
        return list(levels.values())

    def levels(self) -> list[Path]:
        return self.layered_levels() + self.levels_in(self.users_folder)

    def find_level(self, name: str | None) -> Path:
        """Find a level from its path, or from the name of a built-in level or one of the player's."""
        if name is None:
            return self.layered_levels()[0] if LAYERS[:-1] else PACK / self.first_level
        if os.path.isfile(name):  # noqa: PTH113 (Path.is_file() raises where a folder may not be read)
            return Path(name).resolve()
        if named := self.levels_named(name):
            return named[0]
        if os.path.isdir(name):  # noqa: PTH112
            raise LevelError("this is a folder: give one of the levels in it, or use --check", file=name)
        if os.path.isfile(name + HIDDEN_SUFFIX):  # noqa: PTH113
            raise LevelError(
                f"the file's real name is {Path(name).name}{HIDDEN_SUFFIX}, "
                f"with a {HIDDEN_SUFFIX} that Windows and macOS hide: rename it, or give its whole name",
                file=name,
            )
        names = ", ".join(path.stem for path in self.built_in_levels())
        raise LevelError(f"no such file or level (built in: {names})", file=name, unknown=name)

    def levels_named(self, name: str) -> list[Path]:
        """The levels with a name, those in subfolders last. Raises LevelError if the name is ambiguous."""
        own = self.users_folder
        named = [path for path in self.levels() + self.lesson_levels() if finding.is_named(path, name)]
        deep = [path for path in named if own in path.parent.parents]
        if named == deep and len(deep) > 1:
            choices = ", ".join(path.relative_to(own).as_posix() for path in deep[:MOST_CHOICES])
            raise LevelError(f"{len(deep)} levels have this name: give its folder too ({choices})", file=name)
        return sorted(named, key=lambda path: path in deep)

    def load(self, level: Path, seed: int) -> Simulation[Any]:
        """The one way in which the window, --headless and --check open a level."""
        return pkgutil.resolve_name(self.loader)(level, seed)

    def document(self, text: str, file: str) -> Document:
        return pkgutil.resolve_name(self.document_class)(text, file)

    def build(self, document: Document, seed: int) -> Simulation[Any]:
        """Like load(), for a level that has been edited and is not in a file."""
        return pkgutil.resolve_name(self.loader.replace(":load", ":build"))(document, seed)

    def check(self, rules: Simulation[Any]) -> str:
        """A short report on a loaded level. Raises LevelError if it cannot be played."""
        return pkgutil.resolve_name(self.checker)(rules)
