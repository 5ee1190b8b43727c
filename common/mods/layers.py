"""Lays mods over the pack: a mod's GAME/entities/x.py is imported as GAME.entities.x, new or replacing."""

import filecmp
import sys
from collections.abc import Iterable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import NoReturn

from common.colors import rgba
from common.faults import ModError, shown_path
from common.folders import LAYERS, PACK

THEME = "common/theme.py"
DATA_FOLDERS = ("worlds/", "pieces/")  # in a game's folder: files that levels use, but that are not levels


def use(folders: Iterable[Path]) -> None:
    """Lay these mods over the pack, from the top down. Code that is already imported stays as it is."""
    LAYERS[:-1] = folders
    if ModFinder not in sys.meta_path:
        sys.meta_path.insert(0, ModFinder)


def entity_files(package: str, layers: list[Path] = LAYERS) -> dict[str, Path]:
    """A game's entity files, by their names in small letters. Of two with one name, the upper layer's."""
    return {
        file.stem.lower(): file
        for layer in reversed(layers)
        for file in sorted((layer / package / "entities").glob("*.[pP][yY]"))
        if "." not in file.stem and file.stem != "__init__"
    }


def check_clashes(package: str) -> None:
    """Raise ModError if two mods have different files of one name, so that one would be left out."""
    seen: dict[str, Path] = {}
    mods = LAYERS[:-1]
    if len(mods) < 2:
        return
    for mod in mods:
        assets = (path for path in mod.glob("assets/**/[!.]*") if path.suffix not in (".txt", ".md", ".db"))
        code = [*entity_files(package, [mod]).values(), mod / THEME]
        data = [file for folder in DATA_FOLDERS for file in (mod / package / folder).glob("[!.]*")]
        for file in filter(Path.is_file, (*code, *data, *assets)):
            other = seen.setdefault(file.relative_to(mod).as_posix().lower(), file)
            if not filecmp.cmp(file, other, shallow=False):
                advice = "Turn one of the two mods off, or rename the file in one of them."
                raise ModError(f"{shown_path(other)} has the same name. {advice}", str(file), 0, also=other)


class ModFinder:
    """Python asks this first, whenever it imports a module."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, stem = name.partition(".entities.")
        file = entity_files(package, LAYERS[:-1]).get(stem.lower()) if stem else None
        if name == "common.theme":
            file = next((mod / THEME for mod in LAYERS[:-1] if (mod / THEME).is_file()), None)
        return spec_from_file_location(name, file, loader=ModLoader(name, str(file))) if file else None


def no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() would freeze the game: to hear keys, write def on_key(self, level, key):")


class ModLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Compile the file afresh, and leave no __pycache__ in the modder's folder."""
        return self.source_to_code(self.get_data(self.path), self.path)

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ != "common.theme":
            vars(module)["input"] = no_input
            super().exec_module(module)
            return
        # The pack's theme runs first, so a mod's needs only the lines that it changes.
        exec(compile((PACK / THEME).read_bytes(), PACK / THEME, "exec"), vars(module))
        colors = [name for name, value in vars(module).items() if str(value).startswith("#")]
        super().exec_module(module)
        for name in colors:
            try:
                rgba(getattr(module, name))
            except (TypeError, ValueError) as error:
                raise ModError.on_line(Path(self.path), rf"(?m)^{name}\b", str(error)) from None
